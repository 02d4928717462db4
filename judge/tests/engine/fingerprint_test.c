/* That no field of a problem or a case is left out of its fingerprint. */
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "engine/fingerprint.h"
#include "tests/harness.h"

/* A file as well as a word, so that it can replace a path or a name. */
#define OTHER "other"

static void change_number(void *field)
{
    *(unsigned char *)field ^= 1;
}

static void change_text(void *field)
{
    replace_take(field, xstrdup(OTHER));
}

static void change_list(void *field)
{
    strlist_add(field, OTHER);
}

static void change_program(void *field)
{
    program_add_file(field, OTHER, OTHER);
}

static void change_signature(void *field)
{
    strlist_add(&((struct signature *)field)->names, OTHER);
}

static void change_indexes(void *field)
{
    ARRAY_PUSH((__typeof__(((struct group *)0)->required) *)field, 0);
}

#define CHANGER(field) \
    _Generic(&(field), char **: change_text, struct strlist *: change_list, \
             struct program *: change_program, struct signature *: change_signature, default: change_number)

#define FIELD_BY(type, name, part, change)                      \
    {                                                           \
#type, #name, offsetof(struct type, name), part, change \
    }
#define FIELD(type, name, part) FIELD_BY(type, name, part, CHANGER(((struct type *)0)->name))

/* It holds structs whose fields have rows of their own. */
#define NESTED(type, name) FIELD_BY(type, name, 0, NULL)

/* It cannot change a result, or it follows from fields that have rows. */
#define LEFT_OUT(type, name) FIELD_BY(type, name, 0, NULL)

