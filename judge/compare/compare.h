/* The default output validator of the problem package format, as a stream.
 *
 * The output is pushed in, in chunks of any size, and the answer is pulled from a descriptor.
 * Memory stays bounded whatever either of them holds, except in an assignment's other ways to
 * match, which need both whole. A comparer is for one thread at a time. */
#pragma once

#include "base/error.h"
#include "base/strlist.h"
#include "model/problem.h"
#include "model/result.h"

struct compare_options {
    enum match_mode match;
    unsigned unordered_levels; /* as in a test case */
    bool case_sensitive;
    bool space_change_sensitive;
    double absolute_tolerance; /* negative if it is not set */
    double relative_tolerance;
};

struct comparison {
    bool accepted;
    char *message;       /* if not: one line, such as `line 3: expected "2", got "4"` */
    bool has_difference; /* it was not, and there is one place where the two part */
    struct difference difference;
    int64_t column; /* of the output's highlight, in bytes from 1 */
};

/* Reads the validator's arguments. Any that the format does not allow is an input error. */
MUST_CHECK int compare_options_parse(struct compare_options *options, const struct strlist *args,
                                     struct error *error);

/* The same from the arguments of TEST, with its way to match. */
MUST_CHECK int compare_options_of_case(struct compare_options *options,
                                       const struct test_case *test, struct error *error);

/* ANSWER is borrowed and is read from where it stands; -1 stands for an empty answer. */
struct comparer *comparer_new(const struct compare_options *options, int answer);
void comparer_free(struct comparer *comparer);

/* These fail only if the answer cannot be read, or as match_whole_texts does. After
 * comparer_finish it can only be freed. */
MUST_CHECK int comparer_feed(struct comparer *comparer, const void *bytes, size_t length,
                             struct error *error);
MUST_CHECK int comparer_finish(struct comparer *comparer, struct comparison *comparison,
                               struct error *error);

/* Compares two texts that are in memory by their tokens, whatever the way to match is. */
void compare_tokens(const struct compare_options *options, const struct buffer *answer,
                    const struct buffer *output, struct comparison *comparison);

void comparison_release(struct comparison *comparison);
