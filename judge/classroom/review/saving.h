/* Keeps a reviewed class and its file of overrides alike, whichever of the two changes. */
#pragma once

#include "classroom/review/reviewed_class.h"

/* Takes in what the file holds now. While that has a fault, this fails, and the class stays as it
 * was. */
MUST_CHECK int saving_follow_file(struct reviewed_class *reviewed, struct error *error);

struct proposed_edit {
    struct field_edit edit;
    const char *was; /* what its author took the field to hold */
};

enum save_outcome {
    SAVE_DONE,
    SAVE_INVALID,  /* the teacher has to correct it */
    SAVE_CONFLICT, /* somebody else has given one of the fields another value */
    SAVE_FAILED,   /* it may succeed later */
};

/* Saves all of the COUNT EDITS, or none. They are on the disk when this returns. Unless it is
 * done, ERROR says why not. */
enum save_outcome saving_save(struct reviewed_class *reviewed, const struct proposed_edit *edits,
                              size_t count, struct error *error);
