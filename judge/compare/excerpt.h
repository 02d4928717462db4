/* Cutting the text around a difference, for evidence and for messages. This file is private to
 * compare/. No cut falls inside a UTF-8 character. */
#pragma once

#include "compare/window.h"

enum {
    EXCERPT_SIDE_BYTES = 100
};

/* The UTF-8 character that holds BYTE, within TOKEN. It is empty at the token's end. */
struct token token_character(struct token token, const char *byte);

/* MARK is short, and near the cursor of WINDOW. */
void excerpt_init(struct excerpt *excerpt, const struct window *window, struct token highlight);

/* Appends the highlight and at most SIDE bytes of its line on each side, escaped and in quotes.
 * Dots stand for the rest of the line. */
void excerpt_quote(struct buffer *out, const struct excerpt *excerpt, size_t side);
