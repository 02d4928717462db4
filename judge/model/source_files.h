/* A student's files, as text to be shown. */
#pragma once

#include <stdbool.h>

#include "base/array.h"
#include "base/buffer.h"

struct source_file {
    char *name;         /* in the program; no other file has it */
    char *handed_name;  /* as it was handed in; null if it was not */
    struct buffer text; /* in UTF-8 */
    bool cut;           /* the text is not all of it */
    bool is_data;
    bool passed_over; /* it is no part of the program that was judged */
};

/* A zeroed list is empty. */
struct source_files {
    ARRAY(struct source_file) all;
};

void source_files_release(struct source_files *files);
