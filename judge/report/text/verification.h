/* What verify and gen found, as text for a person and as JUnit XML. */
#pragma once

#include <stdio.h>

#include "model/shard.h"
#include "model/verification.h"
#include "report/text/terminal.h"

struct verification_options {
    struct terminal terminal;

    /* Quiet gives only what fails, and the totals. Verbose cuts nothing and shows every case. */
    enum verbosity verbosity;
    bool strict;
    struct shard shard;
};

void verifications_write(FILE *stream, const struct verification *verifications, size_t count,
                         const struct verification_options *options);

/* A test for each submission, and one for each topic that has findings. */
void verifications_write_junit(FILE *stream, const struct verification *verifications, size_t count,
                               bool strict);
