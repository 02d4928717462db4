/* Copies all that a view needs out of a ranking and its corpus. */
#pragma once

#include "classroom/similarity/ranking.h"

void ranked_pair_describe(const struct ranked_pair *ranked, const struct corpus *corpus,
                          struct pair *pair);
void ranked_group_describe(const struct ranked_group *ranked, const struct corpus *corpus,
                           struct similar_group *group);

/* Adds all of RANKING to PAIRS. */
void ranking_describe(const struct ranking *ranking, const struct corpus *corpus,
                      struct pairs *pairs);
