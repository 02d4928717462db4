/* Hashes programs, files, cases and problems.
 *
 * Shards carry the portable digest of a problem, and those of earlier releases must still merge. So
 * the order of the fields is fixed, and a new field adds nothing while it has its default value, as
 * add_last_newline shows. */
#include "engine/fingerprint.h"

#include <stdio.h>
#include <sys/stat.h>

#include "engine/build/build.h"

struct fingerprint fingerprint_begin_portable(struct cache *cache, const struct problem *problem)
{
    return (struct fingerprint){.hasher = hasher_new(), .cache = cache, .problem = problem};
}

struct fingerprint fingerprint_begin(struct worker *worker, const struct problem *problem,
                                     const char *purpose)
{
    struct fingerprint print = fingerprint_begin_portable(worker->shared->cache, problem);
    print.worker = worker;
    hasher_add_text(print.hasher, purpose);
    return print;
}

static bool has_failed(const struct fingerprint *print)
{
    return print->error.kind != ERROR_NONE;
}

struct digest fingerprint_finish_anyway(struct fingerprint *print)
{
    error_release(&print->error);
    return hasher_finish(TAKE(print->hasher));
}

int fingerprint_finish(struct fingerprint *print, struct digest *key, struct error *error)
{
    int status = has_failed(print) ? error_copy(error, &print->error) : 0;
    *key = fingerprint_finish_anyway(print);
    return status;
}

/* As text, since hosts may differ in their byte order. */
void fingerprint_number(struct fingerprint *print, double number)
{
    char text[sizeof "-0x1.fffffffffffffp+1023"];
    snprintf(text, sizeof text, "%a", number);
    hasher_add_text(print->hasher, text);
}

void fingerprint_limits(struct hasher *hasher, const struct limits *limits)
{
    hasher_add_integer(hasher, limits->cpu_ns);
    hasher_add_integer(hasher, limits->memory_bytes);
    hasher_add_integer(hasher, limits->output_bytes);
    hasher_add_integer(hasher, limits->processes);
}

void fingerprint_judge(struct fingerprint *print)
{
    if (has_failed(print))
        return;
    struct engine_shared *shared = print->worker->shared;
    const struct digest *judge = engine_shared_own_digest(shared, &print->error);
    hasher_add_text(print->hasher, judge ? judge->hex : NULL);
    hasher_add_integer(print->hasher, sandbox_host_tier(shared->host));
    hasher_add_integer(print->hasher, shared->plain_starts);
}

/* All empty files are alike. */
static bool add_inode(struct fingerprint *print, const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0)
        return false;
    hasher_add_integer(print->hasher, (int64_t)status.st_dev);
    hasher_add_integer(print->hasher, status.st_size > 0 ? (int64_t)status.st_ino : 0);
    return true;
}

static bool add_contents(struct fingerprint *print, const char *path)
{
    AUTO(error) later = {0};
    struct error *error = has_failed(print) ? &later : &print->error;
    struct digest digest;
    if (cache_digest_file(print->cache, path, &digest, error) < 0)
        return false;
    hasher_add_text(print->hasher, digest.hex);
    return true;
}

/* On this host, files that cannot be read are told apart by their paths. */
void fingerprint_file(struct fingerprint *print, const char *path)
{
    if (path && print->stamps)
        stamps_get(print->stamps, path);
    if (!path || !(print->by_inode ? add_inode(print, path) : add_contents(print, path)))
        hasher_add_text(print->hasher, print->worker ? path : NULL);
}

static void add_sources(struct fingerprint *print, const struct program *program)
{
    hasher_add_text(print->hasher, program->language);
    hasher_add_text(print->hasher, program->entry_point);
    fingerprint_number(print, (double)program->files.count);
    ARRAY_EACH (file, &program->files) {
        hasher_add_text(print->hasher, file->name);
        fingerprint_file(print, file->path);
    }
}

