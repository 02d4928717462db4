/* The default output validator of the problem package format, as a stream.
 *
 * The output is pushed in, in chunks of any size, and the answer is pulled from a descriptor.
 * Memory stays bounded whatever either of them holds. A comparer is for one thread at a time. */
#pragma once

#include "base/error.h"
#include "base/strlist.h"
#include "model/result.h"

struct compare_options {
    bool case_sensitive;
    bool space_change_sensitive;
    double absolute_tolerance; /* negative if it is not set */
    double relative_tolerance;
};

struct comparison {
    bool accepted;
    char *message;                /* if not: one line, such as `line 3: expected "2", got "4"` */
    struct difference difference; /* if not */
};

/* Reads the validator's arguments. Any that the format does not allow is an input error. */
MUST_CHECK int compare_options_parse(struct compare_options *options, const struct strlist *args,
                                     struct error *error);

/* ANSWER is borrowed and is read from where it stands; -1 stands for an empty answer. */
struct comparer *comparer_new(const struct compare_options *options, int answer);
void comparer_free(struct comparer *comparer);

/* These fail only if the answer cannot be read. After comparer_finish it can only be freed. */
MUST_CHECK int comparer_feed(struct comparer *comparer, const void *bytes, size_t length,
                             struct error *error);
MUST_CHECK int comparer_finish(struct comparer *comparer, struct comparison *comparison,
                               struct error *error);

void comparison_release(struct comparison *comparison);
