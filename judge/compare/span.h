/* Whole texts in memory, and stretches of them. This file is private to compare/. */
#pragma once

#include <ctype.h>

#include "compare/precision.h"

struct span {
    const char *start;
    size_t length;
};

/* A text without the differences that the validator overlooks, so that no run of blanks is read
 * twice. Unless spacing counts, each token is followed by one space, or by a newline if it is the
 * last of its line, and there are no other blanks. Letter case stays. */
struct span_text {
    struct buffer storage;
    struct span all;
};

void span_text_init(struct span_text *text, const struct compare_options *options,
                    const struct buffer *source);
void span_text_release(struct span_text *text);

static inline struct span span_of(const struct buffer *text)
{
    return (struct span){buffer_text(text), text->length};
}

static inline struct span span_take(struct span *rest, size_t length)
{
    struct span taken = {rest->start, length};
    *rest = (struct span){rest->start + length, rest->length - length};
    return taken;
}

/* With its newline. It is empty only at the end. */
struct span span_take_line(struct span *rest);

/* Without the blanks at its end. */
struct span span_trim_end(struct span text);

/* Appends the start of TEXT, escaped and in quotes. Dots stand for the rest. */
void span_quote(struct buffer *out, struct span text);

/* Takes a token or one blank, but no more than MOST bytes. */
struct token span_take_piece(struct span *rest, size_t most);

/* Returns whether there were any. */
bool span_skip_blanks(struct span *rest);

size_t span_count_lines(struct span text);

/* The worst difference between two spans, if it is no worse than BEARABLE. The time depends on the
 * shorter span alone. */
enum imprecision spans_measure(const struct compare_options *options, struct span expected,
                               struct span actual, enum imprecision bearable);
bool spans_agree(const struct compare_options *options, struct span expected, struct span actual);

static inline int fold_case(const struct compare_options *options, char byte)
{
    return options->case_sensitive ? (unsigned char)byte : tolower((unsigned char)byte);
}
