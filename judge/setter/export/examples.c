/* Proves an export by its example submissions, and files each under the verdict that it gets. */
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "model/quantity.h"
#include "package/sources.h"
#include "setter/export/exporter.h"

/* Where the copies wait until their verdicts are known. */
#define UNFILED "unfiled"

/* One example, on the problem and as a copy on the export. */
struct example_pair {
    const struct program *program;
    const struct expectations *expectations;
    char *place; /* of the copy */
    struct program copy;
    struct job original;
    struct job exported;
};

struct example_pairs {
    ARRAY(struct example_pair) all;
};

static void example_pairs_release(struct example_pairs *pairs)
{
    ARRAY_EACH (pair, &pairs->all) {
        job_release(&pair->original);
        job_release(&pair->exported);
        program_release(&pair->copy);
        free(pair->place);
    }
    ARRAY_RELEASE(&pairs->all);
}

/* A problem without examples may still have a reference. */
static void list_examples(const struct materials *materials, struct example_pairs *pairs)
{
    static struct expectation passes = {.permitted = ONLY_AC};
    static const struct expectations of_reference = {.rules = {&passes, 1, 1}};
    ARRAY_EACH (example, &materials->examples)
        ARRAY_PUSH(&pairs->all,
                   {.program = &example->program, .expectations = &example->expectations});
    const struct program *reference = materials_find_reference(materials);
    if (pairs->all.count == 0 && reference)
        ARRAY_PUSH(&pairs->all, {.program = reference, .expectations = &of_reference});
}

static int write_copy(struct exporter *exporter, struct example_pair *pair, size_t number,
                      struct error *error)
{
    const struct program *program = pair->program;
    bool as_file = program->files.count == 1;
    AUTO_FREE char *folder = xasprintf(UNFILED "/%zu", number);
    pair->place = exporter_free_place(
        exporter, folder, path_name(as_file ? program->files.items->name : program->name));
    AUTO_FREE char *path = path_join(exporter->folder, pair->place);
    if (exporter_copy_program(exporter, pair->place, program, as_file, error) < 0)
        return -1;
    return sources_gather_example(&pair->copy, path, program->name, error);
}

static const char *folder_for(enum verdict verdict)
{
    static const char *const folders[VERDICT_COUNT] = {[VERDICT_AC] = "accepted",
                                                       [VERDICT_WA] = "wrong_answer",
                                                       [VERDICT_TLE] = "time_limit_exceeded",
                                                       [VERDICT_MLE] = "run_time_error",
                                                       [VERDICT_RTE] = "run_time_error"};
    return folders[verdict];
}

static bool scores_equal(double a, double b)
{
    return fabs(a - b) <= 1e-5 * fmax(1, fabs(a)) || (isnan(a) && isnan(b));
}

/* Without graders it is the first failure that counts. */
static enum verdict verdict_at_target(const struct exporter *exporter, const struct result *result)
{
    if (exporter->target->has_graders)
        return result->aggregate_verdict;
    if (!result->scoring || !exporter->plan.root.legacy.ignore_sample || result->cases.count == 0)
        return result->verdict;
    ARRAY_EACH (test, &result->cases) {
        if (test->verdict != VERDICT_AC && !path_within(test->name, "sample"))
            return test->verdict;
    }
    return VERDICT_AC;
}

/* Only an example that is meant to pass goes among the accepted, which bound the time limit. */
static const char *folder_by_result(const struct exporter *exporter,
                                    const struct example_pair *pair)
{
    const struct result *result = &pair->exported.result;
    enum verdict verdict = verdict_at_target(exporter, result);
    AUTO_FREE char *expected = expectations_describe(pair->expectations);
    if (verdict != VERDICT_AC || text_equal(expected, verdict_code(VERDICT_AC)))
        return folder_for(verdict);
    bool is_partial = result->scoring && !scores_equal(result->score, result->max_score);
    return is_partial && exporter->target->has_graders ? "partially_accepted" : NULL;
}

/* For an example whose result says nothing. Null if it is not clear. */
static const char *folder_by_rules(const struct exporter *exporter,
                                   const struct expectations *expectations)
{
    const struct problem *problem = exporter->package.problem;
    AUTO_FREE char *expected = expectations_describe(expectations);
    enum verdict verdict;
    if (text_equal(expected, "partial score") && exporter->target->has_graders)
        return "partially_accepted";
    if (!verdict_from_code(expected, &verdict))
        return NULL;
    bool may_be_partial =
        problem->scoring && exporter->target->has_graders && !problem->rules.has_legacy_grading;
    return verdict == VERDICT_AC || !may_be_partial ? folder_for(verdict) : NULL;
}

static bool is_as_expected(const struct example_pair *pair)
{
    AUTO(strlist) ignored = {0};
    return expectations_check(pair->expectations, &pair->original.result, &ignored, &ignored) ||
           expectations_want_all_cases(pair->expectations, &pair->original.result);
}

static char *describe(const struct job *job)
{
    const struct result *result = &job->result;
    if (result->verdict == VERDICT_NONE || result->verdict == VERDICT_JE)
        return xasprintf("no verdict (%s)",
                         job->error.message ? job->error.message : result->message);
    if (!result->scoring)
        return xstrdup(verdict_code(result->verdict));
    return xasprintf("%s with %s points", verdict_code(result->verdict),
                     quantity_score(result->score).text);
}

