/* What a package in the ICPC/Kattis format expects of its example submissions. */
#pragma once

#include "package/kattis.h"

/* The usual spelling of the name of a folder in submissions/, or null if it has no rule. */
const char *submission_rules_folder_name(const char *folder);

/* Adds the rules of the folder that an example lies in, or of the @EXPECTED_RESULTS@ comment that
 * takes their place. FOLDER is null if it has none. The first rule is then the one that
 * submissions.yaml may override. */
void submission_rules_add_defaults(struct loader *loader, const char *folder,
                                   struct example *example);

/* Applies submissions/submissions.yaml to all the examples. */
void submission_rules_apply_file(struct loader *loader, const struct node *root);

/* Sets which bounds on the time limit follow from a rule's verdicts. */
void submission_rules_infer_bounds(struct expectation *rule);

/* Adds a rule that warns of any score but the best. */
void submission_rules_advise_best_score(const struct problem *problem, const char *origin,
                                        struct expectations *expectations);
