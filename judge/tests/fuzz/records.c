/* Results that were read can be written, and then read and written again to the same bytes. */
#include "record/reader.h"
#include "record/record.h"
#include "tests/fuzz/fuzz.h"

/* Returns false if TEXT is refused. */
static bool rewrite(const struct buffer *text, struct buffer *out)
{
    AUTO(memory_file) file = memory_file_of(text);
    AUTO(recorded_results) results = {0};
    AUTO(error) refusal = {0};
    if (record_read_results(file.path, &results, &refusal) < 0) {
        REQUIRE(blames_file(&refusal, file.path));
        return false;
    }
    ARRAY_EACH (recorded, &results) {
        AUTO(json_writer) record = {0};
        REQUIRE(recorded->result.problem);
        record_begin_result(&record, &recorded->result);
        json_end(&record);
        REQUIRE(!strchr(record.text.data, '\n'));
        buffer_printf(out, "%s\n", record.text.data);
    }
    return true;
}

static void fuzz(struct buffer *input)
{
    AUTO(buffer) once = {0};
    AUTO(buffer) twice = {0};
    if (rewrite(input, &once))
        REQUIRE(rewrite(&once, &twice) && buffers_equal(&once, &twice));
}
