/* The students whom a table lists. */
#pragma once

#include "classroom/import/platform.h"
#include "classroom/roster/name_index.h"
#include "codec/csv.h"
#include "model/marks.h"

/* A row of a roster or a gradebook. */
struct roster_entry {
    struct strlist names; /* one */
    struct strlist ids;   /* the platform's own first */
    bool named;           /* the name is a person's, and not an id that stands in for one */
    size_t row;
    size_t sheet;   /* set by pairing_enrol */
    bool has_grade; /* set by gradebook_fill */
};

/* A zeroed roster is empty. */
struct roster {
    struct table table;
    ARRAY(struct roster_entry) entries;
    struct roster_columns {
        size_t name;
        size_t first_name;
        size_t last_name;
        size_t group;
        ARRAY(size_t) ids;
    } columns; /* any may be NO_COLUMN */
    struct name_index people;
    struct name_index platform_ids;

    /* Null unless the table and the download are from one platform, which has one id for both. Then
     * the first ids decide, and the table is enrolled before any other. */
    const struct platform *platform;
    bool meets_private_ids; /* the download's ids are numbers that only its platform uses */
    bool needs_names;       /* a row without a name fits only a hand-in without one */
    bool may_be_garbled;    /* its encoding was guessed */
    bool has_pairs;         /* set by pairing_enrol */
};

/* ROSTER may be released whether or not this succeeds. */
MUST_CHECK int roster_read(struct roster *roster, const char *path, struct error *error);
void roster_release(struct roster *roster);

/* Its platform, or the plain one if it has none. */
static inline const struct platform *roster_platform(const struct roster *roster)
{
    return roster->platform ? roster->platform : &plain_platform;
}

/* Whether ROW is a comment, a total or the like, and nobody's. */
bool roster_is_remark(const struct row *row);

/* Sets the columns of ROSTER by the titles of its table. Entries are added after this. */
void roster_find_columns(struct roster *roster);

/* Adds a row of the table as an entry, known by PLATFORM_ID, which may be "", and by the names and
 * ids in its columns. Where no column is titled as a name, NAME_COLUMN holds it. */
void roster_add_entry(struct roster *roster, size_t row, const char *platform_id,
                      size_t name_column);

/* Adds every row that is somebody's. */
void roster_add_entries(struct roster *roster);

const struct row *roster_row(const struct roster *roster, const struct roster_entry *entry);
