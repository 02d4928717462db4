/* Shows where an output departs from the answer.
 *
 * A highlight is an offset in bytes, but a caret needs a column, and a byte may show as part of a
 * wide character or as a whole escape. So each line is first turned into glyphs of known width, and
 * all the cutting and marking is done on those. */
#include "report/text/difference.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

#include "codec/columns.h"
#include "codec/escape.h"

enum {
    LONGEST_COMMON_START =
        12 /* of two highlighted words, in bytes, that is highlighted with the rest */
};

struct glyph {
    char *text;
    size_t columns;
    bool stands_in; /* for something that cannot be seen */
    bool highlighted;
};

struct line {
    ARRAY(struct glyph) glyphs;
    size_t highlight; /* the index of the first highlighted glyph, else their count */
    bool cut_before;
    bool cut_after;
};

struct caret {
    size_t column;
    size_t columns;
};

static void line_release(struct line *line)
{
    ARRAY_EACH (glyph, &line->glyphs)
        free(glyph->text);
    ARRAY_RELEASE(&line->glyphs);
}

static void add_glyph(struct line *line, const char *text, bool stands_in, bool highlighted)
{
    size_t columns = columns_of(text);
    if (columns > 0 || line->glyphs.count == 0) {
        ARRAY_PUSH(&line->glyphs, {xstrdup(text), columns, stands_in, highlighted});
        return;
    }
    struct glyph *base = ARRAY_LAST(&line->glyphs); /* of this combining character */
    replace_take(&base->text, xasprintf("%s%s", base->text, text));
    base->highlighted |= highlighted;
}

/* Where the spaces at the end of the line begin. */
static size_t find_trailing_blanks(const struct excerpt *excerpt)
{
    size_t at = excerpt->text.length;
    while (!excerpt->cut_after && at > 0 && isspace((unsigned char)excerpt->text.data[at - 1]))
        at--;
    return at;
}

/* SKIP is the number of bytes at the start of the highlight that are to be left plain. */
static void line_init(struct line *line, const struct page *page, const struct excerpt *excerpt,
                      size_t skip, const char *ending)
{
    *line = (struct line){.cut_before = excerpt->cut_before,
                          .cut_after = excerpt->cut_after && !excerpt->ended};
    size_t highlight_end = excerpt->highlight + MAX(excerpt->highlight_length, skip + 1);
    size_t trailing = find_trailing_blanks(excerpt);
    size_t end = excerpt->ended ? excerpt->highlight : excerpt->text.length;
    for (size_t at = 0, length; at < end; at += length) {
        const char *bytes = excerpt->text.data + at;
        length = character_length(bytes, end - at);
        bool highlighted = at + length > excerpt->highlight + skip && at < highlight_end;
        if (!highlighted && *bytes == '\n')
            continue;
        AUTO(buffer) shown = {0};
        if (*bytes == ' ' && (highlighted || at >= trailing))
            buffer_append_text(&shown, page_symbol(page, SYMBOL_SPACE));
        else
            escape_data_line(&shown, bytes, length);
        add_glyph(line, shown.data, shown.length != length, highlighted);
    }
    if (excerpt->ended && end > 0)
        add_glyph(line, " ", false, false);
    if (excerpt->ended)
        add_glyph(line, ending, true, true);
    while (line->highlight < line->glyphs.count && !line->glyphs.items[line->highlight].highlighted)
        line->highlight++;
}

static size_t columns_between(const struct line *line, size_t first, size_t end)
{
    size_t columns = 0;
    for (size_t i = first; i < end; i++)
        columns += line->glyphs.items[i].columns;
    return columns;
}

static size_t ellipsis_columns(const struct page *page)
{
    return columns_of(page_symbol(page, SYMBOL_ELLIPSIS));
}

static size_t columns_from(const struct page *page, const struct line *line, size_t first)
{
    return columns_between(line, first, line->glyphs.count) +
           (line->cut_after ? ellipsis_columns(page) : 0);
}

