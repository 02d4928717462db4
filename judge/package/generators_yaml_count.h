/* The `count` of an entry in generators.yaml: a number, a list, or a range such as 3..=7. */
#pragma once

#include <stdint.h>

#include "codec/yaml.h"

struct counts {
    ARRAY(int64_t) values;
    int width; /* to which they are padded in a name */
};

/* An ENTRY without a count has the one value 1. */
MUST_CHECK int counts_read(struct counts *counts, const struct node *entry, struct error *error);
void counts_release(struct counts *counts);

/* The width of NUMBER in a name, with its sign. */
int digits_of(int64_t number);
