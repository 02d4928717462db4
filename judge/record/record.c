/* Writes records. */
#include "record/record.h"

#include <assert.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "codec/compiler_log.h"

enum {
    MOST_COMPILE_ERROR_BYTES = 8 * KIB
};

void record_begin(struct json_writer *record, const char *type)
{
    json_begin_object(record, NULL);
    json_put_integer(record, "schema", RECORD_SCHEMA);
    json_put_text(record, "type", type);
}

void record_write(struct json_writer *record, FILE *stream)
{
    json_end(record);
    assert(record->closers.length == 0);
    buffer_append_char(&record->text, '\n');
    fwrite(record->text.data, 1, record->text.length, stream);
    json_writer_release(record);
}

void record_put_ms(struct json_writer *record, const char *key, int64_t ns)
{
    json_put_number(record, key, round((double)ns / NS_PER_US) / 1000);
}

void record_put_kib(struct json_writer *record, const char *key, int64_t bytes)
{
    json_put_integer(record, key, bytes / KIB + (bytes % KIB > 0));
}

void record_put_verdict(struct json_writer *record, const char *key, enum verdict verdict)
{
    json_put_text(record, key, verdict == VERDICT_NONE ? NULL : verdict_code(verdict));
}

static void put_text_if_any(struct json_writer *record, const char *key, const char *text)
{
    if (text && *text)
        json_put_text(record, key, text);
}

static void put_bytes_if_any(struct json_writer *record, const char *key,
                             const struct buffer *bytes)
{
    if (bytes->length > 0)
        json_put_bytes(record, key, bytes->data, bytes->length);
}

void record_put_limits(struct json_writer *record, const struct limits *limits)
{
    json_begin_object(record, "limits");
    record_put_ms(record, "cpu_ms", limits->cpu_ns);
    record_put_kib(record, "memory_kib", limits->memory_bytes);
    record_put_kib(record, "output_kib", limits->output_bytes);
    json_put_integer(record, "processes", limits->processes);
    json_end(record);
}

static void put_group(struct json_writer *record, const struct group_result *group)
{
    json_begin_object(record, NULL);
    json_put_text(record, "name", group->name);
    record_put_verdict(record, "verdict", group->verdict);
    json_put_number(record, "score", group->score);
    json_put_number(record, "max_score", group->max_score);
    put_text_if_any(record, "message", group->message);
    json_end(record);
}

void record_put_groups(struct json_writer *record, const struct result *result)
{
    json_begin_array(record, "groups");
    ARRAY_EACH (group, &result->groups)
        put_group(record, group);
    json_end(record);
}

void record_put_checks(struct json_writer *record, const struct result *result)
{
    json_begin_array(record, "checks");
    ARRAY_EACH (check, &result->checks.all) {
        json_begin_object(record, NULL);
        json_put_text(record, "name", check->name);
        json_put_bool(record, "passed", check->passed);
        json_put_number(record, "score", check->score);
        json_put_number(record, "max_score", check->max_score);
        json_put_text(record, "message", check->message);
        json_end(record);
    }
    json_end(record);
    put_text_if_any(record, "unmet_check", result->unmet_check);
}

void record_put_run(struct json_writer *record, const struct case_result *item)
{
    record_put_verdict(record, "verdict", item->verdict);
    record_put_ms(record, "cpu_ms", item->cpu_ns);
    record_put_ms(record, "wall_ms", item->wall_ns);
    record_put_kib(record, "memory_kib", item->memory_bytes);
    if (item->signal)
        json_put_integer(record, "signal", item->signal);
    else
        json_put_integer(record, "exit_code", item->exit_code);
    if (item->wall_clock)
        json_put_bool(record, "wall_clock", true);
    json_put_text(record, "message", item->message);
}

static void put_case(struct json_writer *record, const struct case_result *item)
{
    json_begin_object(record, NULL);
    json_put_text(record, "name", item->name);
    record_put_run(record, item);
    json_put_bool(record, "cached", item->cached);
    json_put_bool(record, "borderline", item->borderline);
    if (!isnan(item->score))
        json_put_number(record, "score", item->score);
    if (item->runs > 0)
        json_put_integer(record, "runs", item->runs);
    put_text_if_any(record, "judge_message", item->judge_message);
    put_text_if_any(record, "team_message", item->team_message);
    put_bytes_if_any(record, "stderr", &item->errors);
    if (item->evidence)
        put_bytes_if_any(record, "dialogue", &item->evidence->dialogue);
    json_end(record);
}

