/* What the commands that look for similar programs share. */
#pragma once

#include "classroom/similarity/corpus.h"
#include "cli/command.h"
#include "language/language.h"

extern const struct flag flag_base;
extern const struct flag flag_against;

/* Adds what those two flags name. PROBLEMS is as in classroom/similarity/class_code.h. */
MUST_CHECK int similar_flags_add_background(const struct invocation *invocation,
                                            struct corpus *corpus, const struct strlist *problems,
                                            const struct languages *languages, struct error *error);
