/* The files of a test case, opened for one judging of it. */
#pragma once

#include "engine/run/test_file.h"

struct case_files {
    struct test_file input_file;
    struct test_file answer_file;

    /* The forms of them that have been chosen. */
    int input;       /* a sealed copy, or a view */
    int answer;      /* -1 if there is none; rewind it before use */
    unsigned quirks; /* how they were converted; see codec/encoding.h */
};

#define NO_CASE_FILES     \
    ((struct case_files){ \
        .input_file = NO_TEST_FILE, .answer_file = NO_TEST_FILE, .input = -1, .answer = -1})

/* Opens the files of TEST, and chooses the likely form of each. */
MUST_CHECK int case_files_open(struct case_files *files, const struct test_case *test,
                               struct error *error);

/* The same with an INPUT that is safe to give to a program. It is -1 if opening it has set ERROR.
 */
MUST_CHECK int case_files_open_take(struct case_files *files, const struct test_case *test,
                                    int input, struct error *error);

/* The same for a case like TEST whose files have these contents. ANSWER may be null. */
MUST_CHECK int case_files_open_bytes(struct case_files *files, const struct test_case *test,
                                     const struct buffer *input, const struct buffer *answer,
                                     struct error *error);
void case_files_release(struct case_files *files);

/* Chooses the text or the bytes of each file. One that has no text gives its bytes. */
void case_files_choose(struct case_files *files, bool input_as_text, bool answer_as_text);

/* Returns a sealed copy of the file at PATH. */
int case_files_copy(const char *path, struct error *error);

/* Turns INPUT into the form that a program first gets on a case like TEST. */
MUST_CHECK int case_files_convert_input(const struct test_case *test, struct buffer *input,
                                        struct error *error);

/* Writes all of FD, or nothing if it is -1, to a new file NAME in FOLDER. */
MUST_CHECK int case_files_put(int fd, int folder, const char *name, struct error *error);

/* Copies FILES into FOLDER, with the given MODE. */
MUST_CHECK int case_files_put_files(const struct program *files, int folder, mode_t mode,
                                    struct error *error);
