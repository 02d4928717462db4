/* Reads just enough of Java's tokens to tell the top level from comments, literals and bodies. */
#include "language/javasource.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static bool is_word_byte(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_' || byte == '$' || (byte & 0x80);
}

static const char *skip_blanks_and_comments(const char *at)
{
    for (;;) {
        at += strspn(at, TEXT_BLANKS);
        if (text_starts_with(at, "//")) {
            at += strcspn(at, "\r\n");
        } else if (text_starts_with(at, "/*")) {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : strchr(at, '\0');
        } else {
            return at;
        }
    }
}

static const char *end_of_literal(const char *at, const char *quote)
{
    for (at += strlen(quote); *at && !text_starts_with(at, quote); at++)
        at += at[0] == '\\' && at[1];
    return *at ? at + strlen(quote) : at;
}

static const char *end_of_token(const char *at)
{
    static const char *const quotes[] = {"\"\"\"", "\"", "'"};
    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        if (text_starts_with(at, quotes[i]))
            return end_of_literal(at, quotes[i]);
    }
    if (!is_word_byte(*at))
        return at + 1;
    while (is_word_byte(*at))
        at++;
    return at;
}

static bool declares_type(const char *token)
{
    return text_equal(token, "class") || text_equal(token, "interface") ||
           text_equal(token, "enum") || text_equal(token, "record");
}

char *javasource_public_type(const char *text)
{
    long depth = 0;
    bool is_public = false;
    bool name_is_next = false;
    for (const char *at = skip_blanks_and_comments(text); *at; at = skip_blanks_and_comments(at)) {
        AUTO_FREE char *token = xstrndup(at, (size_t)(end_of_token(at) - at));
        at += strlen(token);
        if (name_is_next)
            return is_word_byte(*token) ? TAKE(token) : NULL;
        depth += (*token == '{' || *token == '(') - (*token == '}' || *token == ')');
        if (depth == 0) {
            is_public = text_equal(token, "public") || (is_public && !strchr(";}", *token));
            name_is_next = is_public && declares_type(token);
        }
    }
    return NULL;
}
