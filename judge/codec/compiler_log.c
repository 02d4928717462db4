/* Goes by the lines of a log, in the forms that the built-in languages' tools have. */
#include "codec/compiler_log.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <sys/param.h>

#include "base/path.h"
#include "base/strlist.h"
#include "base/text.h"

#define LINK_ERROR "undefined reference"

/* Where a line says that something is. All is zero if it does not. */
struct log_location {
    const char *file;
    const char *file_end;
    const char *number;
};

/* Indented lines quote the source, and Go heads its messages with "# package". */
static bool is_message(const char *line)
{
    return !strchr(" \t#", *line) && !strstr(line, "warning: ") && !strstr(line, ": In ");
}

static const char *find_summary(const struct strlist *lines)
{
    static const char *const signs[] = {LINK_ERROR, "multiple definition", "error", ""};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        ARRAY_EACH (line, lines) {
            if (is_message(*line) && strcasestr(*line, signs[i]))
                return *line;
        }
    }
    return NULL;
}

/* "a.c:3" or "a.cs(3,1):" at the start of LINE. */
static struct log_location leading_place(const char *line)
{
    const char *end = strchr(line, ':');
    if (end && end > line && end[-1] == ')' && !isdigit((unsigned char)end[1]))
        end = memrchr(line, '(', (size_t)(end - line));
    bool placed = end && end > line && isdigit((unsigned char)end[1]);
    return placed ? (struct log_location){line, end, end + 1} : (struct log_location){0};
}

/* Python and Rust give the place a line of its own. */
static struct log_location indented_place(const char *line)
{
    line += strspn(line, " ");
    if (text_starts_with(line, "--> "))
        return leading_place(line + strlen("--> "));
    const char *end = text_starts_with(line, "File \"") ? strstr(line + 6, "\", line ") : NULL;
    return end ? (struct log_location){line + 6, end, end + strlen("\", line ")}
               : (struct log_location){0};
}

static const char *text_after(struct log_location place)
{
    const char *text = place.number + strspn(place.number, TEXT_DIGITS ":,)");
    return text + strspn(text, " ");
}

/* The TEXT of "a.c:3:1: error: TEXT", or null. */
static const char *placed_error_text(const char *line)
{
    struct log_location place = leading_place(line);
    const char *text = place.file && is_message(line) ? text_after(place) : "";
    bool is_error = text_starts_with(text, "error") || text_starts_with(text, "fatal error");
    const char *colon = is_error ? strstr(text, ": ") : NULL;
    return colon ? colon + 2 : NULL;
}

/* The place of a complaint that has none in its own line. Node names it first of all. */
static struct log_location find_place(const struct strlist *lines)
{
    ARRAY_EACH (line, lines) {
        struct log_location place = indented_place(*line);
        if (!place.file && is_message(*line))
            place = leading_place(*line);
        if (place.file)
            return place;
    }
    return (struct log_location){0};
}

static struct compile_error make(const char *summary, const char *text, struct log_location place)
{
    struct compile_error error = {.summary = xstrdup(summary), .text = xstrdup(text)};
    if (text && place.file) {
        error.file = xstrndup(place.file, (size_t)(place.file_end - place.file));
        error.line = (int)MIN(strtoul(place.number, NULL, 10), INT_MAX);
    }
    return error;
}

struct compile_error compile_error_read(const char *log)
{
    AUTO(strlist) lines = {0};
    strlist_split(&lines, log ? log : "", "\n");
    const char *summary = find_summary(&lines);
    if (!summary)
        return (struct compile_error){0};
    ARRAY_EACH (line, &lines) {
        const char *text = placed_error_text(*line);
        if (text)
            return make(summary, text, leading_place(*line));
    }
    struct log_location place = leading_place(summary);
    const char *text = strstr(summary, LINK_ERROR);
    if (!text)
        text = place.file ? text_after(place) : strcasestr(summary, "error") ? summary : NULL;
    return make(summary, text, place.file ? place : find_place(&lines));
}

void compile_error_release(struct compile_error *error)
{
    free(error->summary);
    free(error->text);
    free(error->file);
}

/* Source code is quoted with an indent. javac sums up some kinds of warning in a note. */
void compiler_log_list_warnings(const char *log, struct strlist *warnings)
{
    AUTO(strlist) lines = {0};
    strlist_split(&lines, log ? log : "", "\n");
    ARRAY_EACH (line, &lines) {
        bool warns = strstr(*line, ": warning") || strstr(*line, "Warning: ") ||
                     text_starts_with(*line, "warning: ") ||
                     (text_starts_with(*line, "Note: ") && strstr(*line, " use"));
        bool is_makes = text_starts_with(*line, "make:") || text_starts_with(*line, "make[");
        if (warns && !is_makes && !strchr(TEXT_BLANKS, **line) &&
            !text_ends_with(*line, " emitted"))
            strlist_add(warnings, *line);
    }
}

void compiler_log_list_error_lines(const char *log, const char *name, struct line_numbers *numbers)
{
    AUTO(strlist) lines = {0};
    strlist_split(&lines, log ? log : "", "\n");
    ARRAY_EACH (line, &lines) {
        bool is_placed = placed_error_text(*line) || strstr(*line, "required from here");
        struct log_location place = is_placed ? leading_place(*line) : indented_place(*line);
        AUTO_FREE char *file =
            place.file ? xstrndup(place.file, (size_t)(place.file_end - place.file)) : NULL;
        if (file && text_equal(path_name(file), name))
            ARRAY_PUSH(&numbers->all, (int)MIN(strtoul(place.number, NULL, 10), INT_MAX));
    }
}

void line_numbers_release(struct line_numbers *numbers)
{
    ARRAY_RELEASE(&numbers->all);
}
