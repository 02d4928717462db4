/* What is said of a wrong output is true, and prompts are only ever taken out. */
#include "compare/mistake.h"

#include "compare/prompts.h"
#include "tests/fuzz/streams.h"

static bool is_subsequence(const struct buffer *part, const struct buffer *whole)
{
    size_t found = 0;
    for (size_t i = 0; i < whole->length && found < part->length; i++)
        found += whole->data[i] == part->data[found];
    return found == part->length;
}

static void fuzz(struct buffer *input)
{
    AUTO(streams) streams = streams_from(input, 2 * NUMBER_MOST_BYTES);
    const struct buffer *output = &streams.texts[1];
    AUTO(buffer) rest = {0};
    bool removed = prompts_remove(output, &rest);
    REQUIRE(removed == (rest.length < output->length) && is_subsequence(&rest, output));

    if (naive_compare(&streams.options, streams.texts).accepted)
        return;
    AUTO_FREE char *sentence = mistake_describe(&streams.options, &streams.texts[0], output);
    if (!sentence)
        return;
    struct compare_options relaxed = streams.options;
    if (strstr(sentence, "letter case"))
        relaxed.case_sensitive = false;
    else if (strstr(sentence, "strict about spaces"))
        relaxed.space_change_sensitive = false;
    else if (strstr(sentence, "no output"))
        REQUIRE(strspn(buffer_text(output), TEXT_BLANKS) == output->length);
    bool is_relaxed = relaxed.case_sensitive != streams.options.case_sensitive ||
                      relaxed.space_change_sensitive != streams.options.space_change_sensitive;
    REQUIRE(naive_compare(&relaxed, streams.texts).accepted == is_relaxed);
}
