/* What AddressSanitizer and UndefinedBehaviorSanitizer found, in a plain sentence. */
#pragma once

#include "diagnose/user_code.h"

/* Adds the settings under which a sanitized program writes the reports that are read here. */
void sanitizer_add_environment(struct strlist *environment);

/* Changes those settings for a traced run. Its reports have addresses in place of lines, as a
 * tracer's do, and new memory is filled with HEAP_FILL. With GOES_ON a finding does not end it. */
void sanitizer_adjust_environment(struct strlist *environment, int heap_fill, bool goes_on);

/* Whether AddressSanitizer reported anything in LINES. */
bool sanitizer_found_bad_address(const struct strlist *lines);

/* LINES is the program's stderr. A sanitized program needs more stack, so an overflow counts only
 * if the judged run had one too, which STACK_RAN_OUT says. Leaves DIAGNOSIS alone if nothing was
 * found at a line of the user's. */
void sanitizer_read(const struct strlist *lines, const struct user_code *code, bool stack_ran_out,
                    struct diagnosis *diagnosis);

/* Like sanitizer_read, but for leaks too, and for nothing other than the misuse of memory. */
void sanitizer_read_memory(const struct strlist *lines, const struct user_code *code,
                           struct diagnosis *diagnosis);

/* Whether LINES hold such a finding, even if at no line of the user's. */
bool sanitizer_found_bad_access(const struct strlist *lines);
