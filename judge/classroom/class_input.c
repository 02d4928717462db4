/* Reads and checks all that a request names, before anything is judged. */
#include "classroom/class_input.h"

#include "classroom/import/gradescope_upload.h"
#include "classroom/import/platform.h"
#include "classroom/marks/overrides.h"
#include "classroom/output/student_output.h"
#include "classroom/roster/enrolment.h"
#include "classroom/roster/pairing.h"

void class_input_release(struct class_input *input)
{
    graded_class_release(&input->graded_class);
    download_release(&input->download);
    policy_release(&input->policy);
    strlist_release(&input->problem_names);
    free(input->problems);
}

static int read_policy(struct class_input *input, struct error *error)
{
    const struct grade_request *request = input->request;
    input->problems = xcalloc(request->problem_count, sizeof(const struct problem *));
    for (size_t i = 0; i < request->problem_count; i++) {
        input->problems[i] = request->packages[i].problem;
        strlist_add(&input->problem_names, input->problems[i]->name);
    }
    if (policy_init(&input->policy, request->policy, error) < 0)
        return -1;
    input->policy.all_or_nothing |= request->all_or_nothing;
    input->policy.leaves_out_rubric = request->is_upload;
    return policy_set_up_marks(&input->policy, input->problems, request->problem_count,
                               &input->graded_class.marks, error);
}

static int check_lateness(const struct class_input *input, struct error *error)
{
    if (policy_check_download(&input->policy, &input->download, error) < 0)
        return -1;
    ARRAY_EACH (student, &input->download.students) {
        ARRAY_EACH (attempt, &student->attempts) {
            if (policy_check_attempt(&input->policy, attempt, error) < 0)
                return error_wrap(error, "%s", student->name);
        }
    }
    return 0;
}

static int read_download(struct class_input *input, struct error *error)
{
    const char *path = input->request->class_path;
    struct class_summary *summary = &input->graded_class.summary;
    if (graded_class_writes_into(&input->graded_class, path))
        return error_input(error, "%s is inside the class %s, and would be taken for a student",
                           summary->folder, path);
    if (download_read(&input->download, path, &input->problem_names, error) < 0)
        return -1;
    input->graded_class.platform = input->download.platform;
    summary->layout = input->download.platform->title;
    ARRAY_EACH (stray, &input->download.strays)
        strlist_addf(&summary->strays, "%s: %s", stray->name, stray->reason);
    return 0;
}

static int enrol(struct class_input *input, struct error *error)
{
    const struct grade_request *request = input->request;
    struct graded_class *graded_class = &input->graded_class;
    const struct gradebook_request gradebook = {
        .path = request->gradebook,
        .column = request->column,
        .problem = request->problem_count == 1 ? input->problems[0]->name : NULL,
    };
    graded_class->column = xstrdup(gradebook.column);
    if (gradebook.column && !gradebook.path)
        return error_input(error, "--column needs --gradebook");
    AUTO(roster) roster = {0};
    if ((gradebook.path && gradebook_read(&graded_class->gradebook, &gradebook, error) < 0) ||
        (request->roster && roster_read(&roster, request->roster, error) < 0))
        return -1;
    return enrolment_make(graded_class, &input->download, &roster, &input->policy, error);
}

static int read_class(struct class_input *input, struct error *error)
{
    const struct grade_request *request = input->request;
    struct graded_class *graded_class = &input->graded_class;
    if (read_download(input, error) < 0 || enrol(input, error) < 0 ||
        check_lateness(input, error) < 0 ||
        graded_class_find_overrides(graded_class, &request->output, &input->overrides, error) < 0 ||
        (input->overrides && overrides_apply(input->overrides, &graded_class->marks, error) < 0))
        return -1;
    AUTO(languages) languages = {0};
    if (languages_init(&languages, error) < 0)
        return -1;
    return class_code_add_other(&graded_class->corpus, &request->other_code, &input->problem_names,
                                &languages, error);
}

static int read_upload(struct class_input *input, struct error *error)
{
    if (gradescope_upload_read(&input->download, input->request->class_path, error) < 0)
        return -1;
    pairing_add_student(&input->graded_class.marks, input->download.students.items);
    return check_lateness(input, error);
}

int class_input_read(struct class_input *input, const struct grade_request *request,
                     struct error *error)
{
    *input = (struct class_input){.request = request};
    graded_class_init(&input->graded_class, request->output.folder);
    if (read_policy(input, error) < 0 ||
        (request->is_upload ? read_upload(input, error) : read_class(input, error)) < 0)
        return -1;
    student_output_name_feedback(&input->graded_class.marks);
    return 0;
}
