/* What a booklet says in every form. */
#include "report/booklet.h"

#include <stdarg.h>

#include "base/clock.h"

void booklet_release(struct booklet *booklet)
{
    ARRAY_RELEASE(&booklet->entries);
    strlist_release(&booklet->warnings);
}

void booklet_warn(struct booklet *booklet, const struct booklet_entry *entry, const char *format,
                  ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = xvasprintf(format, arguments);
    va_end(arguments);
    if (booklet->entries.count > 1)
        replace_take(&text, xasprintf("%s: %s", entry->problem->name, text));
    strlist_add_unique(&booklet->warnings, text);
}

char *booklet_letter(const struct booklet *booklet, const struct booklet_entry *entry)
{
    enum {
        LETTERS = 26
    };
    char *letters = xstrdup("");
    for (ptrdiff_t rest = entry - booklet->entries.items; rest >= 0; rest = rest / LETTERS - 1)
        replace_take(&letters, xasprintf("%c%s", (int)('A' + rest % LETTERS), letters));
    return letters;
}

char *booklet_time_limit(const struct booklet_entry *entry)
{
    return entry->time_limit_ns > 0 && !entry->problem->output_only
               ? xasprintf("%g s", ns_to_seconds(entry->time_limit_ns))
               : NULL;
}

char *booklet_function(const struct booklet *booklet, const struct booklet_entry *entry)
{
    const struct signature *signature = &entry->problem->signature;
    if (booklet->takes_only_programs || !signature_present(signature))
        return NULL;
    AUTO_FREE char *function = signature_describe(signature);
    return xasprintf("%s.%s", signature->classes.items[0], function);
}
