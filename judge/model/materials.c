/* Ownership of a package's materials, and the rule for a derived time limit. */
#include "model/materials.h"

static void data_check_release(struct data_check *check)
{
    test_case_release(&check->test);
    ARRAY_EACH (args, &check->input_args)
        strlist_release(args);
    ARRAY_RELEASE(&check->input_args);
    free(check->output_path);
}

void materials_release(struct materials *materials)
{
    ARRAY_EACH (validator, &materials->input_validators)
        program_release(&validator->program);
    ARRAY_RELEASE(&materials->input_validators);
    ARRAY_EACH (check, &materials->checks)
        data_check_release(check);
    ARRAY_RELEASE(&materials->checks);
    ARRAY_EACH (example, &materials->examples) {
        program_release(&example->program);
        expectations_release(&example->expectations);
    }
    ARRAY_RELEASE(&materials->examples);
    generation_release(&materials->generation);
    free(materials->new_cases_folder);
    free(materials->statement_path);
    ARRAY_EACH (sample, &materials->samples) {
        free(sample->name);
        free(sample->interaction_path);
        free(sample->input_path);
        free(sample->output_path);
    }
    ARRAY_RELEASE(&materials->samples);
    *materials = (struct materials){0};
}

void materials_add_reference_example(struct materials *materials, const struct program *reference)
{
    struct example example = {0};
    program_copy(&example.program, reference);
    ARRAY_PUSH(&example.expectations.rules, {.origin = xstrdup("its being the reference"),
                                             .permitted = ONLY_AC,
                                             .passes_checks = true});
    ARRAY_PUSH(&materials->examples, example);
}

const struct program *materials_find_reference(const struct materials *materials)
{
    if (program_present(&materials->generation.reference))
        return &materials->generation.reference;
    if (materials->generation.first_solution_is_usual)
        return materials->generation.solutions.items;
    ARRAY_EACH (example, &materials->examples) {
        ARRAY_EACH (rule, &example->expectations.rules) {
            if (rule->scope.count == 0 && (rule->permitted == ONLY_AC || rule->final == ONLY_AC) &&
                !rule->partial)
                return &example->program;
        }
    }
    return NULL;
}

int64_t time_rules_limit_ns(const struct time_rules *rules, int64_t slowest_ns)
{
    /* Whole nanoseconds first, so that an exact multiple is not rounded up for a binary
     * fraction. */
    int64_t exact_ns = llround((double)slowest_ns * rules->accepted_to_limit);
    int64_t step_ns = rules->resolution_ns;
    int64_t steps = (exact_ns + step_ns - 1) / step_ns;
    return (steps > 1 ? steps : 1) * step_ns;
}
