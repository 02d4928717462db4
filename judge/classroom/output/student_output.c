/* Writes the files that have a part for each student. */
#include "classroom/output/student_output.h"

#include <string.h>

#include "base/text.h"
#include "classroom/marks/marking.h"
#include "classroom/shard/shard_head.h"
#include "codec/folding.h"
#include "record/mark.h"
#include "record/rendered_result.h"
#include "report/grades_csv.h"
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

int student_output_check(const struct class_marks *marks, const struct output_dir *output_dir,
                         struct error *error)
{
    if (output_dir_check(output_dir, RESULTS_FILE, error) < 0 ||
        output_dir_check(output_dir, WORKS_FILE, error) < 0 ||
        output_dir_check(output_dir, GRADES_FILE, error) < 0)
        return -1;
    ARRAY_EACH (sheet, &marks->sheets) {
        if (output_dir_check(output_dir, sheet->feedback_path, error) < 0)
            return -1;
    }
    return 0;
}

int student_output_open(struct student_output *files, struct error *error)
{
    struct output_dir *output_dir = files->output_dir;
    files->results = output_dir_open(output_dir, RESULTS_FILE, error);
    files->works = files->results ? output_dir_open(output_dir, WORKS_FILE, error) : NULL;
    if (!files->works || !files->is_shard)
        return files->works ? 0 : -1;
    files->rendered = output_dir_open(output_dir, SHARD_RENDERED_RESULTS_FILE, error);
    return files->rendered ? 0 : -1;
}

static int check_stream(const struct student_output *files, FILE *stream, const char *name,
                        struct error *error)
{
    if (stream && ferror(stream))
        return error_errno(error, "cannot write %s in %s", name, files->output_dir->folder);
    return 0;
}

int student_output_enter(struct student_output *files, struct mark_sheet *sheet,
                         const struct rendered_results *rendered, struct error *error)
{
    if (files->rendered)
        record_write_rendered_results(files->rendered, sheet, rendered);
    for (size_t i = 0; i < sheet->marks.count; i++)
        marking_settle(&sheet->marks.items[i], &files->marks->problems.items[i],
                       files->marks->missing_is_zero);
    mark_sheet_add_up(sheet, files->marks);
    for (size_t i = 0; i < sheet->marks.count; i++)
        record_finish_mark(files->results, rendered->all.items[i].record, sheet, i);
    if (check_stream(files, files->results, RESULTS_FILE, error) < 0 ||
        check_stream(files, files->works, WORKS_FILE, error) < 0 ||
        check_stream(files, files->rendered, SHARD_RENDERED_RESULTS_FILE, error) < 0)
        return -1;
    AUTO_FREE char *feedback = feedback_text(files->marks, sheet, rendered);
    return output_dir_put(files->output_dir, sheet->feedback_path, feedback, strlen(feedback),
                          error);
}

int student_output_close(struct student_output *files, struct error *error)
{
    struct output_dir *output_dir = files->output_dir;
    if (output_dir_close_take(output_dir, RESULTS_FILE, TAKE(files->results), error) < 0 ||
        output_dir_close_take(output_dir, WORKS_FILE, TAKE(files->works), error) < 0 ||
        (files->rendered && output_dir_close_take(output_dir, SHARD_RENDERED_RESULTS_FILE,
                                                  TAKE(files->rendered), error) < 0))
        return -1;
    AUTO_FREE char *table = grades_csv(files->marks);
    return output_dir_put(output_dir, GRADES_FILE, table, strlen(table), error);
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
