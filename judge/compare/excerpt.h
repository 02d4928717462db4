/* Cutting the text around a difference, for evidence and for messages. This file is private to
 * compare/. No cut falls inside a UTF-8 character. */
#pragma once

#include "compare/window.h"

enum {
    EXCERPT_MARK_BYTES = 48, /* a longer mark is cut */
    EXCERPT_SIDE_BYTES = 100,
};

/* MARK is in WINDOW, near its cursor. */
void excerpt_init(struct excerpt *excerpt, const struct window *window, struct token mark);

/* Appends the mark and at most SIDE bytes of its line on each side, escaped and in quotes. Dots
 * stand for the rest of the line. */
void excerpt_quote(struct buffer *out, const struct excerpt *excerpt, size_t side);
