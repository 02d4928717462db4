/* What a problem has that a contest system lacks. */
#pragma once

#include "model/problem.h"
#include "setter/export/target.h"

enum loss_kind {
    LOSS_FUNCTION,
    LOSS_REPEAT,
    LOSS_FILES,
    LOSS_CASES,
    LOSS_MATCH,
    LOSS_ARGUMENTS,
    LOSS_CHECKS,
    LOSS_BUILD,
    LOSS_INCLUDE,
    LOSS_LANGUAGES,
    LOSS_LIMITS,
    LOSS_SCORING,
    LOSS_EXAMPLES,
    LOSS_KIND_COUNT,
};

/* A set of kinds is a union of these. */
#define LOSS_BIT(kind) (1U << (kind))

/* The words for --accept-loss. */
extern const char *const loss_names[LOSS_KIND_COUNT];

/* "function,repeat", for a set of KINDS. */
char *losses_name_kinds(unsigned kinds);

/* A zeroed list is empty. */
struct losses {
    ARRAY(struct loss {
        enum loss_kind kind;
        char *text; /* what is lost, and what the export does instead */
    }) all;
    unsigned kinds;
};

void losses_release(struct losses *losses);

/* Adds nothing if it has the same text already. */
void losses_add(struct losses *losses, enum loss_kind kind, const char *format, ...) PRINTF_LIKE(3);

/* Adds all that the fields of PROBLEM and of its cases show. Those of its groups are for
 * data_plan.h. A way of judging for which there is no stand-in at all is an input error. */
MUST_CHECK int losses_find(struct losses *losses, const struct problem *problem,
                           const struct export_target *target, struct error *error);

/* Why TEST has to be left out of an export, as in "a case that ...". Null if it can be carried. */
const char *losses_case_obstacle(const struct test_case *test);
