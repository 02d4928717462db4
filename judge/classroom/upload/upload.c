/* Decides who gets which file. What is in the files is for each platform to say. */
#include "classroom/upload/upload.h"

#include <string.h>

#include "base/text.h"
#include "codec/html.h"
#include "report/html/feedback_page.h"
#include "report/text/feedback.h"

static const struct upload_format *grades_format(const struct upload *upload)
{
    return upload->gradebook->platform ? upload->gradebook->platform->upload : NULL;
}

static const struct upload_format *feedback_format(const struct upload *upload)
{
    const struct upload_format *format = upload->platform->upload;
    return format && format->feedback_path ? format : NULL;
}

static const char *entry_of(const struct mark_sheet *sheet)
{
    return sheet->student ? sheet->student->feedback_entry : NULL;
}

int upload_init(struct upload *upload, const struct platform *platform, struct gradebook *gradebook,
                const struct class_marks *marks, struct output_dir *output_dir, struct error *error)
{
    size_t count = marks->sheets.count;
    *upload = (struct upload){.platform = platform,
                              .gradebook = gradebook,
                              .marks = marks,
                              .output_dir = output_dir,
                              .sharers = xcalloc(count + 1, sizeof *upload->sharers)};
    const struct upload_format *grades = grades_format(upload);
    const struct upload_format *feedback = feedback_format(upload);
    if (grades && grades->takes_comments)
        upload->comments = xcalloc(count + 1, sizeof *upload->comments);
    for (size_t i = 0; i < count; i++) {
        const char *entry = entry_of(&marks->sheets.items[i]);
        upload->sharers[i] = NOBODY;
        if (entry) {
            map_get(&upload->last_sharers, entry, &upload->sharers[i]);
            map_put(&upload->last_sharers, entry, i);
        }
    }
    if (grades && output_dir_check(output_dir, grades->grades_path, error) < 0)
        return -1;
    return feedback ? output_dir_check(output_dir, feedback->feedback_path, error) : 0;
}

void upload_release(struct upload *upload)
{
    zip_writer_release(&upload->zip);
    if (upload->stream)
        fclose(upload->stream);
    for (size_t i = 0; upload->comments && i < upload->marks->sheets.count; i++)
        free(upload->comments[i]);
    free(upload->comments);
    free(upload->sharers);
    map_release(&upload->last_sharers);
    strlist_release(&upload->unplaced);
    strlist_release(&upload->divided);
    strlist_release(&upload->uncertain);
    *upload = (struct upload){0};
}

/* All that may differ between two who handed in the same work. */
static char *describe_marks(const struct mark_sheet *sheet, const struct class_marks *marks)
{
    struct buffer text = {0};
    buffer_printf(&text, "%.15g\n", sheet->grade);
    for (size_t i = 0; i <= marks->problems.count; i++) {
        AUTO(facts) fields = {0};
        AUTO(strlist) lines = {0};
        mark_sheet_list_fields(sheet, marks, i < marks->problems.count ? i : WHOLE_GRADE, &fields);
        ARRAY_EACH (field, &fields.all)
            strlist_addf(&lines, "%zu %s=%s", i, field->subject, field->value);
        strlist_sort(&lines);
        ARRAY_EACH (line, &lines)
            buffer_printf(&text, "%s\n", *line);
    }
    return buffer_take(&text);
}

static bool has_entries(const struct mark_sheet *sheet, const struct class_marks *marks)
{
    AUTO(facts) fields = {0};
    mark_sheet_list_fields(sheet, marks, WHOLE_GRADE, &fields);
    for (size_t i = 0; i < marks->problems.count; i++)
        mark_sheet_list_fields(sheet, marks, i, &fields);
    return fields.all.count > 0;
}

/* Names all who get the file of the sheet LAST. Returns whether they may all see its marks. */
static bool name_readers(const struct upload *upload, size_t last, char **title)
{
    const struct mark_sheet *sheets = upload->marks->sheets.items;
    AUTO_FREE char *wanted =
        upload->sharers[last] == NOBODY ? NULL : describe_marks(&sheets[last], upload->marks);
    bool alike = true;
    *title = mark_sheet_title(&sheets[last]);
    for (size_t i = upload->sharers[last]; i != NOBODY; i = upload->sharers[i]) {
        AUTO_FREE char *name = mark_sheet_title(&sheets[i]);
        AUTO_FREE char *found = describe_marks(&sheets[i], upload->marks);
        replace_take(title, xasprintf("%s and %s", name, *title));
        alike &= text_equal(found, wanted);
    }
    return alike;
}

static int add_file(struct upload *upload, const char *entry, const struct feedback *feedback,
                    struct error *error)
{
    const struct upload_format *format = feedback_format(upload);
    AUTO(buffer) bytes = {0};
    int awkward = 0;
    if (format->write_feedback)
        awkward = format->write_feedback(entry, feedback, &bytes, error);
    else
        feedback_page(feedback, &bytes);
    if (awkward < 0)
        return -1;
    upload->awkward += (size_t)awkward;
    if (!upload->stream) {
        upload->stream = output_dir_open(upload->output_dir, format->feedback_path, error);
        if (!upload->stream || zip_writer_init(&upload->zip, fileno(upload->stream), error) < 0)
            return -1;
    }
    return zip_writer_add(&upload->zip, entry, &bytes, error) < 0
               ? error_wrap(error, "%s", format->feedback_path)
               : 0;
}

