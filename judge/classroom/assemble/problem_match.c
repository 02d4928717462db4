/* Finds the names of problems among the words of a file's name. */
#include "classroom/assemble/problem_match.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

#include "base/buffer.h"
#include "base/map.h"
#include "base/text.h"
#include "classroom/import/filename.h"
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

/* Joins WORD to RUN. With GAP, "1-1" stays apart from "11". */
static void append_word(struct buffer *run, const char *word, const char *gap)
{
    if (run->length > 0 && isdigit((unsigned char)run->data[run->length - 1]) &&
        isdigit((unsigned char)*word))
        buffer_append_text(run, gap);
    buffer_append_text(run, word);
}

static struct strlist split_words(const char *text)
{
    AUTO_FREE char *spaced = words_of(text, " ");
    struct strlist words = {0};
    strlist_split(&words, spaced, " ");
    return words;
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

bool problem_match_holds(const char *path, const char *name)
{
    AUTO_FREE char *stem = filename_stem(path);
    AUTO_FREE char *words = words_of(stem, " ");
    AUTO_FREE char *key = key_of(name);
    return spells(words, key);
}

bool problem_match_is_problem(const char *path, const struct strlist *problems)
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
    const char *gap; /* between two numbers in a key */
};

static void problem_index_init(struct problem_index *index, const struct strlist *problems,
                               const char *gap)
{
    *index = (struct problem_index){.gap = gap};
    for (size_t i = 0; i < problems->count; i++) {
        AUTO_FREE char *name = charset_composed(problems->items[i]);
        AUTO(strlist) words = split_words(name);
        AUTO(buffer) run = {0};
        ARRAY_EACH (word, &words)
            append_word(&run, *word, gap);
        const char *key = buffer_text(&run);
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
    AUTO(strlist) words = split_words(part);
    for (size_t first = 0; first < words.count; first++) {
        AUTO(buffer) run = {0};
        for (size_t i = first; i < words.count && run.length < index->longest_key; i++) {
            append_word(&run, words.items[i], index->gap);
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

/* Canvas calls a second "ex1.py" "ex1-1.py", so numbers are joined only if nothing fits
 * otherwise. */
struct problem_matcher {
    struct problem_index exact;
    struct problem_index loose;
};

static void problem_matcher_release(struct problem_matcher *matcher)
{
    problem_index_release(&matcher->exact);
    problem_index_release(&matcher->loose);
}

/* Goes from the last part of PATH to the first, and leaves out the last SKIP. */
static size_t match_path(const struct problem_matcher *matcher, const char *path, size_t skip)
{
    AUTO(strlist) parts = {0};
    strlist_split(&parts, path, "/");
    size_t problem = NO_PROBLEM;
    for (size_t i = parts.count - MIN(skip, parts.count); problem == NO_PROBLEM && i-- > 0;) {
        bool is_file = i + 1 == parts.count || filename_kind(parts.items[i]) == FILE_ARCHIVE;
        AUTO_FREE char *stem = is_file ? filename_stem(parts.items[i]) : xstrdup(parts.items[i]);
        problem = match_part(&matcher->exact, stem);
        if (problem == NO_PROBLEM)
            problem = match_part(&matcher->loose, stem);
    }
    return problem;
}

void problem_match_assign(struct bundle *bundle, const struct strlist *problems)
{
    AUTO(problem_matcher) matcher;
    problem_index_init(&matcher.exact, problems, ".");
    problem_index_init(&matcher.loose, problems, "");
    ARRAY_EACH (file, &bundle->files) {
        file->problem = problems->count > 1 ? match_path(&matcher, file->name, 0) : 0;
        file->folder_problem = problems->count > 1 ? match_path(&matcher, file->name, 1) : 0;
    }
}
