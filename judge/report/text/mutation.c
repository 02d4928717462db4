/* The survivors, then the holes with their inputs, and last the counts, where the eye rests. */
#include "report/text/mutation.h"

#include <sys/param.h>

#include "base/text.h"
#include "model/quantity.h"
#include "report/text/quote.h"

enum {
    USUAL_QUOTED_LINES = 5,
    VERBOSE_QUOTED_LINES = 60,
    NUMBER_COLUMNS = 2,
};

static void put_mutant(struct page *page, enum tone tone, const char *label,
                       const struct survivor *survivor)
{
    page_put(page, tone, "%s", label);
    page_pad(page, PAGE_LABEL_COLUMNS);
    page_put(page, TONE_STRONG, "%s:%d", survivor->file, survivor->line);
    page_put(page, TONE_PLAIN, "  ");
    page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS, "%s", survivor->change);
    if (text_equal(survivor->code, ";")) /* all that a dropped statement leaves */
        return;
    page_label(page, "");
    page_flow(page, TONE_FAINT, 2, "%s", survivor->code);
}

static void quote_bytes(struct page *page, const struct quote_style *style, const char *label,
                        const struct buffer *bytes)
{
    quote_sample(page, style, label, &(struct sample){*bytes, (int64_t)bytes->length});
}

static void put_remark(struct page *page, enum tone tone, const char *label, const char *text)
{
    page_label(page, label);
    page_flow(page, tone, PAGE_PROSE_ROWS, "%s", text);
}

static void put_counterexample(struct page *page, const struct survivor *survivor, bool verbose)
{
    const struct counterexample *found = &survivor->counterexample;
    const struct case_result *failure = &found->failure;
    const struct quote_style style = {verbose ? VERBOSE_QUOTED_LINES : USUAL_QUOTED_LINES,
                                      NUMBER_COLUMNS};
    bool proven = survivor_is_hole(survivor);
    put_mutant(page, proven ? TONE_BAD : TONE_WARNING, proven ? "Hole" : "Suspect", survivor);
    quote_bytes(page, &style, "Input", &found->input);
    if (verbose)
        quote_bytes(page, &style, "Expected", &found->expected);
    page_fact(page, "Gets", "%s%s%s", verdict_code(failure->verdict), failure->message ? ": " : "",
              failure->message ? failure->message : "");
    if (survivor->doubt)
        put_remark(page, TONE_WARNING, "Unproven", survivor->doubt);
    if (survivor->saved_as)
        put_remark(page, TONE_GOOD, "Saved", survivor->saved_as);
    page_end_line(page);
}

static void put_plain_survivors(struct page *page, const struct mutation *mutation)
{
    size_t count = 0;
    size_t fewest_inputs = SIZE_MAX;
    ARRAY_EACH (survivor, &mutation->survivors) {
        if (counterexample_found(&survivor->counterexample))
            continue;
        put_mutant(page, TONE_WARNING, count++ == 0 ? "Survived" : "", survivor);
        fewest_inputs = MIN(fewest_inputs, survivor->inputs);
    }
    if (count > 0 && mutation->searched) {
        page_fact(page, "", "%s right on at least %zu generated input%s.",
                  count == 1 ? "It was" : "Each of these was", fewest_inputs,
                  text_plural(fewest_inputs));
    }
    if (count > 0)
        page_end_line(page);
}

static void put_set_aside(struct page *page, const struct mutation *mutation)
{
    const struct {
        size_t count;
        const char *words;
    } heaps[] = {
        {mutation->not_compiled, "did not compile"},
        {mutation->same_as_reference, "the same program as the reference"},
        {mutation->same_as_another, "the same as another mutant"},
        {mutation->left_out, "left out by --mutants"},
    };
    AUTO(strlist) parts = {0};
    for (size_t i = 0; i < COUNT_OF(heaps); i++) {
        if (heaps[i].count > 0)
            strlist_addf(&parts, "%zu %s", heaps[i].count, heaps[i].words);
    }
    AUTO_FREE char *text = strlist_join(&parts, ", ");
    if (parts.count > 0)
        page_fact(page, "Set aside", "%s", text);
}

static bool is_full_check(const struct mutation *mutation)
{
    ARRAY_EACH (survivor, &mutation->survivors) {
        if (!mutation->searched || survivor->doubt)
            return false;
    }
    return !mutation->interrupted && mutation->errors.count == 0 && mutation->left_out == 0 &&
           mutation_mutants(mutation) > 0;
}

static void put_counts(struct page *page, const struct mutation *mutation)
{
    size_t holes = mutation_holes(mutation);
    if (holes > 0)
        page_put(page, TONE_BAD, "%zu proven hole%s", holes, text_plural(holes));
    else if (is_full_check(mutation))
        page_put(page, TONE_GOOD, "No proven hole");
    else
        page_put(page, TONE_WARNING, "No proven hole, but not a full check");
    page_put(page, TONE_PLAIN, "  %s on %s", mutation->reference, mutation->problem);
    page_end_line(page);
    page_fact(page, "Mutants", "%zu of %zu killed, %zu survived", mutation->killed,
              mutation_mutants(mutation), mutation->survivors.count);
    put_set_aside(page, mutation);
    if (mutation->timed_out > 0) {
        page_fact(page, "Note",
                  "%zu of the killed %s stopped early, as endless; --patient allows the whole "
                  "time limit",
                  mutation->timed_out, mutation->timed_out == 1 ? "was" : "were");
    }
    ARRAY_EACH (note, &mutation->notes)
        page_fact(page, "Note", "%s", *note);
}

void mutation_write(FILE *stream, const struct mutation *mutation, const struct terminal *terminal,
                    enum verbosity verbosity)
{
    AUTO(page) page = {.terminal = *terminal};
    bool quiet = verbosity == VERBOSITY_QUIET;
    if (!quiet)
        put_plain_survivors(&page, mutation);
    ARRAY_EACH (survivor, &mutation->survivors) {
        if (quiet ? survivor_is_hole(survivor) : counterexample_found(&survivor->counterexample))
            put_counterexample(&page, survivor, verbosity == VERBOSITY_VERBOSE);
    }
    if (!quiet)
        put_counts(&page, mutation);
    ARRAY_EACH (line, &mutation->errors)
        put_remark(&page, TONE_BAD, "Error", *line);
    page_write(&page, stream);
}
