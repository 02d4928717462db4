/* A student's feedback as one page of HTML, with their source and the comments on it. Of the
 * results it has only what the text has. */
#pragma once

#include "base/buffer.h"
#include "report/feedback_facts.h"

/* Appends the page to OUT. It has no script, and needs nothing outside itself. */
void feedback_page(const struct feedback *feedback, struct buffer *out);
