/* How each course platform names the files of a download. */
#pragma once

#include "classroom/import/intake.h"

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

struct platform {
    const char *title;
    bool gives_times; /* of the attempts */
    bool flags_late;
    bool has_private_ids; /* numbers that the school's own tables do not have */

    /* ENTRY is a path from the top of the download. CLAIM is zeroed, and is released in any case.
     */
    bool (*claim)(const char *entry, bool is_folder, struct claim *claim);

    const char *index_name; /* a file at the top that is the platform's own, or null */

    /* If set, fills in what the names of the files do not say. INDEX_PATH may be null. */
    int (*complete)(struct intake *intake, const char *index_path, struct error *error);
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
