/* Finds the names of problems among the words of a file's name. */
#include "classroom/matching.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

#include "base/buffer.h"
#include "base/map.h"
#include "base/text.h"
#include "classroom/filename.h"
#include "codec/charset.h"

static bool is_word_byte(unsigned char byte)
{
    return isalnum(byte) || !isascii(byte);
}

static bool begins_word(const unsigned char *text, size_t index)
{
    if (index == 0 || !is_word_byte(text[index - 1]))
        return true;
    unsigned char before = text[index - 1];
    unsigned char here = text[index];
    return !isdigit(before) != !isdigit(here) ||
           (isupper(here) && (islower(before) || islower(text[index + 1])));
}

/* The words of TEXT in lower case, each with SEPARATOR before and after it. */
static char *words_of(const char *text, const char *separator)
{
    struct buffer words = {0};
    const unsigned char *bytes = (const unsigned char *)text;
    for (size_t i = 0; bytes[i]; i++) {
        if (!is_word_byte(bytes[i]))
            continue;
        if (begins_word(bytes, i))
            buffer_append_text(&words, separator);
        buffer_append_char(&words, (char)tolower(bytes[i]));
    }
    buffer_append_text(&words, separator);
    return buffer_take(&words);
}

static char *key_of(const char *name)
{
    AUTO_FREE char *composed = charset_composed(name);
    return words_of(composed, "");
}

static bool spells(const char *words, const char *key)
{
    for (const char *start = words; *key && (start = strchr(start, ' ')); start++) {
        const char *next = start;
        const char *wanted = key;
        while (*wanted && (*next == ' ' || *next == *wanted))
            wanted += *next++ != ' ';
        if (!*wanted && *next == ' ')
            return true;
    }
    return false;
}

bool matching_holds(const char *path, const char *name)
{
    AUTO_FREE char *stem = filename_stem(path);
    AUTO_FREE char *words = words_of(stem, " ");
    AUTO_FREE char *key = key_of(name);
    return spells(words, key);
}

bool matching_is_problem(const char *path, const struct strlist *problems)
{
    AUTO_FREE char *stem = filename_stem(path);
    AUTO_FREE char *wanted = key_of(stem);
    ARRAY_EACH (name, problems) {
        AUTO_FREE char *key = key_of(*name);
        if (text_equal(key, wanted))
            return true;
    }
    return false;
}

struct problem_index {
    struct map keys; /* to the index of the problem, or NO_PROBLEM if two have the key */
    size_t longest_key;
};

static void problem_index_init(struct problem_index *index, const struct strlist *problems)
{
    *index = (struct problem_index){0};
    for (size_t i = 0; i < problems->count; i++) {
        AUTO_FREE char *key = key_of(problems->items[i]);
        map_put(&index->keys, key, map_get(&index->keys, key, NULL) ? NO_PROBLEM : i);
        index->longest_key = MAX(index->longest_key, strlen(key));
    }
}

static void problem_index_release(struct problem_index *index)
{
    map_release(&index->keys);
}

/* Adds to FOUND each key that some run of words in PART spells. */
static void find_keys(const struct problem_index *index, const char *part, struct strlist *found)
{
    AUTO_FREE char *spaced = words_of(part, " ");
    AUTO(strlist) words = {0};
    strlist_split(&words, spaced, " ");
    for (size_t first = 0; first < words.count; first++) {
        AUTO(buffer) run = {0};
        for (size_t i = first; i < words.count && run.length < index->longest_key; i++) {
            buffer_append_text(&run, words.items[i]);
            if (map_get(&index->keys, run.data, NULL))
                strlist_add(found, run.data);
        }
    }
}

/* "sort_cards" names sortcards, even if there are problems called sort and cards. */
static size_t match_part(const struct problem_index *index, const char *part)
{
    AUTO(strlist) found = {0};
    find_keys(index, part, &found);
    const char *longest = "";
    ARRAY_EACH (key, &found) {
        if (strlen(*key) > strlen(longest))
            longest = *key;
    }
    ARRAY_EACH (key, &found) {
        if (!strstr(longest, *key))
            return NO_PROBLEM;
    }
    size_t problem = NO_PROBLEM;
    if (*longest)
        map_get(&index->keys, longest, &problem);
    return problem;
}

static size_t match_path(const struct problem_index *index, const char *path)
{
    AUTO(strlist) parts = {0};
    strlist_split(&parts, path, "/");
    size_t problem = NO_PROBLEM;
    for (size_t i = parts.count; problem == NO_PROBLEM && i-- > 0;) {
        bool is_file = i + 1 == parts.count || filename_kind(parts.items[i]) == FILE_ARCHIVE;
        AUTO_FREE char *stem = is_file ? filename_stem(parts.items[i]) : xstrdup(parts.items[i]);
        problem = match_part(index, stem);
    }
    return problem;
}

void matching_assign_problems(struct bundle *bundle, const struct strlist *problems)
{
    AUTO(problem_index) index;
    problem_index_init(&index, problems);
    ARRAY_EACH (piece, &bundle->pieces)
        piece->problem = problems->count > 1 ? match_path(&index, piece->name) : 0;
}
