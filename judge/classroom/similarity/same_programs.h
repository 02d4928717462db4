/* Sorts the works for one problem into sets that are identical, or nearly so. How common their code
 * is plays no part, so that no number of copies can hide them. */
#pragma once

#include "classroom/similarity/neighbours.h"
#include "classroom/similarity/ranking.h"

/* A zeroed one may be released. */
struct same_programs {
    const struct fingerprint_index *fingerprint_index;
    size_t *leaders; /* for each profile, the first in its set */
    size_t *sizes;   /* for each leader, of its set if that is a group; else 0 */
};

/* Each work in a set is the same program as some other in it. A set is a group if it has three or
 * more of the class's own hand-ins, where a team's are one. */
void same_programs_init(struct same_programs *same,
                        const struct fingerprint_index *fingerprint_index,
                        const struct neighbours *neighbours);
void same_programs_release(struct same_programs *same);

/* The size of the group that has both profiles; 0 if none has. */
size_t same_programs_count(const struct same_programs *same, size_t a, size_t b);

void same_programs_add_groups(const struct same_programs *same, const struct corpus *corpus,
                              struct ranking *ranking);
