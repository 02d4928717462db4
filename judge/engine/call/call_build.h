/* Building a submission with a driver that makes a test's call. */
#pragma once

#include "engine/call/call_language.h"
#include "engine/run/built_submission.h"

/* A build of the same variant as SUBMISSION's. It has a failure if the call does not compile with
 * this submission, and is null, with ERROR set, if it does not with the reference either. */
const struct build *call_build(struct worker *worker, const struct built_submission *submission,
                               const struct test_case *test, struct error *error);

/* Sets *BUILD to that of the problem's reference, if SUBMISSION is another program in the same
 * language; or else to null. */
MUST_CHECK int reference_build_like(struct worker *worker,
                                    const struct built_submission *submission,
                                    const struct build **build, struct error *error);
