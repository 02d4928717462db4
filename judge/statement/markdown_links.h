/* The dialect of Markdown, and a cap on the addresses in a text, since one definition may serve any
 * number of links. */
#pragma once

#include <md4c.h>
#include <stdbool.h>

#include "base/memory.h"

#define MARKDOWN_FLAGS (MD_FLAG_TABLES | MD_FLAG_LATEXMATHSPANS | MD_FLAG_NOHTML)

#define MARKDOWN_LINKS_MOST_BYTES (4 * MIB)
#define MARKDOWN_LINKS_NOTICE "[the rest is left out: its links hold over 4 MiB]"

/* Adds the address of a span that md4c has entered, if it has one, to *TOTAL_BYTES. */
static inline void markdown_links_count(size_t *total_bytes, MD_SPANTYPE type, const void *detail)
{
    const MD_SPAN_IMG_DETAIL *image = detail;
    const MD_SPAN_A_DETAIL *link = detail;
    if (type == MD_SPAN_IMG)
        *total_bytes += image->src.size + image->title.size;
    else if (type == MD_SPAN_A)
        *total_bytes += link->href.size + link->title.size;
}

static inline bool markdown_links_overflow(size_t total_bytes)
{
    return total_bytes > MARKDOWN_LINKS_MOST_BYTES;
}
