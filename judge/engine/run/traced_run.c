/* Builds for tracing, runs with more room, and has addr2line turn addresses into lines. */
#include "engine/run/traced_run.h"

#include "diagnose/addresses.h"
#include "engine/call/call_build.h"
#include "engine/run/package_tool.h"
#include "engine/run/sanitized_run.h"

enum {
    TRACED_TIME_FACTOR = 3,
    REPORT_BYTES = 1 << 20,
};

static int prepare(struct built_submission *submission, struct worker *worker, enum tracing tracing,
                   struct error *error)
{
    enum tracer_kind kind = tracer_kind_of(submission->build);
    if (kind == TRACER_NONE)
        return sanitized_submission_make(submission, worker, TRACED_TIME_FACTOR, error);
    int64_t memory_bytes = submission->allowance.limits.memory_bytes;
    submission->allowance = sanitized_allowance(submission->allowance, TRACED_TIME_FACTOR);
    submission->allowance.limits.output_bytes += REPORT_BYTES;
    if (kind == TRACER_JAVA) /* the heap is sized by this, and the program could tell */
        submission->allowance.limits.memory_bytes = memory_bytes;
    if (kind != TRACER_COMPILED)
        return 0;

    struct build_change change = {.name = "", .variant = VARIANT_SANITIZED, .tracing = tracing};
    const struct build *build = build_derive(worker, submission->build, &change, error);
    change.tracing = TRACING_UNFILLED;
    if (build && build->failure && !build->passed_limit)
        build = build_derive(worker, submission->build, &change, error);
    if (build && build->failure)
        return error_system(error, "it does not compile with the sanitizers: %s", build->failure);
    submission->build = build;
    return build ? 0 : -1;
}

static int look_up(const struct case_run *case_run, const struct strlist *addresses,
                   struct strlist *places, struct error *error)
{
    const struct built_submission *submission = case_run->submission;
    const struct build *build =
        case_run->test->call ? call_build(case_run->worker, submission, case_run->test, error)
                             : submission->build;
    if (!build)
        return -1;
    AUTO(strlist) command = {0};
    char *program = toolchain_search("addr2line");
    if (!program)
        return error_system(error, "it needs addr2line; install the package binutils");
    strlist_add_take(&command, program);
    strlist_addf(&command, "--exe=%s/program", build->output_path);
    AUTO(buffer) printed = {0};
    const struct tool_call call = {.build = build,
                                   .command = &command,
                                   .sandbox = case_run->sandbox,
                                   .args = addresses,
                                   .hides_own_files = true,
                                   .limits = submission->problem->validator_limits,
                                   .printed = &printed};
    AUTO(tool_report) report = {0};
    if (tool_run(case_run->worker, submission->problem, &call, &report, error) < 0)
        return -1;
    if (report.run.verdict != VERDICT_AC)
        return error_system(error, "addr2line %s", report.run.message);
    build_restore_names(build, &printed);
    strlist_split(places, buffer_text(&printed), "\n");
    return 0;
}

static int find_lines(const struct case_run *case_run, struct strlist *lines, struct error *error)
{
    AUTO(strlist) addresses = {0};
    AUTO(strlist) places = {0};
    addresses_list(lines, &addresses);
    if (addresses.count > 0 && look_up(case_run, &addresses, &places, error) < 0)
        return -1;
    addresses_replace(lines, &addresses, &places);
    return 0;
}

int traced_run_init(struct traced_run *run, const struct case_run *judged, struct tracer tracer,
                    enum tracing tracing, const struct user_code *code, struct error *error)
{
    *run = (struct traced_run){0};
    struct built_submission submission = *judged->submission;
    if (tracer_prepare(&tracer, judged->worker, submission.problem, submission.build, error) < 0 ||
        prepare(&submission, judged->worker, tracing, error) < 0)
        return -1;
    submission.tracer = &tracer;
    submission.evidence_bytes = MOST_COMPARED_BYTES;
    struct case_run case_run = *judged;
    case_run.submission = &submission;
    case_run.sandbox = NULL;
    if (case_run_attempt(&case_run, &run->result, error) < 0)
        return -1;
    if (!run->result.evidence)
        run->result.evidence = xcalloc(1, sizeof *run->result.evidence);
    run->tracing = submission.build->tracing;
    stderr_split_lines(&run->result.evidence->errors, &run->lines);
    if (run->tracing != TRACING_OFF && find_lines(&case_run, &run->lines, error) < 0)
        return -1;
    trace_report_init(&run->report, &run->lines, code, tracer.java_tracer != NULL);
    return 0;
}

void traced_run_release(struct traced_run *run)
{
    case_result_release(&run->result);
    strlist_release(&run->lines);
    trace_report_release(&run->report);
}

const struct buffer *traced_run_output(const struct traced_run *run)
{
    return &run->result.evidence->output.start;
}
