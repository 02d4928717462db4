/* Changes the overrides file, and leaves the rest of it as the teacher has it. */
#pragma once

#include "classroom/marks/overrides.h"

struct field_edit {
    struct field_address address;
    const char *value; /* as it was typed; "" clears the field */
};

/* What a file holds before anything has been entered. */
char *overrides_empty_file(const struct class_marks *marks);

/* Appends the file with the COUNT EDITS to BYTES. No two may have the same address. A field that
 * there cannot be is an input error, but the values are only checked by reading the result. */
MUST_CHECK int overrides_edit(struct overrides *overrides, const struct class_marks *marks,
                              const struct field_edit *edits, size_t count, struct buffer *bytes,
                              struct error *error);
