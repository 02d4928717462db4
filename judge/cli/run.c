/* judge run: judges one submission. */
#include <errno.h>

#include "audit/timing.h"
#include "cli/invocation.h"
#include "cli/judging.h"
#include "cli/message.h"
#include "cli/output.h"
#include "package/package.h"
#include "package/sources.h"
#include "record/record.h"
#include "report/gradescope.h"
#include "report/summary.h"

static const struct flag flag_all = {.name = "all", .help = "Go on past cases that fail"};
static const struct flag flag_lang = {
    .name = "lang",
    .kind = FLAG_TEXT,
    .value_name = "NAME",
    .help = "Set the language, whatever the extension is",
};

static int load_problem(const struct invocation *invocation, struct package *package,
                        struct error *error)
{
    AUTO_FREE char *path = package_find(invocation->operands.items[0], error);
    if (!path || package_load(package, path, error) < 0)
        return -1;
    return judging_override_checking(invocation, package, error);
}

static int gather_submission(const struct invocation *invocation, struct program *submission,
                             struct error *error)
{
    AUTO(strlist) paths = {0};
    for (size_t i = 1; i < invocation->operands.count; i++)
        strlist_add(&paths, invocation->operands.items[i]);
    if (sources_gather_submission(submission, &paths, error) < 0)
        return -1;
    submission->language = xstrdup(flag_text(invocation, &flag_lang));
    return 0;
}

static void show_progress(struct job *job, size_t done, size_t total, size_t failed)
{
    progress_count(job->context, job->submission->name, done, total, failed);
}

static int judge(const struct invocation *invocation, const struct output *output,
                 struct package *package, struct job *job, struct error *error)
{
    struct engine *engine = judging_start(invocation, job->limits.memory_bytes, error);
    if (!engine)
        return -1;
    struct progress *progress = output_progress_new(output);
    if (job->limits.cpu_ns == 0)
        progress_say(progress, "timing the examples of %s", package->problem.name);
    int status = timing_settle(engine, package, &job->limits, error);
    if (status == 0) {
        progress_say(progress, "compiling %s", job->submission->name);
        job->on_progress = show_progress;
        job->context = progress;
        engine_submit(engine, job);
        engine_collect(engine);
    }
    progress_free(progress);
    engine_free(engine);
    return job->error.kind == ERROR_INPUT ? error_copy(error, &job->error) : status;
}

/* The command again, without the flags that choose cases or reports. */
static void repeat_command(const struct invocation *invocation, struct strlist *words)
{
    strlist_add(words, program_invocation_name);
    strlist_add(words, invocation->command->name);
    ARRAY_EACH (operand, &invocation->operands)
        strlist_addf(words, "%s%s", **operand == '-' ? "./" : "", *operand);
    ARRAY_EACH (use, &invocation->flags) {
        const struct flag *flag = use->flag;
        if (!use->value || flag == &flag_case || flag == &flag_format || flag == &flag_output)
            continue;
        if (flag->letter)
            strlist_addf(words, "-%c", flag->letter);
        else
            strlist_addf(words, "--%s", flag->name);
        strlist_add(words, use->value);
    }
}

static void report(const struct invocation *invocation, const struct output *output,
                   const struct job *job)
{
    const struct result *result = &job->result;
    if (output->format == REPORT_JSON) {
        AUTO(json_writer) record = {0};
        record_begin_result(&record, result);
        record_write(&record, output->stream);
    } else if (output->format == REPORT_GRADESCOPE) {
        gradescope_write(output->stream, result, job->problem);
    } else {
        AUTO(strlist) command = {0};
        repeat_command(invocation, &command);
        const struct summary_options options = {output->terminal, output->verbosity, &command};
        summary_write(output->stream, result, &options);
    }
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(package) package = {0};
    AUTO(program) submission = {0};
    AUTO_FREE bool *chosen = NULL;
    if (output_init(&output, invocation, REPORT_TEXT | REPORT_JSON | REPORT_GRADESCOPE, error) <
            0 ||
        load_problem(invocation, &package, error) < 0 ||
        gather_submission(invocation, &submission, error) < 0 ||
        judging_choose_cases(invocation, &package.problem, &chosen, error) < 0)
        return -1;

    AUTO(job) job = {
        .problem = &package.problem,
        .submission = &submission,
        .limits = judging_limits(invocation, package.problem.limits),
        .chosen = chosen,
        .all = flag_given(invocation, &flag_all) || output.format == REPORT_GRADESCOPE,
        .diagnose = !flag_given(invocation, &flag_no_diagnose),
    };
    if (judge(invocation, &output, &package, &job, error) < 0)
        return -1;
    report(invocation, &output, &job);
    if (output_finish(&output, error) < 0)
        return -1;
    if (job.result.verdict != VERDICT_JE)
        return job.result.verdict == VERDICT_AC ? EXIT_CLEAN : EXIT_FINDING;
    message_error("%s", job.result.message);
    return EXIT_JUDGE_ERROR;
}

const struct command command_run = {
    .name = "run",
    .operands = "PROBLEM SOURCE...",
    .summary = "Judge one submission",
    .description =
        "Compiles a file, several files or a folder, and judges it on a problem's cases.\n"
        "PROBLEM is a name (see `judge list`), a package, or a folder of tests. Judging\n"
        "stops where the problem's rules stop, and the first failure is explained.\n",
    .example = "judge run sortcards mine.c",
    .flags =
        (const struct flag *const[]){
            &flag_all,       &flag_samples, &flag_case,     &flag_lang,         &flag_checker,
            &flag_tolerance, &flag_time,    &flag_memory,   &flag_output_limit, &flag_processes,
            &flag_jobs,      &flag_sandbox, &flag_no_cache, &flag_no_diagnose,  &flag_format,
            &flag_json,      &flag_output,  &flag_verbose,  &flag_quiet,        NULL},
    .fewest_operands = 2,
    .most_operands = ANY_NUMBER,
    .run = run,
};
