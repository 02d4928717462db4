/* Writes what verify and gen found. */
#include "record/verification.h"

#include "record/record.h"

static void write_finding(FILE *stream, const struct verification *verification,
                          const struct finding *finding)
{
    AUTO(json_writer) record = {0};
    record_begin(&record, "finding");
    json_put_text(&record, "problem", verification->problem->name);
    json_put_text(&record, "topic", topic_name(finding->topic));
    json_put_text(&record, "level", level_name(finding->level));
    json_put_text(&record, "message", finding->message);
    record_write(&record, stream);
}

void record_put_expectation(struct json_writer *record, const struct checked_submission *submission)
{
    json_put_text(record, "expected", submission->expected);
    if (submission->level != LEVEL_SKIPPED)
        json_put_bool(record, "as_expected", submission->level < LEVEL_FAULT);
    json_put_text(record, "level", level_name(submission->level));
    json_put_texts(record, "reasons", &submission->reasons);
}

static void write_submission(FILE *stream, const struct checked_submission *submission)
{
    AUTO(json_writer) record = {0};
    record_begin_result(&record, &submission->result);
    record_put_expectation(&record, submission);
    record_write(&record, stream);
}

static void put_margin(struct json_writer *record, const char *key, const struct margin *margin)
{
    if (!margin->submission)
        return;
    json_begin_object(record, key);
    json_put_text(record, "submission", margin->submission);
    json_put_text(record, "case", margin->case_name);
    record_put_ms(record, "cpu_ms", margin->cpu_ns);
    json_put_bool(record, "stopped", margin->stopped);
    json_put_number(record, "wanted", margin->wanted);
    json_end(record);
}

void record_put_timing(struct json_writer *record, const struct verification *verification)
{
    record_put_ms(record, "limit_ms", verification->limit_ns);
    json_put_bool(record, "derived", verification->limit_derived);
    put_margin(record, "below", &verification->below);
    put_margin(record, "above", &verification->above);
}

static void write_timing(FILE *stream, const struct verification *verification)
{
    AUTO(json_writer) record = {0};
    record_begin(&record, "timing");
    json_put_text(&record, "problem", verification->problem->name);
    record_put_timing(&record, verification);
    record_write(&record, stream);
}

static void put_counts(struct json_writer *record, const char *key, const size_t *counts)
{
    json_begin_object(record, key);
    for (enum level level = LEVEL_PASSED; level <= LEVEL_ERROR; level++)
        json_put_integer(record, level_name(level), (int64_t)counts[level]);
    json_end(record);
}

void record_write_verifications(FILE *stream, const struct verification *verifications,
                                size_t count, bool strict)
{
    for (const struct verification *verification = verifications;
         verification < verifications + count; verification++) {
        ARRAY_EACH (finding, &verification->findings.list)
            write_finding(stream, verification, finding);
        ARRAY_EACH (submission, &verification->submissions)
            write_submission(stream, submission);
        if (verification->limit_ns > 0)
            write_timing(stream, verification);
    }
    struct verification_totals totals = verifications_total(verifications, count);
    AUTO(json_writer) record = {0};
    record_begin(&record, "summary");
    json_put_bool(&record, "passed", !level_fails(totals.worst, strict));
    json_put_integer(&record, "problems", (int64_t)count);
    put_counts(&record, "submissions", totals.submissions);
    put_counts(&record, "findings", totals.checks);
    json_put_integer(&record, "runs", (int64_t)totals.runs.total);
    json_put_integer(&record, "cached_runs", (int64_t)totals.runs.cached);
    record_write(&record, stream);
}