void fingerprint_build(struct hasher *hasher, const struct build *build)
{
    hasher_add_text(hasher, build ? build->identity.hex : NULL);
    if (!build)
        return;
    const struct language *language = build->toolchain->language;
    hasher_add_text(hasher, toolchain_modules(build->toolchain).hex);
    hasher_add_text(hasher, language->counts_as);
    hasher_add_list(hasher, &language->run);
    hasher_add_list(hasher, &language->out_of_memory);
    hasher_add_list(hasher, &language->stack_overflow);
    hasher_add_list(hasher, &language->crash);
    hasher_add(hasher, &language->time_factor, sizeof language->time_factor);
    hasher_add_integer(hasher, language->memory_allowance_mib);
    hasher_add_integer(hasher, language->clock);
    hasher_add_integer(hasher, language->ask_for_traceback);
}

struct solution {
    const struct fingerprint *print;
    const struct program *program;
};

static int digest_solution(void *thing, void *context, struct error *error)
{
    const struct solution *solution = context;
    AUTO(cancel_shield) shield = worker_shield(solution->print->worker);
    AUTO(build) build = {0};
    if (build_init(&build, solution->print->worker, solution->print->problem, solution->program,
                   ROLE_SUBMISSION, VARIANT_RELEASE, error) < 0)
        return -1;
    struct hasher *hasher = hasher_new();
    fingerprint_build(hasher, &build);
    hasher_add_text(hasher, build.failure);
    *(struct digest *)thing = hasher_finish(hasher);
    return 0;
}

/* A solution may be built again to be judged, so its files are watched as tests are. */
static void add_solution(struct fingerprint *print, const struct program *program)
{
    static const struct memo_kind kind = {sizeof(struct digest), digest_solution, NULL};
    for (size_t i = 0; print->stamps && i < program->files.count; i++)
        stamps_get(print->stamps, program->files.items[i].path);
    struct solution solution = {print, program};
    const struct digest *digest =
        memos_get(engine_shared_memos_of(print->worker->shared, print->problem), &kind,
                  memo_name_of_program(program).hex, &solution, &print->error);
    hasher_add_text(print->hasher, digest ? digest->hex : NULL);
}

/* A tool is built once, so the key is that of the very build which will run. */
void fingerprint_program(struct fingerprint *print, const struct program *program, enum role role)
{
    if (!print->worker)
        add_sources(print, program);
    else if (has_failed(print) || !program_present(program))
        hasher_add_text(print->hasher, NULL);
    else if (role == ROLE_SUBMISSION)
        add_solution(print, program);
    else
        fingerprint_build(print->hasher, build_shared(print->worker, print->problem, program, role,
                                                      &print->error));
}

/* A walk over the fields, which adds those that belong to the wanted parts. */
struct field_walk {
    struct fingerprint *print;
    unsigned parts;
};

static void add_number(struct field_walk walk, enum problem_part part, double number)
{
    if (walk.parts & part)
        fingerprint_number(walk.print, number);
}

static void add_text(struct field_walk walk, enum problem_part part, const char *text)
{
    if (walk.parts & part)
        hasher_add_text(walk.print->hasher, text);
}

static void add_unless_zero(struct field_walk walk, enum problem_part part, const char *name,
                            double number)
{
    if (number != 0) {
        add_text(walk, part, name);
        add_number(walk, part, number);
    }
}

static void add_unless_null(struct field_walk walk, enum problem_part part, const char *name,
                            const char *text)
{
    if (text) {
        add_text(walk, part, name);
        add_text(walk, part, text);
    }
}

static void add_list(struct field_walk walk, enum problem_part part, const struct strlist *list)
{
    if (walk.parts & part)
        hasher_add_list(walk.print->hasher, list);
}

static void add_limits(struct field_walk walk, enum problem_part part, const struct limits *limits)
{
    if (walk.parts & part)
        fingerprint_limits(walk.print->hasher, limits);
}

static void add_file(struct field_walk walk, enum problem_part part, const char *path)
{
    if (walk.parts & part)
        fingerprint_file(walk.print, path);
}

static void add_files(struct field_walk walk, enum problem_part part, const struct program *files)
{
    if (walk.parts & part)
        add_sources(walk.print, files);
}

static void add_tool(struct field_walk walk, enum problem_part part, const struct program *program)
{
    if (walk.parts & part)
        fingerprint_program(walk.print, program, ROLE_TOOL);
}

