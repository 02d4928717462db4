/* Finds the first error in what a compiler, a linker or an interpreter said. */
#pragma once

#include "base/strlist.h"

struct compile_error {
    char *summary; /* the whole line that best says why it failed; null if the log has none */
    char *text;    /* the complaint without its place; null if no line is recognised as one */
    char *file;    /* null if the place is not given */
    int line;
};

/* LOG may be null. The strings are its own bytes, neither escaped nor shortened. */
struct compile_error compile_error_read(const char *log);
void compile_error_release(struct compile_error *error);

/* Adds the first line of each warning in LOG, which may be null. */
void compiler_log_list_warnings(const char *log, struct strlist *warnings);

struct line_numbers {
    ARRAY(int) all;
};

/* Adds the line of each error in LOG, which may be null, that is in a file with this last NAME. */
void compiler_log_list_error_lines(const char *log, const char *name, struct line_numbers *numbers);
void line_numbers_release(struct line_numbers *numbers);
