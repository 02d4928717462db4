/* judge grade: judges a class, and writes its grades and feedback. */
#include <sys/param.h>

#include "base/file.h"
#include "classroom/marks/grading.h"
#include "cli/common/autograder.h"
#include "cli/common/grade_output.h"
#include "cli/common/grade_shard.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/message.h"
#include "cli/common/shard_flags.h"
#include "cli/common/similar_flags.h"
#include "setter/verify/timing.h"

static struct engine *start_engine(struct class_input *class_input, struct error *error)
{
    int64_t memory_bytes = 0;
    for (size_t i = 0; i < class_input->problem_count; i++)
        memory_bytes = MAX(memory_bytes, class_input->limits[i].memory_bytes);
    struct engine *engine = judging_start(class_input->invocation, memory_bytes, error);
    int status = engine ? 0 : -1;
    if (engine && sandbox_host_tier(engine_host(engine)) == TIER_LIMITS &&
        !flag_given(class_input->invocation, &flag_sandbox))
        status = error_system(error, "students' programs could read the answers and change the "
                                     "grades here; give --sandbox limits to grade all the same");
    for (size_t i = 0; i < class_input->problem_count && status == 0; i++)
        status = timing_settle(engine, &class_input->packages[i], &class_input->limits[i], error);
    if (status < 0)
        engine_free(TAKE(engine));
    return engine;
}

/* HEAD is null unless this is a shard. */
static int judge(struct class_input *class_input, struct student_output *files,
                 struct shard_head *head, const struct output *output, struct error *error)
{
    struct engine *engine = start_engine(class_input, error);
    if (!engine)
        return -1;
    AUTO(grading) grading = {
        .assessor =
            {
                .engine = engine,
                .intake = &class_input->intake,
                .policy = &class_input->policy,
                .problems = class_input->problems,
                .limits = class_input->limits,
                .request = {.languages = engine_languages(engine),
                            .problems = &class_input->problem_names,
                            .stand_ins = class_input->policy.stand_ins,
                            .definitions = class_input->problems},
                .reuse_results = !flag_given(class_input->invocation, &flag_no_cache),
                .diagnose = !flag_given(class_input->invocation, &flag_no_diagnose),
            },
        .files = files,
        .corpus = &class_input->graded_class.corpus,
        .progress = output_progress_new(output),
    };
    int status = head ? grade_shard_add_terms(class_input, engine_cache(engine), head, error) : 0;
    if (status == 0)
        status = grading_run(&grading, error);
    progress_free(grading.progress);
    if (status == 0 && head)
        grade_shard_add_host(class_input, engine, &grading.languages, head);
    engine_free(engine);
    class_input->graded_class.summary.effort = grading.effort;
    return status;
}

static int grade_class(const struct invocation *invocation, struct output *output,
                       struct error *error)
{
    AUTO(class_input) class_input = {0};
    if (class_input_read(&class_input, invocation, error) < 0)
        return -1;
    struct graded_class *graded_class = &class_input.graded_class;
    bool is_shard = class_input.shard.count > 0;
    AUTO(shard_head) head = {0};
    if (is_shard && grade_shard_take(&class_input, &head, error) < 0)
        return -1;

    AUTO(output_dir) output_dir = {0};
    AUTO(student_output) files = {
        .marks = &graded_class->marks, .output_dir = &output_dir, .is_shard = is_shard};
    if (grade_output_open_folder(graded_class, &output_dir, error) < 0 ||
        output_dir_spare(&output_dir, flag_text(invocation, &flag_roster), error) < 0 ||
        (is_shard && grade_shard_stage_tables(&class_input, &output_dir, error) < 0) ||
        student_output_open(&files, error) < 0 ||
        judge(&class_input, &files, is_shard ? &head : NULL, output, error) < 0 ||
        student_output_close(&files, error) < 0)
        return -1;
    bool reuse = !flag_given(invocation, &flag_no_cache);
    if ((is_shard ? grade_shard_stage(&class_input, &head, &output_dir, error)
                  : grade_output_stage_class(graded_class, &output_dir, reuse, error)) < 0)
        return -1;
    return grade_output_finish(graded_class, &output_dir, output, error);
}