/* Says that the two results differ, and returns whether the example is still worth having. */
static bool report_change(struct exporter *exporter, const struct example_pair *pair)
{
    AUTO_FREE char *before = describe(&pair->original);
    AUTO_FREE char *after = describe(&pair->exported);
    bool is_kept = pair->original.result.verdict == pair->exported.result.verdict;
    AUTO_FREE char *text = xasprintf("%s gets %s, but %s in the export%s", pair->program->name,
                                     before, after, is_kept ? "" : ", and is left out");

    /* Losing the function changes nothing for a program, so it is no excuse. */
    if (exporter->losses.kinds & ~(LOSS_BIT(LOSS_FUNCTION) | LOSS_BIT(LOSS_EXAMPLES)))
        strlist_add(&exporter->notes, text);
    else
        losses_add(&exporter->losses, LOSS_EXAMPLES, "%s", text);
    return is_kept;
}

/* Null, with a note or a loss, if it is to be left out. */
static const char *choose_folder(struct exporter *exporter, const struct example_pair *pair)
{
    const char *name = pair->program->name;
    const struct result *before = &pair->original.result;
    const struct result *after = &pair->exported.result;
    AUTO_FREE char *outcome = describe(&pair->original);
    bool is_judged = before->verdict != VERDICT_NONE && before->verdict != VERDICT_JE;
    bool is_same = before->verdict == after->verdict && scores_equal(before->score, after->score);
    if (is_judged && !is_same && !report_change(exporter, pair))
        return NULL;
    if ((exporter->losses.kinds & LOSS_BIT(LOSS_REPEAT)) && is_judged &&
        before->verdict != VERDICT_AC) {
        strlist_addf(&exporter->notes, "%s is left out, as a single run may pass by chance", name);
        return NULL;
    }
    exporter->confirmed_examples += is_judged && is_same;

    if (!is_judged || !is_as_expected(pair)) {
        const char *folder = folder_by_rules(exporter, pair->expectations);
        const char *fate = folder ? "filed by what it should get" : "left out";
        if (!is_judged)
            strlist_addf(&exporter->notes, "%s cannot be run here, and is %s", name, fate);
        else
            strlist_addf(&exporter->notes, "%s gets %s here, which it should not, and is %s", name,
                         outcome, fate);
        return folder;
    }
    const char *folder = folder_by_result(exporter, pair);
    if (!folder)
        strlist_addf(&exporter->notes, "%s is left out, as %s has no folder for it", name,
                     exporter->target->title);
    return folder;
}

static bool has_subfolders(const struct program *program)
{
    ARRAY_EACH (file, &program->files) {
        if (strchr(file->name, '/'))
            return true;
    }
    return false;
}

static int file_example(struct exporter *exporter, const struct example_pair *pair,
                        struct error *error)
{
    const struct job *original = &pair->original;
    if (original->result.verdict == VERDICT_JE && !error_means_skip(&original->error))
        return error_system(error, "%s gets JE: %s; see `judge verify`", pair->program->name,
                            original->result.message);
    const char *verdict = choose_folder(exporter, pair);
    if (!verdict)
        return 0;
    if (!exporter->target->builds_programs && has_subfolders(&pair->copy)) {
        strlist_addf(&exporter->notes, "%s is left out, as %s takes no subfolders in a submission",
                     pair->program->name, exporter->target->title);
        return 0;
    }
    /* The name of a file may be that of its class, so a second of that name gets a folder. */
    const char *name = path_name(pair->place);
    AUTO_FREE char *folder = path_join("submissions", verdict);
    AUTO_FREE char *place = exporter_free_place(exporter, folder, name);
    if (pair->copy.files.count == 1 && !text_equal(path_name(place), name))
        replace_take(&place, path_join(place, name));
    AUTO_FREE char *from = path_join(exporter->folder, pair->place);
    AUTO_FREE char *to = path_join(exporter->folder, place);
    AUTO_FREE char *parent = path_parent(to);
    if (tree_make_folders_at(AT_FDCWD, parent, 0755, error) < 0)
        return -1;
    return rename(from, to) < 0 ? error_errno(error, "cannot make %s", place) : 0;
}

static void judge_pairs(struct engine *engine, const struct exporter *exporter,
                        const struct problem *exported, struct example_pairs *pairs)
{
    ARRAY_EACH (pair, &pairs->all) {
        pair->original = (struct job){.problem = exporter->package.problem,
                                      .submission = pair->program,
                                      .limits = exporter->limits,
                                      .reuse_results = true};
        pair->exported = (struct job){.problem = exported,
                                      .submission = &pair->copy,
                                      .limits = exported->limits,
                                      .reuse_results = true};
        engine_submit(engine, &pair->original);
        engine_submit(engine, &pair->exported);
    }
    engine_finish(engine);
}

int export_write_examples(struct exporter *exporter, struct engine *engine, struct error *error)
{
    AUTO(package) written = {0};
    AUTO(example_pairs) pairs = {0};
    if (package_load(&written, exporter->folder, error) < 0 ||
        exporter_prepare(engine, written.problem, error) < 0) {
        AUTO_FREE char *prefix = xasprintf("%s/", exporter->folder);
        replace_take(&error->message, text_replaced(error->message, prefix, ""));
        return error_wrap(error, "the export would not work");
    }
    list_examples(&exporter->package.materials, &pairs);
    for (size_t i = 0; i < pairs.all.count; i++) {
        if (write_copy(exporter, &pairs.all.items[i], i, error) < 0)
            return -1;
    }
    judge_pairs(engine, exporter, written.problem, &pairs);
    ARRAY_EACH (pair, &pairs.all) {
        if (file_example(exporter, pair, error) < 0)
            return -1;
    }
    AUTO_FREE char *accepted = path_join(exporter->folder, "submissions/accepted");
    if (exporter->target->uses_problemtools && !path_exists(accepted))
        strlist_add(&exporter->notes, "verifyproblem demands a solution in submissions/accepted; "
                                      "add one there, or name a reference in judge.yaml");
    AUTO_FREE char *unfiled = path_join(exporter->folder, UNFILED);
    return tree_remove_at(AT_FDCWD, unfiled, error);
}
