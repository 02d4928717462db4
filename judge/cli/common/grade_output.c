/* From the marks of a class to its files, its summary and the exit status. */
#include "cli/common/grade_output.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "classroom/marks/history.h"
#include "classroom/output/class_page.h"
#include "classroom/output/student_output.h"
#include "classroom/similarity/similar_pairs.h"
#include "cli/common/invocation.h"
#include "cli/common/message.h"

const struct flag flag_folder = {
    .name = "output",
    .letter = 'o',
    .kind = FLAG_TEXT,
    .value_name = "DIR",
    .help = "Write the grades and the feedback into this folder",
};
const struct flag flag_overrides = {
    .name = "overrides",
    .kind = FLAG_TEXT,
    .value_name = "FILE",
    .help = "Read your own marks (default: DIR/" OVERRIDES_FILE ")",
};

int grade_output_begin(const struct invocation *invocation, struct graded_class *graded_class,
                       struct error *error)
{
    const char *folder = flag_text(invocation, &flag_folder);
    if (!folder || !*folder)
        return error_input(error, "%s needs a folder for its output: -o DIR",
                           invocation->command->name);
    graded_class->summary.folder = folder;
    graded_class->summary.marks = &graded_class->marks;
    return 0;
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

bool grade_output_lies_in(const char *path, const char *folder)
{
    AUTO_FREE char *outer = path_is_folder(folder) ? resolve_loosely(folder) : NULL;
    AUTO_FREE char *inner = resolve_loosely(path);
    return outer && inner && path_within(inner, outer);
}

/* Marks that were saved under another name must not be lost in silence. */
static void warn_of_misnamed_overrides(const char *folder)
{
    AUTO(strlist) names = {0};
    AUTO(error) absent = {0};
    if (tree_list(folder, &names, &absent) < 0)
        return;
    ARRAY_EACH (name, &names) {
        if (strncasecmp(*name, "overrid", strlen("overrid")) == 0)
            message_warning("%s in %s is not read; save it as CSV, named " OVERRIDES_FILE, *name,
                            folder);
    }
}

int grade_output_find_overrides(const struct invocation *invocation,
                                struct graded_class *graded_class, const char **path,
                                struct error *error)
{
    const char *named = flag_text(invocation, &flag_overrides);
    AUTO_FREE char *usual = path_join(graded_class->summary.folder, OVERRIDES_FILE);
    graded_class->summary.overrides = xstrdup(named ? named : usual);
    *path = named || path_exists(usual) ? graded_class->summary.overrides : NULL;
    if (!*path)
        warn_of_misnamed_overrides(graded_class->summary.folder);
    if (!named || !path_exists(usual))
        return 0;
    AUTO_FREE char *given = resolve_loosely(named);
    AUTO_FREE char *found = resolve_loosely(usual);
    if (!text_equal(given, found))
        return error_input(error, "both %s and %s have overrides; keep them in one file", named,
                           usual);
    return 0;
}

int grade_output_open_folder(const struct graded_class *graded_class, struct output_dir *output_dir,
                             struct error *error)
{
    if (output_dir_init(output_dir, graded_class->summary.folder, error) < 0 ||
        output_dir_spare(output_dir, graded_class->gradebook.roster.table.path, error) < 0 ||
        (graded_class->gradebook.platform &&
         output_dir_check(output_dir, GRADEBOOK_FILE, error) < 0))
        return -1;
    return student_output_check(&graded_class->marks, output_dir, error);
}

static void describe_pairs(const struct similar_pairs *similar, struct graded_class *graded_class)
{
    struct class_summary *summary = &graded_class->summary;
    size_t programs = graded_class->corpus.works.count;
    const char *age = similar->reused ? "; no code changed, so not compared again" : "";
    if (similar->found > 0)
        strlist_addf(&summary->similar, "%zu pair%s among %zu programs, the closest at %.0f%%%s",
                     similar->found, text_plural(similar->found), programs,
                     similar->pairs.all.items[0].score * 100, age);
    else if (programs > 1)
        strlist_addf(&summary->similar, "no pair among %zu programs%s", programs, age);
    strlist_add_all(&summary->similar, &graded_class->corpus.notes);
    summary->pairs_file = similar->file;
}

int grade_output_stage_class(struct graded_class *graded_class, struct output_dir *output_dir,
                             bool reuse_ranking, struct error *error)
{
    struct class_summary *summary = &graded_class->summary;
    AUTO(buffer) filled = {0};
    if (graded_class->gradebook.platform &&
        (gradebook_fill(&graded_class->gradebook, &graded_class->marks, &filled,
                        &summary->gradebook, error) < 0 ||
         output_dir_put(output_dir, GRADEBOOK_FILE, filled.data, filled.length, error) < 0))
        return -1;
    AUTO(similar_pairs) similar = {0};
    if (similar_pairs_stage(&similar, output_dir, &graded_class->corpus, reuse_ranking, error) < 0)
        return -1;
    describe_pairs(&similar, graded_class);
    return class_page_stage(output_dir, summary, &similar.pairs, error);
}

static int report(const struct class_summary *summary, struct output *output, struct error *error)
{
    bool json = output->format == REPORT_JSON;
    class_summary_write(json ? stderr : output->stream, summary,
                        json ? &(struct terminal){0} : &output->terminal, output->verbosity);
    if (json) {
        AUTO_FREE char *path = path_join(summary->folder, RESULTS_FILE);
        AUTO_CLOSE int records = file_open(path, error);
        if (records < 0 ||
            (fd_copy(records, fileno(output->stream), error) < 0 && error->code != EPIPE))
            return -1;
    }
    return output_finish(output, error);
}

int grade_output_finish(struct graded_class *graded_class, struct output_dir *output_dir,
                        struct output *output, struct error *error)
{
    struct class_summary *summary = &graded_class->summary;
    AUTO_FREE char *earlier = path_join(summary->folder, GRADES_FILE);
    summary->regrade =
        history_compare(earlier, &graded_class->marks, summary->shard.count > 0, &summary->changes);
    if (output_dir_commit(output_dir, error) < 0 || report(summary, output, error) < 0)
        return -1;
    size_t failures = summary->effort.judge_errors;
    if (failures == 0)
        return EXIT_CLEAN;
    message_error("the judge failed on %zu program%s, which got no mark; see %s in %s", failures,
                  text_plural(failures), GRADES_FILE, summary->folder);
    return EXIT_JUDGE_ERROR;
}
