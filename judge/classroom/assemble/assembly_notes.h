/* Tells a student which of their files were built, and under which names. */
#pragma once

#include "classroom/assemble/assembly.h"

/* The names of PLACED_FILES are still paths from the top of the attempt. */
void assembly_note(const struct placed_files *placed_files, const struct assembly_plan *plan,
                   struct strlist *notes);

/* Only the notes that name the archives which were unpacked. */
void assembly_note_archives(const struct placed_files *placed_files, const struct bundle *bundle,
                            struct strlist *notes);