/* The first glyph to show, if the highlight is to be at most LEAD columns in. */
static size_t find_first_shown(const struct page *page, const struct line *line, size_t lead)
{
    if (!line->cut_before && columns_between(line, 0, line->highlight) <= lead)
        return 0;
    size_t first = line->highlight;
    size_t used = ellipsis_columns(page);
    while (first > 0 && used + line->glyphs.items[first - 1].columns <= lead)
        used += line->glyphs.items[--first].columns;
    return first;
}

static struct caret put_line(struct page *page, const struct line *line, size_t lead,
                             enum tone highlight_tone)
{
    const char *ellipsis = page_symbol(page, SYMBOL_ELLIPSIS);
    size_t first = find_first_shown(page, line, lead);
    if (first > 0 || line->cut_before)
        page_put(page, TONE_FAINT, "%s", ellipsis);
    struct caret caret = {.column = page->column + columns_between(line, first, line->highlight)};

    bool fits = columns_from(page, line, first) <= page_room(page);
    for (size_t i = first; i < line->glyphs.count; i++) {
        const struct glyph *glyph = &line->glyphs.items[i];
        if (!fits && i > line->highlight &&
            glyph->columns + ellipsis_columns(page) > page_room(page))
            break;
        enum tone tone = glyph->stands_in ? TONE_FAINT : TONE_PLAIN;
        page_put(page, glyph->highlighted ? highlight_tone : tone, "%s", glyph->text);
        caret.columns += glyph->highlighted ? glyph->columns : 0;
    }
    if (line->cut_after || (!fits && line->highlight + 1 < line->glyphs.count))
        page_put(page, TONE_FAINT, "%s", ellipsis);
    page_end_line(page);
    return caret;
}

static void put_caret(struct page *page, const struct quote_style *style, struct caret caret,
                      enum tone tone)
{
    size_t columns = MAX(caret.columns, 1);
    AUTO_FREE char *carets = memset(xcalloc(columns + 1, 1), '^', columns);
    quote_begin_line(page, style, "", 0);
    page_pad(page, caret.column);
    page_put(page, tone, "%s", carets);
    page_end_line(page);
}

/* Short words are highlighted whole. In long ones that would hide the place, or push it off the
 * line. */
static size_t find_common_start(const struct excerpt *a, const struct excerpt *b)
{
    size_t most = MIN(MIN(a->highlight_length, a->text.length - a->highlight),
                      MIN(b->highlight_length, b->text.length - b->highlight));
    size_t common = 0;
    while (common < most &&
           a->text.data[a->highlight + common] == b->text.data[b->highlight + common])
        common++;
    return common > LONGEST_COMMON_START ? common : 0;
}

void difference_put(struct page *page, const struct quote_style *style,
                    const struct difference *difference)
{
    size_t skip = find_common_start(&difference->expected, &difference->actual);
    AUTO(line) expected = {0};
    AUTO(line) actual = {0};
    line_init(&expected, page, &difference->expected, skip, "(end of answer)");
    line_init(&actual, page, &difference->actual, skip, "(end of output)");

    /* Both lines give the same room to what precedes the highlight, so that they stay aligned. */
    quote_begin_line(page, style, "Expected", difference->expected.line);
    size_t room = page_room(page);
    size_t tail = MAX(columns_from(page, &expected, expected.highlight),
                      columns_from(page, &actual, actual.highlight));
    size_t lead = room - MIN(MAX(tail, 1), room * 2 / 3);
    struct caret upper = put_line(page, &expected, lead, TONE_GOOD);

    AUTO(page) trial = {.terminal = page->terminal};
    quote_begin_line(&trial, style, "", 0);
    if (put_line(&trial, &actual, lead, TONE_BAD).column != upper.column)
        put_caret(page, style, upper, TONE_GOOD);

    quote_begin_line(page, style, "Actual", difference->actual.line);
    put_caret(page, style, put_line(page, &actual, lead, TONE_BAD), TONE_BAD);
}
