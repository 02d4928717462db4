/* An answer matches itself in every way but as a pattern, and a mismatch gets one clean line. */
#include "compare/whole_texts.h"

#include "tests/fuzz/streams.h"

static void fuzz(struct buffer *input)
{
    static const enum match_mode ways[] = {MATCH_LINES, MATCH_EXACT,   MATCH_CONTAINS,
                                           MATCH_REGEX, MATCH_NUMBERS, MATCH_WHITE_DIFF};
    enum match_mode match = ways[take_choice(input) % COUNT_OF(ways)];
    AUTO(streams) streams = streams_from(input, 4 * KIB);
    streams.options.match = match;
    AUTO(comparison) comparison = {0};
    AUTO(error) error = {0};
    if (match_whole_texts(&streams.options, &streams.texts[0], &streams.texts[1], &comparison,
                          &error) < 0) {
        REQUIRE(match == MATCH_REGEX);
    } else if (!comparison.accepted) {
        REQUIRE(comparison.message && is_printable(comparison.message));
        REQUIRE(match == MATCH_REGEX || !buffers_equal(&streams.texts[0], &streams.texts[1]));
    }
}