static char *make_comment(const struct feedback *feedback)
{
    AUTO_FREE char *text = feedback_text(feedback);
    struct buffer html = {0};
    buffer_append_text(&html, "<pre>");
    html_escape_as_ascii_line(&html, text);
    buffer_append_text(&html, "</pre>");
    return buffer_take(&html);
}

/* A group's file is made with the last of its members, when all their marks are known. */
int upload_add(struct upload *upload, const struct mark_sheet *sheet,
               const struct rendered_results *rendered, struct error *error)
{
    size_t index = (size_t)(sheet - upload->marks->sheets.items);
    const char *entry = entry_of(sheet);
    bool has_grade = !isnan(sheet->grade);
    AUTO_FREE char *title = mark_sheet_title(sheet);
    if (upload->comments && has_grade)
        upload->comments[index] =
            make_comment(&(struct feedback){upload->marks, sheet, rendered, title});
    if (!feedback_format(upload))
        return 0;
    if (!entry && has_grade && sheet->student)
        strlist_add(&upload->unplaced, title);
    size_t last = NOBODY;
    if (!entry || !map_get(&upload->last_sharers, entry, &last) || last != index)
        return 0;
    AUTO_FREE char *readers = NULL;
    if (!name_readers(upload, index, &readers))
        strlist_add(&upload->divided, readers);
    else if (sheet->student->may_be_group && has_entries(sheet, upload->marks))
        strlist_add(&upload->uncertain, readers);
    else if (has_grade)
        return add_file(upload, entry, &(struct feedback){upload->marks, sheet, rendered, readers},
                        error);
    return 0;
}

void upload_tell_kept_comments(const struct grade_file *file, size_t count)
{
    if (count > 0)
        strlist_addf(
            file->remarks,
            "%zu row%s the comment that %s has already; to replace one, empty its cell in your "
            "export and grade again",
            count, count == 1 ? " keeps" : "s keep", file->gradebook->platform->title);
}

static int finish_grades(struct upload *upload, struct strlist *steps, struct strlist *remarks,
                         struct error *error)
{
    const struct upload_format *format = grades_format(upload);
    if (!format) {
        if (upload->platform->upload)
            strlist_addf(steps,
                         "to get a file of grades too, export %s's %s and give it with --gradebook",
                         upload->platform->title, upload->platform->upload->export_name);
        return 0;
    }
    AUTO(buffer) bytes = {0};
    const struct grade_file file = {upload->gradebook, upload->comments, remarks};
    strlist_addf(steps, "%s: %s", format->grades_path, format->grades_step);
    if (format->write_grades(&file, &bytes, error) < 0)
        return -1;
    return output_dir_put(upload->output_dir, format->grades_path, bytes.data, bytes.length, error);
}

static int finish_feedback(struct upload *upload, struct strlist *steps, struct error *error)
{
    const struct upload_format *format = feedback_format(upload);
    if (!upload->stream)
        return 0;
    if (zip_writer_finish(&upload->zip, error) < 0)
        return error_wrap(error, "%s", format->feedback_path);
    zip_writer_release(&upload->zip);
    strlist_addf(steps, "%s: %s", format->feedback_path, format->feedback_step);
    return output_dir_close_take(upload->output_dir, format->feedback_path, TAKE(upload->stream),
                                 error);
}

static void add_remarks(const struct upload *upload, struct strlist *remarks)
{
    size_t waiting = 0;
    ARRAY_EACH (sheet, &upload->marks->sheets)
        waiting += sheet->status == MARK_UNMARKED || sheet->status == MARK_NEEDS_REVIEW ||
                   (sheet->student && isnan(sheet->grade));
    AUTO_FREE char *unplaced = strlist_join(&upload->unplaced, "; ");
    if (waiting > 0)
        strlist_addf(remarks, "%zu student%s no grade yet, and so nothing to upload", waiting,
                     waiting == 1 ? " has" : "s have");
    if (*unplaced)
        strlist_addf(remarks, "the zip has no place for %s; hand them their feedback yourself",
                     unplaced);
    ARRAY_EACH (readers, &upload->divided)
        strlist_addf(
            remarks,
            "%s would get one file, but their marks or comments differ, so the zip has none",
            *readers);
    ARRAY_EACH (reader, &upload->uncertain)
        strlist_addf(remarks,
                     "the file of %s may reach a whole group, so the zip has none; give a --roster "
                     "with a column \"team\"",
                     *reader);
    if (upload->awkward > 0)
        strlist_addf(remarks,
                     "%zu file%s in the zip will be named like a hand-in that is not text; tell "
                     "those students to open theirs in a text editor",
                     upload->awkward, text_plural(upload->awkward));
}

int upload_finish(struct upload *upload, struct strlist *steps, struct error *error)
{
    AUTO(strlist) remarks = {0};
    strlist_release(steps);
    if (finish_grades(upload, steps, &remarks, error) < 0 ||
        finish_feedback(upload, steps, error) < 0)
        return -1;
    if (grades_format(upload) || feedback_format(upload))
        add_remarks(upload, &remarks);
    strlist_add_all(steps, &remarks);
    return 0;
}
