/* What an assignment brings for verifying it, showing it and adding tests to it. */
#include "base/path.h"
#include "package/assignment.h"

static void add_reference(struct loader *loader)
{
    struct materials *materials = loader->materials;
    if (!program_present(&materials->generation.reference)) {
        loader_report(loader, SEVERITY_WARNING, "judge.yaml",
                      "has no reference, so nothing proves that its points can be earned");
        return;
    }
    materials_add_reference_example(materials, program_present(&loader->problem->reference)
                                                   ? &loader->problem->reference
                                                   : &materials->generation.reference);
}

/* A sample has no place for a call, arguments or files, and a pattern is no output. */
static void add_samples(struct loader *loader, size_t first)
{
    const struct problem *problem = loader->problem;
    for (size_t i = first; i < problem->cases.count; i++) {
        const struct test_case *test = &problem->cases.items[i];
        if (test->full_feedback && test_case_is_plain(test) && !test->answer_from_reference &&
            test->args.count == 0 && !program_present(&test->files))
            ARRAY_PUSH(&loader->materials->samples, {.name = xstrdup(test->name),
                                                     .input_path = xstrdup(test->input_path),
                                                     .output_path = xstrdup(test->answer_path)});
    }
}

void assignment_read_materials(struct loader *loader, size_t first_own_case)
{
    struct materials *materials = loader->materials;
    materials->new_cases_folder = loader_path(loader, ASSIGNMENT_HIDDEN_FOLDER);
    if (loader_has(loader, ASSIGNMENT_STATEMENT))
        replace_take(&materials->statement_path, loader_path(loader, ASSIGNMENT_STATEMENT));
    add_reference(loader);
    add_samples(loader, first_own_case);
}
