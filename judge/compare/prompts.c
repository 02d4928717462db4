/* Recognises labels and sentences in an output. */
#include "compare/prompts.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_PROMPT = 200
};

static const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && isspace((unsigned char)*at))
        at++;
    return at;
}

/* Where the label at START ends, or null if there is none. */
static const char *end_of_label(const char *start, const char *end)
{
    unsigned char first = start < end ? (unsigned char)*start : 0;
    if (!isalpha(first) && first < 0x80 && first != '>')
        return NULL;
    for (const char *at = start; at < end && at - start < LONGEST_PROMPT; at++) {
        if (*at && strchr(":?=>", *at))
            return at + 1;
    }
    return NULL;
}

/* "Enter n" and "The cards in order" are sentences. "No solution" and "Ada King" may be answers. */
static bool is_sentence(const char *start, const char *end)
{
    if (start == end || end - start > LONGEST_PROMPT)
        return false;
    size_t plain_words = 0;
    for (const char *at = start; at < end; at++) {
        if (isdigit((unsigned char)*at))
            return false;
        plain_words += at > start && at[-1] == ' ' && islower((unsigned char)*at);
    }
    size_t request = strlen("enter ");
    return (isupper((unsigned char)*start) && plain_words >= 2) ||
           ((size_t)(end - start) > request && strncasecmp(start, "enter ", request) == 0);
}

/* Where the part of a line that counts begins. END is past its newline. */
static const char *skip_prompts(const char *line, const char *end)
{
    const char *rest = line;
    for (const char *after; (after = end_of_label(skip_blanks(rest, end), end));)
        rest = skip_blanks(after, end);
    return rest == line && is_sentence(skip_blanks(line, end), end) ? end : rest;
}

bool prompts_remove(const struct buffer *output, struct buffer *rest)
{
    bool removed = false;
    const char *limit = buffer_text(output) + output->length;
    for (const char *line = buffer_text(output), *end; line < limit; line = end) {
        const char *newline = memchr(line, '\n', (size_t)(limit - line));
        end = newline ? newline + 1 : limit;
        const char *kept = skip_prompts(line, end);
        buffer_append(rest, kept, (size_t)(end - kept));
        removed |= kept != line;
    }
    return removed;
}
