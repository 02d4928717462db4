/* Most inputs cost three runs: the generator, the reference and the submission. The checks that
 * keep a failure honest are made only once there is one. */
#include "setter/stress/probe.h"

#include "base/clock.h"
#include "base/text.h"
#include "function/arguments.h"
#include "setter/verify/inputs.h"

#define MOST_RECHECK_NS (500 * NS_PER_MS)

enum {
    RECHECKS = 8
};

void probe_release(struct probe *probe)
{
    strlist_release(&probe->args);
    buffer_release(&probe->input);
    buffer_release(&probe->answer);
    case_result_release(&probe->result);
    free(probe->complaint);
    *probe = (struct probe){0};
}

static void waste_take(struct probe *probe, enum waste waste, char *complaint)
{
    probe->outcome = PROBE_WASTED;
    probe->waste = waste;
    probe->complaint = complaint;
}

/* Wastes the probe unless PROGRAM ran cleanly. */
static void demand_clean(struct probe *probe, enum waste waste, const struct program *program,
                         const struct tool_report *report)
{
    if (report->run.verdict == VERDICT_AC)
        return;
    AUTO_FREE char *remark = verify_task_remark(buffer_text(&report->errors));
    waste_take(probe, waste, xasprintf("%s %s%s", program->name, report->run.message, remark));
}

int probe_generate(struct probe *probe, const struct stress_context *stress_context,
                   struct worker *worker, int clock, struct error *error)
{
    if (probe->outcome != PROBE_OPEN || probe->stored)
        return 0;
    const struct generator *generator =
        &stress_context->package->materials.generation.generators.items[probe->generator];
    struct tool_call call = {.program = &generator->program,
                             .args = &probe->args,
                             .output_file = generator->writes_files ? GENERATED_STEM ".in" : NULL,
                             .limits = stress_context->tool_limits,
                             .printed = &probe->input};
    if (stress_context->own_generator.toolchain) {
        call.build = &stress_context->own_generator;
        call.clock = clock;
        call.limits = allowance_for_language(call.limits, build_language(call.build)).limits;
    } else {
        AUTO(error) unbuilt = {0};
        call.build = build_shared(worker, stress_context->package->problem, call.program, ROLE_TOOL,
                                  &unbuilt);
        if (!call.build) {
            waste_take(probe, WASTE_GENERATOR, TAKE(unbuilt.message));
            return 0;
        }
    }
    AUTO(tool_report) report = {0};
    if (tool_run(worker, stress_context->package->problem, &call, &report, error) < 0)
        return -1;
    demand_clean(probe, WASTE_GENERATOR, call.program, &report);
    return 0;
}

static int ask_validator(struct probe *probe, const struct stress_context *stress_context,
                         struct worker *worker, size_t index, struct error *error)
{
    const struct package *package = stress_context->package;
    const struct input_validator *validator = &package->materials.input_validators.items[index];
    size_t check;
    struct tool_call call = {.program = &validator->program,
                             .input = &probe->input,
                             .test = probe->model,
                             .files = &probe->model->files,
                             .limits = package->problem->validator_limits,
                             .output = -1};
    if (map_get(&stress_context->checks, probe->model->name, &check) &&
        index < package->materials.checks.items[check].input_args.count)
        call.args = &package->materials.checks.items[check].input_args.items[index];
    AUTO(tool_report) report = {0};
    if (tool_run(worker, package->problem, &call, &report, error) < 0)
        return -1;
    bool ended = report.run.verdict == VERDICT_AC || report.run.verdict == VERDICT_RTE;
    if (ended && inputs_accepted(validator, &report.run))
        return 0;
    AUTO_FREE char *remark = verify_task_remark(buffer_text(&report.errors));
    bool has_args = call.args && call.args->count > 0;
    waste_take(probe, WASTE_INVALID,
               xasprintf("%s%s%s %s%s", validator->program.name,
                         has_args ? " with the arguments of " : "",
                         has_args ? probe->model->name : "",
                         ended ? "rejected it" : report.run.message, remark));
    return 0;
}

int probe_validate(struct probe *probe, const struct stress_context *stress_context,
                   struct worker *worker, struct error *error)
{
    ARRAY_EACH (index, &stress_context->validators) {
        if (probe->outcome == PROBE_OPEN && !probe->validated &&
            ask_validator(probe, stress_context, worker, *index, error) < 0)
            return -1;
    }
    probe->validated = probe->outcome == PROBE_OPEN;
    return 0;
}

/* The driver of a function trusts its input. */
static void check_arguments(struct probe *probe, const struct signature *signature)
{
    AUTO(error) misfit = {0};
    if (probe->outcome == PROBE_OPEN && signature_present(signature) &&
        arguments_pack(signature, buffer_text(&probe->input), probe->input.length, NULL, &misfit) <
            0)
        waste_take(probe, WASTE_INVALID, TAKE(misfit.message));
}

static int make_answer(struct probe *probe, const struct stress_context *stress_context,
                       struct worker *worker, int64_t cpu_ns, struct error *error)
{
    if (probe->outcome != PROBE_OPEN || probe->stored || !stress_context->has_answers)
        return 0;
    const struct built_submission *reference = stress_context->reference;
    struct tool_call call = {.build = reference->build,
                             .is_solution = true,
                             .input = &probe->input,
                             .test = probe->model,
                             .limits = reference->allowance.limits,
                             .printed = &probe->answer};
    if (cpu_ns > 0)
        call.limits.cpu_ns = cpu_ns;
    AUTO(tool_report) report = {0};
    if (tool_run(worker, reference->problem, &call, &report, error) < 0)
        return -1;

