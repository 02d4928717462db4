/* Most inputs cost three runs: the generator, the reference and the entrant. The checks that keep a
 * failure honest are made only once there is one. */
#include "audit/bout.h"

#include "audit/inputs.h"
#include "base/clock.h"
#include "base/text.h"
#include "language/arguments.h"

#define MOST_RECHECK_NS (500 * NS_PER_MS)

enum {
    RECHECKS = 8
};

void bout_release(struct bout *bout)
{
    strlist_release(&bout->args);
    buffer_release(&bout->input);
    buffer_release(&bout->answer);
    case_result_release(&bout->result);
    free(bout->complaint);
    *bout = (struct bout){0};
}

static void waste_take(struct bout *bout, enum waste waste, char *complaint)
{
    bout->outcome = BOUT_WASTED;
    bout->waste = waste;
    bout->complaint = complaint;
}

/* Wastes the bout unless RUN of PROGRAM was clean. ERRORS, its stderr, may be null. */
static void demand_clean(struct bout *bout, enum waste waste, const struct program *program,
                         const struct case_result *run, const struct buffer *errors)
{
    if (run->verdict == VERDICT_AC)
        return;
    if (!errors && run->evidence)
        errors = &run->evidence->errors;
    AUTO_FREE char *remark = inspection_remark(errors ? buffer_text(errors) : NULL);
    waste_take(bout, waste, xasprintf("%s %s%s", program->name, run->message, remark));
}

int bout_generate(struct bout *bout, const struct arena *arena, struct worker *worker, int clock,
                  struct error *error)
{
    const struct program *generator = &arena->package->materials.generation.generator;
    AUTO(tool_report) report = {0};
    if (bout->outcome != BOUT_OPEN || bout->stocked)
        return 0;
    if (arena->own_generator) {
        const struct test_case test = {.args = bout->args};
        const struct buffer nothing = {0};
        const struct entry_run run = {.test = &test, .input = &nothing, .clock = clock};
        if (entrant_run(arena->own_generator, worker, &run, &bout->input, &report.run, error) < 0)
            return -1;
        demand_clean(bout, WASTE_GENERATOR, generator, &report.run, NULL);
        return 0;
    }
    const struct tool_call call = {.program = generator,
                                   .args = &bout->args,
                                   .limits = arena->tool_limits,
                                   .printed = &bout->input};
    if (tool_run(worker, &arena->package->problem, &call, &report, error) < 0)
        return -1;
    demand_clean(bout, WASTE_GENERATOR, generator, &report.run, &report.errors);
    return 0;
}

static int ask_validator(struct bout *bout, const struct arena *arena, struct worker *worker,
                         size_t index, struct error *error)
{
    const struct package *package = arena->package;
    const struct input_validator *validator = &package->materials.input_validators.items[index];
    size_t check;
    struct tool_call call = {.program = &validator->program,
                             .input = &bout->input,
                             .files = &bout->model->files,
                             .limits = package->problem.validator_limits,
                             .output = -1};
    if (map_get(&arena->checks, bout->model->name, &check) &&
        index < package->materials.checks.items[check].input_args.count)
        call.args = &package->materials.checks.items[check].input_args.items[index];
    AUTO(tool_report) report = {0};
    if (tool_run(worker, &package->problem, &call, &report, error) < 0)
        return -1;
    bool ended = report.run.verdict == VERDICT_AC || report.run.verdict == VERDICT_RTE;
    if (ended && inputs_accepted(validator, &report.run))
        return 0;
    AUTO_FREE char *remark = inspection_remark(buffer_text(&report.errors));
    waste_take(bout, WASTE_INVALID,
               xasprintf("%s %s%s", validator->program.name,
                         ended ? "rejected it" : report.run.message, remark));
    return 0;
}

int bout_validate(struct bout *bout, const struct arena *arena, struct worker *worker,
                  struct error *error)
{
    ARRAY_EACH (index, &arena->validators) {
        if (bout->outcome == BOUT_OPEN && !bout->validated &&
            ask_validator(bout, arena, worker, *index, error) < 0)
            return -1;
    }
    bout->validated = bout->outcome == BOUT_OPEN;
    return 0;
}

/* The driver of a function trusts its input. */
static void check_arguments(struct bout *bout, const struct signature *signature)
{
    AUTO(error) misfit = {0};
    if (bout->outcome == BOUT_OPEN && signature_present(signature) &&
        arguments_check(signature, buffer_text(&bout->input), bout->input.length, &misfit) < 0)
        waste_take(bout, WASTE_INVALID, TAKE(misfit.message));
}

