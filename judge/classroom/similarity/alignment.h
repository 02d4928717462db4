/* Finds the passages that two works share. */
#pragma once

#include "classroom/similarity/grams.h"
#include "classroom/similarity/ranking.h"

/* Sets the matches of RANKED. BASE is as in grams_init. */
void alignment_find(struct ranked_pair *ranked, const struct corpus *corpus,
                    const struct hashes *base);
