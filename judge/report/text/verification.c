/* For each problem its checks, its matrix and its margins, and what went wrong; then the totals. */
#include "report/text/verification.h"

#include "base/text.h"
#include "model/quantity.h"
#include "report/text/matrix.h"
#include "report/text/quote.h"

enum {
    INDENT = 2,
    TEXT_COLUMN = 13,
    MOST_ROWS = 50,
    MOST_FINDINGS_OF_A_TOPIC = 10,
    MOST_COMPILER_LINES = 40,
};

static void put_label(struct page *page, enum tone tone, const char *label)
{
    page_pad(page, INDENT);
    page_put(page, tone, "%s", label);
    page_pad(page, TEXT_COLUMN);
}

static bool is_shown(enum level level, const struct verification_options *options)
{
    return options->verbosity != VERBOSITY_QUIET || level_fails(level, options->strict);
}

static void put_findings(struct page *page, const struct verification *verification,
                         enum topic topic, const struct verification_options *options)
{
    bool cuts = topic != TOPIC_PACKAGE && options->verbosity != VERBOSITY_VERBOSE;
    size_t count = 0;
    ARRAY_EACH (finding, &verification->findings.list) {
        if (finding->topic != topic || !is_shown(finding->level, options) ||
            (cuts && ++count > MOST_FINDINGS_OF_A_TOPIC))
            continue;
        if (finding->level == LEVEL_PASSED)
            put_label(page, TONE_FAINT, topic_name(topic));
        else
            put_label(page, level_tone(finding->level), level_name(finding->level));
        page_flow(page, TONE_PLAIN, MOST_ROWS, "%s", finding->message);
    }
    if (count > MOST_FINDINGS_OF_A_TOPIC) {
        put_label(page, TONE_FAINT, topic_name(topic));
        page_flow(page, TONE_FAINT, MOST_ROWS, "and %zu more, which -v shows",
                  count - MOST_FINDINGS_OF_A_TOPIC);
    }
}

static void put_margin(struct page *page, const struct verification *verification,
                       const struct margin *margin, const char *side)
{
    if (!margin->submission)
        return;
    put_label(page, TONE_FAINT, side);
    if (margin->stopped && margin->cpu_ns < verification->limit_ns) {
        page_flow(page, TONE_PLAIN, MOST_ROWS, "%s, stopped by the wall clock after %s of CPU time",
                  margin->submission, quantity_time(margin->cpu_ns).text);
        return;
    }
    page_flow(
        page, TONE_PLAIN, MOST_ROWS, "%s%.0f%% of it: %s, %s%s", margin->stopped ? "over " : "",
        floor(100 * (double)margin->cpu_ns / (double)verification->limit_ns), margin->submission,
        margin->stopped ? "stopped at " : "", quantity_time(margin->cpu_ns).text);
}

static void put_timing(struct page *page, const struct verification *verification)
{
    if (verification->limit_ns == 0)
        return;
    put_label(page, TONE_FAINT, "limit");
    page_flow(page, TONE_PLAIN, MOST_ROWS, "%s",
              verification->limit_derived ? *ARRAY_LAST(&verification->problem->notes)
                                          : quantity_time(verification->limit_ns).text);
    put_margin(page, verification, &verification->below, "in time");
    put_margin(page, verification, &verification->above, "too slow");
}

static void put_reasons(struct page *page, const struct checked_submission *submission,
                        bool verbose)
{
    const struct result *result = &submission->result;
    ARRAY_EACH (reason, &submission->reasons) {
        put_label(page, level_tone(submission->level), level_name(submission->level));
        page_flow(page, TONE_PLAIN, MOST_ROWS, "%s: %s", result->submission, *reason);
    }
    if (submission->level < LEVEL_FAULT || result->verdict == VERDICT_AC || !result->message)
        return;
    put_label(page, TONE_PLAIN, "");
    page_flow(page, TONE_FAINT, MOST_ROWS, "%s", result->message);
    if (verbose && result->verdict == VERDICT_CE)
        quote_compiler(page, MOST_COMPILER_LINES, result->compiler_output);
}

static void put_verification(struct page *page, const struct verification *verification,
                             const struct verification_options *options)
{
    bool fails = level_fails(verifications_total(verification, 1).worst, options->strict);
    bool quiet = options->verbosity == VERBOSITY_QUIET;
    if (quiet && !fails)
        return;
    page_put(page, TONE_STRONG, "%s  ", verification->problem->name);
    page_put(page, fails ? TONE_BAD : TONE_GOOD, "%s", fails ? "FAILED" : "ok");
    page_end_line(page);
    for (enum topic topic = TOPIC_PACKAGE; topic < TOPIC_TIMING; topic++)
        put_findings(page, verification, topic, options);
    if (!quiet) {
        matrix_put(page, verification, options->verbosity == VERBOSITY_VERBOSE);
        put_timing(page, verification);
    }
    put_findings(page, verification, TOPIC_TIMING, options);
    ARRAY_EACH (submission, &verification->submissions) {
        if (is_shown(submission->level, options))
            put_reasons(page, submission, options->verbosity == VERBOSITY_VERBOSE);
    }
    page_end_line(page);
}

static void add_count(struct strlist *parts, size_t count, const char *noun, const char *rest)
{
    if (count > 0)
        strlist_addf(parts, "%zu %s%s%s", count, noun, text_plural(count), rest);
}

static void put_totals(struct page *page, const struct verification_totals *totals, size_t problems,
                       const struct verification_options *options)
{
    const size_t *submissions = totals->submissions;
    const size_t *checks = totals->checks;
    size_t as_expected = submissions[LEVEL_PASSED] + submissions[LEVEL_WARNING];
    size_t judged = as_expected + submissions[LEVEL_FAULT] + submissions[LEVEL_ERROR];
    AUTO(strlist) parts = {0};
    if (options->shard.count > 0)
        strlist_addf(&parts, "shard %zu of %zu", options->shard.number, options->shard.count);
    add_count(&parts, problems, "problem", "");
    if (judged > 0)
        strlist_addf(&parts, "%zu of %zu submission%s as expected", as_expected, judged,
                     text_plural(judged));
    add_count(&parts, submissions[LEVEL_ERROR] + checks[LEVEL_ERROR], "judge error", "");
    add_count(&parts, checks[LEVEL_FAULT], "fault", "");
    add_count(&parts, submissions[LEVEL_WARNING] + checks[LEVEL_WARNING], "warning", "");
    add_count(&parts, submissions[LEVEL_SKIPPED], "submission", " skipped");
    add_count(&parts, checks[LEVEL_SKIPPED], "check", " skipped");
    strlist_addf(&parts, "%zu of %zu results from the cache", totals->runs.cached,
                 totals->runs.total);

    bool fails = level_fails(totals->worst, options->strict);
    AUTO_FREE char *text = strlist_join(&parts, ", ");
    page_put(page, fails ? TONE_BAD : TONE_GOOD, "%s", fails ? "Failed: " : "Passed: ");
    page_flow(page, TONE_PLAIN, MOST_ROWS, "%s", text);
}

void verifications_write(FILE *stream, const struct verification *verifications, size_t count,
                         const struct verification_options *options)
{
    AUTO(page) page = {.terminal = options->terminal};
    for (size_t i = 0; i < count; i++)
        put_verification(&page, &verifications[i], options);
    struct verification_totals totals = verifications_total(verifications, count);
    put_totals(&page, &totals, count, options);
    page_write(&page, stream);
}
