/* Lays out groups, and a ranking of pairs with the lines and the evidence to look at. */
#include "report/text/pairs.h"

#include <sys/param.h>

#include "base/text.h"
#include "report/text/page.h"

enum {
    PROSE_ROWS = 4,
    SCORE_COLUMNS = 6,
    USUAL_TRAITS = 3,
    USUAL_MEMBERS = 12,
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

static void put_evidence(struct page *page, const struct pair *pair, enum verbosity verbosity)
{
    size_t count = pair->evidence.count;
    size_t shown = verbosity == VERBOSITY_VERBOSE ? count : MIN(count, (size_t)USUAL_TRAITS);
    for (size_t i = 0; i < shown; i++) {
        const struct shared_trait *trait = &pair->evidence.items[i];
        page_pad(page, SCORE_COLUMNS);
        if (trait->programs == 2)
            page_put(page, TONE_FAINT, "only they have ");
        else
            page_put(page, TONE_FAINT, "%zu programs have ", trait->programs);
        if (trait->kind == TRAIT_WRONG_OUTPUT)
            page_put(page, TONE_FAINT, "their wrong output on case ");
        else
            page_put(page, TONE_FAINT, "the %s ", trait_kind_name(trait->kind));
        page_put(page, TONE_PLAIN, "`%s`", trait->text);
        page_end_line(page);
    }
}

static void put_standing(struct page *page, const struct pair *pair)
{
    page_pad(page, SCORE_COLUMNS);
    if (pair->likeness == LIKENESS_PARTIAL)
        page_put(page, TONE_FAINT, "%.1f times as close as is usual in this class", pair->standout);
    else
        page_put(page, TONE_FAINT, "the programs are %sidentical",
                 pair->likeness == LIKENESS_IDENTICAL ? "" : "nearly ");
    page_end_line(page);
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
    put_standing(page, pair);
    put_evidence(page, pair, verbosity);
}

static void put_members(struct page *page, const struct similar_group *group,
                        enum verbosity verbosity)
{
    size_t count = group->members.count;
    size_t shown = verbosity == VERBOSITY_VERBOSE ? count : MIN(count, (size_t)USUAL_MEMBERS);
    AUTO(buffer) names = {0};
    for (size_t i = 0; i < shown; i++) {
        AUTO_FREE char *title = side_title(&group->members.items[i]);
        buffer_printf(&names, "%s%s", i > 0 ? ", " : "", title);
    }
    if (shown < count)
        buffer_printf(&names, ", and %zu more that -v lists", count - shown);
    page_pad(page, SCORE_COLUMNS);
    page_flow(page, TONE_PLAIN, PROSE_ROWS * count, "%s", buffer_text(&names));
}

static void put_caveat(struct page *page, const char *caveat)
{
    page_pad(page, SCORE_COLUMNS);
    page_flow(page, TONE_FAINT, PROSE_ROWS, "%s", caveat);
}

static void put_group(struct page *page, const struct similar_group *group,
                      enum verbosity verbosity)
{
    bool identical = group->identical == group->members.count;
    page_put(page, TONE_STRONG, "Group");
    page_put(page, TONE_PLAIN, " of %zu %sidentical programs", group->members.count,
             identical ? "" : "nearly ");
    if (!identical && group->identical > 1)
        page_put(page, TONE_PLAIN, ", %zu of them identical", group->identical);
    page_end_line(page);
    put_members(page, group, verbosity);
    if (group->may_be_starter_code)
        put_caveat(page, "most of the class has this code; if it is starter code, give --base");
    if (group->is_short)
        put_caveat(page, "the program is short, so students may write it alike by chance");
}

static void put_headline(struct page *page, const struct pairs_summary *summary)
{
    size_t groups = summary->pairs->groups.count;
    if (groups > 0)
        page_put(page, TONE_STRONG, "%zu group%s and ", groups, text_plural(groups));
    page_put(page, TONE_STRONG, "%zu similar pair%s", summary->found, text_plural(summary->found));
    if (summary->least_score >= 0)
        page_put(page, TONE_PLAIN, " at %g%% or more", summary->least_score * 100);
    page_put(page, TONE_PLAIN, " among %zu student%s", summary->students,
             text_plural(summary->students));
    if (summary->earlier_students > 0)
        page_put(page, TONE_PLAIN, " and %zu of earlier classes", summary->earlier_students);
    page_end_line(page);
}

static void put_details(struct page *page, const struct pairs_summary *summary,
                        enum verbosity verbosity)
{
    ARRAY_EACH (group, &summary->pairs->groups)
        put_group(page, group, verbosity);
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
    if (summary->found > 0 || summary->pairs->groups.count > 0) {
        page_label(page, "Note");
        page_flow(page, TONE_PLAIN, PROSE_ROWS,
                  "this shows where to look; it does not say why programs are similar");
    }
}

char *pairs_in_brief(const struct pairs *pairs, size_t found, size_t programs)
{
    AUTO(buffer) text = {0};
    size_t members = 0;
    ARRAY_EACH (group, &pairs->groups)
        members += group->members.count;
    if (pairs->groups.count == 1)
        buffer_printf(&text, "1 group of %zu and ", members);
    else if (pairs->groups.count > 1)
        buffer_printf(&text, "%zu groups of %zu in all and ", pairs->groups.count, members);
    if (found > 0)
        buffer_printf(&text, "%zu pair%s among %zu programs, the closest at %.0f%%", found,
                      text_plural(found), programs, pairs->all.items[0].score * 100);
    else
        buffer_printf(&text, "no pair among %zu programs", programs);
    return buffer_take(&text);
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
