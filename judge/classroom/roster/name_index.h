/* Finds people by their ids or their names, and tells when that fits more than one.
 *
 * Ids match without regard to case. Names match without regard to case, accents and punctuation,
 * and whether the family name comes first or last. A zeroed index is empty. */
#pragma once

#include <stdint.h>

#include "base/map.h"
#include "base/strlist.h"

#define NOBODY SIZE_MAX
#define SEVERAL (SIZE_MAX - 1)

struct name_index {
    struct map ids;
    struct map names;
};

void name_index_release(struct name_index *name_index);
void name_index_add(struct name_index *name_index, size_t person, const struct strlist *ids,
                    const struct strlist *names);

/* These give the one person who has any of the IDS or NAMES, or NOBODY, or SEVERAL. */
size_t name_index_by_id(const struct name_index *name_index, const struct strlist *ids);
size_t name_index_by_name(const struct name_index *name_index, const struct strlist *names);

/* What two such findings say together. */
size_t name_index_either(size_t a, size_t b);

/* A spreadsheet turns the id 007 into 7, and some tools into 7.0. This gives 7 for all of them. */
char *name_index_unpadded(const char *id);

/* Has MAP give PERSON for KEY, or SEVERAL if it gave another. */
void name_index_note(struct map *map, const char *key, size_t person);

enum name_agreement {
    NAMES_DIFFER,
    NAMES_MAY_AGREE, /* they share a word, or are in different scripts */
    NAMES_AGREE,     /* all the words of one are in the other, but for a letter */
    NAMES_SAME,      /* as the index matches them */
};

/* How like NAME the likest of NAMES is. */
enum name_agreement name_index_compare_names(const struct strlist *names, const char *name);
