/* Verifying or generating many problems at once, on one pool. */
#pragma once

#include "audit/agenda.h"
#include "model/review.h"
#include "model/shard.h"
#include "package/package.h"

enum audit_goal {
    GOAL_VERIFY,
    GOAL_CHECK_DATA,
    GOAL_WRITE_DATA,
};

struct audit {
    enum audit_goal goal;
    struct shard shard; /* only of GOAL_VERIFY */
    ARRAY(struct subject *) subjects;
    ARRAY(struct review) reviews; /* one for each subject */
};

/* Loads the problem at PATH. One that cannot be loaded gets a review with its faults, and this
 * returns null. So it does for one of which the shard has no part, and which gets no review.
 * Otherwise the caller may change the package until audit_run. */
struct package *audit_add(struct audit *audit, const char *path);

/* Completes the reviews. It fails only if nothing can be done at all. */
MUST_CHECK int audit_run(struct audit *audit, struct agenda *agenda, struct error *error);

/* The engine that ran it must have been freed. */
void audit_release(struct audit *audit);
