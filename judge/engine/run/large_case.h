/* Opening a case whose input is so large that copying it, or looking through it for carriage
 * returns, would take longer than the program's own reading. */
#pragma once

#include "codec/digest.h"
#include "engine/pool/worker.h"
#include "engine/run/case_files.h"

/* Like case_files_open, for a case of any size. The input may be a view, so the caller must make
 * sure afterwards that the case still has STAMP, which was taken before. */
MUST_CHECK int large_case_open(struct case_files *files, struct worker *worker,
                               const struct test_case *test, const struct digest *stamp,
                               struct error *error);
