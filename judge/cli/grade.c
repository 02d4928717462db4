/* judge grade: judges a class, and writes its grades and feedback. */
#include <errno.h>
#include <sys/param.h>

#include "audit/timing.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/gradebook.h"
#include "classroom/grading.h"
#include "classroom/history.h"
#include "classroom/overrides.h"
#include "classroom/showcase.h"
#include "cli/invocation.h"
#include "cli/judging.h"
#include "cli/message.h"
#include "cli/output.h"
#include "package/package.h"
#include "report/class.h"

#define TEXT_FLAG(flag_name, value, flag_help)                                             \
    {                                                                                      \
        .name = (flag_name), .kind = FLAG_TEXT, .value_name = (value), .help = (flag_help) \
    }

static const struct flag flag_folder = {
    .name = "output",
    .letter = 'o',
    .kind = FLAG_TEXT,
    .value_name = "DIR",
    .help = "Write the grades and the feedback into this folder",
};
static const struct flag flag_policy =
    TEXT_FLAG("policy", "FILE", "Read the scale, weights, penalty and leniency");
static const struct flag flag_overrides =
    TEXT_FLAG("overrides", "FILE", "Read your own marks (default: DIR/" OVERRIDES_FILE ")");
static const struct flag flag_gradebook =
    TEXT_FLAG("gradebook", "FILE", "Fill in a copy of this export from Canvas or Moodle");
static const struct flag flag_column =
    TEXT_FLAG("column", "TITLE", "Choose the gradebook's column");
static const struct flag flag_roster =
    TEXT_FLAG("roster", "FILE", "Find out who in this table is missing");
static const struct flag flag_all_or_nothing = {
    .name = "all-or-nothing",
    .help = "Give no partial marks on pass-fail problems",
};

/* All that one run holds. A zeroed one may be released. */
struct course {
    const struct invocation *invocation;
    size_t problem_count;
    struct package *packages;
    const struct problem **problems;
    struct limits *limits;
    struct strlist problem_names;
    struct policy policy;
    struct intake intake;
    struct gradebook gradebook;
    struct class_marks marks;
    struct pairs pairs;
    struct outbox outbox;
    struct class_summary summary;
};

static void course_release(struct course *course)
{
    class_summary_release(&course->summary);
    outbox_release(&course->outbox);
    pairs_release(&course->pairs);
    class_marks_release(&course->marks);
    gradebook_release(&course->gradebook);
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
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *path = package_find(invocation->operands.items[i], error);
        if (!path || package_load(&course->packages[i], path, error) < 0)
            return -1;
        course->problems[i] = &course->packages[i].problem;
        course->limits[i] = judging_limits(invocation, course->problems[i]->limits);
        strlist_add(&course->problem_names, course->problems[i]->name);
    }
    if (policy_init(&course->policy, flag_text(invocation, &flag_policy), error) < 0)
        return -1;
    course->policy.all_or_nothing |= flag_given(invocation, &flag_all_or_nothing);
    return policy_set_up_marks(&course->policy, course->problems, count, &course->marks, error);
}

/* The nearest folder that exists, at or above PATH. */
static char *resolve_loosely(const char *path)
{
    AUTO(error) ignored = {0};
    AUTO_FREE char *existing = xstrdup(path);
    while (!path_exists(existing) && !text_equal(existing, "."))
        replace_take(&existing, path_parent(existing));
    return path_resolve(existing, &ignored);
}

static int read_class(struct course *course, const char *folder, struct error *error)
{
    const char *path = *ARRAY_LAST(&course->invocation->operands);
    AUTO_FREE char *class = path_is_folder(path) ? resolve_loosely(path) : NULL;
    AUTO_FREE char *out = resolve_loosely(folder);
    if (class && out && path_within(out, class))
        return error_input(error, "%s is inside the class %s, and would be taken for a student",
                           folder, path);
    if (intake_read(&course->intake, path, &course->problem_names, error) < 0 ||
        policy_check_layout(&course->policy, course->intake.layout, error) < 0)
        return -1;
    ARRAY_EACH (student, &course->intake.students) {
        roster_add_student(&course->marks, student);
        ARRAY_EACH (attempt, &student->attempts) {
            if (policy_check_attempt(&course->policy, attempt, error) < 0)
                return error_wrap(error, "%s", student->name);
        }
    }
    course->summary.layout = course->intake.layout;
    ARRAY_EACH (stray, &course->intake.strays)
        strlist_addf(&course->summary.strays, "%s: %s", stray->name, stray->reason);
    return 0;
}

static int enrol(struct course *course, struct error *error)
{
    const struct invocation *invocation = course->invocation;
    struct strlist *strangers = &course->summary.strangers;
    const struct gradebook_request request = {
        .path = flag_text(invocation, &flag_gradebook),
        .column = flag_text(invocation, &flag_column),
        .problem = course->problem_count == 1 ? course->problems[0]->name : NULL,
    };
    if (request.column && !request.path)
        return error_input(error, "--column needs --gradebook");
    if (request.path && (gradebook_read(&course->gradebook, &request, error) < 0 ||
                         gradebook_enrol(&course->gradebook, course->intake.layout, &course->marks,
                                         strangers, error) < 0))
        return -1;
    const char *path = flag_text(invocation, &flag_roster);
    AUTO(roster) roster = {0};
    if (path && (roster_read(&roster, path, error) < 0 ||
                 roster_enrol(&roster, &course->marks, strangers, error) < 0))
        return -1;
    return 0;
}