    /* An invalid input is the better explanation of a reference that fails. */
    if (report.run.verdict != VERDICT_AC &&
        probe_validate(probe, stress_context, worker, error) < 0)
        return -1;
    if (probe->outcome == PROBE_OPEN)
        demand_clean(probe, WASTE_REFERENCE, reference->program, &report);
    return 0;
}

/* This catches a reference that is wrong by the output validator, and one that reads memory that it
 * has not set, as many do on an input that is cut short. */
static int judge_reference(struct probe *probe, const struct stress_context *stress_context,
                           struct worker *worker, const struct in_memory_case *run,
                           struct error *error)
{
    AUTO(case_result) result = {0};
    if (probe->outcome != PROBE_OPEN || !stress_context->reference ||
        probe->result.verdict == VERDICT_JE)
        return 0;
    if (built_submission_judge(stress_context->reference, worker, run, &result, error) < 0)
        return -1;
    probe->reference_ns = result.cpu_ns;
    if (result.verdict != VERDICT_AC)
        waste_take(probe, WASTE_REFERENCE,
                   xasprintf("%s itself gets %s: %s", stress_context->reference->program->name,
                             verdict_code(result.verdict), result.message ? result.message : ""));
    return 0;
}

/* Every uncaught exception gives the same exit code, so its name has to tell: the first word in
 * stderr that is like IndexError or NullPointerException. Null if there is none. */
static char *exception_name(const struct case_result *result)
{
    AUTO(strlist) words = {0};
    if (result->evidence)
        strlist_split(&words, buffer_text(&result->evidence->errors), TEXT_BLANKS ".:()");
    ARRAY_EACH (word, &words) {
        if (text_ends_with(*word + 1, "Error") || text_ends_with(*word + 1, "Exception"))
            return xstrdup(*word);
    }
    return NULL;
}

static bool fails_like(const struct case_result *result, const struct case_result *like)
{
    if (!like)
        return result->verdict != VERDICT_AC;
    if (result->verdict != like->verdict || result->wall_clock != like->wall_clock)
        return false;
    if (like->verdict != VERDICT_RTE)
        return true;
    AUTO_FREE char *name = exception_name(result);
    AUTO_FREE char *wanted = exception_name(like);
    return result->signal == like->signal && result->exit_code == like->exit_code &&
           text_equal(name, wanted);
}

int probe_play(struct probe *probe, const struct stress_context *stress_context,
               struct worker *worker, const struct probe_goal *goal, struct error *error)
{
    /* It runs a little past the time that it must use, which is then surely on the meter. */
    const struct in_memory_case run = {probe->model, &probe->input, &probe->answer,
                                       .overrun_ns = goal->least_ns + goal->least_ns / 16};
    const struct in_memory_case reference_run = {probe->model, &probe->input, &probe->answer,
                                                 .cpu_ns = goal->reference_ns};
    check_arguments(probe, &stress_context->package->problem->signature);
    if (make_answer(probe, stress_context, worker, goal->reference_ns, error) < 0)
        return -1;
    for (int attempt = 0; probe->outcome == PROBE_OPEN; attempt++) {
        case_result_release(&probe->result);
        if (built_submission_judge(goal->submission, worker, &run, &probe->result, error) < 0)
            return -1;
        if (fails_like(&probe->result, goal->like) && probe->result.cpu_ns >= goal->least_ns)
            break;
        if (attempt == goal->more_attempts)
            probe->outcome = PROBE_PASSED;
    }
    if (probe_validate(probe, stress_context, worker, error) < 0 ||
        judge_reference(probe, stress_context, worker, &reference_run, error) < 0)
        return -1;
    if (probe->outcome == PROBE_OPEN)
        probe->outcome = PROBE_FAILED;
    return 0;
}

void probe_yield(struct probe *probe, const struct stress_context *stress_context,
                 struct counterexample *found)
{
    buffer_release(&found->input);
    buffer_release(&found->expected);
    case_result_release(&found->failure);
    found->input = probe->input;
    found->expected = probe->answer;
    found->failure = probe->result;
    found->model = probe->model;
    found->reference_ns = probe->reference_ns;
    found->validated = stress_context->validators.count > 0;
    probe->input = probe->answer = (struct buffer){0};
    probe->result = (struct case_result){0};
}

struct recheck {
    const struct built_submission *submission;
    struct counterexample *found;
};

static int recheck(struct job *job, struct worker *worker, struct error *error)
{
    const struct recheck *recheck = job->context;
    struct counterexample *found = recheck->found;
    const struct in_memory_case run = {
        .test = found->model, .input = &found->input, .answer = &found->expected};
    int64_t deadline_ns = clock_now_ns() + MOST_RECHECK_NS;
    for (int i = 0; i < RECHECKS && !found->flaky && clock_now_ns() < deadline_ns; i++) {
        AUTO(case_result) result = {0};
        if (built_submission_judge(recheck->submission, worker, &run, &result, error) < 0)
            return -1;
        found->flaky = !fails_like(&result, &found->failure);
    }
    return 0;
}

int probe_recheck(struct stress_context *stress_context, const struct built_submission *submission,
                  struct counterexample *found, struct error *error)
{
    /* The engine has already run a doubtful TLE twice. */
    if (found->failure.verdict == VERDICT_TLE || found->model->repeated ||
        stress_context_is_stopped(stress_context))
        return 0;
    return stress_context_do(stress_context, recheck, &(struct recheck){submission, found}, error);
}
