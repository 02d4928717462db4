/* Reads, judges and reports. */
#include "cli/run/submission_job.h"

#include <errno.h>

#include "base/text.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/message.h"
#include "cli/common/suggest_flag.h"
#include "cli/run/examples_flags.h"
#include "engine/time_limit.h"
#include "language/toolchain.h"
#include "package/sources.h"
#include "record/record.h"
#include "report/gradescope.h"
#include "report/html/html.h"
#include "report/junit.h"
#include "report/text/summary.h"

const struct flag flag_all = {.name = "all", .help = "Go on past cases that fail"};

int submission_job_find_target(struct judge_target *target, const struct invocation *invocation,
                               struct error *error)
{
    if (flag_given(invocation, &flag_examples)) {
        target->problem = xstrdup(flag_text(invocation, &flag_examples));
        strlist_add_all(&target->sources, &invocation->operands);
        return 0;
    }
    if (judge_target_init(target, invocation, PROBLEM_NEEDED, error) == 0)
        return 0;
    if (!flag_given(invocation, &flag_interactor) || error->code != ENODATA)
        return -1;
    error_release(error); /* an interactor may need no tests */
    return 0;
}

static int load_problem(struct submission_job *judging, const struct invocation *invocation,
                        const struct judge_target *target, struct error *error)
{
    *judging = (struct submission_job){.invocation = invocation};
    int status = flag_given(invocation, &flag_examples)
                     ? examples_flags_load_problem(&judging->package, invocation, target, error)
                     : judge_target_load(target, PURPOSE_JUDGING, &judging->package, error);
    if (status < 0)
        return -1;
    return judge_target_adapt_problem(invocation, target, &judging->package, error);
}

static int make_job(struct submission_job *judging, const struct judge_target *target,
                    struct error *error)
{
    const struct invocation *invocation = judging->invocation;
    if (flag_given(invocation, &flag_suggest) &&
        package_check_runs_programs(&judging->package, "--suggest to mend", error) < 0)
        return -1;
    int status = judging->package.problem->output_only
                     ? sources_gather_outputs(&judging->submission, &target->sources,
                                              &judging->unpacked, error)
                     : judge_target_gather(invocation, target, &judging->submission, error);
    judging->files_refused = status < 0;
    judging->job = (struct job){
        .problem = judging->package.problem,
        .submission = &judging->submission,
        .limits = judge_flags_limits(invocation, judging->package.problem->limits),
        .all = flag_given(invocation, &flag_all),
        .diagnose = !flag_given(invocation, &flag_no_diagnose),
    };
    return judging->files_refused ? -1 : 0;
}

/* A plain folder is read whatever it lacks. Only text and records have a place for a trial. */
static int check_tests(const struct submission_job *judging, const struct judge_target *target,
                       struct error *error)
{
    const struct problem *problem = judging->package.problem;
    const struct test_cases *unanswered = &problem->unanswered;
    const char *format = flag_text(judging->invocation, &flag_format);
    if (!package_is_open_ended(problem))
        return 0;
    if (package_lacks_interactor(problem))
        return error_input(error, "%s: " PLAIN_NEEDS_INTERACTOR, problem->name);
    if (unanswered->all.count > 0 && format && !text_equal(format, "text") &&
        !text_equal(format, "json"))
        return error_input(error, "%s: this input has no answer file",
                           unanswered->all.items[0].input_path);
    if (problem->cases.count + unanswered->all.count > 0)
        return 0;
    const char *source = target->sources.items[0];
    if (judging->package.label)
        return error_input(error,
                           "no test is named after %s, as %s-1.in is; `judge add` adds one, and "
                           "`judge run FOLDER %s` uses all",
                           source, judging->package.label, source);
    return error_input(error, "%s: " PLAIN_HOLDS_NOTHING, target->problem);
}

