/* Changes as records. */
#include "record/change.h"

#include "record/record.h"

static void put_identity(struct json_writer *record, const struct identity *identity)
{
    json_put_text(record, "problem", identity->problem);
    json_put_text(record, "submission", identity->submission);
    if (!identity->student_id && !identity->student_name)
        return;
    json_begin_object(record, "student");
    json_put_text(record, "name", identity->student_name);
    json_put_text(record, "id", identity->student_id);
    json_end(record);
}

static void put_value(struct json_writer *record, const char *key, enum change_kind kind,
                      union change_value value)
{
    switch (kind) {
    case CHANGE_NEW:
    case CHANGE_VANISHED:
    case CHANGE_VERDICT:
        record_put_verdict(record, key, value.verdict);
        break;
    case CHANGE_SCORE:
        json_put_number(record, key, value.score);
        break;
    case CHANGE_AS_EXPECTED:
        json_put_bool(record, key, value.as_expected);
        break;
    case CHANGE_TIME:
        record_put_ms(record, key, value.cpu_ns);
        break;
    case CHANGE_MEMORY:
        record_put_kib(record, key, value.memory_bytes);
        break;
    }
}

static void write_change(FILE *stream, const struct identity *identity, const struct change *change)
{
    static const char *const kinds[] = {
        [CHANGE_NEW] = "new",
        [CHANGE_VANISHED] = "vanished",
        [CHANGE_VERDICT] = "verdict",
        [CHANGE_SCORE] = "score",
        [CHANGE_AS_EXPECTED] = "as_expected",
        [CHANGE_TIME] = "cpu_ms",
        [CHANGE_MEMORY] = "memory_kib",
    };
    AUTO(json_writer) record = {0};
    record_begin(&record, "change");
    put_identity(&record, identity);
    if (change->scope != SCOPE_RESULT)
        json_put_text(&record, change_scope_name(change->scope), change->name);
    json_put_text(&record, "kind", kinds[change->kind]);
    put_value(&record, "old", change->kind, change->before);
    put_value(&record, "new", change->kind, change->after);
    json_put_bool(&record, "regression", change->regression);
    record_write(&record, stream);
}

void record_write_changes(FILE *stream, const struct changes *changes)
{
    ARRAY_EACH (result, &changes->results) {
        ARRAY_EACH (change, &result->changes)
            write_change(stream, &result->identity, change);
    }
}
