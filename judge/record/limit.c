/* Writes and reads time limits. */
#include "record/limit.h"

#include "base/clock.h"
#include "base/text.h"
#include "record/reader.h"
#include "record/record.h"

void record_write_limit(FILE *stream, const char *problem, int64_t cpu_ns, bool derived)
{
    AUTO(json_writer) record = {0};
    record_begin(&record, "limit");
    json_put_text(&record, "problem", problem);
    record_put_ms(&record, "cpu_ms", cpu_ns);
    json_put_bool(&record, "derived", derived);
    record_write(&record, stream);
}

struct lookup {
    const char *problem;
    int64_t cpu_ns;
};

static int take_limit(const char *type, const struct json *record, void *context,
                      struct error *error)
{
    struct lookup *lookup = context;
    if (!text_equal(type, "limit"))
        return 0;
    double seconds = json_as_number(json_member(record, "cpu_ms")) / 1000;
    if (!(seconds >= 0.001 && seconds <= LIMIT_MOST_SECONDS))
        return error_input(error, "\"cpu_ms\" must be a number from 1 to %d",
                           LIMIT_MOST_SECONDS * 1000);
    if (!text_equal(record_text(record, "problem"), lookup->problem))
        return 0;
    if (lookup->cpu_ns > 0 && lookup->cpu_ns != seconds_to_ns(seconds))
        return error_input(error, "an earlier line has another limit for %s", lookup->problem);
    lookup->cpu_ns = seconds_to_ns(seconds);
    return 0;
}

int record_read_limit(const char *path, const char *problem, int64_t *cpu_ns, struct error *error)
{
    struct lookup lookup = {.problem = problem};
    int status = record_read_each(path, take_limit, &lookup, error);
    *cpu_ns = lookup.cpu_ns;
    return status;
}
