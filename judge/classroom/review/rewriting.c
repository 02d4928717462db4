/* Goes through the code by which grade writes, so that a regrade finds nothing to change. */
#include "classroom/review/rewriting.h"

#include "base/file.h"
#include "base/path.h"
#include "classroom/marks/marking.h"
#include "classroom/output/class_page.h"
#include "classroom/output/student_output.h"

bool rewriting_is_due(const struct reviewed_class *reviewed)
{
    for (size_t i = 0; i < reviewed->graded_class.marks.sheets.count; i++) {
        if (reviewed->students[i].is_unwritten)
            return true;
    }
    return false;
}

/* Leaves the sheet settled, whether or not it succeeds. */
static int stage_feedback(struct reviewed_class *reviewed, size_t index,
                          const struct kept_marks *kept, struct output_dir *output_dir,
                          struct error *error)
{
    struct class_marks *marks = &reviewed->graded_class.marks;
    struct mark_sheet *sheet = &marks->sheets.items[index];
    AUTO(rendered_results) rendered = {0};
    kept_marks_seek(kept, reviewed->students[index].place);
    if (kept_marks_read(kept, sheet, &rendered, error) < 0) {
        reviewed_class_settle(reviewed);
        return -1;
    }
    marking_settle(sheet, marks);
    if (kept_marks_add_sources(kept, &rendered, error) < 0)
        return -1;
    return student_output_stage_feedback(output_dir, marks, sheet, &rendered, error);
}

int rewriting_write_marks(struct reviewed_class *reviewed, struct output_dir *output_dir,
                          struct error *error)
{
    size_t count = reviewed->graded_class.marks.sheets.count;
    AUTO(kept_marks) kept;
    if (kept_marks_init(&kept, output_dir->folder, &class_files, error) < 0)
        return -1;
    for (size_t i = 0; i < count; i++) {
        if (reviewed->students[i].is_unwritten &&
            stage_feedback(reviewed, i, &kept, output_dir, error) < 0)
            return -1;
    }
    if (graded_class_stage_tables(&reviewed->graded_class, output_dir, error) < 0 ||
        output_dir_amend(output_dir, UPLOAD_FILES, error) < 0)
        return -1;
    for (size_t i = 0; i < count; i++)
        reviewed->students[i].is_unwritten = false;
    return 0;
}

static int enter_students(struct student_output *files, struct error *error)
{
    AUTO(kept_marks) kept;
    if (kept_marks_init(&kept, files->output_dir->folder, &class_files, error) < 0 ||
        student_output_open(files, error) < 0)
        return -1;
    ARRAY_EACH (sheet, &files->marks->sheets) {
        AUTO(rendered_results) rendered = {0};
        if (kept_marks_read(&kept, sheet, &rendered, error) < 0 ||
            kept_marks_add_sources(&kept, &rendered, error) < 0 ||
            student_output_enter(files, sheet, &rendered, error) < 0)
            return -1;
    }
    return student_output_close(files, error);
}

int rewriting_write_class(struct reviewed_class *reviewed, struct output_dir *output_dir,
                          struct error *error)
{
    struct graded_class *graded_class = &reviewed->graded_class;
    struct class_summary *summary = &graded_class->summary;
    AUTO(upload) upload = {0};
    AUTO(student_output) files = {
        .marks = &graded_class->marks, .output_dir = output_dir, .upload = &upload};
    AUTO_FREE char *path = path_join(output_dir->folder, WORKS_FILE);
    AUTO_CLOSE int works = file_open(path, error);
    if (works < 0 ||
        upload_init(&upload, graded_class->platform, &graded_class->gradebook, &graded_class->marks,
                    output_dir, error) < 0 ||
        enter_students(&files, error) < 0 ||
        graded_class_stage_tables(graded_class, output_dir, error) < 0 ||
        upload_finish(&upload, &summary->upload, error) < 0 ||
        class_page_stage(output_dir, summary, works, &reviewed->similar.pairs, error) < 0)
        return -1;
    return output_dir_amend(output_dir, UPLOAD_FILES, error);
}
