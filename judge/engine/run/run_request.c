/* Runs a program, and runs it again where the sandbox or the host may have changed its outcome. */
#include "engine/run/run_request.h"

#include <signal.h>

#include "base/clock.h"
#include "engine/pool/worker.h"
#include "engine/run/named_files.h"
#include "engine/run/run_verdict.h"

/* For a case that failed with a quick start, and passes with plain ones. */
#define DOUBTING_NS NS_PER_SECOND
enum {
    DOUBTING_REPEATS = 30
};

void run_doubt_wall_clock(struct attempts *attempts, const struct allowance *allowance,
                          const struct sandbox_usage *usage)
{
    attempts->doubts.timing |= usage->starved;
    attempts->was_starved |= usage->starved;
    if (usage->starved && usage->wall_ns - usage->waited_ns < allowance_wall_ns(allowance))
        attempts->doubts.shortage = SHORTAGE_OF_CORES;
}

static void weigh_exit_code(const struct run_request *request, struct case_result *result)
{
    bool exited =
        result->verdict == VERDICT_AC || (result->verdict == VERDICT_RTE && result->signal == 0);
    if (!exited)
        return;
    bool wanted = result->exit_code == request->exit_code;
    if (wanted || (request->overlooks_exit_code && request->exit_code == 0)) {
        result->verdict = VERDICT_AC;
        result->stray_exit = !wanted;
        free(TAKE(result->message));
    } else if (request->exit_code != 0) {
        run_verdict_set(result, result->exit_code == 0 ? VERDICT_WA : VERDICT_RTE,
                        "exited with code %d, expected %d", result->exit_code, request->exit_code);
    }
}

void run_conclude(const struct run_request *request, const struct sandbox_usage *usage,
                  int64_t output_bytes, const struct buffer *errors, struct case_result *result)
{
    run_verdict_classify(result, usage, output_bytes, errors, request->allowance);
    weigh_exit_code(request, result);

    struct doubts *doubts = &request->attempts->doubts;
    bool timed = result->verdict != VERDICT_MLE && usage->ending != ENDED_FOR_CPU;
    doubts->timing |= timed && allowance_is_near(request->allowance, usage->cpu_ns);
    if (usage->shortage != SHORTAGE_NONE)
        doubts->shortage = usage->shortage;
    if (usage->stack_was_cut && result->stack_ran_out && usage->signal != 0)
        doubts->shortage = SHORTAGE_OF_STACK;
    if (result->wall_clock)
        run_doubt_wall_clock(request->attempts, request->allowance, usage);
}

static void note_start(const struct run_request *request, bool was_quick,
                       const struct case_result *result)
{
    struct attempts *attempts = request->attempts;
    if (attempts->cancelled)
        return;
    bool easy = quick_start_note_run(request->start_history, &request->allowance->limits, result);
    if (was_quick) {
        attempts->doubts.quick_start = request->start_history;
        attempts->doubts.was_hard |= !easy;
    }
}

int run_program(const struct run_request *request, struct case_result *result,
                struct buffer *errors, struct error *error)
{
    struct attempts *attempts = request->attempts;
    struct sandbox_command command = launch_command(request->launch, request->allowance);
    command.limits.alarms_restart = attempts->alarms_restart;
    AUTO(launch) quick = {0};
    if (attempts->may_be_quick && request->start_history &&
        quick_start_prepare(request->start_history, request->sandbox, request->launch, &command,
                            &quick, error) < 0)
        return -1;
    struct capture capture = {
        .input = request->input,
        .cancel = request->cancel,
        .output_limit = request->allowance->limits.output_bytes,
        .output_sink = request->output_sink,
        .error_sink = request->error_sink,
        .context = request->context,
        .to_file = attempts->output_to_file,
        .terminal = request->terminal,
    };
    AUTO_FREE char *complaint = NULL;
    int status = request->named_files ? named_files_run(request->named_files, request->sandbox,
                                                        &command, &capture, &complaint, error)
                                      : capture_run(request->sandbox, &command, &capture, error);
    *errors = capture.errors;
    attempts->cancelled |= capture.cancelled;
    attempts->doubts.pipe |= request->output_sink && capture_minded_pipe(&capture);
    attempts->doubts.alarm |= capture.usage.alarm_met_rulings && !attempts->alarms_restart;
    run_conclude(request, &capture.usage, capture.output_bytes, errors, result);
    if (complaint && result->verdict == VERDICT_AC)
        run_verdict_set(result, VERDICT_WA, "%s", complaint);
    if (request->start_history)
        note_start(request, command.argv == &quick.argv, result);
    return status;
}

