/* Writes the records that a report's script reads. report/web/records.d.ts lists their fields. */
#include "report/html/html.h"

#include <string.h>
#include <sys/param.h>

#include "base/file.h"
#include "codec/html.h"
#include "record/pair.h"
#include "record/verification.h"
#include "record/work.h"
#include "report/html/frame.h"

enum {
    MOST_PAIRS = 100,
    MOST_PAIR_BYTES = 16 * MIB, /* of their sources, beyond which no more are begun */
};

static void write_escaped(FILE *stream, const char *json, size_t length)
{
    AUTO(buffer) escaped = {0};
    html_escape_json(&escaped, json, length);
    fwrite(escaped.data, 1, escaped.length, stream);
}

static void write_line(FILE *stream, const char *json)
{
    write_escaped(stream, json, strlen(json));
    fputc('\n', stream);
}

/* Ends the record, writes it as one line, and leaves the writer empty. */
static void write_record(FILE *stream, struct json_writer *record)
{
    json_end(record);
    write_line(stream, record->text.data);
    json_writer_release(record);
}

static int copy_records(FILE *stream, int records, struct error *error)
{
    AUTO_FREE char *chunk = xmalloc(CHUNK_BYTES);
    ssize_t count;
    while ((count = fd_read_full(records, chunk, CHUNK_BYTES)) > 0)
        write_escaped(stream, chunk, (size_t)count);
    return count < 0 ? error_errno(error, "cannot read the students' work") : 0;
}

static void write_class(FILE *stream, const struct class_summary *summary, size_t pair_count)
{
    const struct class_marks *marks = summary->marks;
    AUTO(json_writer) record = {0};
    record_begin(&record, "class");
    json_put_number(&record, "scale", marks->scale);
    json_put_integer(&record, "pair_count", (int64_t)pair_count);
    json_put_texts(&record, "strays", &summary->strays);
    json_put_texts(&record, "strangers", &summary->strangers);
    json_put_texts(&record, "upload", &summary->upload);
    json_put_texts(&record, "gradebook", &summary->gradebook);
    json_begin_array(&record, "problems");
    ARRAY_EACH (problem, &marks->problems) {
        json_begin_object(&record, NULL);
        json_put_text(&record, "name", problem->name);
        json_put_number(&record, "weight", problem->weight);
        json_put_number(&record, "max_score", problem->max_score);
        json_begin_array(&record, "rubric");
        ARRAY_EACH (item, &problem->rubric) {
            json_begin_object(&record, NULL);
            json_put_text(&record, "name", item->name);
            json_put_number(&record, "points", item->points);
            json_end(&record);
        }
        json_end(&record);
        json_end(&record);
    }
    json_end(&record);
    write_record(stream, &record);
}

static void put_entered(struct json_writer *record, const struct class_marks *marks,
                        const struct mark_sheet *sheet, size_t problem)
{
    AUTO(facts) fields = {0};
    mark_sheet_list_fields(sheet, marks, problem, &fields);
    json_begin_object(record, "entered");
    ARRAY_EACH (field, &fields.all)
        json_put_text(record, field->subject, field->value);
    json_end(record);
}

static void put_mark(struct json_writer *record, const struct class_marks *marks,
                     const struct mark_sheet *sheet, size_t problem)
{
    const struct mark *mark = &sheet->marks.items[problem];
    json_begin_object(record, NULL);
    json_put_text(record, "status", mark_status_name(mark->status));
    json_put_text(record, "reason", mark->status == MARK_GRADED ? NULL : mark->reason);
    json_put_number(record, "score", mark->score);
    json_put_bool(record, "flagged", mark->flagged);
    json_put_bool(record, "late", mark->lateness.late);
    json_put_number(record, "penalty_percent", mark->lateness.penalty_percent);
    put_entered(record, marks, sheet, problem);
    json_end(record);
}

char *html_sheet_record(const struct class_marks *marks, const struct mark_sheet *sheet)
{
    AUTO(json_writer) record = {0};
    record_begin(&record, "sheet");
    json_put_text(&record, "name", sheet->name);
    json_put_text(&record, "id", sheet->id);
    json_put_text(&record, "team", sheet->student ? sheet->student->group : NULL);
    json_put_text(&record, "status", mark_status_name(sheet->status));
    json_put_number(&record, "grade", sheet->grade);
    json_put_text(&record, "feedback", sheet->feedback_path);
    put_entered(&record, marks, sheet, WHOLE_GRADE);
    json_begin_array(&record, "marks");
    for (size_t i = 0; i < sheet->marks.count; i++)
        put_mark(&record, marks, sheet, i);
    json_end(&record);
    json_end(&record);
    return buffer_take(&record.text);
}

static void put_side(struct json_writer *record, const char *key, const struct pair_side *side)
{
    json_begin_object(record, key);
    record_put_pair_side(record, side);
    json_begin_array(record, "files");
    ARRAY_EACH (file, &side->files) {
        json_begin_object(record, NULL);
        json_put_text(record, "name", file->name);
        json_put_text(record, "text", file->text);
        json_end(record);
    }
    json_end(record);
    json_end(record);
}

static void put_passage(struct json_writer *record, const char *key,
                        const struct matched_lines *passage)
{
    json_begin_object(record, key);
    json_put_integer(record, "file", (int64_t)passage->file);
    json_put_integer(record, "first_line", passage->first_line);
    json_put_integer(record, "last_line", passage->last_line);
    json_end(record);
}

