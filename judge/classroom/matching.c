/* Finds the names of problems among the words of a file's name. */
#include "classroom/matching.h"

#include <ctype.h>
#include <string.h>

#include "base/buffer.h"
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

/* "sort_cards" names sortcards, even if there are problems called sort and cards. */
static bool match_part(const char *part, const struct strlist *keys, size_t *index)
{
    AUTO_FREE char *words = words_of(part, " ");
    const char *longest = NULL;
    for (size_t i = 0; i < keys->count; i++) {
        const char *key = keys->items[i];
        if (spells(words, key) && (!longest || strlen(key) > strlen(longest))) {
            longest = key;
            *index = i;
        }
    }
    if (!longest)
        return false;
    ARRAY_EACH (key, keys) {
        bool within_longest = strstr(longest, *key) && !text_equal(longest, *key);
        if (*key != longest && !within_longest && spells(words, *key))
            return false;
    }
    return true;
}

bool matching_problem(const char *path, const struct strlist *problems, size_t *index)
{
    AUTO(strlist) keys = {0};
    AUTO(strlist) parts = {0};
    ARRAY_EACH (name, problems)
        strlist_add_take(&keys, key_of(*name));
    strlist_split(&parts, path, "/");
    for (size_t i = parts.count; i-- > 0;) {
        bool is_file = i + 1 == parts.count || filename_kind(parts.items[i]) == FILE_ARCHIVE;
        AUTO_FREE char *stem = is_file ? filename_stem(parts.items[i]) : xstrdup(parts.items[i]);
        if (match_part(stem, &keys, index))
            return true;
    }
    return false;
}
