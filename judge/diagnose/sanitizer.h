/* What AddressSanitizer and UndefinedBehaviorSanitizer found, in a plain sentence. */
#pragma once

#include "diagnose/user_code.h"

/* Adds the settings under which a sanitized program writes the reports that are read here. */
void sanitizer_add_environment(struct strlist *environment);

/* LINES is the program's stderr. A sanitized program needs more stack, so an overflow counts only
 * if the judged run had one too, which STACK_RAN_OUT says. Leaves DIAGNOSIS alone if nothing was
 * found at a line of the user's. */
void sanitizer_read(const struct strlist *lines, const struct user_code *code, bool stack_ran_out,
                    struct diagnosis *diagnosis);
