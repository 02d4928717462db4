/* Runs a case's generator, its validators and its solution.
 *
 * The cache remembers only that a case was up to date, under a key that covers its present files.
 * So a generator that is not deterministic, whose files never match, is run every time. */
#include "setter/generate/case_maker.h"

#include <fcntl.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/escape.h"
#include "compare/regex.h"
#include "engine/fingerprint.h"
#include "engine/run/built_submission.h"
#include "model/dialogue.h"
#include "setter/verify/inputs.h"

static const struct generation *generation_of(const struct case_maker *maker)
{
    return &maker->base.package->materials.generation;
}

static const struct program *solution_of(const struct case_maker *maker)
{
    const struct generation *generation = generation_of(maker);
    size_t index = maker->planned->solution;
    return index == NO_INDEX ? &generation->reference : &generation->solutions.items[index];
}

/* The path of another file of a case in a planned folder. */
static char *path_with(const struct case_maker *maker, const char *extension)
{
    return xasprintf("%s/%s%s", generation_of(maker)->planned_folder, maker->planned->name,
                     extension);
}

/* Adds the paths of the case's files that are in the package now. */
static void list_present(const struct case_maker *maker, struct strlist *paths)
{
    const struct planned_case *planned = maker->planned;
    AUTO(strlist) possible = {0};
    for (const char *const *extension = case_extensions; *extension; extension++) {
        if (generation_of(maker)->planned_folder)
            strlist_add_take(&possible, path_with(maker, *extension));
    }
    strlist_add_unique(&possible, planned->input_path);
    strlist_add_unique(&possible, planned->answer_path);
    ARRAY_EACH (path, &possible) {
        if (path_is_file(*path))
            strlist_add(paths, *path);
    }
}

static void fingerprint_plan(struct fingerprint *print, const struct case_maker *maker)
{
    const struct generation *generation = generation_of(maker);
    const struct planned_case *planned = maker->planned;
    const struct generator_call *call =
        planned->call == NO_INDEX ? NULL : &generation->calls.items[planned->call];
    if (call) {
        AUTO(strlist) args = {0};
        generation_call_args(generation, call, 0, &args);
        fingerprint_program(print, &generation->generators.items[call->generator].program,
                            ROLE_TOOL);
        hasher_add_list(print->hasher, &args);
    }
    hasher_add_integer(print->hasher, call ? call->tries : 0);
    bool is_solved = planned->answer_source == ANSWER_FROM_SOLUTION;
    ARRAY_EACH (file, &planned->files) {
        is_solved &= !text_equal(file->path, planned->answer_path);
        hasher_add_text(print->hasher, file->path);
        hasher_add_integer(print->hasher, file->kind);
        hasher_add_text(print->hasher, file->source);
        fingerprint_file(print, file->kind == PLANNED_COPY ? file->source : NULL);
    }
    hasher_add_integer(print->hasher, planned->answer_source);
    hasher_add_integer(print->hasher,
                       planned->interaction_path && program_present(solution_of(maker)));
    hasher_add_list(print->hasher, &planned->input_patterns);
    hasher_add_list(print->hasher, &planned->answer_patterns);
    if (is_solved) {
        fingerprint_program(print, solution_of(maker), ROLE_SUBMISSION);
        fingerprint_problem(print, PART_RUNNING);
    }
}

static int key_of(const struct case_maker *maker, struct worker *worker,
                  const struct strlist *present, struct stamps *stamps, struct digest *key,
                  struct error *error)
{
    const struct problem *problem = maker->base.package->problem;
    struct fingerprint print = fingerprint_begin(worker, problem, "generated case");
    print.stamps = stamps;
    fingerprint_judge(&print);
    fingerprint_plan(&print, maker);
    ARRAY_EACH (path, present) {
        AUTO_FREE char *target = path_read_link(*path);
        hasher_add_text(print.hasher, path_name(*path));
        hasher_add_text(print.hasher, target);
        fingerprint_file(&print, *path);
    }
    if (maker->test)
        fingerprint_case(&print, maker->test, PART_INPUT);
    fingerprint_limits(print.hasher, &problem->validator_limits);
    hasher_add_integer(print.hasher, problem->limits.memory_bytes);
    return fingerprint_finish(&print, key, error);
}

