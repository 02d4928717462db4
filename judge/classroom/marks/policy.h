/* A teacher's rules for marking. docs/grading.md defines the file. */
#pragma once

#include "classroom/import/download.h"
#include "codec/yaml.h"
#include "model/marks.h"
#include "model/problem.h"

enum attempt_choice {
    ATTEMPT_LAST,
    ATTEMPT_FIRST,
    ATTEMPT_BEST,
};

struct policy {
    struct document document;
    double scale;
    int decimals;
    bool all_or_nothing;
    bool missing_is_zero;
    enum attempt_choice attempt;
    bool grade_drafts;
    char *groups;   /* the title of the column of teams, or null */
    bool no_groups; /* no column is one */

    struct late_rules late;

    struct leniency leniency; /* its stray_exit is for a `void main` only */
    bool stand_ins;
    bool show_secret;
    bool show_fixes;
    bool leaves_out_rubric; /* where the platform has its own way to mark by hand */
};

/* A null PATH gives the defaults. POLICY may be released whether or not this succeeds. */
MUST_CHECK int policy_init(struct policy *policy, const char *path, struct error *error);
void policy_release(struct policy *policy);

/* Gives MARKS its scale and its problems, which borrow their names from the COUNT PROBLEMS. */
MUST_CHECK int policy_set_up_marks(const struct policy *policy,
                                   const struct problem *const *problems, size_t count,
                                   struct class_marks *marks, struct error *error);

/* Fails if there is a rule for lateness that nobody in DOWNLOAD could ever meet. */
MUST_CHECK int policy_check_download(const struct policy *policy, const struct download *download,
                                     struct error *error);

/* The error for a column of groups that no table has. */
MUST_CHECK int policy_refuse_groups(const struct policy *policy, struct error *error);

/* Fails if the due time cannot be compared with that of ATTEMPT. */
MUST_CHECK int policy_check_attempt(const struct policy *policy, const struct attempt *attempt,
                                    struct error *error);

/* Says why the mark of ATTEMPT, which is STUDENT's, hangs on a time that is not known, or on
 * whether a draft counts; or null. IS_CHOSEN says that the teacher chose it. */
const char *policy_doubt_attempt(const struct policy *policy, const struct student *student,
                                 const struct attempt *attempt, bool is_chosen);
