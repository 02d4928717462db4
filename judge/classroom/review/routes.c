/* Turns requests into saves, and the state of a review into records. */
#include "classroom/review/routes.h"

#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/review/review.h"
#include "classroom/review/saving.h"
#include "record/reader.h"
#include "record/record.h"
#include "report/html/html.h"

#define RECORDS_TYPE "application/x-ndjson; charset=utf-8"

static void put_entry(struct json_writer *record, const struct logged_entry *entry,
                      const struct class_marks *marks)
{
    json_begin_object(record, NULL);
    json_put_text(record, "student", marks->sheets.items[entry->sheet].id);
    json_put_text(record, "problem", class_marks_problem_name(marks, entry->problem));
    json_put_text(record, "field", entry->field);
    json_put_text(record, "value", entry->value);
    json_end(record);
}

static void put_conflicts(struct json_writer *record, const struct reviewed_class *reviewed)
{
    const struct class_marks *marks = &reviewed->graded_class.marks;
    json_begin_array(record, "overwritten");
    ARRAY_EACH (index, &reviewed->overwritten)
        put_entry(record, &reviewed->log.latest.items[*index], marks);
    json_end(record);
    json_begin_array(record, "outdated");
    ARRAY_EACH (entry, &reviewed->log.latest) {
        if (entry->is_outdated)
            put_entry(record, entry, marks);
    }
    json_end(record);
}

/* LibreOffice leaves such a file while it has one open. */
static bool is_open_in_spreadsheet(const char *path)
{
    AUTO_FREE char *folder = path_parent(path);
    AUTO_FREE char *lock = xasprintf("%s/.~lock.%s#", folder, path_name(path));
    return path_exists(lock);
}

/* REFUSAL says why the edits of this request were not saved, or is null. */
static char *state_record(const struct review *review, const char *refusal)
{
    const struct reviewed_class *reviewed = review->reviewed;
    const struct class_summary *summary = &reviewed->graded_class.summary;
    AUTO(error) gone = {0};
    AUTO_FREE char *folder = path_resolve(review->folder, &gone);
    AUTO(json_writer) record = {0};
    record_begin(&record, "state");
    json_put_text(&record, "folder", folder ? folder : review->folder);
    json_put_integer(&record, "generation", review->generation);
    json_put_integer(&record, "revision", reviewed->revision);
    json_put_text(&record, "refusal", refusal);
    json_put_bool(&record, "is_judging", review->regrade.pid != 0);
    json_put_bool(&record, "files_are_current", review_files_are_current(review));
    json_put_bool(&record, "is_in_spreadsheet", is_open_in_spreadsheet(reviewed->overrides.path));
    json_put_text(&record, "overrides_fault", reviewed->overrides.fault);
    json_put_text(&record, "files_fault", review->files_fault);
    json_put_text(&record, "regrade_fault", review->regrade_fault);
    json_put_texts(&record, "upload", &summary->upload);
    json_put_texts(&record, "gradebook", &summary->gradebook);
    put_conflicts(&record, reviewed);
    json_end(&record);
    return buffer_take(&record.text);
}

/* Returns a descriptor. The file is in memory, so that the page opens on a full disk too. */
static int write_report(const struct review *review, bool as_page, struct error *error)
{
    const struct reviewed_class *reviewed = review->reviewed;
    AUTO_FREE char *state = state_record(review, NULL);
    const struct class_report report = {&reviewed->graded_class.summary, reviewed->works,
                                        &reviewed->similar.pairs, state};
    AUTO_CLOSE int file = fd_rewind(reviewed->works, error) < 0 ? -1 : file_in_memory("", 0, error);
    AUTO_CLOSE int copy = file < 0 ? -1 : dup(file);
    FILE *stream = copy < 0 ? NULL : fdopen(copy, "w");
    if (!stream)
        return file < 0 ? -1 : error_errno(error, "cannot make the page");
    fd_take(&copy);
    int status = (as_page ? html_write_class : html_write_class_records)(stream, &report, error);
    bool failed = ferror(stream);
    if (fclose(stream) != 0 || failed)
        return error_errno(error, "cannot make the page");
    return status < 0 ? -1 : fd_take(&file);
}

