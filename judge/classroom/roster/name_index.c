/* Maps from the forms of ids and names to people. */
#include "classroom/roster/name_index.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

#include "base/buffer.h"
#include "base/text.h"
#include "codec/escape.h"
#include "codec/folding.h"

enum {
    MOST_NAME_BYTES = 512,
    TELLING_BYTES = 3, /* fewer letters are in any name by chance */
};

void name_index_release(struct name_index *name_index)
{
    map_release(&name_index->ids);
    map_release(&name_index->names);
}

size_t name_index_either(size_t a, size_t b)
{
    if (a == NOBODY || a == b)
        return b;
    return b == NOBODY ? a : SEVERAL;
}

char *name_index_unpadded(const char *id)
{
    size_t digits = strspn(id, TEXT_DIGITS);
    if (digits == 0 || (id[digits] && !text_equal(id + digits, ".0")))
        return xstrdup(id);
    size_t zeros = MIN(strspn(id, "0"), digits - 1);
    return xstrndup(id + zeros, digits - zeros);
}

static void add_id_keys(struct strlist *keys, const struct strlist *ids)
{
    ARRAY_EACH (id, ids) {
        AUTO_FREE char *written = unescaped(*id);
        char *key = name_index_unpadded(written);
        for (char *at = key; *at; at++)
            *at = (char)tolower((unsigned char)*at);
        strlist_add_take(keys, key);
    }
}

/* Nothing tells where the family name begins, so each word gets to come first. */
static void add_name_keys(struct strlist *keys, const struct strlist *names)
{
    ARRAY_EACH (name, names) {
        AUTO_FREE char *written = unescaped(*name);
        AUTO_FREE char *words = folded_words(written, MOST_NAME_BYTES);
        for (int at = 0; words[at]; at++) {
            if (at > 0 && words[at] != '_')
                continue;
            AUTO_FREE char *turned = xasprintf("%s %.*s", words + at, at, words);
            strlist_add_take(keys, folded(turned));
        }
    }
}

static size_t look_up(const struct map *map, const char *key)
{
    size_t person = NOBODY;
    return *key && map_get(map, key, &person) ? person : NOBODY;
}

void name_index_note(struct map *map, const char *key, size_t person)
{
    map_put(map, key, name_index_either(look_up(map, key), person));
}

void name_index_add(struct name_index *name_index, size_t person, const struct strlist *ids,
                    const struct strlist *names)
{
    AUTO(strlist) id_keys = {0};
    AUTO(strlist) name_keys = {0};
    add_id_keys(&id_keys, ids);
    add_name_keys(&name_keys, names);
    ARRAY_EACH (key, &id_keys)
        name_index_note(&name_index->ids, *key, person);
    ARRAY_EACH (key, &name_keys)
        name_index_note(&name_index->names, *key, person);
}

static size_t look_up_all(const struct map *map, const struct strlist *keys)
{
    size_t person = NOBODY;
    ARRAY_EACH (key, keys)
        person = name_index_either(person, look_up(map, *key));
    return person;
}

size_t name_index_by_id(const struct name_index *name_index, const struct strlist *ids)
{
    AUTO(strlist) keys = {0};
    add_id_keys(&keys, ids);
    return look_up_all(&name_index->ids, &keys);
}

size_t name_index_by_name(const struct name_index *name_index, const struct strlist *names)
{
    AUTO(strlist) keys = {0};
    add_name_keys(&keys, names);
    return look_up_all(&name_index->names, &keys);
}

struct name {
    struct strlist words; /* folded */
    char *letters;        /* all of them, as Canvas runs them together */
    size_t lost;          /* how many letters a spreadsheet has turned into question marks */
};

static void name_release(struct name *name)
{
    strlist_release(&name->words);
    free(name->letters);
}

/* Platforms drop the apostrophe of "O'Neil", so that parts no words. */
static struct name name_of(const char *text)
{
    AUTO(buffer) kept = {0};
    struct name name = {0};
    for (; *text; text++) {
        name.lost += *text == '?';
        if (*text != '\'' && *text != '?')
            buffer_append_char(&kept, *text);
    }
    AUTO_FREE char *joined = folded_words(buffer_text(&kept), MOST_NAME_BYTES);
    name.letters = folded(joined);
    strlist_split(&name.words, joined, "_");
    ARRAY_EACH (word, &name.words)
        replace_take(word, folded(*word));
    return name;
}

/* "Mueller" is "Müller", and a wrong code page garbles a letter. */
static bool has_word(const struct name *name, const char *word, size_t lost)
{
    ARRAY_EACH (own, &name->words) {
        size_t slips = lost + (MIN(strlen(*own), strlen(word)) > TELLING_BYTES);
        if (text_distance(*own, word) <= MIN(slips, MAX(strlen(*own), strlen(word)) / 2))
            return true;
    }
    return false;
}

/* How much of PART is in WHOLE. */
static enum name_agreement find_words(const struct name *part, const struct name *whole)
{
    bool all = strlen(part->letters) >= TELLING_BYTES;
    bool all_letters = part->words.count > 0; /* as with initials */
    bool some = false;
    ARRAY_EACH (word, &part->words) {
        bool as_word = has_word(whole, *word, part->lost + whole->lost);
        bool within = strstr(whole->letters, *word) != NULL;
        all &= as_word;
        all_letters &= within;
        some |= (as_word && strlen(*word) > 1) || (within && strlen(*word) >= TELLING_BYTES);
    }
    if (all)
        return NAMES_AGREE;
    return all_letters || some ? NAMES_MAY_AGREE : NAMES_DIFFER;
}

static bool is_latin(const struct name *name)
{
    return strpbrk(name->letters, "abcdefghijklmnopqrstuvwxyz") != NULL;
}

enum name_agreement name_index_compare_names(const struct strlist *names, const char *name)
{
    AUTO(strlist) alone = {0};
    AUTO(name_index) name_index = {0};
    strlist_add(&alone, name);
    name_index_add(&name_index, 0, &(struct strlist){0}, &alone);
    if (name_index_by_name(&name_index, names) != NOBODY)
        return NAMES_SAME;

    AUTO(name) wanted = name_of(name);
    enum name_agreement best = NAMES_DIFFER;
    ARRAY_EACH (text, names) {
        AUTO(name) other = name_of(*text);
        const enum name_agreement findings[] = {
            find_words(&other, &wanted),
            find_words(&wanted, &other),
            is_latin(&other) != is_latin(&wanted) ? NAMES_MAY_AGREE : NAMES_DIFFER,
        };
        for (size_t i = 0; i < COUNT_OF(findings); i++)
            best = MAX(best, findings[i]);
    }
    return best;
}
