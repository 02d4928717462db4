/* Reads and checks the operands and the flags of grade, before anything is judged. */
#include "cli/grade_input.h"

#include "classroom/enrolment.h"
#include "classroom/overrides.h"
#include "classroom/pairing.h"
#include "classroom/student_files.h"
#include "classroom/upload.h"
#include "cli/grade_output.h"
#include "cli/invocation.h"
#include "cli/judging.h"
#include "cli/sharding.h"
#include "cli/similar_flags.h"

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

void course_release(struct course *course)
{
    cohort_release(&course->cohort);
    intake_release(&course->intake);
    policy_release(&course->policy);
    for (size_t i = 0; i < course->problem_count; i++)
        package_release(&course->packages[i]);
    strlist_release(&course->problem_names);
    free(course->packages);
    free(course->problems);
    free(course->limits);
}

static int load_problems(struct course *course, struct error *error)
{
    const struct invocation *invocation = course->invocation;
    size_t count = course->problem_count = invocation->operands.count - 1;
    course->packages = xcalloc(count, sizeof *course->packages);
    course->problems = xcalloc(count, sizeof(const struct problem *));
    course->limits = xcalloc(count, sizeof *course->limits);
    if (count > 1 &&
        (flag_given(invocation, &flag_checker) || flag_given(invocation, &flag_tolerance)))
        return error_input(error, "--checker and --tolerance go with one problem; for several, "
                                  "state them in the packages");
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *path = package_find(invocation->operands.items[i], error);
        if (!path || package_load(&course->packages[i], path, error) < 0 ||
            judging_override_checking(invocation, &course->packages[i], error) < 0)
            return -1;
        course->problems[i] = &course->packages[i].problem;
        course->limits[i] = judging_limits(invocation, course->problems[i]->limits);
        if (sharding_fix_limit(invocation, &course->packages[i].problem, &course->limits[i],
                               error) < 0)
            return -1;
        strlist_add(&course->problem_names, course->problems[i]->name);
    }
    if (policy_init(&course->policy, flag_text(invocation, &flag_policy), error) < 0)
        return -1;
    course->policy.all_or_nothing |= flag_given(invocation, &flag_all_or_nothing);
    return policy_set_up_marks(&course->policy, course->problems, count, &course->cohort.marks,
                               error);
}

static int check_lateness(struct course *course, struct error *error)
{
    if (policy_check_layout(&course->policy, &course->intake, error) < 0)
        return -1;
    ARRAY_EACH (student, &course->intake.students) {
        ARRAY_EACH (attempt, &student->attempts) {
            if (policy_check_attempt(&course->policy, attempt, error) < 0)
                return error_wrap(error, "%s", student->name);
        }
    }
    return 0;
}

static int read_class(struct course *course, struct error *error)
{
    const char *path = *ARRAY_LAST(&course->invocation->operands);
    const char *folder = course->cohort.summary.folder;
    if (grade_output_lies_in(folder, path))
        return error_input(error, "%s is inside the class %s, and would be taken for a student",
                           folder, path);
    if (intake_read(&course->intake, path, &course->problem_names, error) < 0)
        return -1;
    course->cohort.summary.layout = course->intake.layout;
    ARRAY_EACH (stray, &course->intake.strays)
        strlist_addf(&course->cohort.summary.strays, "%s: %s", stray->name, stray->reason);
    return 0;
}

static int enrol(struct course *course, struct error *error)
{
    const struct invocation *invocation = course->invocation;
    const struct gradebook_request request = {
        .path = flag_text(invocation, &flag_gradebook),
        .column = flag_text(invocation, &flag_column),
        .problem = course->problem_count == 1 ? course->problems[0]->name : NULL,
    };
    course->cohort.column = xstrdup(request.column);
    if (request.column && !request.path)
        return error_input(error, "--column needs --gradebook");
    const char *path = flag_text(invocation, &flag_roster);
    AUTO(roster) roster = {0};
    if ((request.path && gradebook_read(&course->cohort.gradebook, &request, error) < 0) ||
        (path && roster_read(&roster, path, error) < 0) ||
        enrolment_make(&course->cohort, &course->intake, &roster, &course->policy, error) < 0 ||
        check_lateness(course, error) < 0)
        return -1;
    student_files_name_feedback(&course->cohort.marks);
    return 0;
}

static int read_background(struct course *course, struct error *error)
{
    AUTO(languages) languages = {0};
    if (languages_init(&languages, error) < 0)
        return -1;
    return similar_flags_add_background(course->invocation, &course->cohort.corpus,
                                        &course->problem_names, &languages, error);
}

int course_read(struct course *course, const struct invocation *invocation, struct error *error)
{
    *course = (struct course){.invocation = invocation};
    struct cohort *cohort = &course->cohort;
    if (grade_output_begin(invocation, cohort, error) < 0 ||
        sharding_read(invocation, &course->shard, error) < 0 || load_problems(course, error) < 0 ||
        read_class(course, error) < 0 || enrol(course, error) < 0 ||
        grade_output_find_overrides(invocation, cohort, &course->overrides, error) < 0 ||
        (course->overrides && overrides_apply(course->overrides, &cohort->marks, error) < 0))
        return -1;
    return read_background(course, error);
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

int course_read_upload(struct course *course, const struct invocation *invocation,
                       struct error *error)
{
    *course = (struct course){.invocation = invocation};
    if (refuse_class_flags(invocation, error) < 0 || load_problems(course, error) < 0 ||
        upload_read(&course->intake, *ARRAY_LAST(&invocation->operands), error) < 0 ||
        check_lateness(course, error) < 0)
        return -1;
    pairing_add_student(&course->cohort.marks, course->intake.students.items);
    student_files_name_feedback(&course->cohort.marks);
    return 0;
}