static int read_overrides(struct course *course, const char *folder, struct error *error)
{
    const char *path = flag_text(course->invocation, &flag_overrides);
    AUTO_FREE char *usual = path_join(folder, OVERRIDES_FILE);
    course->summary.overrides = xstrdup(path ? path : usual);
    if (!path_exists(usual))
        return path ? overrides_apply(path, &course->marks, error) : 0;
    AUTO_FREE char *given = resolve_loosely(path ? path : usual);
    AUTO_FREE char *found = resolve_loosely(usual);
    if (!text_equal(given, found))
        return error_input(error, "both %s and %s have overrides; keep them in one file", path,
                           usual);
    return overrides_apply(usual, &course->marks, error);
}

static int open_outbox(struct course *course, const char *folder, struct error *error)
{
    struct outbox *outbox = &course->outbox;
    const char *gradebook = flag_text(course->invocation, &flag_gradebook);
    if (outbox_init(outbox, folder, error) < 0 || outbox_spare(outbox, gradebook, error) < 0 ||
        outbox_spare(outbox, flag_text(course->invocation, &flag_roster), error) < 0 ||
        (gradebook && outbox_check(outbox, GRADEBOOK_FILE, error) < 0))
        return -1;
    return grading_plan(&course->marks, outbox, error);
}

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

static int judge(struct course *course, const struct output *output, struct error *error)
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
        .marks = &course->marks,
        .outbox = &course->outbox,
        .progress = output_progress_new(output),
    };
    int status = grading_run(&grading, error);
    progress_free(grading.progress);
    engine_free(engine);
    course->summary.effort = grading.effort;
    return status;
}

static int publish(struct course *course, struct error *error)
{
    struct class_summary *summary = &course->summary;
    AUTO(buffer) filled = {0};
    if (course->gradebook.platform &&
        (gradebook_fill(&course->gradebook, &course->marks, &filled, &summary->gradebook, error) <
             0 ||
         outbox_put(&course->outbox, GRADEBOOK_FILE, filled.data, filled.length, error) < 0))
        return -1;
    if (showcase_stage(&course->outbox, &course->marks, &course->pairs, &summary->page, error) < 0)
        return -1;
    AUTO_FREE char *earlier = path_join(summary->folder, GRADES_FILE);
    summary->regrade = history_compare(earlier, &course->marks, &summary->changes);
    return outbox_commit(&course->outbox, error);
}

static int report(const struct course *course, struct output *output, struct error *error)
{
    bool json = output->format == REPORT_JSON;
    class_summary_write(json ? stderr : output->stream, &course->summary,
                        json ? &(struct terminal){0} : &output->terminal, output->verbosity);
    if (json) {
        AUTO_FREE char *path = path_join(course->summary.folder, RESULTS_FILE);
        AUTO_CLOSE int records = file_open(path, error);
        if (records < 0 ||
            (fd_copy(records, fileno(output->stream), error) < 0 && error->code != EPIPE))
            return -1;
    }
    return output_finish(output, error);
}

static int run(const struct invocation *invocation, struct error *error)
{
    const char *folder = flag_text(invocation, &flag_folder);
    if (!folder || !*folder)
        return error_input(error, "grade needs a folder for its output: -o DIR");
    AUTO(output) output = {0};
    AUTO(course) course = {.invocation = invocation, .summary.folder = folder};
    course.summary.marks = &course.marks;
    if (output_init(&output, invocation, REPORT_TEXT | REPORT_JSON, error) < 0 ||
        load_problems(&course, error) < 0 || read_class(&course, folder, error) < 0 ||
        enrol(&course, error) < 0)
        return -1;
    if (course.policy.missing_is_zero && course.summary.strangers.count > 0)
        roster_doubt_absentees(&course.marks);
    if (read_overrides(&course, folder, error) < 0 || open_outbox(&course, folder, error) < 0 ||
        judge(&course, &output, error) < 0 || publish(&course, error) < 0 ||
        report(&course, &output, error) < 0)
        return -1;

    size_t failures = course.summary.effort.judge_errors;
    if (failures == 0)
        return EXIT_CLEAN;
    message_error("the judge failed on %zu program%s, which got no mark; see %s in %s", failures,
                  text_plural(failures), GRADES_FILE, folder);
    return EXIT_JUDGE_ERROR;
}

const struct command command_grade = {
    .name = "grade",
    .operands = "PROBLEM... CLASS -o DIR",
    .summary = "Grade a class",
    .description =
        "Judges every student in CLASS, a folder or an archive as Canvas, Moodle,\n"
        "Blackboard, Brightspace or Gradescope gives it, or with a file or a folder for\n"
        "each student. Writes index.html, grades.csv, results.jsonl and feedback/ into\n"
        "DIR. Run it again after any change: only what is new is judged.\n",
    .example = "judge grade sortcards submissions.zip -o out",
    .flags =
        (const struct flag *const[]){
            &flag_folder,  &flag_gradebook,    &flag_column,         &flag_roster,
            &flag_policy,  &flag_overrides,    &flag_all_or_nothing, &flag_time,
            &flag_memory,  &flag_output_limit, &flag_processes,      &flag_jobs,
            &flag_sandbox, &flag_no_cache,     &flag_no_diagnose,    &flag_format,
            &flag_json,    &flag_verbose,      &flag_quiet,          NULL},
    .fewest_operands = 2,
    .most_operands = ANY_NUMBER,
    .run = run,
};
