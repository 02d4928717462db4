/* Writes a counterexample. */
#include "record/counterexample.h"

#include <sys/param.h>

#include "codec/base64.h"
#include "codec/charset.h"
#include "record/record.h"

enum {
    MOST_BYTES = 1 << 20,
    LONGEST_CHARACTER = 4,
};

/* Text that is cut should not end in half a character. */
static size_t whole_characters(const char *bytes, size_t length)
{
    for (size_t less = 0; less < MIN(LONGEST_CHARACTER, length); less++) {
        if (charset_is_utf8(bytes, length - less))
            return length - less;
    }
    return length;
}

/* Returns whether it had to be cut. */
static bool put_contents(struct json_writer *record, const char *key, const struct buffer *start,
                         int64_t total_bytes)
{
    const char *bytes = buffer_text(start);
    size_t length = MIN(start->length, MOST_BYTES);
    bool cut = (int64_t)length < total_bytes;
    if (cut)
        length = whole_characters(bytes, length);
    json_put_bytes(record, key, bytes, length);

    AUTO_FREE char *size_key = xasprintf("%s_bytes", key);
    json_put_integer(record, size_key, total_bytes);
    if (!charset_is_utf8(bytes, length)) {
        AUTO_FREE char *exact_key = xasprintf("%s_base64", key);
        AUTO(buffer) exact = {0};
        base64_append(&exact, bytes, length);
        json_put_text(record, exact_key, buffer_text(&exact));
    }
    return cut;
}

void record_put_counterexample(struct json_writer *record, const struct counterexample *found)
{
    static const struct sample nothing;
    const struct evidence *evidence = found->failure.evidence;
    const struct sample *output = evidence ? &evidence->output : &nothing;
    json_begin_object(record, "counterexample");
    bool cut = put_contents(record, "input", &found->input, (int64_t)found->input.length);
    cut |= put_contents(record, "expected", &found->expected, (int64_t)found->expected.length);
    cut |= put_contents(record, "output", &output->start, output->total_bytes);
    json_put_bool(record, "truncated", cut);
    record_put_verdict(record, "verdict", found->failure.verdict);
    json_put_text(record, "origin", found->origin);
    json_put_integer(record, "original_bytes", found->original_bytes);
    json_put_bool(record, "validated", found->validated);
    json_put_bool(record, "flaky", found->flaky);
    json_end(record);
}
