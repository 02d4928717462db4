/* What has to change in a statement's Markdown before it is parsed. */
#pragma once

#include "base/buffer.h"

/* Appends TEXT without its comments, which are not for contestants. A bar in a formula becomes
 * \vert in a row of a table, where it would otherwise end the cell. */
void markdown_prepare(struct buffer *out, const char *text);
