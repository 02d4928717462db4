/* Reads and checks the operands and the flags of grade, before anything is judged. */
#include "cli/common/grade_input.h"

#include "classroom/import/upload.h"
#include "classroom/marks/overrides.h"
#include "classroom/output/student_output.h"
#include "classroom/roster/enrolment.h"
#include "classroom/roster/pairing.h"
#include "cli/common/grade_output.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/shard_flags.h"
#include "cli/common/similar_flags.h"

#define TEXT_FLAG(flag_name, value, flag_help)                                             \
    {                                                                                      \
        .name = (flag_name), .kind = FLAG_TEXT, .value_name = (value), .help = (flag_help) \
    }

const struct flag flag_policy =
    TEXT_FLAG("policy", "FILE", "Read the scale, weights, penalty and leniency");
const struct flag flag_gradebook =
    TEXT_FLAG("gradebook", "FILE", "Fill in a copy of this course platform's export");
const struct flag flag_column = TEXT_FLAG("column", "TITLE", "Choose the gradebook's column");
const struct flag flag_roster =
    TEXT_FLAG("roster", "FILE", "Find out who in this table is missing");
const struct flag flag_all_or_nothing = {
    .name = "all-or-nothing",
    .help = "Give no partial marks on pass-fail problems",
};

void class_input_release(struct class_input *class_input)
{
    graded_class_release(&class_input->graded_class);
    intake_release(&class_input->intake);
    policy_release(&class_input->policy);
    for (size_t i = 0; i < class_input->problem_count; i++)
        package_release(&class_input->packages[i]);
    strlist_release(&class_input->problem_names);
    free(class_input->packages);
    free(class_input->problems);
    free(class_input->limits);
}

static int load_problems(struct class_input *class_input, struct error *error)
{
    const struct invocation *invocation = class_input->invocation;
    size_t count = class_input->problem_count = invocation->operands.count - 1;
    class_input->packages = xcalloc(count, sizeof *class_input->packages);
    class_input->problems = xcalloc(count, sizeof(const struct problem *));
    class_input->limits = xcalloc(count, sizeof *class_input->limits);
    if (count > 1 &&
        (flag_given(invocation, &flag_checker) || flag_given(invocation, &flag_tolerance)))
        return error_input(error, "--checker and --tolerance go with one problem; for several, "
                                  "state them in the packages");
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *path = package_find(invocation->operands.items[i], error);
        if (!path || package_load(&class_input->packages[i], path, error) < 0 ||
            judging_override_checking(invocation, &class_input->packages[i], error) < 0)
            return -1;
        class_input->problems[i] = &class_input->packages[i].problem;
        class_input->limits[i] = judging_limits(invocation, class_input->problems[i]->limits);
        if (sharding_fix_limit(invocation, &class_input->packages[i].problem,
                               &class_input->limits[i], error) < 0)
            return -1;
        strlist_add(&class_input->problem_names, class_input->problems[i]->name);
    }
    if (policy_init(&class_input->policy, flag_text(invocation, &flag_policy), error) < 0)
        return -1;
    class_input->policy.all_or_nothing |= flag_given(invocation, &flag_all_or_nothing);
    return policy_set_up_marks(&class_input->policy, class_input->problems, count,
                               &class_input->graded_class.marks, error);
}

static int check_lateness(struct class_input *class_input, struct error *error)
{
    if (policy_check_layout(&class_input->policy, &class_input->intake, error) < 0)
        return -1;
    ARRAY_EACH (student, &class_input->intake.students) {
        ARRAY_EACH (attempt, &student->attempts) {
            if (policy_check_attempt(&class_input->policy, attempt, error) < 0)
                return error_wrap(error, "%s", student->name);
        }
    }
    return 0;
}

static int read_class(struct class_input *class_input, struct error *error)
{
    const char *path = *ARRAY_LAST(&class_input->invocation->operands);
    const char *folder = class_input->graded_class.summary.folder;
    if (grade_output_lies_in(folder, path))
        return error_input(error, "%s is inside the class %s, and would be taken for a student",
                           folder, path);
    if (intake_read(&class_input->intake, path, &class_input->problem_names, error) < 0)
        return -1;
    class_input->graded_class.summary.layout = class_input->intake.layout;
    ARRAY_EACH (stray, &class_input->intake.strays)
        strlist_addf(&class_input->graded_class.summary.strays, "%s: %s", stray->name,
                     stray->reason);
    return 0;
}

static int enrol(struct class_input *class_input, struct error *error)
{
    const struct invocation *invocation = class_input->invocation;
    const struct gradebook_request request = {
        .path = flag_text(invocation, &flag_gradebook),
        .column = flag_text(invocation, &flag_column),
        .problem = class_input->problem_count == 1 ? class_input->problems[0]->name : NULL,
    };
    class_input->graded_class.column = xstrdup(request.column);
    if (request.column && !request.path)
        return error_input(error, "--column needs --gradebook");
    const char *path = flag_text(invocation, &flag_roster);
    AUTO(roster) roster = {0};
    if ((request.path &&
         gradebook_read(&class_input->graded_class.gradebook, &request, error) < 0) ||
        (path && roster_read(&roster, path, error) < 0) ||
        enrolment_make(&class_input->graded_class, &class_input->intake, &roster,
                       &class_input->policy, error) < 0 ||
        check_lateness(class_input, error) < 0)
        return -1;
    student_output_name_feedback(&class_input->graded_class.marks);
    return 0;
}

static int read_background(struct class_input *class_input, struct error *error)
{
    AUTO(languages) languages = {0};
    if (languages_init(&languages, error) < 0)
        return -1;
    return similar_flags_add_background(class_input->invocation, &class_input->graded_class.corpus,
                                        &class_input->problem_names, &languages, error);
}

int class_input_read(struct class_input *class_input, const struct invocation *invocation,
                     struct error *error)
{
    *class_input = (struct class_input){.invocation = invocation};
    struct graded_class *graded_class = &class_input->graded_class;
    if (grade_output_begin(invocation, graded_class, error) < 0 ||
        sharding_read(invocation, &class_input->shard, error) < 0 ||
        load_problems(class_input, error) < 0 || read_class(class_input, error) < 0 ||
        enrol(class_input, error) < 0 ||
        grade_output_find_overrides(invocation, graded_class, &class_input->overrides, error) < 0 ||
        (class_input->overrides &&
         overrides_apply(class_input->overrides, &graded_class->marks, error) < 0))
        return -1;
    return read_background(class_input, error);
}

static int refuse_class_flags(const struct invocation *invocation, struct error *error)
{
    static const struct flag *const flags[] = {&flag_gradebook, &flag_column, &flag_roster,
                                               &flag_overrides, &flag_base,   &flag_against,
                                               &flag_shard};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flag_given(invocation, flags[i]))
            return error_input(error,
                               "--%s is for a class, but --format gradescope grades one "
                               "student",
                               flags[i]->name);
    }
    return 0;
}

int class_input_read_upload(struct class_input *class_input, const struct invocation *invocation,
                            struct error *error)
{
    *class_input = (struct class_input){.invocation = invocation};
    if (refuse_class_flags(invocation, error) < 0 || load_problems(class_input, error) < 0 ||
        upload_read(&class_input->intake, *ARRAY_LAST(&invocation->operands), error) < 0 ||
        check_lateness(class_input, error) < 0)
        return -1;
    pairing_add_student(&class_input->graded_class.marks, class_input->intake.students.items);
    student_output_name_feedback(&class_input->graded_class.marks);
    return 0;
}
