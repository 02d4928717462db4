/* Proposes smaller and smaller inputs, and is told which of them stand. It runs nothing.
 *
 * Proposals may be asked for ahead of the verdicts on earlier ones. As long as the first that
 * stands is the one that is accepted, the result does not depend on how far ahead. */
#pragma once

#include "base/buffer.h"
#include "base/strlist.h"

/* Where a proposal came from. */
struct bookmark {
    size_t stage;
    size_t target;
    size_t size; /* 0 before the target has been begun */
    size_t first;
    int variant;
};

enum proposal {
    PROPOSAL_MADE,
    PROPOSAL_PENDING, /* none yet, so ask again; this keeps each call short */
    PROPOSAL_NONE,    /* all have been made since the last that was accepted */
};

/* WITNESSES are other inputs of the same problem, which help to tell its format. If CAREFUL, no
 * validator will see the proposals, and each keeps all that these inputs have in common. Returns
 * null if INPUT is too large. */
struct reducer *reducer_new(const struct buffer *input, const struct strlist *witnesses,
                            bool careful);
void reducer_free(struct reducer *reducer);

/* With PROPOSAL_MADE, an empty CANDIDATE gets an input that is shorter than the present one, or as
 * long and earlier in the order of bytes. */
enum proposal reducer_propose(struct reducer *reducer, struct buffer *candidate,
                              struct bookmark *bookmark);

/* CANDIDATE will not be proposed again. */
void reducer_reject(struct reducer *reducer, const struct buffer *candidate);

/* Makes CANDIDATE the present input. Proposals that were made after it are void. */
void reducer_accept(struct reducer *reducer, const struct buffer *candidate,
                    const struct bookmark *bookmark);
