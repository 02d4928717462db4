/* Writes the files that have a part for each student. */
#include "classroom/output/student_output.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "classroom/marks/marking.h"
#include "codec/folding.h"
#include "record/mark.h"
#include "record/rendered_result.h"
#include "report/html/feedback_page.h"
#include "report/text/feedback.h"

enum {
    MOST_NAME_BYTES = 80
};

/* It comes from the download alone, so that a roster or a gradebook does not change it. */
static char *feedback_stem(const struct mark_sheet *sheet)
{
    AUTO_FREE char *name =
        folded_words(sheet->student ? sheet->student->name : sheet->name, MOST_NAME_BYTES);
    AUTO_FREE char *id = folded_words(sheet->id, MOST_NAME_BYTES);
    if (!*name || !*id || text_equal(name, id))
        return *id ? TAKE(id) : *name ? TAKE(name) : xstrdup("student");
    return xasprintf("%s-%s", name, id);
}

/* Stems that a file system might take for one all get a part of their id's digest. */
void student_output_name_feedback(struct class_marks *marks)
{
    AUTO(map) uses = {0};
    ARRAY_EACH (sheet, &marks->sheets) {
        sheet->feedback_path = feedback_stem(sheet);
        AUTO_FREE char *key = folded(sheet->feedback_path);
        map_put(&uses, key, map_get(&uses, key, NULL) ? 2 : 1);
    }
    ARRAY_EACH (sheet, &marks->sheets) {
        AUTO_FREE char *stem = TAKE(sheet->feedback_path);
        AUTO_FREE char *key = folded(stem);
        size_t count = 0;
        if (map_get(&uses, key, &count) && count > 1) {
            struct hasher *hasher = hasher_new();
            hasher_add_text(hasher, sheet->id);
            replace_take(&stem, xasprintf("%s.%.12s", stem, hasher_finish(hasher).hex));
        }
        sheet->feedback_path = xasprintf(FEEDBACK_FILES "/%s.txt", stem);
    }
}

static char *page_path(const struct mark_sheet *sheet)
{
    AUTO_FREE char *stem = path_stem(sheet->feedback_path);
    return xasprintf(FEEDBACK_PAGES "/%s.html", stem);
}

int student_output_check(const struct class_marks *marks, const struct output_dir *output_dir,
                         struct error *error)
{
    if (output_dir_check(output_dir, RESULTS_FILE, error) < 0 ||
        output_dir_check(output_dir, WORKS_FILE, error) < 0 ||
        output_dir_check(output_dir, GRADES_FILE, error) < 0)
        return -1;
    ARRAY_EACH (sheet, &marks->sheets) {
        AUTO_FREE char *page = page_path(sheet);
        if (output_dir_check(output_dir, sheet->feedback_path, error) < 0 ||
            output_dir_check(output_dir, page, error) < 0)
            return -1;
    }
    return 0;
}

int student_output_open(struct student_output *files, struct error *error)
{
    struct output_dir *output_dir = files->output_dir;
    files->results = output_dir_open(output_dir, RESULTS_FILE, error);
    if (!files->results || !files->kept)
        return files->results ? 0 : -1;
    files->works = output_dir_open(output_dir, WORKS_FILE, error);
    files->rendered = files->works ? output_dir_open(output_dir, files->kept->marks, error) : NULL;
    return files->rendered ? 0 : -1;
}

static int check_stream(const struct student_output *files, FILE *stream, const char *name,
                        struct error *error)
{
    if (ferror(stream))
        return error_errno(error, "cannot write %s in %s", name, files->output_dir->folder);
    return 0;
}

int student_output_stage_feedback(struct output_dir *output_dir, const struct class_marks *marks,
                                  const struct mark_sheet *sheet,
                                  const struct rendered_results *rendered, struct error *error)
{
    AUTO_FREE char *title = mark_sheet_title(sheet);
    const struct feedback feedback = {marks, sheet, rendered, title};
    AUTO_FREE char *text = feedback_text(&feedback);
    AUTO_FREE char *path = page_path(sheet);
    AUTO(buffer) page = {0};
    feedback_page(&feedback, &page);
    if (output_dir_put(output_dir, sheet->feedback_path, text, strlen(text), error) < 0)
        return -1;
    return output_dir_put(output_dir, path, page.data, page.length, error);
}

static int keep(struct student_output *files, const struct mark_sheet *sheet,
                const struct rendered_results *rendered, struct error *error)
{
    record_write_rendered_results(files->rendered, sheet, rendered);
    ARRAY_EACH (result, &rendered->all)
        fprintf(files->works, "%s\n", result->work);
    if (check_stream(files, files->works, WORKS_FILE, error) < 0)
        return -1;
    return check_stream(files, files->rendered, files->kept->marks, error);
}

int student_output_enter(struct student_output *files, struct mark_sheet *sheet,
                         const struct rendered_results *rendered, struct error *error)
{
    if (files->kept && keep(files, sheet, rendered, error) < 0)
        return -1;
    marking_settle(sheet, files->marks);
    for (size_t i = 0; i < sheet->marks.count; i++)
        record_finish_mark(files->results, rendered->all.items[i].record, sheet, i);
    if (check_stream(files, files->results, RESULTS_FILE, error) < 0 ||
        (files->upload && upload_add(files->upload, sheet, rendered, error) < 0))
        return -1;
    return files->kept ? student_output_stage_feedback(files->output_dir, files->marks, sheet,
                                                       rendered, error)
                       : 0;
}

int student_output_close(struct student_output *files, struct error *error)
{
    struct output_dir *output_dir = files->output_dir;
    if (output_dir_close_take(output_dir, RESULTS_FILE, TAKE(files->results), error) < 0)
        return -1;
    if (files->kept &&
        (output_dir_close_take(output_dir, WORKS_FILE, TAKE(files->works), error) < 0 ||
         output_dir_close_take(output_dir, files->kept->marks, TAKE(files->rendered), error) < 0))
        return -1;
    return 0;
}

void student_output_release(struct student_output *files)
{
    if (files->results)
        fclose(TAKE(files->results));
    if (files->works)
        fclose(TAKE(files->works));
    if (files->rendered)
        fclose(TAKE(files->rendered));
}
