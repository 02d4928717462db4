/* Looks into a failure of a C or C++ program.
 *
 * The first build has the sanitizers, the tracer, and a pattern in each variable that the program
 * does not set. Most programs need no other. If there is a sign that the pattern mattered, a second
 * build has zeros instead, and runs that differ prove the use of an unset value.
 *
 * A true fault need not be the reason for this failure. One that the runs do not tie to it is only
 * listed among the warnings. */
#include "base/text.h"
#include "compare/mistake.h"
#include "diagnose/sanitizer.h"
#include "diagnose/stuck.h"
#include "diagnose/unset.h"
#include "engine/run/inquiry.h"

struct inspected_run {
    struct traced_run traced;
    struct diagnosis finding;
};

static void inspected_run_release(struct inspected_run *run)
{
    traced_run_release(&run->traced);
    diagnosis_release(&run->finding);
}

static int inspected_run_init(struct inspected_run *run, const struct inquiry *inquiry,
                              struct tracer tracer, enum tracing tracing, struct error *error)
{
    if (traced_run_init(&run->traced, &inquiry->case_run, tracer, tracing, inquiry->code, error) <
        0)
        return -1;
    sanitizer_read(&run->traced.lines, inquiry->code, inquiry->failure->stack_ran_out,
                   &run->finding);
    return 0;
}

/* How much a stopped run has printed is a matter of timing. */
static bool behave_alike(const struct inspected_run *a, const struct inspected_run *b)
{
    const struct trace_report *first = &a->traced.report;
    const struct trace_report *second = &b->traced.report;
    if (first->met_fill != second->met_fill || first->was_stopped != second->was_stopped)
        return false;
    return first->was_stopped ||
           (a->traced.result.verdict == b->traced.result.verdict &&
            text_equal(a->finding.text, b->finding.text) &&
            buffers_equal(traced_run_output(&a->traced), traced_run_output(&b->traced)));
}

/* The sanitizers move every variable, and the tracer changes what a stray read gets. If the same
 * wrong output comes all the same, a stray access to memory did not make it. Other faults, such as
 * an overflow, do the same harm in any build. */
static bool finding_had_a_part(const struct inquiry *inquiry, const struct traced_run *run)
{
    if (run->report.was_stopped)
        return false;
    if (inquiry->failure->verdict == VERDICT_RTE)
        return inquiry->failure->signal != 0 || !inquiry_recurs(inquiry, run);
    if (inquiry->failure->verdict != VERDICT_WA)
        return sanitizer_found_bad_address(&run->lines);
    if (!inquiry_recurs(inquiry, run))
        return true;
    if (!inquiry->wrong.is_known && !inquiry->case_run.test->call)
        return true; /* a validator may say the same of any output */
    if (mistake_is_of_form(inquiry->diagnosis->mistake))
        return false;
    struct strlist before = run->lines;
    before.count = inquiry->wrong.ends_early ? before.count : run->report.lines_before_printed;
    AUTO(diagnosis) early = {0};
    sanitizer_read(&before, inquiry->code, false, &early);
    return early.text && !sanitizer_found_bad_address(&run->lines);
}

static void explain(struct inquiry *inquiry, struct inspected_run *run)
{
    if (run->finding.text && finding_had_a_part(inquiry, &run->traced)) {
        diagnosis_take_cause(inquiry->diagnosis, &run->finding);
        stuck_add_late_reading(&run->traced.report, inquiry->code, inquiry->diagnosis);
        return;
    }
    inquiry_read_trace(inquiry, &run->traced);
    if (run->finding.text)
        strlist_add_unique(&inquiry->diagnosis->warnings, run->finding.text);
}

static int add_unset_warnings(struct recipe *recipe, const char *support, const void *context,
                              struct error *error)
{
    (void)support;
    (void)context;
    (void)error;
    strlist_split(&recipe->last_flags, "-O2 -Wuninitialized -Wno-error", " ");
    return 0;
}

/* An assignment's own flags may not have let the compiler look for unset variables. */
static int name_variable(const struct inquiry *inquiry, struct unset_use *use, struct error *error)
{
    static const struct build_change warning = {.name = "warnings", .adapt = add_unset_warnings};
    const struct build *build = inquiry->case_run.submission->build;
    if (unset_use_name(use, build->log ? build->log : "", inquiry->code) ||
        !(build->recipe.assignment_flags || build->recipe.built_by_make))
        return 0;
    build = build_derive(inquiry->case_run.worker, build, &warning, error);
    if (build && build->log)
        unset_use_name(use, build->log, inquiry->code);
    return build ? 0 : -1;
}

/* The run with the pattern is made again. That finds who printed the first byte that differs, and
 * shows that chance or the clock is not why it does. */
