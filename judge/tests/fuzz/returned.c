/* A value matches itself, whether or not types count, and any other is compared without harm. */
#include "compare/returned.h"

#include "compare/literal.h"
#include "tests/fuzz/streams.h"

static void fuzz(struct buffer *input)
{
    AUTO(streams) streams = streams_from(input, 4 * KIB);
    const char *expected = buffer_text(&streams.texts[0]);
    const char *actual = buffer_text(&streams.texts[1]);
    AUTO(literal) literal;
    bool is_literal = literal_parse(&literal, actual);
    bool matches_strictly = returned_matches(&streams.options, true, expected, actual);
    bool matches_loosely = returned_matches(&streams.options, false, expected, actual);
    if (is_literal && text_equal(expected, actual))
        REQUIRE(matches_strictly && matches_loosely);
}
