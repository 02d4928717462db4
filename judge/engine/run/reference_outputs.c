/* Runs the reference as a submission, and keeps what it writes in a folder of the cache. */
#include "engine/run/reference_outputs.h"

#include <fcntl.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "engine/call/call_report.h"
#include "engine/fingerprint.h"
#include "engine/pool/worker.h"
#include "engine/run/named_files.h"
#include "engine/run/run_verdict.h"
#include "engine/run/submission_run.h"
#include "sandbox/stream.h"

enum {
    SEARCHED_BYTES = 64 * KIB
};

struct reference_request {
    struct worker *worker;
    const struct problem *problem;
};

/* One case, whose outputs go into FOLDER. */
struct reference_run {
    struct case_run case_run;
    int folder;
};

static int keep_file(const struct reference_run *run, const struct output_file *file,
                     struct case_result *result, struct error *error)
{
    const struct case_run *case_run = &run->case_run;
    AUTO_FREE char *complaint = NULL;
    AUTO_CLOSE int copy = file_create_at(run->folder, path_name(file->path), 0644, error);
    if (copy < 0 || named_files_read(sandbox_scratch(case_run->sandbox), file->name,
                                     case_run->submission->allowance.limits.output_bytes,
                                     capture_to_file, &copy, &complaint, error) < 0)
        return -1;
    if (complaint)
        run_verdict_set(result, VERDICT_WA, "%s", complaint);
    return file->is_returned ? call_report_check_reference(case_run, result, error) : 0;
}

static int attempt(void *context, struct case_result *result, struct error *error)
{
    struct reference_run *run = context;
    struct case_run *case_run = &run->case_run;
    const struct test_case *test = case_run->test;
    AUTO_CLOSE int output =
        test->answer_from_reference
            ? file_create_at(run->folder, path_name(test->answer_path), 0644, error)
            : input_create(error);
    if (output < 0 || submission_run(case_run, case_run->files.input, capture_to_file, &output,
                                     result, error) < 0)
        return -1;
    ARRAY_EACH (file, &test->output_files) {
        if (file->from_reference && result->verdict == VERDICT_AC &&
            keep_file(run, file, result, error) < 0)
            return -1;
    }
    /* An attempt that was in time counts, and another would replace its outputs. */
    case_run->attempts.doubts.timing &= result->verdict == VERDICT_TLE;
    return 0;
}

/* A usage message often has argv[0], which would be right for no other program. */
static int refuse_own_path(const struct build *build, const struct test_case *test, int folder,
                           struct error *error)
{
    AUTO_CLOSE int fd = file_open_at(folder, path_name(test->answer_path), 0, error);
    AUTO(buffer) start = {0};
    AUTO_FREE char *own_folder = path_parent(build->output_path);
    if (fd < 0 || fd_read_up_to(fd, SEARCHED_BYTES, &start, error) < 0)
        return -1;
    if (!strstr(buffer_text(&start), own_folder))
        return 0;
    return error_system(error,
                        "the reference prints its own path in the test \"%s\"; write that output "
                        "down, and match it with contains or regex",
                        test->name);
}

static int run_case(struct worker *worker, const struct built_submission *reference,
                    const struct test_case *test, int folder, struct error *error)
{
    struct test_case without_answer = *test;
    without_answer.answer_path = NULL;
    AUTO(case_files) files = NO_CASE_FILES;
    if (case_files_open(&files, &without_answer, error) < 0)
        return -1;
    struct reference_run run = {
        {.worker = worker, .submission = reference, .test = test, .files = files}, folder};
    AUTO(case_result) result = {0};
    if (run_steadily(worker, &run.case_run.attempts, attempt, &run, &result, error) < 0)
        return -1;
    if (result.verdict == VERDICT_AC)
        return test->answer_from_reference ? refuse_own_path(reference->build, test, folder, error)
                                           : 0;
    return error_system(error, "the reference %s gives no output for the test \"%s\": %s",
                        reference->program->name, test->name, result.message);
}

static int fill(int folder, void *context, struct error *error)
{
    const struct reference_request *request = context;
    const struct problem *problem = request->problem;
    const struct build *build =
        build_shared(request->worker, problem, &problem->reference, ROLE_SUBMISSION, error);
    if (!build)
        return -1;

    /* The limits are for students. A slow machine must not cost the class its answers. */
    struct built_submission reference = {
        .problem = problem,
        .program = &problem->reference,
        .build = build,
        .allowance = {.limits = problem->limits, .language = build_language(build)},
    };
    reference.allowance.limits.cpu_ns += problem->validator_limits.cpu_ns;
    ARRAY_EACH (test, &problem->cases) {
        if (test_case_needs_reference(test) &&
            run_case(request->worker, &reference, test, folder, error) < 0)
            return -1;
    }
    return 0;
}

static int key_of(const struct reference_request *request, struct stamps *stamps,
                  struct digest *key, struct error *error)
{
    const struct problem *problem = request->problem;
    struct fingerprint print = fingerprint_begin(request->worker, problem, "reference outputs");
    print.stamps = stamps;
    fingerprint_judge(&print);
    fingerprint_program(&print, &problem->reference, ROLE_SUBMISSION);
    fingerprint_problem(&print, PART_RUNNING | PART_LIMITS);
    ARRAY_EACH (test, &problem->cases) {
        if (!test_case_needs_reference(test))
            continue;
        fingerprint_case(&print, test, PARTS_OF_A_CASE);
        hasher_add_text(print.hasher,
                        test->answer_from_reference ? path_name(test->answer_path) : NULL);
        ARRAY_EACH (file, &test->output_files)
            hasher_add_text(print.hasher, file->from_reference ? path_name(file->path) : NULL);
    }
    return fingerprint_finish(&print, key, error);
}

static int make(void *thing, void *context, struct error *error)
{
    (void)thing;
    struct reference_request *request = context;
    struct cache *cache = request->worker->shared->cache;
    AUTO(cancel_shield) shield = worker_shield(request->worker);
    AUTO(stamps) stamps = {0};
    AUTO(cached_folder) stored = {0};
    struct digest key;
    if (key_of(request, &stamps, &key, error) < 0)
        return -1;
    if (!cache_find_folder(cache, &key, &stored) &&
        cache_store_folder(cache, &key, fill, request, &stored, error) < 0)
        return -1;

    const char *changed = stamps_find_change(&stamps);
    if (changed) {
        cached_folder_release(&stored);
        cache_discard_folder(cache, &key);
        return error_system(error, "%s changed during the run; judge again", changed);
    }
    AUTO_CLOSE int folder = tree_open_at(AT_FDCWD, stored.path, error);
    return folder < 0 ? -1 : tree_copy(folder, request->problem->made_files.fd, error);
}

int reference_outputs_make(struct worker *worker, const struct problem *problem,
                           struct error *error)
{
    static const struct memo_kind kind = {sizeof(bool), make, NULL};
    struct reference_request request = {worker, problem};
    bool is_needed = false;
    ARRAY_EACH (test, &problem->cases)
        is_needed |= test_case_needs_reference(test);
    if (!is_needed ||
        memos_get(engine_shared_memos_of(worker->shared, problem), &kind, "", &request, error))
        return 0;
    return error_blame(error, ERROR_SYSTEM);
}
