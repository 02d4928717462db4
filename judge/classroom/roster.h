/* Who is in the class: those who handed in, and those whom a table lists. */
#pragma once

#include "codec/csv.h"
#include "model/marks.h"

/* A row of a roster or a gradebook. */
struct member {
    struct strlist names; /* one */
    struct strlist ids;   /* the platform's own first */
    size_t row;
    size_t sheet; /* set by roster_enrol */
};

/* A zeroed roster is empty. */
struct roster {
    struct table table;
    ARRAY(struct member) members;
    struct roster_columns {
        size_t name;
        size_t first_name;
        size_t last_name;
        ARRAY(size_t) ids;
    } columns; /* any may be NO_COLUMN */

    /* The table is from the platform of the download, so the first ids decide, and nothing else.
     * Such a table is enrolled before any other. */
    bool same_platform;
};

/* ROSTER may be released whether or not this succeeds. */
MUST_CHECK int roster_read(struct roster *roster, const char *path, struct error *error);
void roster_release(struct roster *roster);

/* Whether ROW is a comment, a total or the like, and nobody's. */
bool roster_is_remark(const struct row *row);

/* Adds a row of the table as a member, known by PLATFORM_ID, which may be "", and by the names and
 * ids in its columns. Where no column is titled as a name, NAME_COLUMN holds it. */
void roster_add_member(struct roster *roster, size_t row, const char *platform_id,
                       size_t name_column);

/* Adds a sheet for one who handed in. STUDENT must outlive MARKS. */
void roster_add_student(struct class_marks *marks, struct student *student);

/* Pairs each member with a sheet, where there is no doubt, and adds a sheet for each of the others.
 * Adds a line to STRANGERS for each hand-in that stays without a member. It is an input error if
 * all of them do. */
MUST_CHECK int roster_enrol(struct roster *roster, struct class_marks *marks,
                            struct strlist *strangers, struct error *error);

/* Has those without a hand-in reviewed, since a stranger may be one of them. */
void roster_doubt_absentees(struct class_marks *marks);
