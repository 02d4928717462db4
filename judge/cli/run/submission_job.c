/* Reads, judges and reports. */
#include "cli/run/submission_job.h"

#include "base/text.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/message.h"
#include "cli/run/examples_flags.h"
#include "engine/time_limit.h"
#include "language/toolchain.h"
#include "record/record.h"
#include "report/gradescope.h"
#include "report/html/html.h"
#include "report/junit.h"
#include "report/text/summary.h"

const struct flag flag_all = {.name = "all", .help = "Go on past cases that fail"};

int submission_job_init(struct submission_job *judging, const struct invocation *invocation,
                        const struct judge_target *target, struct error *error)
{
    *judging = (struct submission_job){.invocation = invocation};
    if (examples_flags_load_problem(&judging->package, invocation, target, error) < 0 ||
        judge_target_adapt_problem(invocation, target, &judging->package, error) < 0)
        return -1;
    const struct problem *problem = judging->package.problem;
    judging->files_refused =
        judge_target_gather(invocation, target, &judging->submission, error) < 0;
    if (judging->files_refused ||
        judge_flags_choose_cases(invocation, problem, &judging->chosen, error) < 0)
        return -1;
    judging->job = (struct job){
        .problem = problem,
        .submission = &judging->submission,
        .limits = judge_flags_limits(invocation, problem->limits),
        .chosen = judging->chosen,
        .all = flag_given(invocation, &flag_all),
        .diagnose = !flag_given(invocation, &flag_no_diagnose),
    };
    return 0;
}

void submission_job_release(struct submission_job *judging)
{
    job_release(&judging->job);
    stamps_release(&judging->dependencies);
    free(judging->chosen);
    program_release(&judging->submission);
    package_release(&judging->package);
}

bool submission_job_blames_submission(const struct submission_job *judging,
                                      const struct error *error)
{
    /* A file that cannot be found or read, and an unknown --lang, may be the teacher's slips. */
    if (error->kind != ERROR_INPUT || (error->code != 0 && error->code != LANGUAGE_UNKNOWN))
        return false;
    const char *language = judging->submission.language;
    AUTO(languages) languages = {0};
    AUTO(error) unreadable = {0};
    if (language &&
        (languages_init(&languages, &unreadable) < 0 || !languages_lookup(&languages, language)))
        return false;
    return judging->files_refused || judging->job.error.kind == ERROR_INPUT;
}

static void show_progress(struct job *job, size_t done, size_t total, size_t failed)
{
    progress_count(job->context, job->submission->name, done, total, failed);
}

static void run_job(struct engine *engine, struct job *job)
{
    engine_submit(engine, job);
    engine_finish(engine);
}

/* Whether the case called SUSPECT is among those chosen and fails. If so, JOB has that result. */
static bool still_fails(struct engine *engine, struct job *job, const char *suspect)
{
    const struct problem *problem = job->problem;
    AUTO_FREE bool *only = xcalloc(problem->cases.count, sizeof *only);
    bool found = false;
    bool others = false;
    for (size_t i = 0; i < problem->cases.count; i++) {
        bool chosen = !job->chosen || job->chosen[i];
        only[i] = chosen && text_equal(problem->cases.items[i].name, suspect);
        found |= only[i];
        others |= chosen && !only[i];
    }
    if (!found || !others)
        return false;

    AUTO(job) probe = *job;
    probe.chosen = only;
    run_job(engine, &probe);
    if (!result_failure(&probe.result))
        return false;
    job->result = probe.result;
    probe.result = (struct result){0};
    strlist_add(&job->result.notes, "the case that failed last still fails; no other was run");
    return true;
}

int submission_job_judge(struct submission_job *judging, const struct output *output,
                         const char *suspect, struct error *error)
{
    struct job *job = &judging->job;
    if (output->format == REPORT_GRADESCOPE && job->problem->scoring &&
        job->problem->lower_is_better)
        return error_input(error,
                           "%s has \"objective: min\", but in Gradescope a higher score is better",
                           job->problem->name);
    job->all |= output->format == REPORT_GRADESCOPE;
    if (output->format == REPORT_GRADESCOPE) /* these files are a hand-in, however they are named */
        free(TAKE(judging->submission.home));
    struct engine *engine =
        judge_flags_start_engine(judging->invocation, job->limits.memory_bytes, error);
    if (!engine)
        return -1;
    struct progress *progress = output_progress_new(output);
    if (job->limits.cpu_ns == 0)
        progress_say(progress, "timing the examples of %s", job->problem->name);
    int status = time_limit_settle(engine, &judging->package, &job->limits, error);
    if (status == 0) {
        progress_say(progress, "compiling %s", job->submission->name);
        job->on_progress = show_progress;
        job->context = progress;
        if (!suspect || job->all || !still_fails(engine, job, suspect))
            run_job(engine, job);
    }
    progress_free(progress);
    engine_list_dependencies(engine, &judging->dependencies);
    engine_free(engine);
    return job->error.kind == ERROR_INPUT ? error_copy(error, &job->error) : status;
}

static void write_report(const struct invocation *invocation, const struct output *output,
                         const struct job *job)
{
    const struct result *result = &job->result;
    if (output->format == REPORT_JSON) {
        AUTO(json_writer) record = {0};
        record_begin_result(&record, result);
        record_write(&record, output->stream);
    } else if (output->format == REPORT_JUNIT) {
        const struct junit_test test = junit_test_accepted(result);
        junit_write(output->stream, &test, 1);
    } else if (output->format == REPORT_HTML) {
        html_write_result(output->stream, result, job->submission);
    } else if (output->format == REPORT_GRADESCOPE) {
        gradescope_write(output->stream, result, job->problem);
    } else {
        static const struct flag *const choices[] = {&flag_case, &flag_format, &flag_output, NULL};
        AUTO(strlist) command = {0};
        invocation_spell(invocation, choices, &command);
        const struct summary_options options = {output->terminal, output->verbosity, &command};
        summary_write(output->stream, result, &options);
    }
}

int submission_job_report(const struct invocation *invocation, const struct job *job,
                          struct output *output, struct error *error)
{
    const struct result *result = &job->result;
    write_report(invocation, output, job);
    if (output_finish(output, error) < 0)
        return -1;
    if (result->verdict != VERDICT_JE)
        return result_passed(result) ? EXIT_CLEAN : EXIT_FINDING;
    message_error("%s", result->message);
    return EXIT_JUDGE_ERROR;
}
