/* Writes and reads the `conclusions` record. */
#include "record/rendered_result.h"

#include "base/text.h"
#include "record/reader.h"
#include "record/record.h"

static void put_mark(struct json_writer *record, const struct mark *mark)
{
    json_put_integer(record, "status", mark->status);
    json_put_text(record, "reason", mark->reason);
    json_put_integer(record, "verdict", mark->verdict);
    record_put_exact(record, "score", mark->score);
    json_put_bool(record, "late", mark->lateness.late);
    json_put_integer(record, "days_late", mark->lateness.days);
    record_put_exact(record, "penalty_percent", mark->lateness.penalty_percent);
    json_put_bool(record, "flagged", mark->flagged);
    json_put_integer(record, "stray_exit", mark->stray_exit);
    json_put_integer(record, "extra_text", mark->extra_text);
    json_put_bool(record, "needs_last_newline", mark->needs_last_newline);
    json_put_text(record, "unmet_check", mark->unmet_check);
    json_put_text(record, "code_digest", mark->code_digest);
    json_put_text(record, "judged_with", mark->judged_with);
    json_put_bool(record, "extension_chooses", mark->extension_chooses);
    json_begin_object(record, "arrival");
    json_put_integer(record, "time_s", mark->arrival.time_s);
    json_put_bool(record, "zoned", mark->arrival.zoned);
    json_put_bool(record, "late", mark->arrival.late);
    json_put_integer(record, "due_s", mark->arrival.due_s);
    json_end(record);
}

void record_write_rendered_results(FILE *stream, const struct mark_sheet *sheet,
                                   const struct rendered_results *rendered)
{
    AUTO(json_writer) record = {0};
    record_begin(&record, "conclusions");
    json_put_text(&record, "id", sheet->id);
    json_begin_array(&record, "marks");
    for (size_t i = 0; i < sheet->marks.count; i++) {
        json_begin_object(&record, NULL);
        put_mark(&record, &sheet->marks.items[i]);
        json_put_text(&record, "record", rendered->all.items[i].record);
        json_put_text(&record, "feedback", rendered->all.items[i].feedback);
        json_end(&record);
    }
    json_end(&record);
    record_write(&record, stream);
}

static int64_t read_time(const struct json *arrival, const char *key)
{
    double time_s = json_as_number(json_member(arrival, key));
    return fabs(time_s) < (double)(INT64_C(1) << 40) ? (int64_t)time_s : 0;
}

/* The first release did not keep the time, so there an extension of late work takes a regrade. */
static void read_arrival(const struct json *object, struct mark *mark)
{
    const struct json *arrival = json_member(object, "arrival");
    mark->arrival = (struct arrival){.time_s = read_time(arrival, "time_s"),
                                     .zoned = json_as_bool(json_member(arrival, "zoned")),
                                     .late = json_as_bool(json_member(arrival, "late")),
                                     .due_s = read_time(arrival, "due_s")};
    mark->extension_chooses =
        arrival ? json_as_bool(json_member(object, "extension_chooses")) : mark->lateness.days > 0;
}

static bool read_mark(const struct json *object, struct mark *mark)
{
    size_t status = record_count(json_member(object, "status"));
    size_t verdict = record_count(json_member(object, "verdict"));
    const char *reason = json_as_text(json_member(object, "reason"));
    if (status > MARK_NEEDS_REVIEW || verdict >= VERDICT_COUNT ||
        (status != MARK_GRADED && !reason))
        return false;
    mark->status = (enum mark_status)status;
    mark->reason = xstrdup(reason);
    mark->verdict = (enum verdict)verdict;
    mark->score = record_exact(object, "score");
    mark->lateness.late = json_as_bool(json_member(object, "late"));
    mark->lateness.days = (int)record_count(json_member(object, "days_late"));
    mark->lateness.penalty_percent = record_exact(object, "penalty_percent");
    mark->flagged = json_as_bool(json_member(object, "flagged"));
    mark->stray_exit = (enum lenience)record_count(json_member(object, "stray_exit"));
    mark->extra_text = (enum lenience)record_count(json_member(object, "extra_text"));
    mark->needs_last_newline = json_as_bool(json_member(object, "needs_last_newline"));
    mark->unmet_check = xstrdup(json_as_text(json_member(object, "unmet_check")));
    mark->judged_with = xstrdup(json_as_text(json_member(object, "judged_with")));
    snprintf(mark->code_digest, sizeof mark->code_digest, "%s", record_text(object, "code_digest"));
    read_arrival(object, mark);
    return true;
}

int record_read_rendered_results(const struct json *record, struct mark_sheet *sheet,
                                 struct rendered_results *rendered, struct error *error)
{
    const struct json *marks = json_member(record, "marks");
    bool sound =
        text_equal(record_text(record, "id"), sheet->id) && json_count(marks) == sheet->marks.count;
    for (size_t i = 0; sound && i < sheet->marks.count; i++) {
        const struct json *object = json_item(marks, i);
        AUTO(mark) judged = {0};
        sound = read_mark(object, &judged);
        mark_set_judged(&sheet->marks.items[i], &judged);
        ARRAY_PUSH(&rendered->all, {.record = xstrdup(record_text(object, "record")),
                                    .feedback = xstrdup(record_text(object, "feedback"))});
    }
    return sound ? 0 : error_input(error, "expected the marks of %s", sheet->name);
}
