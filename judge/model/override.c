/* Keeps the teacher's entries. */
#include "model/override.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

#define EMPTY_LINE "(empty line)" /* stands for the code of one */

enum {
    MOST_LINE_DIGITS = 9
};

void line_comment_release(struct line_comment *comment)
{
    free(comment->file);
    free(comment->code);
    free(comment->text);
}

void override_release(struct override *override)
{
    free(override->comment);
    free(override->file);
    ARRAY_RELEASE(&override->rubric);
    ARRAY_EACH (comment, &override->line_comments)
        line_comment_release(comment);
    ARRAY_RELEASE(&override->line_comments);
    *override = NO_OVERRIDE;
}

double override_rubric_score(const struct override *override, size_t index)
{
    return index < override->rubric.count ? override->rubric.items[index] : NO_SCORE;
}

void override_set_rubric_score(struct override *override, size_t index, double score)
{
    while (override->rubric.count <= index)
        ARRAY_PUSH(&override->rubric, NO_SCORE);
    override->rubric.items[index] = score;
}

bool line_comment_parse_place(struct line_comment *comment, const char *place)
{
    for (const char *colon = place; *colon && (colon = strchr(colon + 1, ':'));) {
        size_t digits = strspn(colon + 1, TEXT_DIGITS);
        const char *rest = colon + 1 + digits;
        if (digits == 0 || digits > MOST_LINE_DIGITS || colon[1] == '0' || (*rest && *rest != ':'))
            continue;
        AUTO_FREE char *code = text_trimmed(*rest ? rest + 1 : rest);
        comment->file = xstrndup(place, (size_t)(colon - place));
        comment->line = (int)strtol(colon + 1, NULL, 10);
        comment->code = *code ? TAKE(code) : NULL;
        return true;
    }
    return false;
}

char *line_comment_place(const struct line_comment *comment)
{
    return xasprintf("%s:%d%s%s", comment->file, comment->line, comment->code ? ": " : "",
                     comment->code ? comment->code : "");
}

/* Only what is visible in ASCII counts, since a spreadsheet may change the rest. The report has the
 * same rule in line_comments.js. */
bool line_comment_fits(const struct line_comment *comment, const char *line, size_t length)
{
    const char *end = line + length;
    if (text_equal(comment->code, EMPTY_LINE)) {
        while (line < end && !isgraph((unsigned char)*line))
            line++;
        return line == end;
    }
    for (const char *code = comment->code; code && *code; code++) {
        if (!isgraph((unsigned char)*code))
            continue;
        while (line < end && !isgraph((unsigned char)*line))
            line++;
        if (line == end || *line++ != *code)
            return false;
    }
    return true;
}
