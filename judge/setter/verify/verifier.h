/* Verifying or generating many problems at once, on one pool. */
#pragma once

#include "engine/engine.h"
#include "model/shard.h"
#include "model/verification.h"
#include "package/package.h"
#include "report/text/progress.h"

enum verifier_goal {
    GOAL_VERIFY,
    GOAL_CHECK_DATA,
    GOAL_WRITE_DATA,
};

struct verifier {
    enum verifier_goal goal;
    bool prunes;        /* only with GOAL_WRITE_DATA; see struct gen_run */
    struct shard shard; /* only of GOAL_VERIFY */
    ARRAY(struct verified_problem *) subjects;
    ARRAY(struct verification) verifications; /* one for each subject */
};

/* Loads the problem at PATH. One that cannot be loaded gets a verification with its faults, and
 * this returns null. So it does for one of which the shard has no part, and which gets no
 * verification. Otherwise the caller may change the package until verifier_run. */
struct package *verifier_add(struct verifier *verifier, const char *path);

/* Completes the verifications. It fails only if nothing can be done at all. PROGRESS may be
 * null. */
MUST_CHECK int verifier_run(struct verifier *verifier, struct engine *engine,
                            struct progress *progress, struct error *error);

/* The engine that ran it must have been freed. */
void verifier_release(struct verifier *verifier);
