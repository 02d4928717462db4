/* Gives source files the names that their compiler insists on. */
#include "language/language.h"

#include <limits.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "source/lexer.h"
#include "source/outline.h"

#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_" TEXT_DIGITS

static bool is_plain_identifier(const char *word)
{
    struct lexer lexer = lexer_start(dialect_find("java"), word, strlen(word));
    return text_made_of(word, NAME_CHARACTERS) && lexer_next(&lexer).kind == LEXEME_IDENTIFIER;
}

/* Java demands that a file is named after its public type, and makes a class of the name of a
 * compact source file. Null if the file NAME is fine as it is. */
static char *java_stem(const char *name, const char *text)
{
    AUTO(outline) outline;
    outline_init(&outline, dialect_find("java"), text, strlen(text));
    if (!outline.is_compact)
        return TAKE(outline.public_type);

    AUTO_FREE char *stem = path_stem(name);
    if (is_plain_identifier(stem))
        return NULL;
    for (char *at = stem; *at; at++) {
        if (!strchr(NAME_CHARACTERS, *at))
            *at = '_';
    }
    return xasprintf("_%s", stem);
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
    AUTO_FREE char *stem = text_equal(extension, ".java") ? java_stem(name, text) : NULL;
    if (!stem || strlen(stem) + strlen(extension) > NAME_MAX)
        replace_take(&stem, path_stem(name));
    return xasprintf("%.*s%s%s", (int)(path_name(name) - name), name, stem, extension);
}