static void put_trials(struct json_writer *record, const struct result *result)
{
    json_begin_array(record, "unanswered");
    ARRAY_EACH (trial, &result->trials) {
        const struct evidence *evidence = trial->evidence;
        const struct buffer *output = &evidence->output.start;
        json_begin_object(record, NULL);
        json_put_text(record, "name", trial->name);
        record_put_run(record, trial);
        json_put_bytes(record, "stdout", buffer_text(output), output->length);
        json_put_bytes(record, "stderr", buffer_text(&evidence->errors), evidence->errors.length);
        if (evidence->diagnosis.text)
            record_put_diagnosis(record, &evidence->diagnosis);
        json_end(record);
    }
    json_end(record);
}

static void put_edit(struct json_writer *record, const struct suggested_edit *edit)
{
    json_put_integer(record, "line", edit->line);
    json_put_integer(record, "column", edit->column);
    json_put_text(record, "before", edit->before);
    json_put_text(record, "after", edit->after);
}

static void put_suggestion(struct json_writer *record, const struct suggestion *suggestion)
{
    json_begin_object(record, "suggestion");
    json_put_text(record, "text", suggestion->text);
    json_put_text(record, "kind", suggestion->kind);
    json_put_text(record, "file", suggestion->file);
    put_edit(record, suggestion->edits.items);
    json_begin_array(record, "edits");
    ARRAY_EACH (edit, &suggestion->edits) {
        json_begin_object(record, NULL);
        put_edit(record, edit);
        json_end(record);
    }
    json_end(record);
    json_put_text(record, "preview", suggestion->preview);
    json_put_integer(record, "generated_inputs", suggestion->generated_inputs);
    json_end(record);
}

/* Why a search that was made gave no fix, or null. */
static const char *lack_of_fix(const struct result *result)
{
    const struct case_result *failure = result_failure(result);
    const struct suggestion *suggestion =
        failure && failure->evidence ? &failure->evidence->diagnosis.suggestion : NULL;
    return suggestion && suggestion->edits.count == 0 ? suggestion->text : NULL;
}

void record_put_diagnosis(struct json_writer *record, const struct diagnosis *diagnosis)
{
    json_begin_object(record, "diagnosis");
    json_put_text(record, "text", diagnosis->text ? diagnosis->text : diagnosis->suggestion.text);
    if (diagnosis->suggestion.edits.count > 0)
        put_suggestion(record, &diagnosis->suggestion);
    if (diagnosis->file) {
        json_put_text(record, "file", diagnosis->file);
        json_put_integer(record, "line", diagnosis->line);
    }
    put_text_if_any(record, "mistake", diagnosis->mistake);
    json_put_texts(record, "trace", &diagnosis->trace);
    json_put_texts(record, "warnings", &diagnosis->warnings);
    json_end(record);
}

void record_put_compile_error(struct json_writer *record, const struct result *result)
{
    AUTO(compile_error) first =
        compile_error_read(result->verdict == VERDICT_CE ? result->compiler_output : NULL);
    if (!first.text)
        return;
    size_t length = strnlen(first.text, MOST_COMPILE_ERROR_BYTES);
    json_begin_object(record, "compile_error");
    json_put_bytes(record, "text", first.text, text_character_start(first.text, length));
    if (first.file) {
        json_put_text(record, "file", first.file);
        json_put_integer(record, "line", first.line);
    }
    json_end(record);
}

static void begin_result(struct json_writer *record, const struct result *result, bool scored)
{
    record_begin(record, "result");
    json_put_text(record, "problem", result->problem);
    json_put_text(record, "submission", result->submission);
    json_put_text(record, "language", result->language);
    record_put_verdict(record, "verdict", result->verdict);
    if (scored)
        json_put_number(record, "score", result->score);
    json_put_number(record, "max_score", result->max_score);
    json_put_bool(record, "complete", result->complete);
    json_put_text(record, "message", result->message);
    record_put_limits(record, &result->limits);
    json_put_text(record, "sandbox", result->sandbox);
    json_put_texts(record, "notes", &result->notes);
    json_put_bool(record, "scoring", result->scoring);
    json_put_integer(record, "chosen_cases", (int64_t)result->chosen_cases);
    json_put_bool(record, "build_cached", result->build_cached);
    put_text_if_any(record, "compiler_output", result->compiler_output);
    record_put_compile_error(record, result);
    if (result_diagnosis(result))
        record_put_diagnosis(record, result_diagnosis(result));
    put_text_if_any(record, "no_suggestion", lack_of_fix(result));
    record_put_groups(record, result);
    record_put_checks(record, result);
    if (result->trials.count > 0)
        put_trials(record, result);

    json_begin_array(record, "cases");
    ARRAY_EACH (item, &result->cases)
        put_case(record, item);
    json_end(record);
}

void record_begin_result(struct json_writer *record, const struct result *result)
{
    begin_result(record, result, true);
}

void record_begin_unscored(struct json_writer *record, const struct result *result)
{
    begin_result(record, result, false);
}

void record_put_exact(struct json_writer *record, const char *key, double number)
{
    AUTO_FREE char *text = xasprintf("%.17g", number);
    json_put_text(record, key, text);
}
