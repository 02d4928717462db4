/* The examples in text that was pasted from a problem's page. docs/leetcode.md has the forms. */
#pragma once

#include "codec/notation.h"

enum {
    EXAMPLES_MOST_COUNT = 10000
};

/* Both are lists of at least one value. */
struct printed_example {
    struct notation input;
    struct notation output;
};

struct examples {
    ARRAY(struct printed_example) all;
};

/* Fills in a zeroed EXAMPLES with at least one, and passes over the text between them. A fault is
 * an input error that begins "line N: expected". EXAMPLES may be released either way. */
MUST_CHECK int examples_parse(struct examples *examples, const struct buffer *text,
                              struct error *error);
void examples_release(struct examples *examples);

/* Whether INPUT has the form of a test of a class: an array of names, and one of their arguments.
 */
bool example_is_script(const struct notation *input);
