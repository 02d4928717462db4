/* Finds the files that make up one program, and the names under which they build. */
#pragma once

#include "classroom/choice.h"

struct member {
    const struct piece *piece;
    char *name;
    bool included;            /* it is here only to be included */
    struct strlist disguised; /* the source files that it includes, as it spells them */
};

/* A source file that another includes gets this after its name, so that it is not compiled twice.
 */
#define DISGUISE ".inc"

struct assembly {
    ARRAY(struct member) members; /* the start, if there is one, comes first */
};

/* Takes the start, the sources in POOL that go with it, and all that those import from BUNDLE.
 * Notes each renaming in HANDIN. Returns false, with HANDIN's reason set, if they make no program.
 * POOL has at least one source. */
bool assembly_make(struct assembly *assembly, const struct bundle *bundle,
                   const struct selection *pool, const struct choice *choice,
                   struct handin *handin);
void assembly_release(struct assembly *assembly);
