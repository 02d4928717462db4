/* Writes the files that have a part for each student. */
#include "classroom/student_files.h"

#include <string.h>

#include "base/text.h"
#include "classroom/marking.h"
#include "classroom/shard_head.h"
#include "codec/folding.h"
#include "record/conclusion.h"
#include "record/mark.h"
#include "report/feedback.h"
#include "report/grades.h"

enum {
    MOST_NAME_BYTES = 80
};

/* It comes from the download alone, so that a roster or a gradebook does not change it. */
static char *feedback_stem(const struct sheet *sheet)
{
    AUTO_FREE char *name =
        folded_words(sheet->student ? sheet->student->name : sheet->name, MOST_NAME_BYTES);
    AUTO_FREE char *id = folded_words(sheet->id, MOST_NAME_BYTES);
    if (!*name || !*id || text_equal(name, id))
        return *id ? TAKE(id) : *name ? TAKE(name) : xstrdup("student");
    return xasprintf("%s-%s", name, id);
}

/* Stems that a file system might take for one all get a part of their id's digest. */
void student_files_name_feedback(struct class_marks *marks)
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

int student_files_check(const struct class_marks *marks, const struct outbox *outbox,
                        struct error *error)
{
    if (outbox_check(outbox, RESULTS_FILE, error) < 0 ||
        outbox_check(outbox, WORKS_FILE, error) < 0 || outbox_check(outbox, GRADES_FILE, error) < 0)
        return -1;
    ARRAY_EACH (sheet, &marks->sheets) {
        if (outbox_check(outbox, sheet->feedback_path, error) < 0)
            return -1;
    }
    return 0;
}

int student_files_open(struct student_files *files, struct error *error)
{
    struct outbox *outbox = files->outbox;
    files->results = outbox_open(outbox, RESULTS_FILE, error);
    files->works = files->results ? outbox_open(outbox, WORKS_FILE, error) : NULL;
    if (!files->works || !files->is_shard)
        return files->works ? 0 : -1;
    files->conclusions = outbox_open(outbox, SHARD_CONCLUSIONS_FILE, error);
    return files->conclusions ? 0 : -1;
}

static int check_stream(const struct student_files *files, FILE *stream, const char *name,
                        struct error *error)
{
    if (stream && ferror(stream))
        return error_errno(error, "cannot write %s in %s", name, files->outbox->folder);
    return 0;
}

int student_files_enter(struct student_files *files, struct sheet *sheet,
                        const struct conclusions *conclusions, struct error *error)
{
    if (files->conclusions)
        record_write_conclusions(files->conclusions, sheet, conclusions);
    ARRAY_EACH (mark, &sheet->marks)
        marking_settle(mark, files->marks->missing_is_zero);
    sheet_add_up(sheet, files->marks);
    for (size_t i = 0; i < sheet->marks.count; i++)
        record_finish_mark(files->results, conclusions->all.items[i].record, sheet, i);
    if (check_stream(files, files->results, RESULTS_FILE, error) < 0 ||
        check_stream(files, files->works, WORKS_FILE, error) < 0 ||
        check_stream(files, files->conclusions, SHARD_CONCLUSIONS_FILE, error) < 0)
        return -1;
    AUTO_FREE char *feedback = feedback_text(files->marks, sheet, conclusions);
    return outbox_put(files->outbox, sheet->feedback_path, feedback, strlen(feedback), error);
}

int student_files_close(struct student_files *files, struct error *error)
{
    struct outbox *outbox = files->outbox;
    if (outbox_close_take(outbox, RESULTS_FILE, TAKE(files->results), error) < 0 ||
        outbox_close_take(outbox, WORKS_FILE, TAKE(files->works), error) < 0 ||
        (files->conclusions &&
         outbox_close_take(outbox, SHARD_CONCLUSIONS_FILE, TAKE(files->conclusions), error) < 0))
        return -1;
    AUTO_FREE char *table = grades_csv(files->marks);
    return outbox_put(outbox, GRADES_FILE, table, strlen(table), error);
}

void student_files_release(struct student_files *files)
{
    if (files->results)
        fclose(TAKE(files->results));
    if (files->works)
        fclose(TAKE(files->works));
    if (files->conclusions)
        fclose(TAKE(files->conclusions));
}
