/* judge grade: judges a class, and writes its grades and feedback. */
#include <sys/param.h>

#include "audit/timing.h"
#include "base/file.h"
#include "classroom/grading.h"
#include "cli/autograder.h"
#include "cli/grade_output.h"
#include "cli/grade_shard.h"
#include "cli/invocation.h"
#include "cli/judging.h"
#include "cli/message.h"
#include "cli/sharding.h"
#include "cli/similar_flags.h"

static struct engine *start_engine(struct course *course, struct error *error)
{
    int64_t memory_bytes = 0;
    for (size_t i = 0; i < course->problem_count; i++)
        memory_bytes = MAX(memory_bytes, course->limits[i].memory_bytes);
    struct engine *engine = judging_start(course->invocation, memory_bytes, error);
    int status = engine ? 0 : -1;
    if (engine && sandbox_host_tier(engine_host(engine)) == TIER_LIMITS &&
        !flag_given(course->invocation, &flag_sandbox))
        status = error_system(error, "students' programs could read the answers and change the "
                                     "grades here; give --sandbox limits to grade all the same");
    for (size_t i = 0; i < course->problem_count && status == 0; i++)
        status = timing_settle(engine, &course->packages[i], &course->limits[i], error);
    if (status < 0)
        engine_free(TAKE(engine));
    return engine;
}

/* HEAD is null unless this is a shard. */
static int judge(struct course *course, struct student_files *files, struct shard_head *head,
                 const struct output *output, struct error *error)
{
    struct engine *engine = start_engine(course, error);
    if (!engine)
        return -1;
    AUTO(grading) grading = {
        .assessor =
            {
                .engine = engine,
                .intake = &course->intake,
                .policy = &course->policy,
                .problems = course->problems,
                .limits = course->limits,
                .request = {.languages = engine_languages(engine),
                            .problems = &course->problem_names,
                            .stand_ins = course->policy.stand_ins,
                            .definitions = course->problems},
                .reuse_results = !flag_given(course->invocation, &flag_no_cache),
                .diagnose = !flag_given(course->invocation, &flag_no_diagnose),
            },
        .files = files,
        .corpus = &course->cohort.corpus,
        .progress = output_progress_new(output),
    };
    int status = head ? grade_shard_add_terms(course, engine_cache(engine), head, error) : 0;
    if (status == 0)
        status = grading_run(&grading, error);
    progress_free(grading.progress);
    if (status == 0 && head)
        grade_shard_add_host(course, engine, &grading.languages, head);
    engine_free(engine);
    course->cohort.summary.effort = grading.effort;
    return status;
}

static int grade_class(const struct invocation *invocation, struct output *output,
                       struct error *error)
{
    AUTO(course) course = {0};
    if (course_read(&course, invocation, error) < 0)
        return -1;
    struct cohort *cohort = &course.cohort;
    bool is_shard = course.shard.count > 0;
    AUTO(shard_head) head = {0};
    if (is_shard && grade_shard_take(&course, &head, error) < 0)
        return -1;

    AUTO(outbox) outbox = {0};
    AUTO(student_files) files = {.marks = &cohort->marks, .outbox = &outbox, .is_shard = is_shard};
    if (grade_output_open_folder(cohort, &outbox, error) < 0 ||
        outbox_spare(&outbox, flag_text(invocation, &flag_roster), error) < 0 ||
        (is_shard && grade_shard_stage_tables(&course, &outbox, error) < 0) ||
        student_files_open(&files, error) < 0 ||
        judge(&course, &files, is_shard ? &head : NULL, output, error) < 0 ||
        student_files_close(&files, error) < 0)
        return -1;
    bool reuse = !flag_given(invocation, &flag_no_cache);
    if ((is_shard ? grade_shard_stage(&course, &head, &outbox, error)
                  : grade_output_stage_class(cohort, &outbox, reuse, error)) < 0)
        return -1;
    return grade_output_finish(cohort, &outbox, output, error);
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
    AUTO(course) course = {0};
    AUTO(workspace) folder = {0};
    AUTO(outbox) outbox = {0};
    AUTO(student_files) files = {.marks = &course.cohort.marks, .outbox = &outbox};
    if (autograder_begin(output, error) < 0 || course_read_upload(&course, invocation, error) < 0 ||
        workspace_init(&folder, NULL, error) < 0 || outbox_init(&outbox, folder.path, error) < 0 ||
        student_files_open(&files, error) < 0 || judge(&course, &files, NULL, output, error) < 0)
        return -1;

    const struct sheet *sheet = &course.cohort.marks.sheets.items[0];
    AUTO(buffer) feedback = {0};
    AUTO_CLOSE int file = outbox_read_staged(&outbox, sheet->feedback_path, error);
    if (file < 0 || fd_read_up_to(file, SIZE_MAX, &feedback, error) < 0 ||
        autograder_report(output, sheet->grade, buffer_text(&feedback), error) < 0)
        return -1;
    explain_lack_of_grade(&course.cohort.marks, sheet);
    return course.cohort.summary.effort.judge_errors > 0 ? EXIT_JUDGE_ERROR : EXIT_CLEAN;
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
