/* Puts a patch that mends a program into words. */
#pragma once

#include "model/suggestion.h"
#include "repair/patch.h"

/* What the edited program has passed. */
struct proof {
    size_t cases;
    size_t generated_inputs;
};

/* Fills in a zeroed SUGGESTION. FIX, which is not empty, is for SOURCE, the text of FILE. */
void suggestion_describe(struct suggestion *suggestion, const struct patch *fix, const char *file,
                         const struct buffer *source, struct proof proof);
