/* Of each student only the marks stay in memory. The rest is read again when it is to be written.
 */
#include "classroom/review/reviewed_class.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/marks/marking.h"
#include "classroom/output/kept_class.h"
#include "classroom/output/student_output.h"
#include "codec/charset.h"
#include "report/html/html.h"

static bool has(const char *folder, const char *name)
{
    AUTO_FREE char *path = path_join(folder, name);
    return path_exists(path);
}

int reviewed_class_check_folder(const char *folder, struct error *error)
{
    if (has(folder, class_files.sheets))
        return 0;
    if (!path_is_folder(folder))
        return error_input(error, "%s is not a folder; give the one that `judge grade` wrote",
                           folder);
    if (has(folder, shard_files.sheets))
        return error_input(
            error, "%s is one shard of a class; review the folder that `judge merge` writes",
            folder);
    if (has(folder, GRADES_FILE))
        return error_input(
            error,
            "%s was graded by an earlier release, or lacks its hidden folder " OUTPUT_DIR_OWN_FOLDER
            "; grade into it again, which keeps your overrides",
            folder);
    return error_input(error, "%s has no grades; give the folder that `judge grade` wrote", folder);
}

static int check_intact(const struct output_dir *output_dir, struct error *error)
{
    const char *const paths[] = {class_files.sheets,    class_files.marks, class_files.gradebook,
                                 class_files.overrides, WORKS_FILE,        ORIGIN_FILE};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (!output_dir_is_intact(output_dir, paths[i]))
            return error_input(
                error, "the grading of %s was cut short, or %s has been changed; grade again",
                output_dir->folder, paths[i]);
    }
    return 0;
}

/* A copy of a course would otherwise change the marks of the original. */
static int find_overrides(struct reviewed_class *reviewed, const char *folder, struct error *error)
{
    struct followed_overrides *overrides = &reviewed->overrides;
    const char *named = reviewed->origin.overrides;
    AUTO_FREE char *place = path_resolve(folder, error);
    if (!place)
        return -1;
    reviewed->has_moved = !text_equal(place, reviewed->origin.folder);
    if (named && reviewed->has_moved)
        return error_input(
            error,
            "%s has been moved or copied since it was graded with the overrides %s; grade again",
            folder, named);
    overrides->path = named ? xstrdup(named) : path_join(folder, OVERRIDES_FILE);
    overrides->is_required = named != NULL;
    overrides->seed =
        has(folder, class_files.overrides) ? path_join(folder, class_files.overrides) : NULL;
    return 0;
}

static int read_marks(struct reviewed_class *reviewed, const char *folder, struct error *error)
{
    struct class_marks *marks = &reviewed->graded_class.marks;
    AUTO(kept_marks) kept;
    if (kept_marks_init(&kept, folder, &class_files, error) < 0)
        return -1;
    reviewed->students = xcalloc(marks->sheets.count, sizeof *reviewed->students);
    for (size_t i = 0; i < marks->sheets.count; i++) {
        struct reviewed_student *student = &reviewed->students[i];
        AUTO(rendered_results) rendered = {0};
        student->place = kept_marks_tell(&kept);
        if (kept_marks_read(&kept, &marks->sheets.items[i], &rendered, error) < 0)
            return -1;
        ARRAY_EACH (mark, &marks->sheets.items[i].marks) {
            ARRAY_PUSH(&student->judged, {0});
            mark_set_judged(ARRAY_LAST(&student->judged), mark);
        }
    }
    return 0;
}

static int read_class(struct reviewed_class *reviewed, const char *folder,
                      const struct output_dir *output_dir, struct error *error)
{
    struct graded_class *graded_class = &reviewed->graded_class;
    if (reviewed_class_check_folder(folder, error) < 0 || check_intact(output_dir, error) < 0 ||
        origin_read(&reviewed->origin, folder, error) < 0 ||
        charset_assume(reviewed->origin.encoding ? reviewed->origin.encoding : "UTF-8", error) <
            0 ||
        find_overrides(reviewed, folder, error) < 0 ||
        kept_class_read(graded_class, folder, &class_files, error) < 0)
        return -1;
    if (!kept_class_is_whole(graded_class))
        return error_input(error, "%s does not have the whole class; grade again", folder);
    AUTO_FREE char *works = path_join(folder, WORKS_FILE);
    reviewed->works = file_open(works, error);
    if (reviewed->works < 0 || read_marks(reviewed, folder, error) < 0)
        return -1;
    similar_pairs_find(&reviewed->similar, output_dir, &graded_class->corpus);
    corpus_release(&graded_class->corpus);
    student_lookup_init(&reviewed->lookup, &graded_class->marks);
    return entry_log_read(&reviewed->log, folder, SIZE_MAX, &reviewed->lookup, error);
}