/* Makes the file PATH of what CALL prints. */
static int produce(struct case_maker *maker, struct worker *worker, struct tool_call call,
                   const char *path, struct tool_report *report, struct error *error)
{
    AUTO_CLOSE int output = made_files_create(&maker->files, path, error);
    call.output = output;
    call.limits.output_bytes = MOST_GENERATED_BYTES;
    tool_report_release(report);
    return output < 0 ? -1 : tool_run(worker, maker->base.package->problem, &call, report, error);
}

static int report_failure(const char *path, const struct tool_call *call,
                          const struct tool_report *report, struct error *error)
{
    AUTO_FREE char *remark = verify_task_remark(buffer_text(&report->errors));
    AUTO(buffer) command = {0};
    buffer_append_text(&command, call->program->name);
    if (call->args)
        escape_shell_words(&command, call->args);
    return error_input(error, "%s: %s %s%s", path, command.data, report->run.message, remark);
}

/* Takes what else the generator wrote in FOLDER. Its input has been taken already. */
static int collect_files(struct case_maker *maker, int folder, struct error *error)
{
    for (const char *const *extension = case_extensions; *extension; extension++) {
        AUTO_FREE char *name = xasprintf(GENERATED_STEM "%s", *extension);
        AUTO_FREE char *path = path_with(maker, *extension);
        AUTO(error) absent = {0};
        AUTO_CLOSE int file = file_open_at(folder, name, O_NOFOLLOW, &absent);
        if (file < 0 || text_equal(path, maker->planned->input_path))
            continue;
        AUTO_CLOSE int copy = made_files_create(&maker->files, path, error);
        if (copy < 0 || fd_copy(file, copy, error) < 0)
            return -1;
    }
    return 0;
}

static int run_generator(struct case_maker *maker, struct worker *worker, struct error *error)
{
    const struct generation *generation = generation_of(maker);
    const struct generator_call *planned = &generation->calls.items[maker->planned->call];
    const struct generator *generator = &generation->generators.items[planned->generator];
    const char *path = maker->planned->input_path;
    AUTO(tool_report) report = {0};
    for (int try = 0;; try++) {
        AUTO(strlist) args = {0};
        generation_call_args(generation, planned, try, &args);
        const struct tool_call call = {
            .program = &generator->program,
            .args = &args,
            .output_file = generator->writes_files ? GENERATED_STEM ".in" : NULL,
            .limits = maker->base.package->problem->validator_limits,
        };
        if (produce(maker, worker, call, path, &report, error) < 0)
            return -1;
        if (report.run.verdict == VERDICT_AC)
            return generator->writes_files ? collect_files(maker, report.folder, error) : 0;
        if (try + 1 == planned->tries || report.run.verdict != VERDICT_RTE)
            return report_failure(path, &call, &report, error);
    }
}

static int make_given_files(struct case_maker *maker, struct worker *worker, struct error *error)
{
    const struct planned_case *planned = maker->planned;
    if (planned->call != NO_INDEX && run_generator(maker, worker, error) < 0)
        return -1;
    ARRAY_EACH (file, &planned->files) {
        if (made_files_add_planned(&maker->files, file, error) < 0)
            return -1;
    }
    if (planned->input_path && !made_files_find(&maker->files, planned->input_path))
        made_files_keep(&maker->files, planned->input_path);
    return 0;
}

static const char *input_of(const struct case_maker *maker)
{
    return made_files_contents(&maker->files, maker->planned->input_path);
}

static int validate_as(struct case_maker *maker, struct worker *worker, const char *name,
                       struct error *error)
{
    const struct data_check *check = gen_run_find_check(maker->gen, name);
    return check ? inputs_validate(&maker->base, worker, check, input_of(maker), error) : 0;
}

/* The group of a link may have other constraints. */
static int validate_input(struct case_maker *maker, struct worker *worker, struct error *error)
{
    if (!maker->gen->validates)
        return 0;
    ARRAY_EACH (link, &maker->planned->links) {
        if (validate_as(maker, worker, link->name, error) < 0)
            return -1;
    }
    return validate_as(maker, worker, maker->planned->name, error);
}

static struct limits solution_limits(const struct problem *problem)
{
    struct limits limits = problem->validator_limits;
    limits.processes = TOOL_PROCESSES;
    if (limits.memory_bytes < problem->limits.memory_bytes)
        limits.memory_bytes = problem->limits.memory_bytes;
    return limits;
}

