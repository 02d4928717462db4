/* Which input in a plain folder goes with which answer, in any of the usual namings. */
#pragma once

#include "package/listing.h"

/* The tests in one folder. Paths are relative to it. */
struct test_folder {
    bool awaits_answers; /* so a folder of inputs counts even if there is none for answers */
    ARRAY(struct pairing {
        char *name;
        char *input;
        char *answer; /* null if it has none */
        bool broken;  /* one of them is not a file */
    }) pairings;
    size_t answered;
    struct listing listing;
    const char *answer_word;   /* "ans", "out" or the like, as some answer has it; or null */
    const char *answer_folder; /* if the inputs have a folder of their own; or null */
};

/* TESTS must start zeroed but for the first field, and may be released whether or not this
 * succeeds. */
MUST_CHECK int test_folder_read(struct test_folder *tests, const char *folder, struct error *error);
void test_folder_release(struct test_folder *tests);

/* The name for the answer that PAIRING lacks, in the style of the folder. */
char *test_folder_name_answer(const struct test_folder *tests, const struct pairing *pairing);
