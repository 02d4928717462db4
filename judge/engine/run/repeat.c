/* Runs a case again and again, each time with another clock and process id. */
#include "engine/run/repeat.h"

#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "engine/run/run_verdict.h"
#include "engine/run/submission_run.h"
#include "engine/run/validation.h"
#include "sandbox/stream.h"

#define RUNS_FILE "runs.txt"
#define MOST_SERIES_BYTES (256 * MIB)

static int count_runs(const struct case_run *case_run)
{
    const struct built_submission *submission = case_run->submission;
    return problem_runs(submission->problem, submission->allowance.language->name);
}

/* Makes the next run, and adds it to SUMMARY. */
static int run_next(struct case_run *case_run, run_attempt *attempt, void *context,
                    struct case_result *summary, struct error *error)
{
    AUTO(case_result) latest = {0};
    case_run->run++;
    if (run_steadily(case_run->worker, &case_run->attempts, attempt, context, &latest, error) < 0)
        return -1;
    if (latest.verdict != VERDICT_AC)
        run_verdict_set(&latest, latest.verdict, "run %d of %d: %s", case_run->run,
                        count_runs(case_run), latest.message);
    case_run_merge(summary, &latest);
    summary->runs = case_run->run;
    return 0;
}

static bool goes_on(const struct case_run *case_run, const struct case_result *summary)
{
    return case_run->run < count_runs(case_run) && summary->verdict == VERDICT_AC &&
           !case_run->attempts.cancelled;
}

int repeat_compare(struct case_run *case_run, struct case_result *result, struct error *error)
{
    do {
        if (run_next(case_run, case_run_attempt, case_run, result, error) < 0)
            return -1;
    } while (goes_on(case_run, result));
    return 0;
}

struct recording {
    struct case_run *case_run;
    int *output;
};

/* If a run is made twice, the output that is kept is that of the first attempt that was in time, as
 * run_steadily has it. */
static int attempt_and_keep(void *context, struct case_result *result, struct error *error)
{
    const struct recording *recording = context;
    struct case_run *case_run = recording->case_run;
    AUTO_CLOSE int output = input_create(error);
    if (output < 0 || submission_run(case_run, case_run->files.input, capture_to_file, &output,
                                     result, error) < 0)
        return -1;
    if (*recording->output < 0 && result->verdict == VERDICT_AC &&
        !case_run->attempts.doubts.was_hard)
        *recording->output = fd_take(&output);
    return 0;
}

static int append_line(int fd, int64_t number, struct error *error)
{
    AUTO_FREE char *line = xasprintf("%lld\n", (long long)number);
    return fd_write_all(fd, line, strlen(line), error);
}

static int append_output(struct repeat_outputs *series, int output, struct error *error)
{
    int all = series->all_outputs;
    if (append_line(all, lseek(output, 0, SEEK_END), error) < 0 || fd_rewind(output, error) < 0 ||
        fd_copy(output, all, error) < 0 || fd_write_all(all, "\n", 1, error) < 0)
        return -1;
    if (lseek(all, 0, SEEK_CUR) > MOST_SERIES_BYTES)
        run_verdict_set(&series->summary, VERDICT_OLE, "printed more than %lld MiB in %d runs",
                        MOST_SERIES_BYTES / MIB, series->summary.runs);
    return 0;
}

static int series_record(struct repeat_outputs *series, struct case_run *case_run,
                         struct error *error)
{
    series->all_outputs = input_create(error);
    if (series->all_outputs < 0 ||
        append_line(series->all_outputs, count_runs(case_run), error) < 0)
        return -1;
    do {
        AUTO_CLOSE int output = -1;
        struct recording recording = {case_run, &output};
        if (run_next(case_run, attempt_and_keep, &recording, &series->summary, error) < 0)
            return -1;
        if (series->summary.verdict == VERDICT_AC && append_output(series, output, error) < 0)
            return -1;
        if (case_run->attempts.doubts.quick_start)
            series->quick_start = case_run->attempts.doubts.quick_start;
        if (series->first_output < 0)
            series->first_output = fd_take(&output);
    } while (goes_on(case_run, &series->summary));
    return series->first_output < 0 ? 0 : input_seal(series->first_output, error);
}

void repeat_outputs_release(struct repeat_outputs *series)
{
    fd_close(&series->first_output);
    fd_close(&series->all_outputs);
    case_result_release(&series->summary);
    series->quick_start = NULL;
}

struct series_check {
    const struct repeat_outputs *series;
    struct case_run *case_run;
};

static int attempt_validation(void *context, struct case_result *result, struct error *error)
{
    const struct series_check *check = context;
    const struct build *validator = check->case_run->submission->prepared->output_validator;
    case_result_copy(result, &check->series->summary);
    AUTO(validation) validation = {0};
    if (validation_init(&validation, check->case_run, validator, error) < 0 ||
        validation_offer(&validation, check->series->all_outputs, RUNS_FILE, error) < 0)
        return -1;
    return validation_check(&validation, check->series->first_output, result, error);
}

/* A program that passes by luck must not gain from the second chance, so it has to pass twice. */
static int validate_again_plainly(struct repeat_outputs *series, struct case_run *case_run,
                                  struct case_result *result, struct error *error)
{
    quick_start_give_up(series->quick_start);
    for (int round = 0; round < 2 && (round == 0 || result->verdict == VERDICT_AC); round++) {
        repeat_outputs_release(series);
        case_result_release(result);
        case_run->run = 0;
        if (series_judge(series, case_run, result, error) < 0)
            return -1;
    }
    return 0;
}

static int series_validate(struct repeat_outputs *series, struct case_run *case_run,
                           struct case_result *result, struct error *error)
{
    if (series->summary.verdict != VERDICT_AC) {
        case_result_copy(result, &series->summary);
        return 0;
    }
    struct series_check check = {series, case_run};
    if (run_steadily(case_run->worker, &case_run->attempts, attempt_validation, &check, result,
                     error) < 0)
        return -1;
    if (result->verdict != VERDICT_AC && series->quick_start && !case_run->attempts.cancelled)
        return validate_again_plainly(series, case_run, result, error);

    const struct language *language = case_run->submission->allowance.language;
    if (result->verdict == VERDICT_WA && language->clock == CLOCK_UNSHIFTED)
        run_verdict_set(
            result, VERDICT_WA,
            "%s (the clock cannot be shifted for %s, so runs may have had the same seed)",
            result->message, language->title);
    return 0;
}

int series_judge(struct repeat_outputs *series, struct case_run *case_run,
                 struct case_result *result, struct error *error)
{
    if (series->summary.verdict == VERDICT_NONE && series_record(series, case_run, error) < 0) {
        repeat_outputs_release(series);
        return -1;
    }
    return case_run->attempts.cancelled ? 0 : series_validate(series, case_run, result, error);
}