static void send_report(const struct review *review, bool as_page, struct http_response *response)
{
    AUTO(error) error = {0};
    response->file = write_report(review, as_page, &error);
    if (response->file >= 0) {
        response->type = as_page ? "text/html; charset=utf-8" : RECORDS_TYPE;
        return;
    }
    response->status = HTTP_UNAVAILABLE;
    buffer_printf(&response->body, "%s\n", error.message);
}

/* EDIT borrows from OBJECT. IDS leads from ids to sheets. */
static int read_edit(const struct json *object, const struct class_marks *marks,
                     const struct map *ids, struct proposed_edit *edit, struct error *error)
{
    struct field_address *address = &edit->edit.address;
    const char *student = record_text(object, "student");
    const char *problem = json_as_text(json_member(object, "problem"));
    address->field = json_as_text(json_member(object, "field"));
    edit->edit.value = json_as_text(json_member(object, "value"));
    edit->was = json_as_text(json_member(object, "was"));
    if (!address->field || !edit->edit.value || !edit->was)
        return error_input(error, "an edit needs a field, a value and what it was, each as text");
    if (!map_get(ids, student, &address->sheet))
        return error_input(error, "no student has the id \"%s\"", student);
    if (!class_marks_find_problem(marks, problem, &address->problem))
        return error_input(error, "no problem \"%s\" is being graded", problem);
    return 0;
}

static enum save_outcome save_edits(struct reviewed_class *reviewed, const struct json *list,
                                    struct error *error)
{
    size_t count = json_count(list);
    if (count == 0)
        return SAVE_DONE;
    AUTO_FREE struct proposed_edit *edits = xcalloc(count, sizeof *edits);
    for (size_t i = 0; i < count; i++) {
        if (read_edit(json_item(list, i), &reviewed->graded_class.marks,
                      &reviewed->lookup.sheet_ids, &edits[i], error) < 0)
            return SAVE_INVALID;
    }
    return saving_save(reviewed, edits, count, error);
}

static void synchronize(struct review *review, const struct buffer *body,
                        struct http_response *response)
{
    static const enum http_status statuses[] = {[SAVE_DONE] = HTTP_OK,
                                                [SAVE_INVALID] = HTTP_BAD_REQUEST,
                                                [SAVE_CONFLICT] = HTTP_CONFLICT,
                                                [SAVE_FAILED] = HTTP_UNAVAILABLE};
    AUTO(error) error = {0};
    AUTO(json_tree) request = {0};
    enum save_outcome outcome =
        json_tree_init(&request, buffer_text(body), body->length, &error) < 0
            ? SAVE_INVALID
            : save_edits(review->reviewed, json_member(request.root, "edits"), &error);
    if (json_as_bool(json_member(request.root, "retry")))
        review_retry(review);
    review_catch_up(review);

    AUTO_FREE char *state = state_record(review, error.message);
    response->status = statuses[outcome];
    response->type = RECORDS_TYPE;
    buffer_printf(&response->body, "%s\n", state);
    if (json_as_number(json_member(request.root, "generation")) != (double)review->generation)
        return;
    double known = json_as_number(json_member(request.root, "revision"));
    for (size_t i = 0; i < review->reviewed->graded_class.marks.sheets.count; i++) {
        const struct reviewed_student *student = &review->reviewed->students[i];
        if ((double)student->revision > known)
            buffer_printf(&response->body, "%s\n", student->record);
    }
}

void review_answer(void *context, const struct http_request *request,
                   struct http_response *response)
{
    struct review *review = context;
    bool is_get = text_equal(request->method, "GET");
    if (is_get && text_equal(request->path, "/")) {
        send_report(review, true, response);
    } else if (is_get && text_equal(request->path, "/records")) {
        send_report(review, false, response);
    } else if (text_equal(request->method, "POST") && text_equal(request->path, "/sync")) {
        synchronize(review, request->body, response);
    } else {
        response->status = HTTP_NOT_FOUND;
        buffer_append_text(&response->body, "There is nothing here.\n");
    }
}
