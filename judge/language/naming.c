/* Gives source files the names that their compiler insists on. */
#include "language/language.h"

#include <limits.h>
#include <string.h>

#include "base/path.h"
#include "lexer/outline.h"

/* Java demands that a file is named after its public type. Null if it has none. */
static char *public_type(const char *text)
{
    AUTO(outline) outline;
    outline_init(&outline, dialect_find("java"), text, strlen(text));
    return TAKE(outline.public_type);
}

char *language_file_name(const struct language *language, const char *name, const char *text,
                         bool alone)
{
    if (!alone && !language_owns(language, name))
        return xstrdup(name);
    if (alone && language->lone_file)
        return xstrdup(language->lone_file);

    const char *extension =
        language_owns(language, name) ? path_extension(name) : language->extensions.items[0];
    AUTO_FREE char *stem = language->entry == ENTRY_CLASS ? public_type(text) : NULL;
    if (!stem || strlen(stem) + strlen(extension) > NAME_MAX)
        replace_take(&stem, path_stem(name));
    return xasprintf("%.*s%s%s", (int)(path_name(name) - name), name, stem, extension);
}
