/* The files of a student that the report and the feedback show. */
#pragma once

#include "classroom/marks/assessment.h"

/* Adds those of the program that counts in ENTRY, and then the others that may be for its problem.
 * If MARK needs review and has no ENTRY, they are those of the first attempt that was looked at. */
void shown_sources_add(struct source_files *sources, const struct assessment *assessment,
                       const struct problem_attempt *entry, const struct mark *mark);

/* Gives MARK the digest of those that were judged. */
void shown_sources_sign(const struct source_files *sources, struct mark *mark);