static const struct row {
    const char *type;
    const char *name;
    size_t offset;
    unsigned part;
    void (*change)(void *field);
} rows[] = {
    LEFT_OUT(problem, name),
    LEFT_OUT(problem, title),
    LEFT_OUT(problem, path),
    FIELD(problem, format, PART_CHECKING),
    LEFT_OUT(problem, rules), /* they follow from the format */
    FIELD(problem, scoring, PART_CHECKING),
    FIELD(problem, lower_is_better, PART_CHECKING),
    FIELD(problem, points_are_percent, PART_SCORING),
    FIELD(problem, interactive, PART_CHECKING),
    FIELD(problem, keeps_dialogue, PART_CHECKING),
    LEFT_OUT(problem, unanswered),
    FIELD(problem, passes, PART_CHECKING),
    FIELD(problem, output_only, PART_RUNNING),
    NESTED(problem, communication),
    FIELD(problem, limits, PART_LIMITS),
    FIELD(problem, compile_limits, PART_BUILDING),
    FIELD(problem, validator_limits, PART_CHECKING),
    FIELD(problem, code_bytes, PART_BUILDING),
    FIELD(problem, file_writing, PART_RUNNING),
    NESTED(problem, named_files),
    FIELD(problem, languages, PART_BUILDING),
    NESTED(problem, cases),
    NESTED(problem, groups),
    NESTED(problem, repeat),
    FIELD(problem, signature, PART_RUNNING),
    FIELD(problem, protocol, PART_CHECKING),
    FIELD(problem, output_validator, PART_CHECKING),
    FIELD(problem, interactor, PART_CHECKING),
    FIELD(problem, static_validator, PART_SOURCE_CHECKING),
    FIELD(problem, grader, PART_SCORING),
    NESTED(problem, inclusions),
    NESTED(problem, constants),
    NESTED(problem, flags),
    FIELD(problem, built_by_make, PART_BUILDING),
    FIELD(problem, executable, PART_BUILDING),
    FIELD(problem, prelude, PART_RUNNING),
    NESTED(problem, checks),
    NESTED(problem, rubric),
    FIELD(problem, reference, PART_SCORING),
    LEFT_OUT(problem, base),
    LEFT_OUT(problem, base_path),
    FIELD(problem, base_format, PART_CHECKING),
    LEFT_OUT(problem, made_files),
    LEFT_OUT(problem, notes),
    LEFT_OUT(problem, unpacked),
    LEFT_OUT(problem, attachment),
    LEFT_OUT(problem, further_holders),

    FIELD(test_case, name, PART_SCORING),
    FIELD(test_case, input_path, PART_INPUT),
    FIELD(test_case, answer_path, PART_ANSWER),
    FIELD(test_case, files, PART_INPUT),
    FIELD(test_case, args, PART_INPUT),
    FIELD(test_case, validator_args, PART_ANSWER),
    FIELD(test_case, hint, PART_SCORING),
    LEFT_OUT(test_case, description),
    LEFT_OUT(test_case, group), /* it follows from the groups' ranges */
    FIELD(test_case, max_score, PART_SCORING),
    FIELD(test_case, sample, PART_SCORING),
    FIELD(test_case, full_feedback, PART_SCORING),
    FIELD(test_case, is_static, PART_ANSWER),
    FIELD(test_case, repeated, PART_INPUT),
    FIELD(test_case, loose_text, PART_INPUT),
    FIELD(test_case, add_last_newline, PART_INPUT),
    FIELD(test_case, match, PART_ANSWER),
    FIELD(test_case, unordered_levels, PART_ANSWER),
    FIELD(test_case, exit_code, PART_ANSWER),
    FIELD(test_case, call, PART_INPUT),
    FIELD(test_case, returns, PART_ANSWER),
    NESTED(test_case, output_files),
    FIELD(test_case, any_output, PART_ANSWER),
    FIELD(test_case, answer_from_reference, PART_ANSWER),
    FIELD(test_case, skips_validator, PART_ANSWER),
    FIELD(output_file, name, PART_ANSWER),
    FIELD(output_file, path, PART_ANSWER),
    FIELD(output_file, from_reference, PART_ANSWER),
    FIELD(output_file, is_returned, PART_ANSWER),

    FIELD(check, name, PART_CHECKS),
    FIELD(check, kind, PART_CHECKS),
    FIELD(check, names, PART_CHECKS),
    FIELD(check, program, PART_CHECKS),
    FIELD(check, points, PART_SCORING),
    FIELD(check, required, PART_SCORING),
    FIELD(check, hidden, PART_SCORING),
    FIELD(check, hint, PART_SCORING),
    FIELD(language_flags, language, PART_BUILDING),
    FIELD(language_flags, words, PART_BUILDING),
    FIELD(rubric_item, name, PART_SCORING),
    FIELD(rubric_item, points, PART_SCORING),

    FIELD(group, name, PART_SCORING),
    LEFT_OUT(group, parent), /* it follows from the names */
    FIELD(group, first_case, PART_SCORING),
    FIELD(group, end_case, PART_SCORING),
    FIELD(group, aggregation, PART_SCORING),
    FIELD(group, max_score, PART_SCORING),
    FIELD(group, stop_on_reject, PART_SCORING),
    FIELD_BY(group, required, PART_SCORING, change_indexes),
    NESTED(group, legacy),
    FIELD(group, threshold, PART_SCORING),

    FIELD(legacy_grading, accept_score, PART_SCORING),
    FIELD(legacy_grading, reject_score, PART_SCORING),
    FIELD(legacy_grading, min_score, PART_SCORING),
    FIELD(legacy_grading, verdict_mode, PART_SCORING),
    FIELD(legacy_grading, ignore_sample, PART_SCORING),
    FIELD(legacy_grading, accept_if_any_accepted, PART_SCORING),
    FIELD(legacy_grading, grader_args, PART_SCORING),

    FIELD(limits, cpu_ns, PART_LIMITS),
    FIELD(limits, memory_bytes, PART_LIMITS),
    FIELD(limits, output_bytes, PART_LIMITS),
    FIELD(limits, processes, PART_LIMITS),
    FIELD(named_files, input, PART_RUNNING),
    FIELD(named_files, output, PART_RUNNING),
    FIELD(repeat, runs, PART_RUNNING),
    NESTED(repeat, exceptions),
    FIELD(repeat_exception, language, PART_RUNNING),
    FIELD(repeat_exception, runs, PART_RUNNING),
    FIELD(inclusion, language, PART_BUILDING),
    FIELD(inclusion, files, PART_BUILDING),
    FIELD(inclusion, imported_as, PART_BUILDING),
    FIELD(communication, instances, PART_RUNNING),
    FIELD(communication, uses_streams, PART_RUNNING),
    FIELD(constant, sequence, PART_BUILDING),
    FIELD(constant, value, PART_BUILDING),
};

