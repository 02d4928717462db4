/* The compiler's warnings that may explain a failure. */
#pragma once

#include "diagnose/user_code.h"

/* Lists the first few of LOG in DIAGNOSIS. PRINTER is the line that printed a wrong value, or
 * nowhere. A warning about the format on that line becomes the text, and no other does. */
void warnings_read(const char *log, const struct user_code *code, struct source_location printer,
                   struct diagnosis *diagnosis);

/* For a run that is known to have used an unset value at *PLACE, which may be nowhere: the variable
 * on that line of which LOG warns. Failing that, and unless it MUST_BE_THERE, the only variable of
 * which it warns, and *PLACE becomes that of the warning. Otherwise null. */
char *warnings_name_unset(const char *log, const struct user_code *code, bool must_be_there,
                          struct source_location *place);
