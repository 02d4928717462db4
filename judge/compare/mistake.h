/* Names the kind of mistake in an output that the default validator rejected. */
#pragma once

#include "base/buffer.h"
#include "compare/compare.h"

/* One sentence with no full stop, for the caller to free, or null if the mistake has no kind. It
 * holds nothing of the answer or the output, so it may be shown for a secret case. Both must be
 * whole: of one that was cut short, the sentence would be false. */
char *mistake_describe(const struct compare_options *options, const struct buffer *answer,
                       const struct buffer *output);

/* Whether SENTENCE, which may be null, says that every value in the output is right. */
bool mistake_is_of_form(const char *sentence);
