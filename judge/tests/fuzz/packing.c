/* A damaged value in the cache is refused, or is a result that the reports can trust. The input is
 * the damage: its bits are flipped in a whole value. */
#include "record/record.h"
#include "tests/fuzz/fuzz.h"

static void pack_sample(struct buffer *bytes)
{
    AUTO(case_result) result = {.name = xstrdup("secret/1"),
                                .verdict = VERDICT_WA,
                                .message = xstrdup("line 1 differs"),
                                .evidence = xcalloc(1, sizeof(struct evidence))};
    result.evidence->has_difference = true;
    buffer_append_text(&result.evidence->difference.expected.text, "1 2\n");
    buffer_append_text(&result.evidence->output.start, "1 3\n");
    result.evidence->output.total_bytes = 4;
    strlist_add(&result.evidence->diagnosis.trace, "a.c:1");
    record_case_encode(&result, bytes);
}

static bool is_sound(const struct excerpt *excerpt)
{
    return excerpt->highlight <= excerpt->text.length &&
           excerpt->highlight_length <= excerpt->text.length - excerpt->highlight;
}

static void fuzz(struct buffer *input)
{
    AUTO(buffer) bytes = {0};
    pack_sample(&bytes);
    buffer_set_length(&bytes, bytes.length - take_choice(input));
    for (size_t i = 0; i < input->length; i++) {
        if (i == bytes.length)
            buffer_append_char(&bytes, '\0');
        bytes.data[i] = (char)(bytes.data[i] ^ input->data[i]);
    }
    AUTO(case_result) result = {0};
    if (!record_case_decode(bytes.data, bytes.length, &result)) {
        REQUIRE(!result.name && !result.evidence);
        return;
    }
    REQUIRE(result.verdict < VERDICT_COUNT);
    REQUIRE(!result.evidence || (is_sound(&result.evidence->difference.expected) &&
                                 is_sound(&result.evidence->difference.actual)));
    AUTO(buffer) again = {0};
    record_case_encode(&result, &again);
    REQUIRE(buffers_equal(&bytes, &again));
}
