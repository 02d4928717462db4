/* What verify and gen found, as text for a person and as JUnit XML. */
#pragma once

#include <stdio.h>

#include "model/review.h"
#include "model/shard.h"
#include "report/terminal.h"

struct review_options {
    struct terminal terminal;

    /* Quiet gives only what fails, and the totals. Verbose cuts nothing and shows every case. */
    enum verbosity verbosity;
    bool strict;
    struct shard shard;
};

void reviews_write(FILE *stream, const struct review *reviews, size_t count,
                   const struct review_options *options);

/* A test for each submission, and one for each topic that has findings. */
void reviews_write_junit(FILE *stream, const struct review *reviews, size_t count, bool strict);
