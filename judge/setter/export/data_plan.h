/* The folders below data/ that make a contest system judge and score as the problem does.
 *
 * Both systems go by the legacy testdata.yaml, in which a folder has one list of arguments and one
 * score for all its cases, and no group can require another. So a group may become several
 * folders, and a case may be in more than one. */
#pragma once

#include "model/materials.h"
#include "setter/export/losses.h"

/* A case or a folder. */
struct data_item {
    char *name;
    const struct test_case *test; /* null for a folder */

    /* What an accepted case scores. In a folder that has cases, all of them have the same. */
    double score;

    /* Of a case. */
    bool is_all_or_nothing;           /* it only has to pass, for a whole group's score */
    bool is_scored;                   /* a validator's points for it count */
    const struct strlist *input_args; /* of the input validators; may be null */

    /* Of a folder. */
    ARRAY(struct data_item) items; /* in the order of judging, which is that of their names */
    enum aggregation aggregation;
    bool stops;
    struct legacy_grading legacy; /* its grader_args are borrowed; accept_score is not used */
    double max_score;             /* NAN where it need not be stated */
};

struct data_plan {
    struct data_item root;
    bool has_grading; /* otherwise the defaults do: the first failure is the verdict */

    /* The output validator runs under embedded/adapter.c. */
    bool has_adapter;

    /* Whether every case has the same arguments for the output validator, and then those. */
    bool has_common_args;
    struct strlist common_args;
};

/* Adds to LOSSES what the target cannot do. It is an input error if no case is left. */
MUST_CHECK int data_plan_init(struct data_plan *plan, const struct problem *problem,
                              const struct materials *materials, const struct export_target *target,
                              struct losses *losses, struct error *error);
void data_plan_release(struct data_plan *plan);

/* Adds the arguments of the output validator for the case ITEM, with those of the adapter. */
void data_plan_output_args(const struct data_plan *plan, const struct problem *problem,
                           const struct data_item *item, struct strlist *args);

void data_item_release(struct data_item *item);

/* A folder has one list of arguments for all the input validators. Returns whether that is the list
 * which the validator at INDEX expects, in every folder. */
bool data_plan_serves_validator(const struct materials *materials, size_t index);
