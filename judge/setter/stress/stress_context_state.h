/* What the files that work in a stress context share. */
#pragma once

#include "base/map.h"
#include "engine/run/built_submission.h"
#include "setter/stress/stress_context.h"

#define STRESS_CONTEXT_MOST_INPUT_BYTES (64 * MIB)

struct stress_context {
    struct engine *engine;
    const struct package *package;
    struct progress *progress;
    int stop;

    struct limits tool_limits;          /* of the generator */
    struct built_submission *reference; /* null only if answers are empty */
    bool has_answers;         /* they are what the reference prints; otherwise they are empty */
    ARRAY(size_t) validators; /* the input validators that can run here */
    struct map checks;        /* by the names of the cases */

    struct build own_generator;   /* of one that a user brings; zeroed for the package's */
    struct error generator_error; /* why no generator can be run */

    /* Other valid inputs, from which the shrinker can tell the format. */
    struct strlist witnesses;
};

bool stress_context_is_stopped(const struct stress_context *stress_context);

/* Who is to blame if PROGRAM fails: the user, who named it, or else the package. */
static inline enum error_kind stress_context_blame(const struct program *program)
{
    return program->from_package ? ERROR_SYSTEM : ERROR_INPUT;
}
