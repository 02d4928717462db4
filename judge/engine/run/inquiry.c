/* Sets a traced run beside the judged one. What it shows counts only if they fail alike. */
#include "engine/run/inquiry.h"

#include "base/file.h"
#include "base/text.h"
#include "diagnose/stuck.h"
#include "engine/run/validation.h"

void inquiry_release(struct inquiry *inquiry)
{
    buffer_release(&inquiry->output);
    wrong_output_release(&inquiry->wrong);
}

int inquiry_locate(const struct inquiry *inquiry, const struct buffer *output,
                   struct wrong_output *wrong, struct error *error)
{
    const struct case_run *case_run = &inquiry->case_run;
    AUTO(comparing) comparing = {0};
    AUTO(comparison) comparison = {0};
    if (comparing_init(&comparing, case_run->test, case_run->files.answer, error) < 0 ||
        comparer_feed(comparing.comparer, buffer_text(output), output->length, error) < 0 ||
        comparer_finish(comparing.comparer, &comparison, error) < 0)
        return -1;
    wrong_output_init(wrong, &comparison, output);
    return 0;
}

/* Whether the user's own code prints to a stdout that is not waited on. */
static bool prints_plainly(const struct case_run *case_run)
{
    const struct built_submission *submission = case_run->submission;
    return !submission->problem->interactive && !submission->problem->named_files.output &&
           !submission->build->is_function && !case_run->test->call;
}

static bool only_exited(const struct case_result *result)
{
    return result->verdict == VERDICT_RTE && result->signal == 0;
}

struct tracer inquiry_tracer(const struct inquiry *inquiry)
{
    const struct built_submission *submission = inquiry->case_run.submission;
    const struct limits *limits = &submission->allowance.limits;
    enum verdict verdict = inquiry->failure->verdict;
    bool watches = inquiry->wrong.is_known && prints_plainly(&inquiry->case_run);
    struct tracer tracer = {.byte = watches ? inquiry->wrong.byte : -1,
                            .outlives_finding =
                                verdict == VERDICT_WA || only_exited(inquiry->failure)};
    if (verdict == VERDICT_WA || verdict == VERDICT_RTE || inquiry->failure->stack_ran_out)
        return tracer;
    tracer.outlives_finding = true;
    tracer.bounds.cpu_ns = limits->cpu_ns;
    if (verdict == VERDICT_OLE && !submission->problem->interactive)
        tracer.bounds.output_bytes = limits->output_bytes;
    if (verdict == VERDICT_MLE)
        tracer.bounds.memory_bytes = limits->memory_bytes;
    return tracer;
}

bool inquiry_recurs(const struct inquiry *inquiry, const struct traced_run *run)
{
    if (inquiry->wrong.is_known)
        return wrong_output_recurs(&inquiry->wrong, &inquiry->output, traced_run_output(run));
    if (only_exited(inquiry->failure))
        return only_exited(&run->result) && run->result.exit_code == inquiry->failure->exit_code;
    if (inquiry->failure->verdict != VERDICT_WA)
        return run->report.was_stopped || run->result.verdict == inquiry->failure->verdict;
    return run->result.verdict == VERDICT_WA &&
           text_equal(run->result.message, inquiry->failure->message);
}

void inquiry_read_trace(struct inquiry *inquiry, const struct traced_run *run)
{
    const struct trace_report *report = &run->report;
    if (report->was_stopped && inquiry_tracer(inquiry).bounds.cpu_ns > 0) {
        stuck_explain(report, inquiry->failure->verdict, inquiry->code, inquiry->diagnosis);
    } else if (inquiry->wrong.is_known && report->printed.all.count > 0 &&
               inquiry_recurs(inquiry, run)) {
        wrong_output_explain(&inquiry->wrong, report, inquiry->code, inquiry->diagnosis);
        inquiry->printer = report->printed.all.items[0];
    }
}
