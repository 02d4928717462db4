/* Changes to a source text that belong together. */
#pragma once

#include "base/array.h"
#include "base/buffer.h"

/* What a change mends. Those up to CHANGE_NUMBER_FORMAT alter only how results are printed, and
 * those from CHANGE_RETURN on alter which statements run. */
enum change_kind {
    CHANGE_EXTRA_TEXT,
    CHANGE_SPACING,
    CHANGE_WORDING,
    CHANGE_NUMBER_FORMAT,
    CHANGE_INPUT,
    CHANGE_COMPARISON,
    CHANGE_OPERATOR,
    CHANGE_CONSTANT,
    CHANGE_VARIABLE,
    CHANGE_OFF_BY_ONE,
    CHANGE_CONDITION,
    CHANGE_INITIAL_VALUE,
    CHANGE_TYPE,
    CHANGE_ARRAY_SIZE,
    CHANGE_FUNCTION,
    CHANGE_RETURN,
    CHANGE_DROPPED,
    CHANGE_ADDED,
    CHANGE_MOVED,
};

enum {
    NO_SLOT = -1
};

/* Puts TEXT in the place of some bytes. */
struct change {
    size_t offset;
    size_t length;
    char *text;
    enum change_kind kind;
    int slot;         /* of repair/structure.h, in which it lies; or NO_SLOT */
    int step;         /* changes with the same number make sense only together */
    bool from_secret; /* its text comes from the answer of a hidden case */
};

/* A zeroed patch changes nothing. */
struct patch {
    ARRAY(struct change) changes; /* in the order of the source; none overlaps another */
};

void patch_release(struct patch *patch);

/* Adds CHANGE with a copy of its text. It must not overlap another. */
void patch_add(struct patch *patch, const struct change *change);

/* Appends SOURCE as PATCH changes it. */
void patch_apply(const struct patch *patch, const struct buffer *source, struct buffer *changed);

/* Makes PATCH also do what LATER does to the text that PATCH gives. Changes that overlap become
 * one, with the step of the later and the kind of the earlier. */
void patch_compose(struct patch *patch, const struct patch *later);

/* Adds to an empty REST the changes of PATCH whose steps are not from FIRST to LAST. */
void patch_leave_out(struct patch *rest, const struct patch *patch, int first, int last);
