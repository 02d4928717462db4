/* Puts an input and an answer where a case run expects the files of a case. */
#include "engine/run/entrant.h"

#include "base/file.h"
#include "base/path.h"
#include "base/workspace.h"
#include "engine/run/case_batch.h"
#include "engine/run/diagnose.h"
#include "engine/run/execution.h"
#include "engine/run/input_retry.h"

struct entrant *entrant_new(struct worker *worker, const struct problem *problem,
                            const struct program *program, struct limits limits,
                            struct error *error)
{
    struct entrant *entrant = xcalloc(1, sizeof *entrant);
    struct build *build = &entrant->build;
    if (build_init(build, worker, problem, program, ROLE_SUBMISSION, VARIANT_RELEASE, error) < 0) {
        entrant_free(entrant);
        return NULL;
    }
    entrant->program = program;
    entrant->contestant = (struct contestant){
        .problem = problem,
        .build = build,
        .allowance = allowance_for_language(limits, build->toolchain->language),
        .evidence_bytes = ENTRANT_EVIDENCE_BYTES,
    };
    return entrant;
}

void entrant_free(struct entrant *entrant)
{
    if (entrant)
        build_release(&entrant->build);
    free(entrant);
}

/* A case run, and all that it points to. It must not be moved. */
struct staging {
    struct contestant contestant;
    struct case_run case_run;
};

static void staging_release(struct staging *staging)
{
    case_files_release(&staging->case_run.files);
}

/* ANSWER is null for a run that is not judged. */
static int staging_init(struct staging *staging, const struct entrant *entrant,
                        struct worker *worker, const struct entry_run *run,
                        const struct buffer *answer, struct error *error)
{
    struct contestant *contestant = &staging->contestant;
    *contestant = entrant->contestant;
    if (run->cpu_ns > 0)
        contestant->allowance.limits.cpu_ns = run->cpu_ns;
    contestant->allowance.overrun_ns = run->overrun_ns;
    staging->case_run = (struct case_run){.worker = worker,
                                          .contestant = contestant,
                                          .test = run->test,
                                          .files = NO_CASE_FILES,
                                          .run = run->clock};
    if (case_files_open_bytes(&staging->case_run.files, run->test, run->input, answer, error) < 0)
        return -1;
    if (!answer)
        return 0;
    contestant->preparation = preparation_get(worker, contestant->problem, false, error);
    return contestant->preparation ? 0 : -1;
}

int entrant_run(const struct entrant *entrant, struct worker *worker, const struct entry_run *run,
                struct buffer *output, struct case_result *result, struct error *error)
{
    AUTO(staging) staging;
    if (staging_init(&staging, entrant, worker, run, NULL, error) < 0)
        return -1;
    staging.contestant.evidence_bytes = 0;
    return execution_run(&staging.case_run, staging.case_run.files.input, capture_to_buffer, output,
                         result, error);
}

int entrant_judge(const struct entrant *entrant, struct worker *worker, const struct entry_run *run,
                  const struct buffer *answer, struct case_result *result, struct error *error)
{
    AUTO(staging) staging;
    AUTO(series) series = NO_SERIES;
    if (staging_init(&staging, entrant, worker, run, answer, error) < 0 ||
        batch_judge_case_run(&staging.case_run, &series, result, error) < 0 ||
        retry_other_forms(&staging.case_run, result, error) < 0)
        return -1;
    execution_settle_evidence(&staging.case_run, result);
    return 0;
}

static int write_file(const struct workspace *workspace, const char *name,
                      const struct buffer *contents, struct error *error)
{
    return file_write_at(workspace->fd, name, buffer_text(contents), contents->length, 0600, error);
}

/* A diagnosis reads a case of a problem, so it is given a problem whose only case this is. */
int entrant_diagnose(const struct entrant *entrant, struct worker *worker,
                     const struct entry_run *run, const struct buffer *answer,
                     struct case_result *failure, struct error *error)
{
    struct contestant contestant = entrant->contestant;
    contestant.preparation = preparation_get(worker, contestant.problem, false, error);
    AUTO(workspace) workspace = {0};
    if (!contestant.preparation || workspace_init(&workspace, NULL, error) < 0 ||
        write_file(&workspace, "input", run->input, error) < 0 ||
        write_file(&workspace, "answer", answer, error) < 0)
        return -1;

    AUTO_FREE char *input_path = path_join(workspace.path, "input");
    AUTO_FREE char *answer_path = path_join(workspace.path, "answer");
    struct test_case test = *run->test;
    test.input_path = input_path;
    test.answer_path = answer_path;
    struct problem problem = *contestant.problem;
    problem.cases.items = &test;
    problem.cases.count = 1;
    contestant.problem = &problem;
    const struct failed_case failed = {worker, &contestant, entrant->program, 0, NULL};
    return diagnose_case(&failed, failure, error);
}
