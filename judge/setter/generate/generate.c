/* Each case is made in a staging folder, and then compared with what the package has.
 *
 * The cache remembers only that a case was up to date, under a key that covers its present files.
 * So a generator that is not deterministic, whose files never match, is run every time. */
#include "setter/generate/generate.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "engine/fingerprint.h"
#include "engine/pool/worker.h"
#include "setter/verify/inputs.h"

#define MOST_FILE_BYTES (1024 * MIB)

struct generated_file {
    const char *path; /* in the package */
    char *staged;     /* what belongs there, if that is something else; or null */
};

struct generated_case {
    struct verify_task base;
    const struct gen_run *gen;
    const struct generator_call *call; /* null for a hand-written input that lacks its answer */
    const struct data_check *check;    /* null if the package does not have the case */
    struct generated_file input;
    struct generated_file answer;
};

static const char *current_path(const struct generated_file *file)
{
    return file->staged ? file->staged : file->path;
}

static int key_of(const struct generated_case *item, struct worker *worker, struct stamps *stamps,
                  struct digest *key, struct error *error)
{
    const struct problem *problem = item->base.package->problem;
    const struct generation *generation = &item->base.package->materials.generation;
    struct fingerprint print = fingerprint_begin(worker, problem, "generated case");
    print.stamps = stamps;
    fingerprint_judge(&print);
    fingerprint_program(&print, &generation->generator, ROLE_TOOL);
    hasher_add_list(print.hasher, &item->call->args);
    if (!generation->empty_answers) {
        fingerprint_program(&print, &generation->reference, ROLE_SUBMISSION);
        fingerprint_problem(&print, PART_RUNNING);
    }
    fingerprint_case(&print, &item->check->test, PARTS_OF_A_CASE);
    fingerprint_limits(print.hasher, &problem->validator_limits);
    hasher_add_integer(print.hasher, problem->limits.memory_bytes);
    return fingerprint_finish(&print, key, error);
}

static int keep_if_different(struct generated_file *file, struct error *error)
{
    struct digest old;
    struct digest new;
    if (!path_is_file(file->path))
        return 0;
    if (digest_file(file->path, &old, error) < 0 || digest_file(file->staged, &new, error) < 0)
        return -1;
    if (text_equal(old.hex, new.hex)) {
        unlink(file->staged);
        free(TAKE(file->staged));
    }
    return 0;
}

/* Makes FILE of what CALL prints. Without a program it is empty. */
static int produce(struct generated_case *item, struct worker *worker, struct tool_call call,
                   struct generated_file *file, struct error *error)
{
    static atomic_uint serial;
    file->staged = xasprintf("%s/%u", item->gen->staging->path, serial++);
    AUTO_CLOSE int output = file_create_at(AT_FDCWD, file->staged, 0600, error);
    if (output < 0)
        return -1;
    if (!call.program)
        return keep_if_different(file, error);

    call.output = output;
    call.limits.output_bytes = MOST_FILE_BYTES;
    AUTO(tool_report) report = {0};
    if (tool_run(worker, item->base.package->problem, &call, &report, error) < 0)
        return -1;
    if (report.run.verdict == VERDICT_AC)
        return keep_if_different(file, error);
    AUTO_FREE char *remark = verify_task_remark(buffer_text(&report.errors));
    return error_input(error, "%s: %s %s%s", file->path, call.program->name, report.run.message,
                       remark);
}

static int make_input(struct generated_case *item, struct worker *worker, struct error *error)
{
    const struct package *package = item->base.package;
    const struct tool_call call = {.program = &package->materials.generation.generator,
                                   .args = &item->call->args,
                                   .limits = package->problem->validator_limits};
    return produce(item, worker, call, &item->input, error);
}

static int make_answer(struct generated_case *item, struct worker *worker, struct error *error)
{
    const struct problem *problem = item->base.package->problem;
    const struct generation *generation = &item->base.package->materials.generation;
    if (generation->empty_answers)
        return produce(item, worker, (struct tool_call){0}, &item->answer, error);
    if (problem->interactive || problem->passes > 1)
        return error_input(error,
                           "%s: the reference cannot run without the validator; put "
                           "\"answers: empty\" in judge.yaml",
                           item->answer.path);
    if (!program_present(&generation->reference))
        return error_input(error, "%s: missing, and judge.yaml names no reference to make it",
                           item->answer.path);

    struct tool_call call = {.program = &generation->reference,
                             .is_solution = true,
                             .may_write = true,
                             .input_path = current_path(&item->input),
                             .test = item->check ? &item->check->test : NULL,
                             .limits = problem->validator_limits};
    call.limits.processes = TOOL_PROCESSES;
    if (call.limits.memory_bytes < problem->limits.memory_bytes)
        call.limits.memory_bytes = problem->limits.memory_bytes;
    return produce(item, worker, call, &item->answer, error);
}

static int validate_input(struct generated_case *item, struct worker *worker, struct error *error)
{
    if (!item->gen->validates || !item->check)
        return 0;
    return inputs_validate(&item->base, worker, item->check, current_path(&item->input), error);
}

static bool has_fault(const struct verify_task *task)
{
    ARRAY_EACH (finding, &task->findings.list) {
        if (finding->level >= LEVEL_FAULT)
            return true;
    }
    return false;
}