static int make_answer(struct case_maker *maker, struct worker *worker, struct error *error)
{
    const struct problem *problem = maker->base.package->problem;
    const struct planned_case *planned = maker->planned;
    const char *path = planned->answer_path;
    if (planned->answer_source == ANSWER_NOT_NEEDED || made_files_find(&maker->files, path))
        return 0;
    if (planned->answer_source == ANSWER_EMPTY) {
        AUTO_CLOSE int empty = made_files_create(&maker->files, path, error);
        return empty < 0 ? -1 : 0;
    }
    if (planned->answer_source == ANSWER_NOT_MADE)
        return error_input(error, "%s: its case neither gives it nor has a solution to make it",
                           path);
    if (problem->interactive || problem->passes > 1)
        return error_input(error,
                           "%s: the reference cannot run without the validator; put "
                           "\"answers: empty\" in judge.yaml",
                           path);
    if (!program_present(solution_of(maker)))
        return error_input(error,
                           "%s: missing, and there is no reference to make it; name one in "
                           "judge.yaml, or with --ref",
                           path);

    const struct tool_call call = {.program = solution_of(maker),
                                   .is_solution = true,
                                   .may_write = true,
                                   .input_path = input_of(maker),
                                   .test = maker->test,
                                   .limits = solution_limits(problem)};
    AUTO(tool_report) report = {0};
    if (produce(maker, worker, call, path, &report, error) < 0)
        return -1;
    return report.run.verdict == VERDICT_AC ? 0 : report_failure(path, &call, &report, error);
}

static int read_made(const struct case_maker *maker, const char *path, struct buffer *text,
                     struct error *error)
{
    const char *contents = made_files_contents(&maker->files, path);
    return contents ? file_read(contents, MOST_GENERATED_BYTES, text, error) : 0;
}

static int record_interaction(struct case_maker *maker, struct worker *worker,
                              struct buffer *transcript, struct error *error)
{
    const struct problem *problem = maker->base.package->problem;
    const char *path = maker->planned->interaction_path;
    AUTO(buffer) input = {0};
    AUTO(buffer) answer = {0};
    AUTO(case_result) result = {0};
    if (read_made(maker, maker->planned->input_path, &input, error) < 0 ||
        read_made(maker, maker->planned->answer_path, &answer, error) < 0)
        return -1;
    struct built_submission *solution =
        built_submission_new(worker, problem, solution_of(maker), solution_limits(problem), error);
    if (!solution)
        return -1;
    solution->transcript = transcript;
    const struct in_memory_case given = {.test = maker->test, .input = &input, .answer = &answer};
    int status = solution->build->failure
                     ? error_input(error, "%s does not compile: %s", solution->program->name,
                                   solution->build->failure)
                     : built_submission_judge(solution, worker, &given, &result, error);
    built_submission_free(solution);
    if (status == 0 && result.verdict != VERDICT_AC)
        return error_input(error, "%s: %s got %s: %s", path, solution_of(maker)->name,
                           verdict_code(result.verdict), result.message ? result.message : "");
    if (status == 0 && transcript_is_full(transcript))
        return error_input(error, "%s: the dialogue is too long for a sample", path);
    return status;
}

/* A solution need not say the same each time, so the dialogue lasts as long as the input does. */
static int make_interaction(struct case_maker *maker, struct worker *worker, struct error *error)
{
    static const char *const alternatives[] = {".interaction", ".out", ".in.statement",
                                               ".ans.statement"};
    const char *path = maker->planned->interaction_path;
    if (!path || !maker->test || !program_present(solution_of(maker)))
        return 0;
    for (size_t i = 0; i < COUNT_OF(alternatives); i++) {
        AUTO_FREE char *given = path_with(maker, alternatives[i]);
        if (made_files_find(&maker->files, given))
            return 0;
    }
    if (made_files_compare(&maker->files, error) < 0)
        return -1;
    if (path_is_file(path) &&
        made_files_find(&maker->files, maker->planned->input_path)->state == FILE_CURRENT) {
        made_files_keep(&maker->files, path);
        return 0;
    }
    AUTO(buffer) transcript = {0};
    if (record_interaction(maker, worker, &transcript, error) < 0)
        return -1;
    AUTO_CLOSE int file = made_files_create(&maker->files, path, error);
    return file < 0 ? -1 : fd_write_all(file, buffer_text(&transcript), transcript.length, error);
}