/* Returns the length of the record. */
static size_t write_pair(FILE *stream, const struct pair *pair)
{
    AUTO(json_writer) record = {0};
    record_begin(&record, "pair");
    json_put_text(&record, "problem", pair->problem);
    json_put_number(&record, "score", pair->score);
    record_put_pair_findings(&record, pair);
    put_side(&record, "a", &pair->a);
    put_side(&record, "b", &pair->b);
    json_begin_array(&record, "matches");
    ARRAY_EACH (match, &pair->matches) {
        json_begin_object(&record, NULL);
        put_passage(&record, "a", &match->a);
        put_passage(&record, "b", &match->b);
        json_end(&record);
    }
    json_end(&record);
    size_t length = record.text.length;
    write_record(stream, &record);
    return length;
}

/* Every group is written, but only the first few with their program. */
static void write_groups(FILE *stream, const struct pairs *pairs)
{
    for (size_t i = 0, bytes = 0; i < pairs->groups.count; i++) {
        AUTO(json_writer) record = {0};
        record_begin(&record, "similar_group");
        record_put_similar_group(&record, &pairs->groups.items[i]);
        if (i < MOST_PAIRS && bytes < MOST_PAIR_BYTES)
            put_side(&record, "example", &pairs->groups.items[i].example);
        bytes += record.text.length;
        write_record(stream, &record);
    }
}

int html_write_class_records(FILE *stream, const struct class_report *report, struct error *error)
{
    const struct class_marks *marks = report->summary->marks;
    const struct pairs *pairs = report->pairs;
    if (report->server_state)
        write_line(stream, report->server_state);
    write_class(stream, report->summary, pairs->all.count);
    ARRAY_EACH (sheet, &marks->sheets) {
        AUTO_FREE char *record = html_sheet_record(marks, sheet);
        write_line(stream, record);
    }
    for (size_t i = 0, bytes = 0; i < MIN(pairs->all.count, MOST_PAIRS) && bytes < MOST_PAIR_BYTES;
         i++)
        bytes += write_pair(stream, &pairs->all.items[i]);
    write_groups(stream, pairs);
    return copy_records(stream, report->works, error);
}

int html_write_class(FILE *stream, const struct class_report *report, struct error *error)
{
    html_frame_begin_report(stream, "Class report", report->server_state != NULL);
    if (html_write_class_records(stream, report, error) < 0)
        return -1;
    html_frame_end_report(stream);
    return 0;
}

/* A page gets passed on, so the problem's name stands for the folder that it was in. */
static char *without_folder(const struct verification *verification, const char *message)
{
    size_t length = strlen(verification->path);
    while (length > 0 && verification->path[length - 1] == '/')
        length--;
    bool in_folder =
        strncmp(message, verification->path, length) == 0 && strspn(message + length, "/:") > 0;
    return in_folder ? xasprintf("%s%s", verification->problem->name, message + length)
                     : xstrdup(message);
}

static void write_problem(FILE *stream, const struct verification *verification, bool strict)
{
    AUTO(json_writer) record = {0};
    record_begin(&record, "problem");
    json_put_text(&record, "name", verification->problem->name);
    json_put_bool(&record, "passed",
                  !level_fails(verifications_total(verification, 1).worst, strict));
    record_put_timing(&record, verification);
    json_begin_array(&record, "cases");
    ARRAY_EACH (test, &verification->problem->cases)
        json_put_text(&record, NULL, test->name);
    json_end(&record);
    json_begin_array(&record, "findings");
    ARRAY_EACH (finding, &verification->findings.list) {
        AUTO_FREE char *message = without_folder(verification, finding->message);
        json_begin_object(&record, NULL);
        json_put_text(&record, "topic", topic_name(finding->topic));
        json_put_text(&record, "level", level_name(finding->level));
        json_put_text(&record, "message", message);
        json_end(&record);
    }
    json_end(&record);
    write_record(stream, &record);
}

void html_write_verifications(FILE *stream, const struct verification *verifications, size_t count,
                              const struct verification_options *options)
{
    const struct shard *shard = &options->shard;
    AUTO(buffer) title = {0};
    buffer_append_text(&title, "Verification report");
    if (shard->count > 0)
        buffer_printf(&title, ", shard %zu of %zu", shard->number, shard->count);
    html_frame_begin_report(stream, title.data, false);
    for (const struct verification *verification = verifications;
         verification < verifications + count; verification++) {
        write_problem(stream, verification, options->strict);
        ARRAY_EACH (submission, &verification->submissions) {
            AUTO(json_writer) record = {0};
            record_begin_work(&record, &submission->result, submission->program);
            record_put_expectation(&record, submission);
            write_record(stream, &record);
        }
    }
    html_frame_end_report(stream);
}

void html_write_result(FILE *stream, const struct result *result, const struct program *program)
{
    /* A page gets passed on, so it names the files and not the folders that they were in. */
    AUTO(strlist) names = {0};
    ARRAY_EACH (file, &program->files)
        strlist_add(&names, file->name);
    AUTO_FREE char *title = strlist_join(&names, ", ");
    struct result view = *result;
    view.submission = title;

    AUTO(json_writer) record = {0};
    html_frame_begin_report(stream, "Result", false);
    record_begin_work(&record, &view, program);
    write_record(stream, &record);
    html_frame_end_report(stream);
}
