/* Building a submission with its own Makefile.
 *
 * The Makefile chooses the compiler's arguments. To add those of an assignment or of a variant,
 * scripts with the compilers' names come first on its PATH. */
#pragma once

#include "engine/build/compile.h"
#include "engine/run/launch.h"

/* Writes those scripts into SCRATCH. It is an error if make is not installed. */
MUST_CHECK int makefile_stage(int scratch, const struct recipe *recipe, const char *support,
                              struct error *error);

/* Gives LAUNCH, which has an environment, its command. */
void makefile_plan(struct launch *launch, const char *scratch_path);

/* After make has succeeded, puts the program where the language's `run` expects it, or sets the
 * failure of COMPILATION. It is an error if there are several, and RECIPE names none. */
MUST_CHECK int makefile_collect(struct compilation *compilation, const struct recipe *recipe,
                                struct error *error);

/* Has RECIPE built by the language's own command instead, with the sources, macros and libraries
 * that make chose for the build in OUTPUT_PATH. */
MUST_CHECK int makefile_bypass(struct recipe *recipe, const char *output_path, struct error *error);
