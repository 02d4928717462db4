/* The text around a difference. */
#include "compare/excerpt.h"

#include "codec/escape.h"
#include "compare/lanes.h"

enum {
    MOST_CONTINUATION_BYTES = 3
};

/* Moves CUT in the direction of STEP, but not past BOUND, to where a character begins. */
static const char *align_cut(const char *cut, const char *bound, int step)
{
    for (int i = 0; i < MOST_CONTINUATION_BYTES && cut != bound && (*cut & 0xc0) == 0x80; i++)
        cut += step;
    return cut;
}

struct token token_character(struct token token, const char *byte)
{
    const char *limit = token.start + token.length;
    const char *start = align_cut(byte, token.start, -1);
    const char *end = byte == limit ? limit : align_cut(byte + 1, limit, +1);
    return (struct token){start, (size_t)(end - start)};
}

void excerpt_init(struct excerpt *excerpt, const struct window *window, struct token highlight)
{
    /* The window's own newline stops every search backwards. */
    const char *limit = window_limit(window);
    const char *highlight_end = highlight.start + highlight.length;

    const char *start = highlight.start;
    while (start[-1] != '\n' && highlight.start - start < EXCERPT_SIDE_BYTES)
        start--;
    bool cut_before = start[-1] != '\n';
    if (cut_before)
        start = align_cut(start, highlight.start, +1);

    const char *end = highlight.start;
    while (end < limit && *end != '\n' && end - highlight_end < EXCERPT_SIDE_BYTES)
        end++;
    bool cut_after = end < limit && *end != '\n';
    if (cut_after)
        end = align_cut(end, highlight_end, -1);
    else if (end < limit)
        end++;

    *excerpt = (struct excerpt){
        .line = window_place(window, highlight.start).line,
        .highlight = (size_t)(highlight.start - start),
        .highlight_length = (size_t)(highlight_end - highlight.start),
        .cut_before = cut_before,
        .cut_after = cut_after,
    };
    buffer_append(&excerpt->text, start, (size_t)(end - start));
}

/* Moves CUT toward BOUND until it is next to a blank, or failing that, to a character. */
static const char *tidy_cut(const char *cut, const char *bound, int step)
{
    for (const char *at = cut;; at += step) {
        if (is_blank(at[0]) || is_blank(at[-1]))
            return at;
        if (at == bound)
            return align_cut(cut, bound, step);
    }
}

void excerpt_quote(struct buffer *out, const struct excerpt *excerpt, size_t side)
{
    const char *first = buffer_text(&excerpt->text);
    const char *last = first + excerpt->text.length;
    const char *highlight = first + excerpt->highlight;
    const char *highlight_end = highlight + excerpt->highlight_length;
    while (last > highlight_end && is_blank(last[-1]))
        last--;

    const char *start =
        (size_t)(highlight - first) > side ? tidy_cut(highlight - side, highlight, +1) : first;
    const char *end = (size_t)(last - highlight_end) > side
                          ? tidy_cut(highlight_end + side, highlight_end, -1)
                          : last;
    buffer_append_text(out, start > first || excerpt->cut_before ? "\"..." : "\"");
    escape_data_line(out, start, (size_t)(end - start));
    buffer_append_text(out, end < last || excerpt->cut_after ? "...\"" : "\"");
}
