/* Places and names in the user's source. */
#include "diagnose/user_code.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "codec/escape.h"
#include "model/program.h"
#include "source/lexer.h"

enum {
    MOST_TRACE_PLACES = 8
};

void user_code_add(struct user_code *code, const char *name, const char *text)
{
    struct user_file file = {.name = xstrdup(name)};
    buffer_append_text(&file.text, text);
    while (*text) {
        size_t length = strcspn(text, "\n");
        strlist_add_take(&file.lines, xstrndup(text, length));
        text += length + (text[length] == '\n');
    }
    ARRAY_PUSH(&code->files, file);
}

void user_code_release(struct user_code *code)
{
    ARRAY_EACH (file, &code->files) {
        free(file->name);
        strlist_release(&file->lines);
        buffer_release(&file->text);
    }
    ARRAY_RELEASE(&code->files);
}

static bool is_called(const struct user_file *file, const char *path, bool by_last_part)
{
    if (by_last_part)
        return text_equal(path_name(file->name), path);

    /* An absolute path ends in the folder where the build ran. */
    AUTO_FREE char *tidy =
        text_replaced(text_starts_with(path, "./") ? path + 2 : path, "/./", "/");
    AUTO_FREE char *in_build = xasprintf("/" SOURCE_FOLDER "/%s", file->name);
    return text_equal(tidy, file->name) || text_ends_with(tidy, in_build);
}

struct source_location user_code_find(const struct user_code *code, const char *path, int64_t line,
                                      bool by_last_part)
{
    ARRAY_EACH (file, &code->files) {
        if (is_called(file, path, by_last_part) && line >= 1 && line <= (int64_t)file->lines.count)
            return (struct source_location){file, line};
    }
    return (struct source_location){0};
}

struct source_location user_code_find_text(const struct user_code *code, const char *text,
                                           bool by_last_part)
{
    /* A name may hold a colon too. */
    for (const char *colon = strchr(text, ':'); colon; colon = strchr(colon + 1, ':')) {
        if (!isdigit((unsigned char)colon[1]))
            continue;
        AUTO_FREE char *path = xstrndup(text, (size_t)(colon - text));
        return user_code_find(code, path, strtoll(colon + 1, NULL, 10), by_last_part);
    }
    return (struct source_location){0};
}

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (is_name_byte(text[length]))
        length++;
    return length;
}

size_t identifier_length(const char *text)
{
    return isdigit((unsigned char)*text) ? 0 : word_length(text);
}

static bool line_has_name(const char *line, const char *name, size_t name_length)
{
    for (size_t length; *line; line += length ? length : 1) {
        length = word_length(line);
        if (length == name_length && memcmp(line, name, length) == 0)
            return true;
    }
    return false;
}

bool user_code_has_name(const struct user_code *code, const char *name)
{
    size_t length = identifier_length(name);
    if (length == 0 || name[length])
        return false;
    ARRAY_EACH (file, &code->files) {
        ARRAY_EACH (line, &file->lines) {
            if (line_has_name(*line, name, length))
                return true;
        }
    }
    return false;
}

const char *place_text(struct source_location place)
{
    return place.file->lines.items[place.line - 1];
}

bool place_has_name(struct source_location place, const char *name)
{
    return line_has_name(place_text(place), name, strlen(name));
}

char *place_indexed_name(struct source_location place)
{
    const char *line = place_text(place);
    AUTO(strlist) names = {0};
    while (*line && names.count < 2) {
        size_t length = identifier_length(line);
        AUTO_FREE char *name = xstrndup(line, length);
        line += length ? length : 1;
        if (length > 0 && *line == '[')
            strlist_add_unique(&names, name);
    }
    return names.count == 1 ? xstrdup(names.items[0]) : NULL;
}

static char *at_place(struct source_location place, const char *what)
{
    AUTO_FREE char *text = xasprintf("%s:%" PRId64 ": %s", place.file->name, place.line, what);
    return escaped_line(text);
}

void place_report(struct source_location place, const char *what, struct diagnosis *diagnosis)
{
    replace_take(&diagnosis->text, at_place(place, what));
    replace_take(&diagnosis->file, xstrdup(place.file->name));
    diagnosis->line = place.line;
}

/* Blank lines, comments and the inside of a long string do not count. */
static bool holds_code(struct source_location place, const struct dialect *dialect)
{
    const struct buffer *text = &place.file->text;
    struct lexer lexer = lexer_start(dialect, buffer_text(text), text->length);
    struct lexeme lexeme;
    do
        lexeme = lexer_next(&lexer);
    while (lexeme.kind != LEXEME_END && lexeme.line < place.line);
    return lexeme.kind != LEXEME_END && lexeme.line == place.line;
}

void place_report_for_secret(struct source_location place, const char *what,
                             const struct user_code *code, struct diagnosis *diagnosis)
{
    bool placed = code->dialect && holds_code(place, code->dialect);
    replace_take(&diagnosis->secret_text, placed ? at_place(place, what) : escaped_line(what));
}

void place_report_for_all(struct source_location place, const char *what,
                          const struct user_code *code, struct diagnosis *diagnosis)
{
    place_report(place, what, diagnosis);
    place_report_for_secret(place, what, code, diagnosis);
}

void diagnosis_append(struct diagnosis *diagnosis, const char *words)
{
    replace_take(&diagnosis->text, xasprintf("%s%s", diagnosis->text, words));
    replace_take(&diagnosis->secret_text, xasprintf("%s%s", diagnosis->secret_text, words));
}

void diagnosis_take_cause(struct diagnosis *diagnosis, struct diagnosis *cause)
{
    replace_take(&diagnosis->text, TAKE(cause->text));
    replace_take(&diagnosis->secret_text, TAKE(cause->secret_text));
    replace_take(&diagnosis->file, TAKE(cause->file));
    diagnosis->line = cause->line;
    SWAP(diagnosis->trace, cause->trace);
}

void place_add_to_trace(struct source_location place, struct diagnosis *diagnosis)
{
    if (!place.file || diagnosis->trace.count == MOST_TRACE_PLACES)
        return;
    AUTO_FREE char *text = xasprintf("%s:%" PRId64, place.file->name, place.line);
    strlist_add_unique(&diagnosis->trace, text);
}