static int make_case(struct generated_case *item, struct worker *worker, struct error *error)
{
    struct cache *cache = item->base.cache;
    bool may_be_current = item->call && item->check && path_is_file(item->input.path) &&
                          path_is_file(item->answer.path);
    AUTO(stamps) stamps = {0};
    struct digest key;
    if (may_be_current && key_of(item, worker, &stamps, &key, error) < 0)
        return -1;
    int64_t ignored;
    bool cached = may_be_current && cache_find_number(cache, &key, &ignored);
    item->base.runs = (struct run_count){.total = 1, .cached = cached};

    if (!cached && item->call && make_input(item, worker, error) < 0)
        return -1;
    if (validate_input(item, worker, error) < 0)
        return -1;
    if (cached || has_fault(&item->base))
        return 0;
    if (make_answer(item, worker, error) < 0)
        return -1;
    if (may_be_current && !item->input.staged && !item->answer.staged &&
        !stamps_find_change(&stamps))
        cache_store_number(cache, &key, 1);
    return 0;
}

static int run_task(struct job *job, struct worker *worker, struct error *error)
{
    struct generated_case *item = (struct generated_case *)job;
    int status = make_case(item, worker, error);
    if (status < 0 && item->gen->insists && error_means_skip(error)) {
        error->code = 0;
        error->kind = ERROR_SYSTEM;
    }
    return status;
}

static void add_generated_case(struct gen_run *gen, const struct generator_call *call,
                               const struct data_check *check)
{
    struct generated_case *added = verify_tasks_add(&gen->tasks, run_task, sizeof *added);
    added->gen = gen;
    added->call = call;
    added->check = check;
    added->input.path = call ? call->input_path : check->test.input_path;
    added->answer.path = call ? call->answer_path : check->test.answer_path;
}

void gen_run_start(struct gen_run *gen)
{
    const struct package *package = gen->tasks.package;
    const struct materials *materials = &package->materials;
    AUTO(map) checks = {0};
    AUTO(map) generated = {0};
    for (size_t i = 0; i < materials->checks.count; i++)
        map_put(&checks, materials->checks.items[i].test.name, i);
    ARRAY_EACH (call, &materials->generation.calls) {
        size_t index;
        bool known = map_get(&checks, call->name, &index);
        map_put(&generated, call->name, 0);
        if (program_present(&materials->generation.generator))
            add_generated_case(gen, call, known ? &materials->checks.items[index] : NULL);
    }
    ARRAY_EACH (test, &package->problem->cases) {
        size_t index;
        if (test->answer_path && !path_exists(test->answer_path) &&
            !map_get(&generated, test->name, NULL) && map_get(&checks, test->name, &index))
            add_generated_case(gen, NULL, &materials->checks.items[index]);
    }
    verify_tasks_start(&gen->tasks);
}

void gen_run_release(struct gen_run *gen)
{
    ARRAY_EACH (task, &gen->tasks.list) {
        free(((struct generated_case *)*task)->input.staged);
        free(((struct generated_case *)*task)->answer.staged);
    }
    verify_tasks_release(&gen->tasks);
}

static bool went_wrong(const struct verify_task *task)
{
    return task->job.error.kind != ERROR_NONE || has_fault(task);
}

static void note_stale(struct generated_case *item, const struct generated_file *file)
{
    if (file->staged)
        findings_add(&item->base.findings, TOPIC_GENERATOR, LEVEL_FAULT, "%s: %s", file->path,
                     path_exists(file->path) ? "stale; `judge gen` would replace it"
                                             : "missing; `judge gen` would make it");
}

static void report_cases(struct gen_run *gen, struct verification *verification)
{
    size_t count = gen->tasks.list.count;
    verify_tasks_report(&gen->tasks, verification, "%zu case%s up to date", count,
                        text_plural(count));
}

void gen_run_report(struct gen_run *gen, struct verification *verification)
{
    ARRAY_EACH (task, &gen->tasks.list) {
        struct generated_case *item = (struct generated_case *)*task;
        if (went_wrong(*task))
            continue;
        note_stale(item, &item->input);
        note_stale(item, &item->answer);
    }
    report_cases(gen, verification);
}

static int publish(struct generated_case *item, const struct generated_file *file,
                   struct error *error)
{
    if (!file->staged)
        return 0;
    AUTO_FREE char *folder = path_parent(file->path);
    AUTO(buffer) contents = {0};
    if (file_read(file->staged, MOST_FILE_BYTES, &contents, error) < 0 ||
        tree_make_folders_at(AT_FDCWD, folder, 0755, error) < 0 ||
        file_publish(file->path, buffer_text(&contents), contents.length, error) < 0)
        return -1;
    findings_add(&item->base.findings, TOPIC_GENERATOR, LEVEL_PASSED, "%s: written", file->path);
    return 0;
}

void gen_run_publish(struct gen_run *gen, struct verification *verification)
{
    bool sound = true;
    ARRAY_EACH (task, &gen->tasks.list)
        sound &= !went_wrong(*task);
    for (size_t i = 0; sound && i < gen->tasks.list.count; i++) {
        struct generated_case *item = (struct generated_case *)gen->tasks.list.items[i];
        struct error *error = &item->base.job.error;
        if (publish(item, &item->input, error) < 0 || publish(item, &item->answer, error) < 0)
            break;
    }
    report_cases(gen, verification);
    if (!sound)
        findings_add(&verification->findings, TOPIC_GENERATOR, LEVEL_FAULT, "nothing was written");
}
