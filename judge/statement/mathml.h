/* Formulas of LaTeX as MathML, which browsers draw without a script or a download. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

/* Appends a `math` element. A command that it does not know shows as it is written. */
void mathml_from_latex(struct buffer *out, const char *formula, size_t length, bool displayed);
