/* judge grade: judges a class, and writes its grades and feedback. */
#include <sys/param.h>

#include "classroom/grade.h"
#include "cli/common/autograder.h"
#include "cli/common/class_output.h"
#include "cli/common/encoding_flag.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/message.h"
#include "cli/common/shard_flags.h"
#include "cli/common/similar_flags.h"
#include "cli/common/suggest_flag.h"
#include "codec/charset.h"
#include "engine/time_limit.h"

#define TEXT_FLAG(flag_name, value, flag_help)                                             \
    {                                                                                      \
        .name = (flag_name), .kind = FLAG_TEXT, .value_name = (value), .help = (flag_help) \
    }

static const struct flag flag_policy =
    TEXT_FLAG("policy", "FILE", "Read the scale, weights, penalty and leniency");
static const struct flag flag_gradebook =
    TEXT_FLAG("gradebook", "FILE", "Fill in a copy of this course platform's export");
static const struct flag flag_column =
    TEXT_FLAG("column", "TITLE", "Choose the gradebook's column");
static const struct flag flag_roster =
    TEXT_FLAG("roster", "FILE", "Find out who in this table is missing");
static const struct flag flag_all_or_nothing = {
    .name = "all-or-nothing",
    .help = "Give no partial marks on pass-fail problems",
};

/* Only for a request that read_request has filled in. */
static void grade_request_release(struct grade_request *request)
{
    for (size_t i = 0; i < request->problem_count; i++) {
        if (request->generated)
            generated_cases_release(&request->generated[i]);
        package_release(&request->packages[i]);
    }
    free(request->generated);
    free(request->packages);
    free(request->limits);
    other_code_release(&request->other_code);
    strlist_release(&request->output.arguments);
}

static int load_problems(const struct invocation *invocation, struct grade_request *request,
                         struct error *error)
{
    size_t count = request->problem_count = invocation->operands.count - 1;
    request->packages = xcalloc(count, sizeof *request->packages);
    request->limits = xcalloc(count, sizeof *request->limits);
    if (flag_given(invocation, &flag_suggest))
        request->generated = xcalloc(count, sizeof *request->generated);
    if (count > 1 &&
        (flag_given(invocation, &flag_checker) || flag_given(invocation, &flag_match) ||
         flag_given(invocation, &flag_tolerance)))
        return error_input(error, "--checker, --match and --tolerance go with one problem; for "
                                  "several, state them in the packages");
    for (size_t i = 0; i < count; i++) {
        struct package *package = &request->packages[i];
        AUTO_FREE char *path = package_find(invocation->operands.items[i], error);
        if (!path || package_load(package, path, error) < 0 ||
            judge_flags_override_checking(invocation, package, error) < 0)
            return -1;
        request->limits[i] = judge_flags_limits(invocation, package->problem->limits);
        if (shard_flags_fix_limit(invocation, package->problem, &request->limits[i], error) < 0)
            return -1;
    }
    return 0;
}

static int refuse_class_flags(const struct invocation *invocation, struct error *error)
{
    static const struct flag *const flags[] = {&flag_gradebook, &flag_column, &flag_roster,
                                               &flag_overrides, &flag_base,   &flag_against,
                                               &flag_shard};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flag_given(invocation, flags[i]))
            return error_input(error,
                               "--%s is for a class, but --format gradescope grades one student",
                               flags[i]->name);
    }
    return 0;
}

/* Review grades again with these. It needs the cache, so that only one student is judged. */
static void spell_arguments(const struct invocation *invocation, struct strlist *arguments)
{
    static const struct flag *const left_out[] = {&flag_folder, &flag_no_cache, &flag_format,
                                                  &flag_json,   &flag_verbose,  &flag_quiet};
    ARRAY_EACH (use, &invocation->flags) {
        bool is_kept = true;
        for (size_t i = 0; i < COUNT_OF(left_out); i++)
            is_kept &= use->flag != left_out[i];
        if (is_kept)
            strlist_addf(arguments, "--%s%s%s", use->flag->name, use->value ? "=" : "",
                         use->value ? use->value : "");
    }
    strlist_add(arguments, "--");
    strlist_add_all(arguments, &invocation->operands);
}

static int read_request(const struct invocation *invocation, bool is_upload,
                        struct grade_request *request, struct error *error)
{
    *request = (struct grade_request){
        .class_path = *ARRAY_LAST(&invocation->operands),
        .is_upload = is_upload,
        .policy = flag_text(invocation, &flag_policy),
        .all_or_nothing = flag_given(invocation, &flag_all_or_nothing),
        .gradebook = flag_text(invocation, &flag_gradebook),
        .column = flag_text(invocation, &flag_column),
        .roster = flag_text(invocation, &flag_roster),
        .other_code = similar_flags_read(invocation),
        .use_cache = !flag_given(invocation, &flag_no_cache),
        .diagnose = !flag_given(invocation, &flag_no_diagnose),
        .allow_unsafe_tier = flag_given(invocation, &flag_sandbox),
    };
    if (charset_assume(flag_text(invocation, &flag_encoding), error) < 0 ||
        (is_upload ? refuse_class_flags(invocation, error)
                   : class_output_read_flags(invocation, &request->output, error)) < 0 ||
        shard_flags_read(invocation, &request->shard, error) < 0)
        return -1;
    spell_arguments(invocation, &request->output.arguments);
    return load_problems(invocation, request, error);
}