enum sandbox_shortage run_sure_shortage(const struct attempts *attempts)
{
    enum sandbox_shortage shortage = attempts->doubts.shortage;
    return shortage_is_inherited(shortage) ? SHORTAGE_NONE : shortage;
}

static int attempt_anew(struct attempts *attempts, run_attempt *attempt, void *context,
                        struct case_result *result, struct error *error)
{
    case_result_release(result);
    attempts->doubts = (struct doubts){0};
    return attempt(context, result, error);
}

/* Repeats a quick start that does not count. If that one failed by itself, one plain pass does not
 * clear the program: it may fail at random, and must not gain from the second chance. */
static int attempt_until_plain(struct attempts *attempts, run_attempt *attempt, void *context,
                               struct case_result *result, struct error *error)
{
    int status = attempt_anew(attempts, attempt, context, result, error);
    attempts->may_be_quick = false;
    struct start_history *history = attempts->doubts.quick_start;
    bool passed = result->verdict == VERDICT_AC;
    if (status < 0 || !history || (passed && !attempts->doubts.was_hard) || attempts->cancelled)
        return status;

    int repeats = passed || result->signal == SIGKILL ? 1 : DOUBTING_REPEATS;
    int64_t deadline_ns = clock_now_ns() + DOUBTING_NS;
    do {
        status = attempt_anew(attempts, attempt, context, result, error);
        passed = status == 0 && result->verdict == VERDICT_AC;
        quick_start_note_repeat(history, passed);
    } while (passed && --repeats > 0 && clock_now_ns() < deadline_ns && !attempts->cancelled);
    return status;
}

static int attempt_fairly(struct attempts *attempts, run_attempt *attempt, void *context,
                          struct case_result *result, struct error *error)
{
    struct doubts *doubts = &attempts->doubts;
    if (attempt_until_plain(attempts, attempt, context, result, error) < 0)
        return -1;
    bool output_failed = result->verdict == VERDICT_WA || result->verdict == VERDICT_RTE;
    if (output_failed && (doubts->pipe || doubts->alarm) && !attempts->cancelled) {
        attempts->output_to_file |= doubts->pipe;
        attempts->alarms_restart |= doubts->alarm;
        case_result_release(result);
        return attempt_fairly(attempts, attempt, context, result, error);
    }

    if (result->verdict == VERDICT_AC || result->verdict == VERDICT_JE)
        doubts->shortage = SHORTAGE_NONE;
    if (doubts->shortage != SHORTAGE_NONE) {
        result->wall_clock = false;
        run_verdict_set(result, VERDICT_JE, "the run ended as %s, but perhaps only because %s",
                        verdict_code(result->verdict), shortage_describe(doubts->shortage));
    }
    return 0;
}

int run_steadily(struct worker *worker, struct attempts *attempts, run_attempt *attempt,
                 void *context, struct case_result *result, struct error *error)
{
    attempts->may_be_quick = !attempts->output_to_file && !attempts->alarms_restart;
    if (attempt_fairly(attempts, attempt, context, result, error) < 0)
        return -1;
    bool was_short = shortage_may_pass(attempts->doubts.shortage) || attempts->doubts.validator;
    bool was_doubtful = attempts->doubts.timing && result->verdict != VERDICT_JE;
    if (attempts->cancelled || !(was_short || was_doubtful))
        return 0;

    AUTO(case_result) second = {0};
    worker_begin_alone(worker);
    int status = attempt_fairly(attempts, attempt, context, &second, error);
    worker_end_alone(worker);

    /* Noise only ever adds time, so a program that was in time once is fast enough. */
    bool borderline = !was_short && second.verdict != VERDICT_JE &&
                      (result->verdict == VERDICT_TLE) != (second.verdict == VERDICT_TLE);
    if (was_short || result->verdict == VERDICT_TLE) {
        case_result_release(result);
        *result = second;
        second = (struct case_result){0};
    }
    result->borderline |= borderline;
    return status;
}
