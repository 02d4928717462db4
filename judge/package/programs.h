/* Folders in which a package keeps programs side by side. */
#pragma once

#include "package/loader.h"

struct programs {
    ARRAY(struct program) list;
};

void programs_release(struct programs *programs);

/* Whether an entry in such a folder is a program, not a header, a README or a leftover. */
bool programs_includes(const char *folder, const struct listed *entry);

/* Reads the programs in the folder NAME, which need not exist. Each is named by its entry. */
void programs_read(struct loader *loader, enum severity severity, const char *name,
                   struct programs *programs);

/* Whether NAME is that of a source or a header in C or C++. */
bool programs_is_c_file(const char *name);

/* Reads the file or the folder at PATH as a program called NAME. A file gets the headers that lie
 * beside it. */
MUST_CHECK int programs_gather(struct program *program, const char *path, const char *name,
                               struct error *error);

/* Adds a copy of PROGRAM to the input validators, as the kind that its files show it to be. */
void programs_add_input_validator(struct loader *loader, const struct program *program);

/* Adds the headers that lie in FOLDER to a C or C++ program that lacks them. */
MUST_CHECK int programs_add_headers(struct program *program, const char *folder,
                                    struct error *error);
