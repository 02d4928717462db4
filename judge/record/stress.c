/* Writes the record of stressing. */
#include "record/stress.h"

#include "record/counterexample.h"
#include "record/record.h"

static void put_ending(struct json_writer *record, enum stopping stopping, int64_t wall_ns)
{
    static const char *const names[] = {
        [STOPPED_DONE] = "done",
        [STOPPED_FOR_COUNT] = "count",
        [STOPPED_FOR_TIME] = "time",
        [STOPPED_FOR_SIZE] = "size",
        [STOPPED_ON_REQUEST] = "interrupt",
    };
    json_put_text(record, "stopped", names[stopping]);
    record_put_ms(record, "wall_ms", wall_ns);
    json_end(record);
}

static void put_search(struct json_writer *record, const struct stress *stress)
{
    static const char *const wastes[WASTE_COUNT] = {
        [WASTE_GENERATOR] = "generator_failed",
        [WASTE_INVALID] = "invalid",
        [WASTE_REFERENCE] = "reference_failed",
    };
    const struct search_report *search = &stress->search;
    json_begin_object(record, "search");
    if (stress->generated)
        json_put_integer(record, "seed", (int64_t)stress->seed);
    json_put_text(record, "reference", stress->reference);
    json_put_integer(record, "inputs", (int64_t)search->inputs);
    json_put_integer(record, "judged", (int64_t)search->judged);
    json_put_integer(record, "repeated", (int64_t)search->repeated);
    for (size_t i = 0; i < WASTE_COUNT; i++)
        json_put_integer(record, wastes[i], (int64_t)search->wasted[i].count);
    json_put_integer(record, "largest_bytes", search->largest_bytes);
    put_ending(record, search->stopping, search->wall_ns);
}

void record_write_stress(FILE *stream, const struct stress *stress)
{
    AUTO(json_writer) record = {0};
    record_begin_result(&record, &stress->result);
    if (stress->result.verdict != VERDICT_CE)
        put_search(&record, stress);
    if (stress->shrunk) {
        json_begin_object(&record, "shrink");
        json_put_integer(&record, "candidates", (int64_t)stress->shrinking.candidates);
        json_put_integer(&record, "steps", (int64_t)stress->shrinking.steps);
        put_ending(&record, stress->shrinking.stopping, stress->shrinking.wall_ns);
    }
    if (counterexample_found(&stress->found))
        record_put_counterexample(&record, &stress->found);
    if (stress->saved_path)
        json_put_text(&record, "saved", stress->saved_path);
    record_write(&record, stream);
}
