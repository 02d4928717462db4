/* Tells which platform a class came from, and where in it the hand-ins begin. */
#pragma once

#include "classroom/import/inventory.h"
#include "classroom/import/platform.h"

struct layout {
    const struct platform *platform;
    char *root; /* the wrapping folders with a slash at the end, or "" */
};

/* A problem package is an input error. LAYOUT may be released whether or not this succeeds. */
MUST_CHECK int layout_find(struct layout *layout, const struct inventory *inventory,
                           const struct strlist *problems, struct error *error);
void layout_release(struct layout *layout);

/* The item's path from the root, or null if it is not below the root. */
const char *layout_entry(const struct layout *layout, const struct inventory_item *item);

/* Whether the item is a student's. CLAIM is zeroed, and is to be released in any case. */
bool layout_claim(const struct layout *layout, const struct inventory_item *item,
                  struct claim *claim);

/* The plain one if no other has the TITLE. */
const struct platform *layout_platform_titled(const char *title);
