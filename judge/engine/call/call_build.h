/* Building a submission with a driver that makes a test's call. */
#pragma once

#include "engine/call/call_language.h"
#include "engine/run/built_submission.h"

/* A build of the same variant as SUBMISSION's. It has a failure if the call does not compile with
 * this submission. */
const struct build *call_build(struct worker *worker, const struct built_submission *submission,
                               const struct test_case *test, struct error *error);
