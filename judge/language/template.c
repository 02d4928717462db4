/* Fills in placeholders. */
#include "language/template.h"

#include <inttypes.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"

/* The length of the "{name}" at TEXT, or 0 if there is none. */
static size_t placeholder_length(const char *text)
{
    size_t letters = text[0] == '{' ? strspn(text + 1, "abcdefghijklmnopqrstuvwxyz_") : 0;
    return letters > 0 && text[letters + 1] == '}' ? letters + 2 : 0;
}

/* Returns false if there is no such PLACEHOLDER. */
static bool append_value(struct buffer *word, const char *placeholder,
                         const struct template_values *values)
{
    const struct toolchain *toolchain = values->toolchain;
    const struct language *language = toolchain->language;
    AUTO_FREE char *heap_mib = xasprintf(
        "%" PRId64, (int64_t)(values->memory_bytes / MIB + language->memory_allowance_mib / 4));
    AUTO_FREE char *stack_kib = xasprintf("%" PRId64, (int64_t)(values->memory_bytes / KIB / 4));
    const char *const table[][2] = {
        {"{compiler}", toolchain->compiler},
        {"{runner}", toolchain->runner},
        {"{jars}", toolchain->jars},
        {"{standard}", values->standard ? values->standard : language->standard},
        {"{output}", values->output},
        {"{scratch}", values->scratch},
        {"{support}", values->support},
        {"{entry}", values->entry},
        {"{heap_mib}", heap_mib},
        {"{stack_kib}", stack_kib},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (text_equal(table[i][0], placeholder)) {
            buffer_append_text(word, table[i][1] ? table[i][1] : "");
            return true;
        }
    }
    return false;
}

/* Returns false if WORD is not one of the placeholders that stand for several words. */
static bool add_list(struct strlist *words, const char *word, const struct template_values *values)
{
    const struct strlist *list;
    if (text_equal(word, "{sources}")) {
        list = values->sources;
    } else if (text_equal(word, "{runtime}")) {
        list = values->runtime;
    } else if (text_equal(word, "{prepared}")) {
        list = values->prepared;
    } else if (text_equal(word, "{flags}")) {
        const struct language *language = values->toolchain->language;
        strlist_add_all(words, &language->machine_flags);
        if (values->lenient)
            strlist_add_all(words, &language->lenient_flags);
        strlist_add_all(words, values->flags ? values->flags : &language->flags);
        strlist_add_all(words, language_variant_flags(language, values->variant));
        list = values->last_flags;
    } else {
        return false;
    }
    if (list)
        strlist_add_all(words, list);
    return true;
}

/* Returns the first unknown placeholder, or null. */
static char *expand(const struct strlist *template, const struct template_values *values,
                    struct strlist *words)
{
    char *unknown = NULL;
    ARRAY_EACH (pattern, template) {
        if (add_list(words, *pattern, values))
            continue;
        struct buffer word = {0};
        for (const char *at = *pattern; *at;) {
            size_t length = placeholder_length(at);
            AUTO_FREE char *placeholder = length ? xstrndup(at, length) : NULL;
            if (placeholder && append_value(&word, placeholder, values)) {
                at += length;
                continue;
            }
            if (!unknown)
                unknown = TAKE(placeholder);
            buffer_append_char(&word, *at++);
        }
        strlist_add_take(words, buffer_take(&word));
    }
    return unknown;
}

void template_expand(const struct strlist *template, const struct template_values *values,
                     struct strlist *words)
{
    free(expand(template, values, words));
}

char *template_unknown_placeholder(const struct strlist *template)
{
    const struct language language = {0};
    const struct toolchain toolchain = {.language = &language};
    AUTO(strlist) words = {0};
    return expand(template, &(struct template_values){.toolchain = &toolchain}, &words);
}