static int check_patterns(struct case_maker *maker, const char *path,
                          const struct strlist *patterns, struct error *error)
{
    AUTO(buffer) text = {0};
    if (patterns->count > 0 && read_made(maker, path, &text, error) < 0)
        return -1;
    ARRAY_EACH (given, patterns) {
        AUTO(buffer) pattern = {0};
        bool found;
        buffer_printf(&pattern, "(?s)%s", *given);
        if (regex_search(&pattern, false, &text, &found, error) < 0)
            return error_wrap(error, "%s", path);
        if (!found)
            findings_add(&maker->base.findings, TOPIC_GENERATOR, LEVEL_WARNING,
                         "%s: nothing in it matches %s", path, *given);
    }
    return 0;
}

static void add_unmade(struct case_maker *maker, const struct strlist *present)
{
    ARRAY_EACH (path, present) {
        if (made_files_find(&maker->files, *path))
            continue;
        made_files_keep(&maker->files, *path)->state =
            case_file_is_picture(*path) ? FILE_CURRENT : FILE_LEFT_OVER;
    }
}

static void add_links(struct case_maker *maker)
{
    size_t own = maker->files.list.count;
    ARRAY_EACH (link, &maker->planned->links) {
        for (size_t i = 0; i < own; i++) {
            const struct made_file *file = &maker->files.list.items[i];
            AUTO_FREE char *target = xstrdup(file->path);
            AUTO_FREE char *path = xasprintf("%s%s", link->stem, case_extension_of(target));
            if (file->state != FILE_LEFT_OVER)
                made_files_link(&maker->files, path, target);
        }
    }
}

static bool is_flawless(const struct case_maker *maker)
{
    ARRAY_EACH (file, &maker->files.list) {
        if (file->state != FILE_CURRENT)
            return false;
    }
    ARRAY_EACH (finding, &maker->base.findings.list) {
        if (finding->topic == TOPIC_GENERATOR)
            return false;
    }
    return true;
}

static int make_anew(struct case_maker *maker, struct worker *worker, struct error *error)
{
    const struct planned_case *planned = maker->planned;
    if (make_given_files(maker, worker, error) < 0 || validate_input(maker, worker, error) < 0)
        return -1;
    if (verify_task_has_fault(&maker->base))
        return 0;
    if (make_answer(maker, worker, error) < 0 || make_interaction(maker, worker, error) < 0 ||
        check_patterns(maker, planned->input_path, &planned->input_patterns, error) < 0 ||
        check_patterns(maker, planned->answer_path, &planned->answer_patterns, error) < 0)
        return -1;
    return made_files_compare(&maker->files, error);
}

static int make_with_input(struct case_maker *maker, struct worker *worker, struct error *error)
{
    struct cache *cache = maker->base.cache;
    AUTO(strlist) present = {0};
    AUTO(stamps) stamps = {0};
    struct digest key;
    int64_t ignored;
    list_present(maker, &present);
    bool may_be_current = strlist_contains(&present, maker->planned->input_path) &&
                          (strlist_contains(&present, maker->planned->answer_path) ||
                           maker->planned->answer_source == ANSWER_NOT_NEEDED);
    if (may_be_current && key_of(maker, worker, &present, &stamps, &key, error) < 0)
        return -1;
    bool cached = may_be_current && cache_find_number(cache, &key, &ignored);
    maker->base.runs = (struct run_count){.total = 1, .cached = cached};
    if (cached) {
        ARRAY_EACH (path, &present)
            made_files_keep(&maker->files, *path);
        return validate_input(maker, worker, error);
    }
    if (make_anew(maker, worker, error) < 0)
        return -1;
    add_unmade(maker, &present);
    if (may_be_current && !verify_task_has_fault(&maker->base) && is_flawless(maker) &&
        !stamps_find_change(&stamps))
        cache_store_number(cache, &key, 1);
    return 0;
}

static int make_case(struct case_maker *maker, struct worker *worker, struct error *error)
{
    if ((maker->planned->input_path ? make_with_input : make_given_files)(maker, worker, error) < 0)
        return -1;
    if (verify_task_has_fault(&maker->base))
        return 0;
    add_links(maker);
    return made_files_compare(&maker->files, error);
}

int case_maker_run(struct job *job, struct worker *worker, struct error *error)
{
    struct case_maker *maker = (struct case_maker *)job;
    int status = make_case(maker, worker, error);
    if (status < 0 && maker->gen->insists && error_means_skip(error)) {
        error->code = 0;
        error->kind = ERROR_SYSTEM;
    }
    return status;
}
