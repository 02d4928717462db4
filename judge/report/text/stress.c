/* Says what was searched, and shows the counterexample. */
#include "report/text/stress.h"

#include <inttypes.h>

#include "base/text.h"
#include "model/quantity.h"
#include "report/text/failure.h"
#include "report/text/quote.h"

enum {
    QUOTED_LINES = 16,
    VERBOSE_QUOTED_LINES = 200,
    MOST_WHOLE_LINES = 8, /* of outputs that are shown whole, and not just where they part */
    NUMBER_COLUMNS = 2,
};

static void put_title(struct page *page, const struct stress *stress)
{
    const struct result *result = &stress->result;
    enum verdict verdict = result->verdict;
    if (counterexample_found(&stress->found))
        page_put(page, verdict_tone(verdict), "%s (%s)", verdict_title(verdict),
                 verdict_code(verdict));
    else
        page_put(page, verdict_tone(verdict), "No failure found");
    page_put(page, TONE_PLAIN, "  %s %s %s", result->submission, stress->bare ? "against" : "on",
             result->problem);
}

static void put_one_line(struct page *page, const struct stress *stress)
{
    put_title(page, stress);
    if (counterexample_found(&stress->found))
        page_put(page, TONE_PLAIN, ", an input of %s",
                 quantity_size((int64_t)stress->found.input.length).text);
    else
        page_put(page, TONE_PLAIN, ", %zu input%s", stress->search.judged,
                 text_plural(stress->search.judged));
    if (stress->generated)
        page_put(page, TONE_PLAIN, ", seed %" PRIu64, stress->seed);
    page_end_line(page);
}

static void put_search(struct page *page, const struct stress *stress)
{
    const struct search_report *search = &stress->search;
    AUTO(buffer) text = {0};
    buffer_printf(&text, "%zu %sinput%s of up to %s in %s", search->judged,
                  search->repeated > 0 && search->judged > 1 ? "different " : "",
                  text_plural(search->judged), quantity_size(search->largest_bytes).text,
                  quantity_time(search->wall_ns).text);
    if (stress->generated)
        buffer_printf(&text, ", seed %" PRIu64, stress->seed);
    if (search->stopping == STOPPED_ON_REQUEST)
        buffer_append_text(&text, "; interrupted");
    else if (search->stopping == STOPPED_DONE && stress->generated &&
             !counterexample_found(&stress->found))
        buffer_append_text(&text, "; the generator gave nothing new");
    page_fact(page, "Tried", "%s", text.data);
}

static void put_shrinking(struct page *page, const struct stress *stress)
{
    static const char *const endings[] = {
        [STOPPED_DONE] = "",
        [STOPPED_FOR_COUNT] = "",
        [STOPPED_FOR_TIME] = "; --shrink-seconds allows more",
        [STOPPED_FOR_SIZE] = "; it is too large",
        [STOPPED_ON_REQUEST] = "; interrupted",
    };
    const struct shrink_report *report = &stress->shrinking;
    AUTO(buffer) text = {0};
    if (report->steps > 0)
        buffer_printf(&text, "from %s to %s", quantity_size(stress->found.original_bytes).text,
                      quantity_size((int64_t)stress->found.input.length).text);
    else
        buffer_append_text(&text, "not at all");
    page_fact(page, "Shrunk", "%s in %zu tr%s%s", text.data, report->candidates,
              report->candidates == 1 ? "y" : "ies", endings[report->stopping]);
}

static size_t count_lines(const struct buffer *text)
{
    size_t count = 0;
    for (size_t i = 0; i < text->length; i++)
        count += text->data[i] == '\n' || i + 1 == text->length;
    return count;
}

/* Short outputs of several lines say more when they are seen whole. */
static void put_failure(struct page *page, const struct stress *stress, size_t most_lines)
{
    const struct buffer *expected = &stress->found.expected;
    struct case_result failure = *result_failure(&stress->result);
    struct evidence evidence = failure.evidence ? *failure.evidence : (struct evidence){0};
    size_t lines = count_lines(expected);
    if (lines > 1 && lines <= MOST_WHOLE_LINES &&
        count_lines(&evidence.output.start) <= MOST_WHOLE_LINES)
        evidence.has_difference = false;
    failure.evidence = &evidence;
    page_end_line(page);
    failure_put(page, &failure, most_lines, NULL);
    if (!evidence.has_difference)
        quote_sample(page, &(struct quote_style){most_lines, NUMBER_COLUMNS}, "Expected",
                     &(struct sample){*expected, (int64_t)expected->length});
}

static void put_all(struct page *page, const struct stress *stress,
                    const struct summary_options *options)
{
    bool verbose = options->verbosity == VERBOSITY_VERBOSE;
    bool found = counterexample_found(&stress->found);
    put_title(page, stress);
    page_end_line(page);
    put_search(page, stress);
    if (found)
        page_fact(page, "Found", "%s", stress->found.origin);
    if (stress->shrunk)
        put_shrinking(page, stress);
    if (verbose && stress->reference)
        page_fact(page, "Reference", "%s", stress->reference);
    ARRAY_EACH (note, &stress->result.notes)
        page_fact(page, "Note", "%s", *note);
    if (!found)
        return;
    put_failure(page, stress, verbose ? VERBOSE_QUOTED_LINES : QUOTED_LINES);
    if (stress->saved_path) {
        page_label(page, "Saved");
        page_put(page, TONE_PLAIN, "%s%s", stress->saved_before ? "already, as " : "",
                 stress->saved_path);
        page_end_line(page);
    }
    if (options->command)
        failure_put_repeat(page, options->command);
}

void stress_write(FILE *stream, const struct stress *stress, const struct summary_options *options)
{
    AUTO(page) page = {.terminal = options->terminal};
    if (stress->result.verdict == VERDICT_CE)
        summary_write(stream, &stress->result, options);
    else if (options->verbosity == VERBOSITY_QUIET)
        put_one_line(&page, stress);
    else
        put_all(&page, stress, options);
    page_write(&page, stream);
}
