/* Turns the files of one attempt into candidate programs for each problem. */
#pragma once

#include "classroom/assemble/candidates.h"

enum handin_state {
    HANDIN_READY,
    HANDIN_MISSING,      /* nothing was handed in, or only for other problems */
    HANDIN_NEEDS_REVIEW, /* there is something, but no program that could be graded fairly */
};

/* What one student handed in for one problem. Its texts are single lines without a full stop, and
 * hold the student's own words, so escape them for display. */
struct handin {
    enum handin_state state;
    char *reason; /* unless it is ready */
    char *fault;  /* says that some file cannot be read, which might have done better; or null */

    /* One that needs review may have some too, since judging them can settle the matter. */
    struct candidates candidates;
    const struct candidate_program *first; /* null if it has none */
};

struct handin_request {
    const struct languages *languages;
    const struct strlist *problems;           /* their names */
    bool stand_ins;                           /* supply conio.h, scanf_s and their kin */
    const struct problem *const *definitions; /* of those problems; may be null */

    /* For each of them, the file that the teacher says counts, or null. An attempt without that
     * file has nothing for the problem. The list may be null too. */
    const char *const *given_files;
};

struct handins {
    ARRAY(struct handin) all; /* one for each problem, in the request's order */
    struct bundle *bundle;    /* what they were made from */
};

/* Fails only if the judge or the host does. Threads may share DOWNLOAD and REQUEST, which must
 * outlast HANDINS. That may be released whether or not this succeeds. */
MUST_CHECK int handins_prepare(struct handins *handins, const struct download *download,
                               const struct attempt *attempt, const struct handin_request *request,
                               struct error *error);
void handins_release(struct handins *handins);
