/* Lays out a ranking of pairs, each with the lines to look at. */
#include "report/text/pairs.h"

#include "base/text.h"
#include "report/text/page.h"

enum {
    PROSE_ROWS = 4,
    SCORE_COLUMNS = 6,
};

static char *side_title(const struct pair_side *side)
{
    if (side->earlier_class)
        return xasprintf("%s (in %s)", side->name, side->earlier_class);
    return text_equal(side->name, side->id) ? xstrdup(side->name)
                                            : xasprintf("%s (%s)", side->name, side->id);
}

static void put_match(struct page *page, const struct pair *pair, const struct match *match,
                      size_t others)
{
    page_pad(page, SCORE_COLUMNS);
    page_put(page, TONE_FAINT, "%s:%d-%d and %s:%d-%d", pair->a.files.items[match->a.file].name,
             match->a.first_line, match->a.last_line, pair->b.files.items[match->b.file].name,
             match->b.first_line, match->b.last_line);
    if (others > 0)
        page_put(page, TONE_FAINT, ", and %zu more", others);
    page_end_line(page);
}

static int extent(const struct match *match)
{
    return match->a.last_line - match->a.first_line;
}

static void put_pair(struct page *page, const struct pair *pair, enum verbosity verbosity)
{
    AUTO_FREE char *a = side_title(&pair->a);
    AUTO_FREE char *b = side_title(&pair->b);
    page_put(page, TONE_STRONG, "%3.0f%%", pair->score * 100);
    page_pad(page, SCORE_COLUMNS);
    page_flow(page, TONE_PLAIN, PROSE_ROWS, "%s and %s", a, b);
    const struct match *longest = NULL;
    ARRAY_EACH (match, &pair->matches) {
        if (verbosity == VERBOSITY_VERBOSE)
            put_match(page, pair, match, 0);
        else if (!longest || extent(match) > extent(longest))
            longest = match;
    }
    if (longest)
        put_match(page, pair, longest, pair->matches.count - 1);
}

static void put_headline(struct page *page, const struct pairs_summary *summary)
{
    page_put(page, TONE_STRONG, "%zu similar pair%s", summary->found, text_plural(summary->found));
    page_put(page, TONE_PLAIN, " at %g%% or more among %zu student%s", summary->least_score * 100,
             summary->students, text_plural(summary->students));
    if (summary->earlier_students > 0)
        page_put(page, TONE_PLAIN, " and %zu of earlier classes", summary->earlier_students);
    page_end_line(page);
}

static void put_details(struct page *page, const struct pairs_summary *summary,
                        enum verbosity verbosity)
{
    ARRAY_EACH (pair, &summary->pairs->all)
        put_pair(page, pair, verbosity);
    if (summary->found > summary->pairs->all.count) {
        page_label(page, "More");
        page_flow(page, TONE_PLAIN, PROSE_ROWS, "--top %zu shows them all", summary->found);
    }
    ARRAY_EACH (note, summary->notes) {
        page_label(page, note == summary->notes->items ? "Left out" : "");
        page_flow(page, TONE_PLAIN, PROSE_ROWS, "%s", *note);
    }
    if (summary->found > 0) {
        page_label(page, "Note");
        page_flow(page, TONE_PLAIN, PROSE_ROWS,
                  "a score shows where to look; it does not say why two programs are similar");
    }
}

void pairs_write(FILE *stream, const struct pairs_summary *summary, const struct terminal *terminal,
                 enum verbosity verbosity)
{
    AUTO(page) page = {.terminal = *terminal};
    put_headline(&page, summary);
    if (verbosity != VERBOSITY_QUIET)
        put_details(&page, summary, verbosity);
    page_write(&page, stream);
}
