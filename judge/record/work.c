/* Writes `work` records. */
#include "record/work.h"

#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "codec/charset.h"
#include "codec/encoding.h"
#include "codec/escape.h"
#include "record/reader.h"

enum {
    MOST_DATA_BYTES = KIB,        /* of an input or an output */
    MOST_MESSAGE_BYTES = 8 * KIB, /* of what a compiler, a validator or a program said */
};

/* TEXT has LENGTH bytes and a NUL, and is the start of TOTAL_BYTES. */
static void put_quotation(struct json_writer *record, const char *key, const char *text,
                          size_t length, int64_t total_bytes, size_t most_bytes)
{
    if (total_bytes == 0)
        return;
    size_t shown = length > most_bytes ? text_character_start(text, most_bytes) : length;
    json_begin_object(record, key);
    json_put_bytes(record, "text", text, shown);
    json_put_integer(record, "more_bytes", total_bytes - (int64_t)shown);
    json_end(record);
}

static void put_sample(struct json_writer *record, const char *key, const struct sample *sample)
{
    put_quotation(record, key, buffer_text(&sample->start), sample->start.length,
                  sample->total_bytes, MOST_DATA_BYTES);
}

/* Begins a few lines before LINE, if the sample reaches that far and its start would not. */
static void put_output(struct json_writer *record, const char *key, const struct sample *sample,
                       int64_t line)
{
    const char *text = buffer_text(&sample->start);
    const char *end = text + sample->start.length;
    const char *place = text;
    for (int64_t number = 1; place && number < line; number++) {
        place = memchr(place, '\n', (size_t)(end - place));
        place = place ? place + 1 : NULL;
    }
    const char *start = text;
    int64_t first_line = 1;
    for (; place && place - start > MOST_DATA_BYTES / 2; first_line++)
        start = (const char *)rawmemchr(start, '\n') + 1;
    put_quotation(record, key, start, (size_t)(end - start), sample->total_bytes - (start - text),
                  MOST_DATA_BYTES);
    if (first_line > 1) {
        AUTO_FREE char *line_key = xasprintf("%s_line", key);
        json_put_integer(record, line_key, first_line);
    }
}

static void put_message(struct json_writer *record, const char *key, const char *text,
                        size_t length)
{
    put_quotation(record, key, text, length, (int64_t)length, MOST_MESSAGE_BYTES);
}

static void put_remark(struct json_writer *record, const char *key, const char *text)
{
    if (text)
        put_message(record, key, text, strlen(text));
}

/* In three parts, since a page counts characters and not bytes. */
static void put_excerpt(struct json_writer *record, const char *key, const struct excerpt *excerpt)
{
    const char *text = buffer_text(&excerpt->text);
    size_t length = excerpt->ended ? excerpt->highlight : excerpt->text.length;
    size_t start = text_character_start(text, excerpt->highlight);
    size_t end = MIN(excerpt->highlight + MAX(excerpt->highlight_length, 1), length);
    while (end < length && text_character_start(text, end) < end)
        end++;
    json_begin_object(record, key);
    json_put_integer(record, "line", excerpt->line);
    json_put_bytes(record, "before", text, start);
    json_put_bytes(record, "marked", text + start, end - start);
    json_put_bytes(record, "after", text + end, length - end);
    json_put_bool(record, "cut_before", excerpt->cut_before);
    json_put_bool(record, "cut_after", excerpt->cut_after);
    json_put_bool(record, "ended", excerpt->ended);
    json_end(record);
}

static void put_given(struct json_writer *record, const struct evidence *evidence)
{
    AUTO(buffer) args = {0};
    escape_shell_words(&args, &evidence->args);
    put_remark(record, "call", evidence->call);
    put_remark(record, "args", args.data);
    put_sample(record, "input", &evidence->input);
    if (evidence->files.count == 0)
        return;
    json_begin_array(record, "files");
    ARRAY_EACH (file, &evidence->files) {
        json_begin_object(record, NULL);
        json_put_text(record, "name", file->name);
        put_sample(record, "contents", &file->contents);
        json_end(record);
    }
    json_end(record);
}

static void put_failure(struct json_writer *record, const struct case_result *failure)
{
    const struct evidence *evidence = failure->evidence;
    json_begin_object(record, "failure");
    json_put_text(record, "name", failure->name);
    json_put_text(record, "message", failure->message);
    put_remark(record, "judge_message", failure->judge_message);
    put_remark(record, "team_message", failure->team_message);
    if (evidence) {
        put_remark(record, "hint", evidence->hint);
        put_given(record, evidence);
        put_output(record, "answer", &evidence->answer, evidence->difference.expected.line);
        if (evidence->answer.total_bytes > 0)
            json_put_text(record, "answer_title", match_mode_answer_title(evidence->match));
        if (evidence->output_file)
            json_put_text(record, "output_file", evidence->output_file);
        put_output(record, "output", &evidence->output, evidence->difference.actual.line);
        put_message(record, "errors", buffer_text(&evidence->errors), evidence->errors.length);
    }
    if (evidence && evidence->has_difference) {
        put_excerpt(record, "expected", &evidence->difference.expected);
        put_excerpt(record, "actual", &evidence->difference.actual);
    }
    json_end(record);
}

/* A row and not an object, since the names of the fields would be most of a class's page. */
static void put_case(struct json_writer *record, const struct case_result *item)
{
    json_begin_array(record, NULL);
    json_put_text(record, NULL, item->name);
    record_put_verdict(record, NULL, item->verdict);
    json_put_integer(record, NULL, item->cpu_ns / NS_PER_US);
    json_put_integer(record, NULL, item->memory_bytes / KIB);
    if (item->message)
        json_put_text(record, NULL, item->message);
    json_end(record);
}

