/* Hashes a problem and a class. */
#include "classroom/shard/shard_terms.h"

#include "classroom/import/platform.h"
#include "engine/fingerprint.h"

/* Once a file has failed, the others are not read. */
struct hashing {
    struct hasher *hasher;
    struct cache *cache;
    struct error error;
};

#define ADD_NUMBERS(hashing, ...) \
    add_numbers(hashing, (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

/* As text, since hosts may differ in their byte order. */
static void add_numbers(struct hashing *hashing, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *text = xasprintf("%a", numbers[i]);
        hasher_add_text(hashing->hasher, text);
    }
}

static void add_file(struct hashing *hashing, const char *path)
{
    struct digest digest;
    bool known = path && hashing->error.kind == ERROR_NONE &&
                 cache_digest_file(hashing->cache, path, &digest, &hashing->error) == 0;
    hasher_add_text(hashing->hasher, known ? digest.hex : NULL);
}

static void add_program(struct hashing *hashing, const struct program *program)
{
    hasher_add_text(hashing->hasher, program->language);
    hasher_add_text(hashing->hasher, program->entry_point);
    ADD_NUMBERS(hashing, (double)program->files.count);
    ARRAY_EACH (file, &program->files) {
        hasher_add_text(hashing->hasher, file->name);
        add_file(hashing, file->path);
    }
}

static void add_case(struct hashing *hashing, const struct test_case *test)
{
    hasher_add_text(hashing->hasher, test->name);
    hasher_add_text(hashing->hasher, test->hint);
    hasher_add_list(hashing->hasher, &test->args);
    hasher_add_list(hashing->hasher, &test->validator_args);
    add_file(hashing, test->input_path);
    add_file(hashing, test->answer_path);
    add_program(hashing, &test->files);
    ADD_NUMBERS(hashing, test->max_score, test->sample, test->full_feedback, test->is_static,
                test->repeated, test->loose_text);
    if (test->add_last_newline)
        hasher_add_text(hashing->hasher, "add_last_newline");
}

static void add_group(struct hashing *hashing, const struct group *group)
{
    const struct legacy_grading *legacy = &group->legacy;
    hasher_add_text(hashing->hasher, group->name);
    hasher_add_list(hashing->hasher, &legacy->grader_args);
    ADD_NUMBERS(hashing, (double)group->first_case, (double)group->end_case, group->aggregation,
                group->max_score, group->stop_on_reject, legacy->accept_score, legacy->reject_score,
                legacy->min_score, legacy->verdict_mode, legacy->ignore_sample,
                legacy->accept_if_any_accepted);
    ARRAY_EACH (required, &group->required)
        ADD_NUMBERS(hashing, (double)*required);
}

static void add_type(struct hashing *hashing, const struct value_type *type)
{
    ADD_NUMBERS(hashing, type->kind, type->depth);
    for (int i = 0; i < type->depth; i++)
        ADD_NUMBERS(hashing, type->extents[i].rule, (double)type->extents[i].number);
}

static void add_signature(struct hashing *hashing, const struct signature *signature)
{
    hasher_add_list(hashing->hasher, &signature->classes);
    hasher_add_list(hashing->hasher, &signature->names);
    ARRAY_EACH (field, &signature->fields)
        add_type(hashing, &field->type);
    ARRAY_EACH (parameter, &signature->parameters)
        ADD_NUMBERS(hashing, (double)*parameter);
    add_type(hashing, &signature->result);
}

static void add_rules(struct hashing *hashing, const struct problem *problem)
{
    hasher_add_text(hashing->hasher, problem->named_files.input);
    hasher_add_text(hashing->hasher, problem->named_files.output);
    hasher_add_list(hashing->hasher, &problem->languages);
    fingerprint_limits(hashing->hasher, &problem->compile_limits);
    fingerprint_limits(hashing->hasher, &problem->validator_limits);
    ADD_NUMBERS(hashing, problem->format, problem->scoring, problem->lower_is_better,
                problem->points_are_percent, problem->interactive, problem->passes,
                (double)problem->code_bytes, problem->file_writing, problem->protocol,
                problem->repeat.runs);
    ARRAY_EACH (exception, &problem->repeat.exceptions) {
        hasher_add_text(hashing->hasher, exception->language);
        ADD_NUMBERS(hashing, exception->runs);
    }
    ARRAY_EACH (constant, &problem->constants) {
        hasher_add_text(hashing->hasher, constant->sequence);
        hasher_add_text(hashing->hasher, constant->value);
    }
}

int shard_terms_digest_problem(const struct problem *problem, struct cache *cache,
                               struct digest *digest, struct error *error)
{
    struct hashing hashing = {.hasher = hasher_new(), .cache = cache};
    add_rules(&hashing, problem);
    add_signature(&hashing, &problem->signature);
    add_program(&hashing, &problem->output_validator);
    add_program(&hashing, &problem->interactor);
    add_program(&hashing, &problem->static_validator);
    add_program(&hashing, &problem->grader);
    ARRAY_EACH (inclusion, &problem->inclusions) {
        hasher_add_text(hashing.hasher, inclusion->language);
        add_program(&hashing, &inclusion->files);
    }
    ARRAY_EACH (group, &problem->groups)
        add_group(&hashing, group);
    ARRAY_EACH (test, &problem->cases)
        add_case(&hashing, test);
    *digest = hasher_finish(hashing.hasher);
    int status = hashing.error.kind == ERROR_NONE ? 0 : error_copy(error, &hashing.error);
    error_release(&hashing.error);
    return status;
}

/* A file that cannot be read is its student's trouble, and counts as having no contents. */
static void add_attempt(struct hashing *hashing, const struct attempt *attempt)
{
    ADD_NUMBERS(hashing, (double)attempt->time_s, attempt->zoned, attempt->late,
                (double)attempt->files.count);
    ARRAY_EACH (file, &attempt->files) {
        hasher_add_text(hashing->hasher, file->name);
        add_file(hashing, file->path);
        error_release(&hashing->error);
    }
}

struct digest shard_terms_digest_class(const struct intake *intake, struct cache *cache)
{
    struct hashing hashing = {.hasher = hasher_new(), .cache = cache};
    hasher_add_text(hashing.hasher, intake->platform->title);
    ARRAY_EACH (student, &intake->students) {
        const char *const texts[] = {student->name,  student->id,        student->platform_id,
                                     student->login, student->school_id, student->email};
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            hasher_add_text(hashing.hasher, texts[i]);
        hasher_add_list(hashing.hasher, &student->partners);
        ARRAY_EACH (attempt, &student->attempts)
            add_attempt(&hashing, attempt);
    }
    return hasher_finish(hashing.hasher);
}
