/* Finds the passages that two works share. */
#pragma once

#include "classroom/similarity/grams.h"
#include "classroom/similarity/ranking.h"

/* Sets the matches of LIKENESS. BASE is as in grams_init. */
void alignment_find(struct likeness *likeness, const struct corpus *corpus,
                    const struct hashes *base);