static int find_unset(const struct inquiry *inquiry, const struct inspected_run *pattern,
                      const struct inspected_run *zeros, struct diagnosis *unset,
                      struct error *error)
{
    const struct buffer *output = traced_run_output(&pattern->traced);
    size_t parting = buffers_common_start(output, traced_run_output(&zeros->traced));
    struct tracer tracer = inquiry_tracer(inquiry);
    if (tracer.byte >= 0)
        tracer.byte = (int64_t)parting;
    AUTO(inspected_run) again = {0};
    if (inspected_run_init(&again, inquiry, tracer, TRACING_PATTERN, error) < 0)
        return -1;
    if (!behave_alike(pattern, &again))
        return 0;
    static const struct diagnosis no_finding;
    bool is_own_finding = !text_equal(again.finding.text, zeros->finding.text);
    const struct unset_signs signs = {
        .report = &again.traced.report,
        .printed_fill = parting < output->length && unset_is_fill(output->data[parting]),
        .finding = is_own_finding ? &again.finding : &no_finding,
    };
    AUTO(unset_use) use;
    unset_use_init(&use, &signs, inquiry->code);
    int status = name_variable(inquiry, &use, error);
    unset_use_explain(&use, inquiry->code, unset);
    return status;
}

static int gets_further(const struct inquiry *inquiry, const struct traced_run *run, bool *further,
                        struct error *error)
{
    AUTO(wrong_output) wrong = {0};
    if (inquiry_locate(inquiry, traced_run_output(run), &wrong, error) < 0)
        return -1;
    *further |= !wrong.is_known || (!wrong.ends_early && wrong.byte >= (int64_t)inquiry->wrong.end);
    return 0;
}

/* It had, if some filling mends the failure or the first wrong word, or if that word is different
 * with each. A finding that comes with either filling is the better explanation. */
static int unset_had_a_part(const struct inquiry *inquiry, const struct inspected_run *pattern,
                            const struct inspected_run *zeros, bool *had, struct error *error)
{
    const struct traced_run *first = &pattern->traced;
    const struct traced_run *second = &zeros->traced;
    bool find_alike = text_equal(pattern->finding.text, zeros->finding.text);
    if (find_alike && zeros->finding.text)
        return 0;
    if (!inquiry->wrong.is_known) {
        bool is_mended =
            first->result.verdict == VERDICT_AC ||
            (first->result.verdict == VERDICT_WA && inquiry->failure->verdict != VERDICT_WA);
        *had = is_mended || !inquiry_recurs(inquiry, second) ||
               (inquiry->failure->signal != 0 && pattern->finding.text &&
                text_equal(pattern->finding.file, zeros->finding.file) &&
                pattern->finding.line == zeros->finding.line);
        return 0;
    }
    *had = !inquiry_recurs(inquiry, first) && !inquiry_recurs(inquiry, second) &&
           buffers_common_start(traced_run_output(first), traced_run_output(second)) <
               inquiry->wrong.end;
    return gets_further(inquiry, first, had, error) < 0 ? -1
                                                        : gets_further(inquiry, second, had, error);
}

static int try_zeros(struct inquiry *inquiry, struct inspected_run *pattern, struct error *error)
{
    AUTO(inspected_run) zeros = {0};
    AUTO(diagnosis) unset = {0};
    bool had_a_part = false;
    if (inspected_run_init(&zeros, inquiry, inquiry_tracer(inquiry), TRACING_ZEROS, error) < 0)
        return -1;
    if (!behave_alike(pattern, &zeros) &&
        (find_unset(inquiry, pattern, &zeros, &unset, error) < 0 ||
         unset_had_a_part(inquiry, pattern, &zeros, &had_a_part, error) < 0))
        return -1;
    if (unset.text && had_a_part) {
        diagnosis_take_cause(inquiry->diagnosis, &unset);
        return 0;
    }
    bool is_likelier =
        inquiry_recurs(inquiry, &pattern->traced) && !inquiry_recurs(inquiry, &zeros.traced);
    explain(inquiry, is_likelier ? pattern : &zeros);
    if (unset.text)
        strlist_add_unique(&inquiry->diagnosis->warnings, unset.text);
    return 0;
}

int diagnose_compiled(struct inquiry *inquiry, struct error *error)
{
    AUTO(inspected_run) run = {0};
    if (inspected_run_init(&run, inquiry, inquiry_tracer(inquiry), TRACING_PATTERN, error) < 0)
        return -1;
    const struct traced_run *traced = &run.traced;
    bool is_unexplained = !run.finding.text && !inquiry_recurs(inquiry, traced);
    if (traced->tracing == TRACING_PATTERN &&
        (is_unexplained || unset_is_suspected(&traced->report, &traced->lines, &run.finding)))
        return try_zeros(inquiry, &run, error);
    explain(inquiry, &run);
    return 0;
}
