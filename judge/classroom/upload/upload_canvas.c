/* Canvas takes its own gradebook back, and a zip whose entries begin as its download's do. It shows
 * each file under the name of the one that the student handed in, so that decides the contents. */
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/import/filename.h"
#include "classroom/upload/upload_format.h"
#include "codec/charset.h"
#include "codec/zip_writer.h"
#include "report/html/feedback_page.h"
#include "report/text/feedback.h"

/* Canvas passes over a name whose last piece begins with "link", as linkedlist.c would. */
#define ENDING "_feedback.txt"

static char *name_feedback(const char *entry, const struct claim *claim)
{
    if (claim->order == 0)
        return NULL;
    AUTO_FREE char *name = xasprintf("%.*s" ENDING, (int)strcspn(entry, "/\\"), entry);
    return charset_composed(name);
}

static int write_page_in_zip(const struct feedback *feedback, struct buffer *bytes,
                             struct error *error)
{
    AUTO(buffer) page = {0};
    AUTO_CLOSE int fd = file_in_memory("", 0, error);
    AUTO(zip_writer) zip = {0};
    feedback_page(feedback, &page);
    if (fd < 0 || zip_writer_init(&zip, fd, error) < 0 ||
        zip_writer_add(&zip, "feedback.html", &page, error) < 0 ||
        zip_writer_finish(&zip, error) < 0 || fd_rewind(fd, error) < 0)
        return -1;
    return fd_read_up_to(fd, SIZE_MAX, bytes, error);
}

static const struct source_file *find_source(const char *attachment,
                                             const struct rendered_results *rendered)
{
    const struct source_file *found = NULL;
    ARRAY_EACH (result, &rendered->all) {
        ARRAY_EACH (file, &result->sources.all) {
            if (file->cut || !file->handed_name)
                continue;
            AUTO_FREE char *ending = xasprintf("_%s", file->handed_name);
            if (text_ends_with(attachment, ending) &&
                (!found || strlen(file->handed_name) > strlen(found->handed_name)))
                found = file;
        }
    }
    return found;
}

/* A student may well save it over their own file, which then still has the program. */
static void write_above_source(const char *text, const struct source_file *source,
                               struct buffer *bytes)
{
    const char *start =
        path_matches(source->name, "*.py *.py3 *.rb *.sh *.pl *.r") || source->is_data ? "#"
        : path_matches(source->name, "*.hs *.lua")                                     ? "--"
                                                                                       : "//";
    for (const char *line = text; *line;) {
        size_t length = strcspn(line, "\n");
        buffer_printf(bytes, "%s%s%.*s\n", start, length > 0 ? " " : "", (int)length, line);
        line += length + (line[length] == '\n');
    }
    buffer_printf(bytes, "\n%s", buffer_text(&source->text));
}

static int write_feedback(const char *name, const struct feedback *feedback, struct buffer *bytes,
                          struct error *error)
{
    AUTO_FREE char *attachment =
        xstrndup(name, strlen(name) - (text_ends_with(name, ENDING) ? strlen(ENDING) : 0));
    if (path_matches(attachment, "*.zip"))
        return write_page_in_zip(feedback, bytes, error);
    AUTO_FREE char *text = feedback_text(feedback);
    const struct source_file *source = find_source(attachment, feedback->rendered);
    if (source)
        write_above_source(text, source, bytes);
    else
        buffer_append_text(bytes, text);
    return !source && filename_kind(attachment) != FILE_OTHER;
}

static int write_grades(const struct grade_file *file, struct buffer *bytes, struct error *error)
{
    return table_render(&file->gradebook->roster.table, bytes, error);
}

const struct upload_format canvas_upload = {
    .grades_path = UPLOAD_FILES "/canvas-grades.csv",
    .grades_step = "give it to \"Import\" in the gradebook",
    .export_name = "gradebook",
    .write_grades = write_grades,
    .feedback_path = UPLOAD_FILES "/canvas-feedback.zip",
    .feedback_step = "give it to the assignment's \"Re-Upload Submissions\", and only once, since "
                     "each upload adds a comment",
    .name_feedback = name_feedback,
    .write_feedback = write_feedback,
};
