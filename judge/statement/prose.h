/* Markdown and LaTeX, reduced to blocks of plain text. The text is not escaped. */
#pragma once

#include "base/buffer.h"
#include "base/strlist.h"

enum block_kind {
    BLOCK_PARAGRAPH, /* one line, of any length */
    BLOCK_HEADING,
    BLOCK_VERBATIM,
    BLOCK_ROW, /* of a table, with a tab between cells */
};

struct block {
    enum block_kind kind;
    int depth;    /* of the lists and quotations around it */
    char *marker; /* "-" or "3." if it begins an item of a list, else null */
    bool joined;  /* no blank line belongs before it */
    struct buffer text;
};

struct prose {
    ARRAY(struct block) blocks;
};

void prose_release(struct prose *prose);

void prose_from_markdown(struct prose *prose, const char *text);

/* Knows the markup that problem statements use. What it does not know stays as it is written. */
void prose_from_latex(struct prose *prose, const char *text);

/* The same blocks, with HTML for their text; see statement/prose_html.h. */
struct gallery;
void prose_from_latex_marked_up(struct prose *prose, const char *text, struct gallery *gallery);

/* Appends a LaTeX formula as it would be typed without LaTeX. */
void prose_append_formula(struct buffer *out, const char *formula, size_t length);