static void append_without_nul(struct buffer *text, const struct buffer *bytes)
{
    const char *start = buffer_text(bytes);
    for (const char *at = start; at < start + bytes->length; at += strlen(at) + 1)
        buffer_printf(text, "%s%s", at, at + strlen(at) < start + bytes->length ? "\\x00" : "");
}

struct source_file *work_add_source(struct source_files *sources, const char *name,
                                    const char *path, size_t *room)
{
    struct buffer text = {0};
    AUTO(error) ignored = {0}; /* a report is no reason to lose a mark */
    unsigned quirks = 0;
    bool cut =
        !path || file_read_start(path, *room + 1, &text, &ignored) < 0 || text.length > *room;
    if (text.length > *room)
        buffer_set_length(&text, text_character_start(text.data, *room));
    size_t used = text.length;
    if (encoding_is_binary(&text) || encoding_normalize(&text, &quirks, &ignored) < 0) {
        buffer_release(&text);
        cut = true;
    } else {
        *room -= used;
    }
    charset_mend(&text);
    AUTO(buffer) bytes = text;
    text = (struct buffer){0};
    append_without_nul(&text, &bytes);
    ARRAY_PUSH(&sources->all, {.name = xstrdup(name), .text = text, .cut = cut});
    return ARRAY_LAST(&sources->all);
}

static void put_sources(struct json_writer *record, const struct source_files *sources)
{
    json_begin_array(record, "files");
    ARRAY_EACH (file, &sources->all) {
        json_begin_object(record, NULL);
        json_put_text(record, "name", file->name);
        json_put_text(record, "text", buffer_text(&file->text));
        if (file->handed_name)
            json_put_text(record, "handed_name", file->handed_name);
        if (file->cut)
            json_put_bool(record, "cut", true);
        if (file->is_data)
            json_put_bool(record, "is_data", true);
        if (file->passed_over)
            json_put_bool(record, "passed_over", true);
        json_end(record);
    }
    json_end(record);
}

void record_read_sources(const struct json *work, struct source_files *sources)
{
    const struct json *files = json_member(work, "files");
    for (size_t i = 0; i < json_count(files); i++) {
        const struct json *file = json_item(files, i);
        ARRAY_PUSH(&sources->all,
                   {.name = xstrdup(record_text(file, "name")),
                    .handed_name = xstrdup(json_as_text(json_member(file, "handed_name"))),
                    .cut = json_as_bool(json_member(file, "cut")),
                    .is_data = json_as_bool(json_member(file, "is_data")),
                    .passed_over = json_as_bool(json_member(file, "passed_over"))});
        buffer_append_text(&ARRAY_LAST(&sources->all)->text, record_text(file, "text"));
    }
}

static void begin_work(struct json_writer *record, const struct result *result)
{
    record_begin(record, "work");
    json_put_text(record, "problem", result->problem);
    json_put_text(record, "submission", result->submission);
    json_put_text(record, "language", result->language);
    record_put_verdict(record, "verdict", result->verdict);
    json_put_number(record, "score", result->verdict == VERDICT_NONE ? NO_SCORE : result->score);
    json_put_number(record, "max_score", result->max_score);
    json_put_text(record, "message", result->message);
    record_put_limits(record, &result->limits);
    json_put_texts(record, "notes", &result->notes);
    json_put_integer(record, "chosen_cases", (int64_t)result->chosen_cases);
    put_remark(record, "compiler_output", result->compiler_output);
    record_put_compile_error(record, result);
    if (result_diagnosis(result))
        record_put_diagnosis(record, result_diagnosis(result));
    if (result_failure(result))
        put_failure(record, result_failure(result));
    json_put_bool(record, "scoring", result->scoring);
    record_put_groups(record, result);
    if (result->checks.all.count > 0)
        record_put_checks(record, result);

    json_begin_array(record, "cases");
    ARRAY_EACH (item, &result->cases)
        put_case(record, item);
    json_end(record);
}

void record_begin_work(struct json_writer *record, const struct result *result,
                       const struct program *program)
{
    AUTO(source_files) sources = {0};
    size_t room = WORK_MOST_SOURCE_BYTES;
    for (size_t i = 0; program && i < program->files.count; i++)
        work_add_source(&sources, program->files.items[i].name, program->files.items[i].path,
                        &room);
    begin_work(record, result);
    put_sources(record, &sources);
}

static void put_attempts(struct json_writer *record, const struct student *student,
                         const struct attempt *judged)
{
    json_begin_array(record, "attempts");
    ARRAY_EACH (attempt, &student->attempts) {
        const struct deadline time = {attempt->time_s != 0, attempt->time_s, attempt->zoned, 0};
        AUTO_FREE char *text = deadline_text(&time);
        json_begin_object(record, NULL);
        json_put_text(record, "time", text);
        json_put_bool(record, "judged", attempt == judged);
        json_end(record);
    }
    json_end(record);
}

char *record_student_work(const struct student_work *work)
{
    AUTO_FREE char *name = xstrdup(work->problem);
    struct result view = work->result ? *work->result : (struct result){0};
    view.problem = name;
    AUTO(json_writer) record = {0};
    begin_work(&record, &view);
    put_sources(&record, work->sources);
    json_put_text(&record, "student_id", work->sheet->id);
    if (work->sheet->student)
        put_attempts(&record, work->sheet->student, work->attempt);
    json_end(&record);
    return buffer_take(&record.text);
}