int submission_job_init(struct submission_job *judging, const struct invocation *invocation,
                        const struct judge_target *target, struct error *error)
{
    if (load_problem(judging, invocation, target, error) < 0 ||
        check_tests(judging, target, error) < 0 || make_job(judging, target, error) < 0 ||
        judge_flags_choose_cases(invocation, judging->job.problem, &judging->chosen, error) < 0)
        return -1;
    if (flag_given(invocation, &flag_case) || flag_given(invocation, &flag_samples))
        return 0;
    ARRAY_EACH (test, &judging->job.problem->unanswered.all)
        ARRAY_PUSH(&judging->trials, {.test = test});
    return 0;
}

int submission_job_init_untested(struct submission_job *judging,
                                 const struct invocation *invocation,
                                 const struct judge_target *target, struct error *error)
{
    if (load_problem(judging, invocation, target, error) < 0 ||
        package_check_runs_programs(&judging->package, "it to try", error) < 0 ||
        make_job(judging, target, error) < 0)
        return -1;
    struct problem *problem = judging->package.problem;
    if (problem->communication.instances > 0 && !problem->communication.uses_streams)
        return error_input(error, "a program for %s runs only with its manager; use `judge run`",
                           problem->name);
    strlist_release(&problem->notes); /* which are about its tests */
    if (target->nearby && target->problem && !text_equal(target->problem, "."))
        strlist_addf(&problem->notes, "the limits are those of the problem %s", problem->name);
    judging->chosen = xcalloc(problem->cases.count + 1, sizeof *judging->chosen);
    judging->job.skips_checks = true;
    return 0;
}

void submission_job_release(struct submission_job *judging)
{
    job_release(&judging->job);
    stamps_release(&judging->dependencies);
    free(judging->chosen);
    ARRAY_RELEASE(&judging->trials);
    program_release(&judging->submission);
    workspace_release(&judging->unpacked);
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
    job->chosen = judging->chosen;
    job->trials = judging->trials.items;
    job->trial_count = judging->trials.count;
    job->keeps_errors = output->verbosity == VERBOSITY_VERBOSE;
    struct engine *engine =
        judge_flags_start_engine(judging->invocation, job->limits.memory_bytes, error);
    if (!engine)
        return -1;
    bool streams = job->trial_count > 0 && job->trials->output_sink; /* over a line of progress */
    struct progress *progress = streams ? NULL : output_progress_new(output);
    if (job->limits.cpu_ns == 0)
        progress_say(progress, "timing the examples of %s", job->problem->name);
    int status = time_limit_settle(engine, &judging->package, &job->limits, error);
    if (status == 0) {
        progress_say(progress, "compiling %s", job->submission->name);
        job->on_progress = show_progress;
        job->context = progress;
        if (!suspect || job->all || !still_fails(engine, job, suspect))
            run_job(engine, job);
        if (flag_given(judging->invocation, &flag_suggest))
            suggest_flag_search(engine, job, progress);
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
        static const struct flag *const choices[] = {&flag_case, &flag_suggest, &flag_format,
                                                     &flag_output, NULL};
        AUTO(strlist) command = {0};
        invocation_spell(invocation, choices, &command);
        const struct summary_options options = {output->terminal, output->verbosity, &command};
        summary_write(output->stream, result, &options);
    }
}

int submission_job_status(const struct result *result)
{
    const char *fault = result->verdict == VERDICT_JE ? result->message : NULL;
    ARRAY_EACH (trial, &result->trials) {
        if (!fault && trial->verdict == VERDICT_JE)
            fault = trial->message;
    }
    if (!fault)
        return result_is_clean(result) ? EXIT_CLEAN : EXIT_FINDING;
    message_error("%s", fault);
    return EXIT_JUDGE_ERROR;
}

int submission_job_report(const struct invocation *invocation, const struct job *job,
                          struct output *output, struct error *error)
{
    write_report(invocation, output, job);
    return output_finish(output, error) < 0 ? -1 : submission_job_status(&job->result);
}
