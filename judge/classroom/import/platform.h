/* All that is known of a course platform: how it names the files of a download, how it treats
 * groups, what its gradebook looks like, and what it takes back. Other code goes by these fields,
 * never by the title. */
#pragma once

#include "classroom/import/download.h"

/* Whose an entry is. */
struct claim {
    char *id; /* entries with the same id and name are one student's */
    char *name;
    char *other_id;   /* see canvas_ids.h */
    bool anonymous;   /* the id is not the one in the platform's gradebook */
    const char *file; /* the student's own name for it: the end of the entry; "" for their folder */
    bool is_receipt;
    int64_t time_s; /* entries with the same time are one attempt */
    int64_t order;  /* among the files of the attempt */
    bool late;
};

struct gradebook_format;
struct roster;
struct upload_format;

struct platform {
    const char *title;
    bool gives_times; /* of the attempts */
    bool flags_late;
    const char *times_advice; /* tells the teacher how to supply the times; may be null */

    bool named_by_hand;   /* an entry is called whatever someone chose, which may be a login */
    bool garbles_names;   /* "lovelaceada", so those in its gradebook are better */
    bool has_private_ids; /* numbers that the school's own tables do not have */

    /* A group's hand-in has the group's name and the id of one member, and nothing says who else
     * is in the group. */
    bool gives_groups_a_members_id;
    bool may_copy_group_work; /* to each member, as "Team A-Ann Lee" */

    /* ENTRY is a path from the top of the download. CLAIM is zeroed, and is released in any
     * case. */
    bool (*claim)(const char *entry, bool is_folder, struct claim *claim);

    const char *index_name; /* a file at the top that is the platform's own, or null */

    /* If set, fills in what the names of the files do not say. INDEX_PATH may be null. */
    int (*complete)(struct download *download, const char *index_path, struct error *error);

    /* If set, decides on the ids that the names left open. ROSTER may be null. */
    void (*settle_ids)(struct download *download, const struct roster *roster);

    const struct gradebook_format *gradebook; /* null if it exports none that can be filled in */
    const struct upload_format *upload;       /* null if it takes nothing back */
};

void claim_release(struct claim *claim);

/* Gives ATTEMPT the time in TEXT, unless that is null or unreadable. */
void gradescope_read_time(const char *text, struct attempt *attempt);

extern const struct platform blackboard_platform;
extern const struct platform brightspace_platform;
extern const struct platform canvas_platform;
extern const struct platform gradescope_platform;
extern const struct platform moodle_platform;
extern const struct platform plain_platform;