struct reviewed_class *reviewed_class_new(const char *folder, const struct output_dir *output_dir,
                                          struct error *error)
{
    struct reviewed_class *reviewed = xcalloc(1, sizeof *reviewed);
    reviewed->works = -1;
    graded_class_init(&reviewed->graded_class, folder);
    if (read_class(reviewed, folder, output_dir, error) == 0)
        return reviewed;
    reviewed_class_free(reviewed);
    return NULL;
}

void reviewed_class_free(struct reviewed_class *reviewed)
{
    if (!reviewed)
        return;
    for (size_t i = 0; reviewed->students && i < reviewed->graded_class.marks.sheets.count; i++) {
        struct reviewed_student *student = &reviewed->students[i];
        ARRAY_EACH (mark, &student->judged)
            mark_release(mark);
        ARRAY_RELEASE(&student->judged);
        free(student->record);
    }
    free(reviewed->students);
    struct followed_overrides *overrides = &reviewed->overrides;
    free(overrides->path);
    free(overrides->seed);
    free(overrides->fault);
    buffer_release(&overrides->seen);
    buffer_release(&overrides->good);
    overrides_release(&overrides->parsed);
    ARRAY_RELEASE(&reviewed->overwritten);
    entry_log_release(&reviewed->log);
    student_lookup_release(&reviewed->lookup);
    fd_close(&reviewed->works);
    similar_pairs_release(&reviewed->similar);
    origin_release(&reviewed->origin);
    graded_class_release(&reviewed->graded_class);
    free(reviewed);
}

/* An entry that the overrides had can only have gone if its student's record has changed. */
static void find_overwritten(struct reviewed_class *reviewed)
{
    const struct entry_log *log = &reviewed->log;
    AUTO_FREE bool *was_overwritten = xcalloc(log->latest.count + 1, sizeof *was_overwritten);
    ARRAY_EACH (index, &reviewed->overwritten)
        was_overwritten[*index] = true;
    reviewed->overwritten.count = 0;
    for (size_t i = 0; i < log->latest.count; i++) {
        const struct logged_entry *entry = &log->latest.items[i];
        if (!was_overwritten[i] && reviewed->students[entry->sheet].revision < reviewed->revision)
            continue;
        AUTO_FREE char *other = entry_log_find_other_value(entry, &reviewed->graded_class.marks);
        if (other)
            ARRAY_PUSH(&reviewed->overwritten, i);
    }
}

void reviewed_class_settle(struct reviewed_class *reviewed)
{
    struct class_marks *marks = &reviewed->graded_class.marks;
    reviewed->revision++;
    for (size_t i = 0; i < marks->sheets.count; i++) {
        struct reviewed_student *student = &reviewed->students[i];
        struct mark_sheet *sheet = &marks->sheets.items[i];
        for (size_t problem = 0; problem < sheet->marks.count; problem++)
            mark_set_judged(&sheet->marks.items[problem], &student->judged.items[problem]);
        marking_settle(sheet, marks);
        AUTO_FREE char *record = html_sheet_record(marks, sheet);
        if (text_equal(record, student->record))
            continue;
        SWAP(record, student->record);
        student->revision = reviewed->revision;
        student->is_unwritten = true;
    }
    find_overwritten(reviewed);
}

char *reviewed_class_unjudged_choices(const struct reviewed_class *reviewed)
{
    struct buffer text = {0};
    ARRAY_EACH (sheet, &reviewed->graded_class.marks.sheets) {
        ARRAY_EACH (mark, &sheet->marks) {
            AUTO_FREE char *choices = mark_choices(mark, sheet);
            if (mark_awaits_regrade(mark, sheet))
                buffer_printf(&text, "%s/%td/%s\n", sheet->id, mark - sheet->marks.items,
                              choices ? choices : "");
        }
    }
    return text.data;
}
