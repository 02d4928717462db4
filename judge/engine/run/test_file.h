/* A test's input or answer: its own bytes, and the text that its author may have meant by them.
 *
 * An editor adds byte-order marks and carriage returns unasked, but they can also be the point of
 * a test, or chance bytes of a binary file. So the text is a guess, and the bytes are kept. */
#pragma once

#include "base/error.h"
#include "model/problem.h"

struct test_file {
    int bytes;        /* -1 if there is no such file */
    int text;         /* a sealed copy; -1 if the file is binary, or if nothing had to change */
    unsigned quirks;  /* how the text differs; see codec/encoding.h */
    bool text_likely; /* there is a text, and it is the better guess */
};

#define NO_TEST_FILE ((struct test_file){.bytes = -1, .text = -1})

/* These take BYTES, which is -1 if opening it has set ERROR, and convert it as TEST asks. FILE may
 * be released whether or not they succeed. */
MUST_CHECK int test_file_init_input_take(struct test_file *file, const struct test_case *test,
                                         int bytes, struct error *error);
MUST_CHECK int test_file_init_answer_take(struct test_file *file, const struct test_case *test,
                                          int bytes, struct error *error);
void test_file_release(struct test_file *file);

/* The descriptor of the better guess. */
static inline int test_file_likely(const struct test_file *file)
{
    return file->text_likely ? file->text : file->bytes;
}

/* If FD holds text whose last line has no newline, sets *COPY to a sealed copy that has one.
 * Otherwise sets it to -1. */
MUST_CHECK int test_file_add_newline(int fd, int *copy, struct error *error);