/* Gives it one struct of each type that has rows. */
static void fill(struct problem *problem)
{
    harness_write("input", "1\n");
    harness_write(OTHER, "2\n");
    ARRAY_PUSH(&problem->cases, {.input_path = xstrdup("input")});
    ARRAY_PUSH(&problem->cases.items->output_files, {0});
    ARRAY_PUSH(&problem->checks, {0});
    ARRAY_PUSH(&problem->flags, {0});
    ARRAY_PUSH(&problem->rubric, {0});
    ARRAY_PUSH(&problem->groups, {0});
    ARRAY_PUSH(&problem->repeat.exceptions, {0});
    ARRAY_PUSH(&problem->inclusions, {0});
    ARRAY_PUSH(&problem->constants, {0});
}

static void *find_field(struct problem *problem, const struct row *row)
{
    const struct {
        const char *type;
        void *start;
    } structs[] = {
        {"problem", problem},
        {"test_case", problem->cases.items},
        {"output_file", problem->cases.items->output_files.items},
        {"check", problem->checks.items},
        {"language_flags", problem->flags.items},
        {"rubric_item", problem->rubric.items},
        {"group", problem->groups.items},
        {"legacy_grading", &problem->groups.items->legacy},
        {"limits", &problem->limits},
        {"named_files", &problem->named_files},
        {"repeat", &problem->repeat},
        {"repeat_exception", problem->repeat.exceptions.items},
        {"inclusion", problem->inclusions.items},
        {"communication", &problem->communication},
        {"constant", problem->constants.items},
    };
    for (size_t i = 0; i < COUNT_OF(structs); i++) {
        if (text_equal(structs[i].type, row->type))
            return (char *)structs[i].start + row->offset;
    }
    ck_abort_msg("the problem has no struct %s", row->type);
    return NULL;
}

static struct digest digest_parts(const struct problem *problem, unsigned parts)
{
    struct cache *cache = cache_new(false, NULL);
    struct fingerprint print = fingerprint_begin_portable(cache, problem);
    fingerprint_problem(&print, parts);
    struct digest digest;
    ASSERT_OK(fingerprint_finish(&print, &digest, &error));
    cache_free(cache);
    return digest;
}

static void check_row(const struct row *row)
{
    AUTO(problem) problem = {0};
    fill(&problem);
    const struct digest own = digest_parts(&problem, row->part);
    const struct digest others = digest_parts(&problem, ~row->part);
    row->change(find_field(&problem, row));
    ck_assert_msg(!text_equal(digest_parts(&problem, row->part).hex, own.hex),
                  "%s.%s is not in its part", row->type, row->name);
    ck_assert_msg(text_equal(digest_parts(&problem, ~row->part).hex, others.hex),
                  "%s.%s is in another part", row->type, row->name);
}

START_TEST(each_field_changes_its_own_part_and_no_other)
{
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].change)
            check_row(&rows[i]);
    }
}
END_TEST

static bool has_row(const char *type, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (text_equal(rows[i].type, type) && text_equal(rows[i].name, name))
            return true;
    }
    return false;
}

/* C cannot list the fields of a struct, and a new flag may leave its size as it was. */
START_TEST(each_field_in_the_headers_has_a_row)
{
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        AUTO(strlist) names = {0};
        harness_list_fields(rows[i].type, &names);
        ck_assert(strlist_contains(&names, rows[i].name));
        ARRAY_EACH (name, &names)
            ck_assert_msg(has_row(rows[i].type, *name),
                          "add %s.%s to engine/fingerprint.c, and give it a row here", rows[i].type,
                          *name);
    }
}
END_TEST

SUITE("engine/fingerprint")
{
    ADD_TEST(each_field_changes_its_own_part_and_no_other);
    ADD_TEST(each_field_in_the_headers_has_a_row);
}
