/* Runs input validators, through the cache. */
#include "setter/verify/inputs.h"

#include "codec/escape.h"
#include "engine/fingerprint.h"
#include "engine/run/validator_output.h"
#include "language/toolchain.h"

struct input_task {
    struct verify_task base;
    const struct data_check *check;
};

static int run_validator(struct verify_task *task, struct worker *worker,
                         const struct tool_call *call, struct case_result *run, struct error *error)
{
    const struct problem *problem = task->package->problem;
    struct fingerprint print = fingerprint_begin(worker, problem, "input validation");
    AUTO(stamps) stamps = {0};
    print.stamps = &stamps;
    fingerprint_judge(&print);
    fingerprint_program(&print, call->program, ROLE_TOOL);
    struct test_case test = *call->test;
    test.input_path = (char *)call->input_path; /* gen validates a file before it is in place */
    fingerprint_case(&print, &test, PART_INPUT);
    if (call->input)
        hasher_add(print.hasher, buffer_text(call->input), call->input->length);
    fingerprint_limits(print.hasher, &call->limits);
    hasher_add_list(print.hasher, call->args);
    struct digest key;
    if (fingerprint_finish(&print, &key, error) < 0)
        return -1;

    if (!cache_find_case(task->cache, &key, run)) {
        AUTO(tool_report) report = {0};
        if (tool_run(worker, problem, call, &report, error) < 0)
            return -1;
        case_result_copy(run, &report.run);
        run->judge_message = escaped_text(buffer_text(&report.errors));
        if (run->verdict != VERDICT_TLE && !stamps_find_change(&stamps))
            cache_store_case(task->cache, &key, run);
    }
    task->runs.total++;
    task->runs.cached += run->cached;
    return 0;
}

bool inputs_accepted(const struct input_validator *validator, const struct case_result *run)
{
    bool takes_kattis_code =
        validator->kind == VALIDATOR_KATTIS || validator->kind == VALIDATOR_TESTLIB;
    return run->signal == 0 &&
           (run->exit_code == 0 ? validator->kind != VALIDATOR_KATTIS
                                : run->exit_code == KATTIS_RIGHT && takes_kattis_code);
}

static void note_skip(struct verify_task *task, const struct input_validator *validator,
                      const struct error *error)
{
    const char *reason = error->message;
    if (error->code == LANGUAGE_UNKNOWN)
        reason = validator->kind == VALIDATOR_CHECKTESTDATA ? "checktestdata is not set up"
                 : validator->kind == VALIDATOR_VIVA        ? "VIVA is not set up"
                                                            : "its language is unknown";
    findings_add(&task->findings, TOPIC_INPUTS, LEVEL_SKIPPED,
                 "the input validator %s was not run: %s", validator->program.name, reason);
}

/* Sets *OPINION, or leaves it and adds a finding that says why there is none. */
static int ask_validator(struct verify_task *task, struct worker *worker,
                         const struct data_check *check, const struct tool_call *call, size_t index,
                         enum validity *opinion, struct error *error)
{
    const struct input_validator *validator =
        &task->package->materials.input_validators.items[index];
    AUTO(case_result) run = {0};
    if (run_validator(task, worker, call, &run, error) < 0) {
        if (!error_means_skip(error))
            return -1;
        note_skip(task, validator, error);
        error_release(error);
        return 0;
    }
    if (run.verdict != VERDICT_AC && run.verdict != VERDICT_RTE)
        return error_system(error, "%s: the input validator %s %s", check->test.input_path,
                            validator->program.name, run.message);

    bool accepts = inputs_accepted(validator, &run);
    *opinion = accepts ? VALIDITY_VALID : VALIDITY_INVALID;
    if (!accepts && check->input == VALIDITY_VALID) {
        AUTO_FREE char *remark = verify_task_remark(run.judge_message);
        findings_add(&task->findings, TOPIC_INPUTS, LEVEL_FAULT, "%s: rejected by %s (it %s)%s",
                     check->test.input_path, validator->program.name,
                     run.verdict == VERDICT_RTE ? run.message : "exited with code 0, not 42",
                     remark);
    }
    return 0;
}

/* It lacks its input. */
static struct tool_call call_for(const struct package *package, const struct data_check *check,
                                 size_t index)
{
    return (struct tool_call){
        .program = &package->materials.input_validators.items[index].program,
        .args = &check->input_args.items[index],
        .test = &check->test,
        .files = &check->test.files,
        .limits = package->problem->validator_limits,
        .output = -1,
    };
}

int inputs_try(struct verify_task *task, struct worker *worker, const struct data_check *check,
               const struct buffer *text, bool *accepted, struct error *error)
{
    const struct materials *materials = &task->package->materials;
    *accepted = true;
    for (size_t i = 0; *accepted && i < materials->input_validators.count; i++) {
        struct tool_call call = call_for(task->package, check, i);
        AUTO(case_result) run = {0};
        call.input = text;
        int status = run_validator(task, worker, &call, &run, error);
        if (status < 0 && !error_means_skip(error))
            return -1;
        error_release(error); /* the check of the real inputs reports a skip */
        *accepted = status == 0 && inputs_accepted(&materials->input_validators.items[i], &run);
    }
    return 0;
}

int inputs_validate(struct verify_task *task, struct worker *worker, const struct data_check *check,
                    const char *path, struct error *error)
{
    const struct package *package = task->package;
    bool all_accept = true;
    for (size_t i = 0; i < package->materials.input_validators.count; i++) {
        struct tool_call call = call_for(package, check, i);
        call.input_path = path;
        enum validity opinion = VALIDITY_UNSTATED;
        if (ask_validator(task, worker, check, &call, i, &opinion, error) < 0)
            return -1;
        if (opinion == VALIDITY_INVALID && check->input == VALIDITY_INVALID) {
            findings_release(&task->findings); /* the skipped ones do not matter now */
            return 0;
        }
        all_accept &= opinion == VALIDITY_VALID;
    }
    if (all_accept && check->input == VALIDITY_INVALID)
        findings_add(&task->findings, TOPIC_INPUTS, LEVEL_FAULT,
                     "%s: no input validator rejects it", check->test.input_path);
    return 0;
}

static int run_task(struct job *job, struct worker *worker, struct error *error)
{
    struct input_task *task = (struct input_task *)job;
    const struct data_check *check = task->check;
    return inputs_validate(&task->base, worker, check, check->test.input_path, error);
}

void inputs_start(struct verify_tasks *tasks)
{
    const struct package *package = tasks->package;
    bool has_validators = package->materials.input_validators.count > 0;
    ARRAY_EACH (check, &package->materials.checks) {
        if (check->input == VALIDITY_UNSTATED ||
            (check->input == VALIDITY_VALID && !has_validators))
            continue;
        struct input_task *task = verify_tasks_add(tasks, run_task, sizeof *task);
        task->check = check;
    }
    verify_tasks_start(tasks);
}

void inputs_report(struct verify_tasks *tasks, struct verification *verification)
{
    size_t invalid = 0;
    ARRAY_EACH (task, &tasks->list)
        invalid += ((struct input_task *)*task)->check->input == VALIDITY_INVALID;
    verify_tasks_report(tasks, verification, "%zu accepted and %zu rejected, as they should be",
                        tasks->list.count - invalid, invalid);
}
