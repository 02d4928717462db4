/* The students of a class, and what they handed in. All text is UTF-8 in composed form, and is the
 * students' own: escape it for display, and never use it as a path. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/strlist.h"
#include "model/lateness.h"

struct handed_file {
    char *name;  /* relative, as the student had it, without what the platform put before it */
    char *path;  /* where to read it, or null if it has a fault or cannot be a program */
    char *fault; /* why it cannot be read: "is a link" */
};

struct attempt {
    /* Seconds since 1970, or 0 if the platform gives no time. Unless ZONED, it is the platform's
     * wall clock, read as if that were UTC. */
    int64_t time_s;
    bool zoned;
    bool late;     /* the platform says so */
    bool draft;    /* it was uploaded, but not submitted */
    int64_t due_s; /* the student's own last second that is in time, on the same clock; or 0 */
    ARRAY(struct handed_file) files; /* in the platform's order */
    char *ignored; /* one of the files left out as build output or the like, or null */
    char *receipt; /* where to read the platform's own record of it, or null */
};

struct student {
    char *name;
    char *id;       /* unique in the class, and the same in every download of the assignment */
    bool anonymous; /* the name is a stand-in, such as "Participant" */

    /* What a gradebook or a roster may know the student by. Each is null where it is not given. */
    char *platform_id; /* Canvas: the user id. Moodle: the participant. Brightspace: the user. */
    char *login;       /* Blackboard; a cloned repository's name without its prefix */
    char *school_id;   /* Gradescope */
    char *email;       /* Gradescope */

    int64_t attachment; /* Canvas: the id of one of the files, or 0 */
    char *other_id;     /* Canvas: the user, should the id be the end of a name such as "team_2" */

    /* The name under which the platform takes a file of feedback for this hand-in, or null. Those
     * who have the same one all get that file. */
    char *feedback_entry;

    bool may_be_group;              /* so that file may reach students whom we do not know of */
    char *group;                    /* as a roster or a gradebook has it, or null */
    struct strlist partners;        /* the names of the others who handed in the same work */
    ARRAY(struct attempt) attempts; /* oldest first */
};

struct arrival attempt_arrival(const struct attempt *attempt);

/* All but the receipt. The files themselves are not copied. */
struct attempt attempt_copy(const struct attempt *attempt);
void attempt_release(struct attempt *attempt);
void student_release(struct student *student);