/* Only the teacher sees what an autograder prints. */
static void explain_lack_of_grade(const struct class_marks *marks, const struct sheet *sheet)
{
    for (size_t i = 0; isnan(sheet->grade) && i < marks->problems.count; i++) {
        const struct mark *mark = &sheet->marks.items[i];
        if (isnan(mark->score))
            message_note("%s has no mark: %s", marks->problems.items[i].name, mark->reason);
    }
}

/* It is graded as a class of one, into a folder that is thrown away, so that the grade and the
 * feedback cannot differ from those that a class would get. */
static int grade_upload(const struct invocation *invocation, struct output *output,
                        struct error *error)
{
    AUTO(class_input) class_input = {0};
    AUTO(workspace) folder = {0};
    AUTO(output_dir) output_dir = {0};
    AUTO(student_output) files = {.marks = &class_input.graded_class.marks,
                                  .output_dir = &output_dir};
    if (autograder_begin(output, error) < 0 ||
        class_input_read_upload(&class_input, invocation, error) < 0 ||
        workspace_init(&folder, NULL, error) < 0 ||
        output_dir_init(&output_dir, folder.path, error) < 0 ||
        student_output_open(&files, error) < 0 ||
        judge(&class_input, &files, NULL, output, error) < 0)
        return -1;

    const struct sheet *sheet = &class_input.graded_class.marks.sheets.items[0];
    AUTO(buffer) feedback = {0};
    AUTO_CLOSE int file = output_dir_read_staged(&output_dir, sheet->feedback_path, error);
    if (file < 0 || fd_read_up_to(file, SIZE_MAX, &feedback, error) < 0 ||
        autograder_report(output, sheet->grade, buffer_text(&feedback), error) < 0)
        return -1;
    explain_lack_of_grade(&class_input.graded_class.marks, sheet);
    return class_input.graded_class.summary.effort.judge_errors > 0 ? EXIT_JUDGE_ERROR : EXIT_CLEAN;
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    if (output_init(&output, invocation, REPORT_TEXT | REPORT_JSON | REPORT_GRADESCOPE, error) < 0)
        return -1;
    if (output.format != REPORT_GRADESCOPE)
        return grade_class(invocation, &output, error);
    if (output_redirect(&output, flag_text(invocation, &flag_folder), error) < 0)
        return -1;
    int status = grade_upload(invocation, &output, error);
    if (status < 0)
        autograder_report_failure(&output, NULL);
    return status;
}

const struct command command_grade = {
    .name = "grade",
    .operands = "PROBLEM... CLASS -o DIR",
    .summary = "Grade a class",
    .description =
        "Judges every student in CLASS, a folder or an archive as Canvas, Moodle,\n"
        "Blackboard, Brightspace or Gradescope gives it, or with a file or a folder for\n"
        "each student. Writes index.html, grades.csv, results.jsonl and feedback/ into\n"
        "DIR. Run it again after any change: only what is new is judged.\n"
        "\n"
        "With --format gradescope, CLASS is one student's folder in Gradescope's\n"
        "autograder, and -o names the results file.\n",
    .example = "judge grade sortcards submissions.zip -o out",
    .flags = (const struct flag *const[]){&flag_folder,         &flag_gradebook,
                                          &flag_column,         &flag_roster,
                                          &flag_policy,         &flag_overrides,
                                          &flag_all_or_nothing, &flag_base,
                                          &flag_against,        &flag_shard,
                                          &flag_limits,         &flag_checker,
                                          &flag_tolerance,      &flag_time,
                                          &flag_memory,         &flag_output_limit,
                                          &flag_processes,      &flag_jobs,
                                          &flag_sandbox,        &flag_no_cache,
                                          &flag_no_diagnose,    &flag_format,
                                          &flag_json,           &flag_verbose,
                                          &flag_quiet,          NULL},
    .fewest_operands = 2,
    .most_operands = ANY_NUMBER,
    .run = run,
};
