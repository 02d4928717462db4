/* Writes what became of a reference's mutants. */
#include "record/mutation.h"

#include "record/counterexample.h"
#include "record/record.h"

static void put_count(struct json_writer *record, const char *key, size_t count)
{
    json_put_integer(record, key, (int64_t)count);
}

static void put_survivor(struct json_writer *record, const struct survivor *survivor)
{
    json_begin_object(record, NULL);
    json_put_text(record, "file", survivor->file);
    json_put_integer(record, "line", survivor->line);
    json_put_text(record, "kind", survivor->kind);
    json_put_text(record, "change", survivor->change);
    json_put_text(record, "code", survivor->code);
    json_put_bool(record, "proven", survivor_is_hole(survivor));
    if (counterexample_found(&survivor->counterexample))
        record_put_counterexample(record, &survivor->counterexample);
    else
        put_count(record, "inputs", survivor->inputs);
    if (survivor->doubt)
        json_put_text(record, "doubt", survivor->doubt);
    if (survivor->saved_as)
        json_put_text(record, "saved", survivor->saved_as);
    json_end(record);
}

void record_write_mutation(FILE *stream, const struct mutation *mutation)
{
    AUTO(json_writer) record = {0};
    record_begin(&record, "mutation");
    json_put_text(&record, "problem", mutation->problem);
    json_put_text(&record, "reference", mutation->reference);
    put_count(&record, "mutants", mutation_mutants(mutation));
    put_count(&record, "killed", mutation->killed);
    put_count(&record, "timed_out", mutation->timed_out);
    put_count(&record, "holes", mutation_holes(mutation));
    json_begin_object(&record, "set_aside");
    put_count(&record, "not_compiled", mutation->not_compiled);
    put_count(&record, "same_as_reference", mutation->same_as_reference);
    put_count(&record, "same_as_another", mutation->same_as_another);
    put_count(&record, "left_out", mutation->left_out);
    json_end(&record);
    json_put_bool(&record, "searched", mutation->searched);
    json_put_bool(&record, "interrupted", mutation->interrupted);
    json_put_texts(&record, "notes", &mutation->notes);
    json_put_texts(&record, "errors", &mutation->errors);
    json_begin_array(&record, "survivors");
    ARRAY_EACH (survivor, &mutation->survivors)
        put_survivor(&record, survivor);
    json_end(&record);
    record_write(&record, stream);
}
