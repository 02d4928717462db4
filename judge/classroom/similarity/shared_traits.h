/* Finds the rare traits that two works share, to be shown as evidence. */
#pragma once

#include "classroom/similarity/fingerprint_index.h"
#include "classroom/similarity/ranking.h"

/* Sets the traits of RANKED, whose works are in the index. BASE is as in traits_init. */
void shared_traits_find(struct ranked_pair *ranked, const struct corpus *corpus,
                        const struct fingerprint_index *fingerprint_index,
                        const struct hashes *base);
