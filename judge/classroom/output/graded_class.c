/* From the marks of a class to the files that concern it as a whole. */
#include "classroom/output/graded_class.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "classroom/marks/entry_log.h"
#include "classroom/marks/grade_changes.h"
#include "classroom/output/class_page.h"
#include "classroom/output/kept_class.h"
#include "classroom/output/origin.h"
#include "classroom/output/student_output.h"
#include "classroom/similarity/similar_pairs.h"
#include "report/grades_csv.h"
#include "report/text/pairs.h"

void graded_class_init(struct graded_class *graded_class, const char *folder)
{
    *graded_class =
        (struct graded_class){.summary = {.folder = folder, .marks = &graded_class->marks}};
}

void graded_class_release(struct graded_class *graded_class)
{
    class_summary_release(&graded_class->summary);
    upload_release(&graded_class->upload);
    corpus_release(&graded_class->corpus);
    gradebook_release(&graded_class->gradebook);
    class_marks_release(&graded_class->marks);
    free(graded_class->column);
    strlist_release(&graded_class->texts);
    ARRAY_EACH (student, &graded_class->students) {
        student_release(*student);
        free(*student);
    }
    ARRAY_RELEASE(&graded_class->students);
}

/* The nearest folder that exists, at or above PATH. */
static char *resolve_loosely(const char *path)
{
    AUTO(error) ignored = {0};
    AUTO_FREE char *existing = xstrdup(path);
    while (!path_exists(existing) && !text_equal(existing, "."))
        replace_take(&existing, path_parent(existing));
    return path_resolve(existing, &ignored);
}

bool graded_class_writes_into(const struct graded_class *graded_class, const char *folder)
{
    AUTO_FREE char *outer = path_is_folder(folder) ? resolve_loosely(folder) : NULL;
    AUTO_FREE char *inner = resolve_loosely(graded_class->summary.folder);
    return outer && inner && path_within(inner, outer);
}

/* Marks that were saved under another name must not be lost in silence. */
static void warn_of_misnamed_overrides(const struct output_request *request)
{
    AUTO(strlist) names = {0};
    AUTO(error) absent = {0};
    if (tree_list(request->folder, &names, &absent) < 0)
        return;
    ARRAY_EACH (name, &names) {
        if (strncasecmp(*name, "overrid", strlen("overrid")) != 0)
            continue;
        AUTO_FREE char *warning = xasprintf(
            "%s in %s is not read; save it as CSV, named " OVERRIDES_FILE, *name, request->folder);
        request->warn(warning);
    }
}

int graded_class_find_overrides(struct graded_class *graded_class,
                                const struct output_request *request, const char **path,
                                struct error *error)
{
    const char *named = request->overrides;
    graded_class->log_length = entry_log_length(request->folder);
    AUTO_FREE char *usual = path_join(request->folder, OVERRIDES_FILE);
    graded_class->summary.overrides = xstrdup(named ? named : usual);
    *path = named || path_exists(usual) ? graded_class->summary.overrides : NULL;
    if (!*path)
        warn_of_misnamed_overrides(request);
    if (!named || !path_exists(usual))
        return 0;
    AUTO_FREE char *given = resolve_loosely(named);
    AUTO_FREE char *found = resolve_loosely(usual);
    if (!text_equal(given, found))
        return error_input(error, "both %s and %s have overrides; keep them in one file", named,
                           usual);
    return 0;
}

int graded_class_open_folder(struct graded_class *graded_class, struct output_dir *output_dir,
                             struct error *error)
{
    if (output_dir_init(output_dir, graded_class->summary.folder, error) < 0 ||
        output_dir_spare(output_dir, graded_class->gradebook.roster.table.path, error) < 0 ||
        (graded_class->gradebook.platform &&
         output_dir_check(output_dir, GRADEBOOK_FILE, error) < 0) ||
        (graded_class->summary.shard.count == 0 &&
         upload_init(&graded_class->upload, graded_class->platform, &graded_class->gradebook,
                     &graded_class->marks, output_dir, error) < 0))
        return -1;
    return student_output_check(&graded_class->marks, output_dir, error);
}

static void describe_pairs(const struct similar_pairs *similar, struct graded_class *graded_class)
{
    struct class_summary *summary = &graded_class->summary;
    size_t programs = graded_class->corpus.works.count;
    const char *age = similar->reused ? "; no code changed, so not compared again" : "";
    AUTO_FREE char *brief = pairs_in_brief(&similar->pairs, similar->found, programs);
    if (programs > 1)
        strlist_addf(&summary->similar, "%s%s", brief, age);
    strlist_add_all(&summary->similar, &graded_class->corpus.notes);
    summary->pairs_file = similar->file;
}

int graded_class_stage_tables(struct graded_class *graded_class, struct output_dir *output_dir,
                              struct error *error)
{
    struct class_summary *summary = &graded_class->summary;
    AUTO_FREE char *table = grades_csv(&graded_class->marks);
    if (output_dir_put(output_dir, GRADES_FILE, table, strlen(table), error) < 0)
        return -1;
    if (!graded_class->gradebook.platform || summary->shard.count > 0)
        return 0;
    AUTO(buffer) filled = {0};
    strlist_release(&summary->gradebook);
    if (gradebook_fill(&graded_class->gradebook, &graded_class->marks, &filled, &summary->gradebook,
                       error) < 0)
        return -1;
    return output_dir_put(output_dir, GRADEBOOK_FILE, filled.data, filled.length, error);
}

int graded_class_stage(struct graded_class *graded_class, const struct output_request *request,
                       struct output_dir *output_dir, bool reuse_ranking, struct error *error)
{
    struct class_summary *summary = &graded_class->summary;
    AUTO(similar_pairs) similar = {0};
    if (origin_stage(request, output_dir, error) < 0 ||
        kept_class_stage(graded_class, &class_files, output_dir, error) < 0 ||
        graded_class_stage_tables(graded_class, output_dir, error) < 0 ||
        upload_finish(&graded_class->upload, &summary->upload, error) < 0 ||
        similar_pairs_stage(&similar, output_dir, &graded_class->corpus, reuse_ranking, error) < 0)
        return -1;
    describe_pairs(&similar, graded_class);
    AUTO_CLOSE int works = output_dir_read_staged(output_dir, WORKS_FILE, error);
    return works < 0 ? -1 : class_page_stage(output_dir, summary, works, &similar.pairs, error);
}

int graded_class_commit(struct graded_class *graded_class, struct output_dir *output_dir,
                        struct error *error)
{
    struct class_summary *summary = &graded_class->summary;
    AUTO_FREE char *earlier = path_join(summary->folder, GRADES_FILE);
    summary->regrade = grade_changes_find(earlier, &graded_class->marks, summary->shard.count > 0,
                                          &summary->changes);
    entry_log_tell_conflicts(summary->folder, graded_class->log_length, &graded_class->marks,
                             &summary->conflicts);
    return output_dir_commit(output_dir, error);
}
