/* A problem as the browser extension Competitive Companion sends it. It was read off a web page, so
 * nothing in it is trusted. */
#pragma once

#include "base/buffer.h"
#include "base/strlist.h"
#include "model/problem.h"

struct sent_problem {
    char *name;
    char *source;         /* its name and its address, by which it is known if it comes again */
    char *folder;         /* these two are safe names for folders */
    char *contest;        /* null unless it came with others */
    struct limits limits; /* its time and its memory are 0 where they are not known */
    bool interactive;
    struct named_files named_files;
    struct strlist inputs; /* of the samples */
    struct strlist answers;
};

/* PROBLEM must start zeroed, and may be released whether or not this succeeds. */
MUST_CHECK int sent_problem_read(struct sent_problem *problem, const struct buffer *json,
                                 struct error *error);
void sent_problem_release(struct sent_problem *problem);