void fingerprint_case(struct fingerprint *print, const struct test_case *test, unsigned parts)
{
    const struct field_walk walk = {print, parts};
    add_text(walk, PART_SCORING, test->name);
    add_text(walk, PART_SCORING, test->hint);
    add_list(walk, PART_INPUT, &test->args);
    add_list(walk, PART_ANSWER, &test->validator_args);
    add_file(walk, PART_INPUT, test->input_path);
    add_file(walk, PART_ANSWER, test->answer_from_reference ? NULL : test->answer_path);
    add_files(walk, PART_INPUT, &test->files);
    add_number(walk, PART_SCORING, test->max_score);
    add_number(walk, PART_SCORING, test->sample);
    add_number(walk, PART_SCORING, test->full_feedback);
    add_number(walk, PART_ANSWER, test->is_static);
    add_number(walk, PART_INPUT, test->repeated);
    add_number(walk, PART_INPUT, test->loose_text);
    add_unless_null(walk, PART_INPUT, "call", test->call);
    add_unless_null(walk, PART_ANSWER, "returns", test->returns);
    add_unless_zero(walk, PART_ANSWER, "match", test->match);
    add_unless_zero(walk, PART_ANSWER, "unordered_levels", test->unordered_levels);
    add_unless_zero(walk, PART_ANSWER, "exit_code", test->exit_code);
    add_unless_zero(walk, PART_ANSWER, "any_output", test->any_output);
    add_unless_zero(walk, PART_ANSWER, "answer_from_reference", test->answer_from_reference);
    add_unless_zero(walk, PART_ANSWER, "skips_validator", test->skips_validator);
    ARRAY_EACH (file, &test->output_files) {
        add_text(walk, PART_ANSWER, file->name);
        add_number(walk, PART_ANSWER, file->from_reference);
        add_number(walk, PART_ANSWER, file->is_returned);
        add_file(walk, PART_ANSWER, file->from_reference ? NULL : file->path);
    }
    if (test->add_last_newline)
        add_text(walk, PART_INPUT, "add_last_newline");
}

void fingerprint_check(struct fingerprint *print, const struct check *check, unsigned parts)
{
    const struct field_walk walk = {print, parts};
    add_text(walk, PART_CHECKS, check->name);
    add_number(walk, PART_CHECKS, check->kind);
    add_list(walk, PART_CHECKS, &check->names);
    add_files(walk, PART_CHECKS, &check->program);
    add_number(walk, PART_SCORING, check->points);
    add_number(walk, PART_SCORING, check->required);
    add_number(walk, PART_SCORING, check->hidden);
    add_text(walk, PART_SCORING, check->hint);
}

