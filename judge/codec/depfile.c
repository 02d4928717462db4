/* Splits a list of dependencies into paths. */
#include "codec/depfile.h"

#include <string.h>

#include "base/buffer.h"
#include "base/map.h"
#include "base/text.h"

struct depfile_parser {
    struct strlist *paths;
    struct map seen;
};

/* What ends in a colon is the target of a rule. */
static void add_path(struct depfile_parser *reader, const char *path)
{
    if (!*path || text_ends_with(path, ":") || map_get(&reader->seen, path, NULL))
        return;
    map_put(&reader->seen, path, 0);
    strlist_add(reader->paths, path);
}

static bool is_escape(const char *at)
{
    return (at[0] == '\\' && at[1] && strchr(" \t#:", at[1])) || (at[0] == '$' && at[1] == '$');
}

static void add_words(struct depfile_parser *reader, const char *line)
{
    for (const char *at = line; *at; at += strspn(at, " \t")) {
        AUTO(buffer) word = {0};
        for (; *at && *at != ' ' && *at != '\t'; at++) {
            at += is_escape(at);
            buffer_append_char(&word, *at);
        }
        add_path(reader, buffer_text(&word));
    }
}

void depfile_parse(const char *text, struct strlist *paths)
{
    struct depfile_parser reader = {.paths = paths};
    AUTO(strlist) lines = {0};
    strlist_split(&lines, text, "\n");
    ARRAY_EACH (line, &lines) {
        if (text_ends_with(*line, " \\"))
            (*line)[strlen(*line) - 1] = '\0';
        AUTO_FREE char *whole = text_trimmed(*line);
        add_words(&reader, whole);
        add_path(&reader, whole);
    }
    map_release(&reader.seen);
}
