/* The streaming comparer agrees with the naive one, however the output is cut into chunks. */
#include "tests/fuzz/streams.h"

static void fuzz(struct buffer *input)
{
    uint64_t seed = take_choice(input);
    AUTO(streams) streams = streams_from(input, 3 * WINDOW_BYTES);
    size_t accepted = 0;
    REQUIRE(find_fault(&streams.options, streams.texts, &seed, &accepted) == NULL);
    if (accepted)
        return;
    AUTO(comparison) comparison =
        compare_buffers(&streams.options, &streams.texts[0], &streams.texts[1], NULL);
    REQUIRE(comparison.message && is_printable(comparison.message));
}