static int make_answer(struct bout *bout, const struct arena *arena, struct worker *worker,
                       const struct entry_run *run, struct error *error)
{
    AUTO(case_result) result = {0};
    if (bout->outcome != BOUT_OPEN || bout->stocked || !arena->has_answers)
        return 0;
    if (entrant_run(arena->reference, worker, run, &bout->answer, &result, error) < 0)
        return -1;

    /* An invalid input is the better explanation of a reference that fails. */
    if (result.verdict != VERDICT_AC && bout_validate(bout, arena, worker, error) < 0)
        return -1;
    if (bout->outcome == BOUT_OPEN)
        demand_clean(bout, WASTE_REFERENCE, arena->reference->program, &result, NULL);
    return 0;
}

/* This catches a reference that is wrong by the output validator, and one that reads memory that it
 * has not set, as many do on an input that is cut short. */
static int judge_reference(struct bout *bout, const struct arena *arena, struct worker *worker,
                           const struct entry_run *run, struct error *error)
{
    AUTO(case_result) result = {0};
    if (bout->outcome != BOUT_OPEN || !arena->reference || bout->result.verdict == VERDICT_JE)
        return 0;
    if (entrant_judge(arena->reference, worker, run, &bout->answer, &result, error) < 0)
        return -1;
    bout->reference_ns = result.cpu_ns;
    if (result.verdict != VERDICT_AC)
        waste_take(bout, WASTE_REFERENCE,
                   xasprintf("%s itself gets %s: %s", arena->reference->program->name,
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

int bout_play(struct bout *bout, const struct arena *arena, struct worker *worker,
              const struct stakes *stakes, struct error *error)
{
    /* It runs a little past the time that it must use, which is then surely on the meter. */
    const struct entry_run run = {bout->model, &bout->input,
                                  .overrun_ns = stakes->least_ns + stakes->least_ns / 16};
    const struct entry_run reference_run = {bout->model, &bout->input,
                                            .cpu_ns = stakes->reference_ns};
    check_arguments(bout, &arena->package->problem.signature);
    if (make_answer(bout, arena, worker, &reference_run, error) < 0)
        return -1;
    for (int attempt = 0; bout->outcome == BOUT_OPEN; attempt++) {
        case_result_release(&bout->result);
        if (entrant_judge(stakes->entrant, worker, &run, &bout->answer, &bout->result, error) < 0)
            return -1;
        if (fails_like(&bout->result, stakes->like) && bout->result.cpu_ns >= stakes->least_ns)
            break;
        if (attempt == stakes->more_attempts)
            bout->outcome = BOUT_PASSED;
    }
    if (bout_validate(bout, arena, worker, error) < 0 ||
        judge_reference(bout, arena, worker, &reference_run, error) < 0)
        return -1;
    if (bout->outcome == BOUT_OPEN)
        bout->outcome = BOUT_FAILED;
    return 0;
}

void bout_yield(struct bout *bout, const struct arena *arena, struct counterexample *found)
{
    buffer_release(&found->input);
    buffer_release(&found->expected);
    case_result_release(&found->failure);
    found->input = bout->input;
    found->expected = bout->answer;
    found->failure = bout->result;
    found->model = bout->model;
    found->reference_ns = bout->reference_ns;
    found->validated = arena->validators.count > 0;
    bout->input = bout->answer = (struct buffer){0};
    bout->result = (struct case_result){0};
}

struct recheck {
    const struct entrant *entrant;
    struct counterexample *found;
};

static int recheck(struct job *job, struct worker *worker, struct error *error)
{
    const struct recheck *recheck = job->context;
    struct counterexample *found = recheck->found;
    const struct entry_run run = {.test = found->model, .input = &found->input};
    int64_t deadline_ns = clock_now_ns() + MOST_RECHECK_NS;
    for (int i = 0; i < RECHECKS && !found->flaky && clock_now_ns() < deadline_ns; i++) {
        AUTO(case_result) result = {0};
        if (entrant_judge(recheck->entrant, worker, &run, &found->expected, &result, error) < 0)
            return -1;
        found->flaky = !fails_like(&result, &found->failure);
    }
    return 0;
}

int bout_recheck(struct arena *arena, const struct entrant *entrant, struct counterexample *found,
                 struct error *error)
{
    /* The engine has already run a doubtful TLE twice. */
    if (found->failure.verdict == VERDICT_TLE || found->model->repeated || arena_is_stopped(arena))
        return 0;
    return arena_do(arena, recheck, &(struct recheck){entrant, found}, error);
}
