/* Which of the files that were handed in for an output-only problem is the output for which case.
 *
 * A file is for a case if their names agree, apart from letter case, zeros before a number, the
 * words "input" and "output", and the extensions .out, .ans and .txt. So output_007.txt is for
 * input7, and big.out for secret/big. Of several such cases, it is for those whose folders agree
 * best with its own. */
#pragma once

#include "model/problem.h"

/* It borrows from the files that it was made of. A zeroed one may be released. */
struct handed_outputs {
    const struct program_file **files; /* for each case; null if it has none */
    size_t missing;                    /* the cases that have none */
    struct strlist strays;             /* the names of the files that are for no case */
    ARRAY(struct output_clash {
        const struct program_file *kept;
        const struct program_file *other; /* which is for the same case */
    }) clashes;
};

void handed_outputs_init(struct handed_outputs *outputs, const struct problem *problem,
                         const struct program *handed);
void handed_outputs_release(struct handed_outputs *outputs);

/* Whether the file called NAME is for any case. */
bool handed_outputs_takes(const struct problem *problem, const char *name);

/* The name that the format gives to the output for TEST: "output_007.txt", "big.out". */
char *handed_outputs_name(const struct test_case *test);