static int generate_cases(const struct grade_request *request, struct engine *engine,
                          struct progress *progress, struct error *error)
{
    for (size_t i = 0; request->generated && i < request->problem_count; i++) {
        if (time_limit_settle(engine, &request->packages[i], &request->limits[i], error) < 0)
            return -1;
        suggest_flag_generate(engine, request->packages[i].problem, request->limits[i], progress,
                              &request->generated[i]);
    }
    return 0;
}

static int judge(const struct invocation *invocation, struct grade_run *run,
                 const struct output *output, struct error *error)
{
    const struct grade_request *request = run->input.request;
    int64_t memory_bytes = 0;
    for (size_t i = 0; i < request->problem_count; i++)
        memory_bytes = MAX(memory_bytes, request->limits[i].memory_bytes);
    struct engine *engine = judge_flags_start_engine(invocation, memory_bytes, error);
    if (!engine)
        return -1;
    struct progress *progress = output_progress_new(output);
    int status = generate_cases(request, engine, progress, error);
    if (status == 0)
        status = grade_run_judge(run, engine, progress, error);
    progress_free(progress);
    engine_free(engine);
    return status;
}

/* Only the teacher sees what an autograder prints. */
static void explain_lack_of_grade(const struct class_marks *marks, const struct mark_sheet *sheet)
{
    for (size_t i = 0; isnan(sheet->grade) && i < marks->problems.count; i++) {
        const struct mark *mark = &sheet->marks.items[i];
        if (isnan(mark->score))
            message_note("%s has no mark: %s", marks->problems.items[i].name, mark->reason);
    }
}

static int report_upload(const struct grade_run *run, struct output *output, struct error *error)
{
    const struct graded_class *graded_class = &run->input.graded_class;
    const struct mark_sheet *sheet = &graded_class->marks.sheets.items[0];
    AUTO(buffer) feedback = {0};
    if (grade_run_read_feedback(run, &feedback, error) < 0 ||
        autograder_report(output, sheet->grade, buffer_text(&feedback), error) < 0)
        return -1;
    explain_lack_of_grade(&graded_class->marks, sheet);
    return graded_class->summary.totals.judge_errors > 0 ? EXIT_JUDGE_ERROR : EXIT_CLEAN;
}

static int grade(const struct invocation *invocation, struct output *output, struct error *error)
{
    AUTO(grade_request) request = {0};
    AUTO(grade_run) run = {0};
    if (read_request(invocation, output->format == REPORT_GRADESCOPE, &request, error) < 0 ||
        grade_run_init(&run, &request, error) < 0 || judge(invocation, &run, output, error) < 0)
        return -1;
    if (request.is_upload)
        return report_upload(&run, output, error);
    if (grade_run_commit(&run, error) < 0)
        return -1;
    return class_output_report(&run.input.graded_class.summary, output, error);
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    if (output_init(&output, invocation, REPORT_TEXT | REPORT_JSON | REPORT_GRADESCOPE, error) < 0)
        return -1;
    if (output.format != REPORT_GRADESCOPE)
        return grade(invocation, &output, error);
    if (output_redirect(&output, flag_text(invocation, &flag_folder), error) < 0)
        return -1;
    int status = autograder_begin(&output, error) < 0 ? -1 : grade(invocation, &output, error);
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
        "each student. Writes a report, the grades, the feedback and the files to upload\n"
        "into DIR. Run it again after any change: only what is new is judged. To mark by\n"
        "hand, go on with `judge review DIR`.\n"
        "\n"
        "With --format gradescope, CLASS is one student's folder in Gradescope's\n"
        "autograder, and -o names the results file.\n",
    .example = "judge grade sortcards submissions.zip -o out",
    .flags =
        (const struct flag *const[]){
            &flag_folder,    &flag_gradebook, &flag_column,         &flag_roster,  &flag_policy,
            &flag_overrides, &flag_encoding,  &flag_all_or_nothing, &flag_base,    &flag_against,
            &flag_shard,     &flag_limits,    &flag_checker,        &flag_match,   &flag_tolerance,
            LIMIT_FLAGS,     ENGINE_FLAGS,    &flag_no_diagnose,    &flag_suggest, &flag_format,
            &flag_json,      &flag_verbose,   &flag_quiet,          NULL},
    .fewest_operands = 2,
    .most_operands = ANY_NUMBER,
    .run = run,
};