static void add_group(struct fingerprint *print, const struct group *group)
{
    const struct legacy_grading *legacy = &group->legacy;
    hasher_add_text(print->hasher, group->name);
    hasher_add_list(print->hasher, &legacy->grader_args);
    const double numbers[] = {
        (double)group->first_case,
        (double)group->end_case,
        group->aggregation,
        group->max_score,
        group->stop_on_reject,
        legacy->accept_score,
        legacy->reject_score,
        legacy->min_score,
        legacy->verdict_mode,
        legacy->ignore_sample,
        legacy->accept_if_any_accepted,
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        fingerprint_number(print, numbers[i]);
    ARRAY_EACH (required, &group->required)
        fingerprint_number(print, (double)*required);
    add_unless_zero((struct field_walk){print, PART_SCORING}, PART_SCORING, "threshold",
                    group->threshold);
}

static void add_type(struct fingerprint *print, const struct value_type *type)
{
    fingerprint_number(print, value_type_base(type));
    fingerprint_number(print, value_type_depth(type));
    for (; type->item; type = type->item) {
        fingerprint_number(print, type->extent.rule);
        fingerprint_number(print, (double)type->extent.number);
    }
}

static void add_signature(struct fingerprint *print, const struct signature *signature)
{
    hasher_add_list(print->hasher, &signature->classes);
    hasher_add_list(print->hasher, &signature->names);
    ARRAY_EACH (field, &signature->fields)
        add_type(print, &field->type);
    ARRAY_EACH (parameter, &signature->parameters)
        fingerprint_number(print, (double)*parameter);
    add_type(print, &signature->result);
    if (!signature->in_notation)
        return;
    fingerprint_number(print, signature->style);
    fingerprint_number(print, signature->shows_node_value);
    fingerprint_number(print, signature->shows_parameter ? (double)signature->shown_parameter : -1);
    fingerprint_number(print, (double)signature->methods.count);
    ARRAY_EACH (method, &signature->methods)
        add_signature(print, method);
}

static void add_rules(struct field_walk walk, const struct problem *problem)
{
    add_text(walk, PART_RUNNING, problem->named_files.input);
    add_text(walk, PART_RUNNING, problem->named_files.output);
    add_list(walk, PART_BUILDING, &problem->languages);
    add_limits(walk, PART_LIMITS, &problem->limits);
    add_limits(walk, PART_BUILDING, &problem->compile_limits);
    add_limits(walk, PART_CHECKING, &problem->validator_limits);
    add_number(walk, PART_CHECKING, problem->format);
    add_number(walk, PART_CHECKING, problem->scoring);
    add_number(walk, PART_CHECKING, problem->lower_is_better);
    add_number(walk, PART_SCORING, problem->points_are_percent);
    add_number(walk, PART_CHECKING, problem->interactive);
    add_unless_zero(walk, PART_CHECKING, "keeps_dialogue", problem->keeps_dialogue);
    add_number(walk, PART_CHECKING, problem->passes);
    add_unless_zero(walk, PART_RUNNING, "output_only", problem->output_only);
    add_unless_zero(walk, PART_RUNNING, "instances", problem->communication.instances);
    add_unless_zero(walk, PART_RUNNING, "uses_streams", problem->communication.uses_streams);
    add_number(walk, PART_BUILDING, (double)problem->code_bytes);
    add_number(walk, PART_RUNNING, problem->file_writing);
    add_number(walk, PART_CHECKING, problem->protocol);
    add_number(walk, PART_RUNNING, problem->repeat.runs);
    ARRAY_EACH (exception, &problem->repeat.exceptions) {
        add_text(walk, PART_RUNNING, exception->language);
        add_number(walk, PART_RUNNING, exception->runs);
    }
    ARRAY_EACH (constant, &problem->constants) {
        add_text(walk, PART_BUILDING, constant->sequence);
        add_text(walk, PART_BUILDING, constant->value);
    }
}

static void add_assignment(struct field_walk walk, const struct problem *problem)
{
    add_unless_zero(walk, PART_CHECKING, "base_format", problem->base_format);
    add_unless_zero(walk, PART_BUILDING, "built_by_make", problem->built_by_make);
    add_unless_null(walk, PART_BUILDING, "executable", problem->executable);
    add_unless_null(walk, PART_RUNNING, "prelude", problem->prelude);
    ARRAY_EACH (flags, &problem->flags) {
        add_text(walk, PART_BUILDING, flags->language);
        add_list(walk, PART_BUILDING, &flags->words);
    }
    if (program_present(&problem->reference))
        add_files(walk, PART_SCORING, &problem->reference);
    ARRAY_EACH (check, &problem->checks)
        fingerprint_check(walk.print, check, walk.parts);
    ARRAY_EACH (item, &problem->rubric) {
        add_text(walk, PART_SCORING, item->name);
        add_number(walk, PART_SCORING, item->points);
    }
}

void fingerprint_problem(struct fingerprint *print, unsigned parts)
{
    const struct problem *problem = print->problem;
    const struct field_walk walk = {print, parts};
    add_rules(walk, problem);
    add_assignment(walk, problem);
    if (parts & PART_RUNNING)
        add_signature(print, &problem->signature);
    add_tool(walk, PART_CHECKING, &problem->output_validator);
    add_tool(walk, PART_CHECKING, &problem->interactor);
    add_tool(walk, PART_SOURCE_CHECKING, &problem->static_validator);
    add_tool(walk, PART_SCORING, &problem->grader);
    ARRAY_EACH (inclusion, &problem->inclusions) {
        add_text(walk, PART_BUILDING, inclusion->language);
        add_files(walk, PART_BUILDING, &inclusion->files);
        add_unless_null(walk, PART_BUILDING, "imported_as", inclusion->imported_as);
    }
    for (size_t i = 0; (parts & PART_SCORING) && i < problem->groups.count; i++)
        add_group(print, &problem->groups.items[i]);
    for (size_t i = 0; (parts & (PARTS_OF_A_CASE | PART_SCORING)) && i < problem->cases.count; i++)
        fingerprint_case(print, &problem->cases.items[i], parts);
}
