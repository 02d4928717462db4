/* What the steps of one diagnosis share. This file is private to the diagnose*.c beside it. */
#pragma once

#include "diagnose/wrong_output.h"
#include "engine/run/traced_run.h"

struct inquiry {
    struct case_run case_run; /* as it was judged */
    const struct user_code *code;
    struct case_result *failure;
    struct diagnosis *diagnosis; /* of the failure */

    /* Of a wrong answer, if the whole output is known. */
    bool has_output;
    struct buffer output;
    struct wrong_output wrong;
    struct source_location printer; /* of the first wrong byte, once that has become the cause */
};

void inquiry_release(struct inquiry *inquiry);

/* Finds the first wrong byte of OUTPUT, if the default validator judges it. */
MUST_CHECK int inquiry_locate(const struct inquiry *inquiry, const struct buffer *output,
                              struct wrong_output *wrong, struct error *error);

/* What a tracer is to look for, in the light of the verdict. */
struct tracer inquiry_tracer(const struct inquiry *inquiry);

/* Whether RUN went wrong just as the judged run did, as far as that can be told. */
bool inquiry_recurs(const struct inquiry *inquiry, const struct traced_run *run);

/* Makes the loop in which RUN was stuck, or the line that printed the wrong byte, the cause. */
void inquiry_read_trace(struct inquiry *inquiry, const struct traced_run *run);

/* For a language with sanitizers; in diagnose_compiled.c. */
MUST_CHECK int diagnose_compiled(struct inquiry *inquiry, struct error *error);

/* For a function or a call that returned; in diagnose_function.c. */
MUST_CHECK int diagnose_function(struct inquiry *inquiry, struct error *error);
