/* Exporting problems as the packages of a contest system. */
#pragma once

#include "setter/export/exporter.h"

/* Set the first two fields. It owns the rest. */
struct contest_export {
    const struct export_target *target;
    unsigned accepted_losses; /* see LOSS_BIT */

    ARRAY(struct exporter) problems;
    struct workspace stage;
};

void contest_export_release(struct contest_export *contest);

/* Reads the problem at PATH, and finds what it would lose. Its package goes to DESTINATION, or into
 * that folder if IS_FOLDER. */
MUST_CHECK int contest_export_add(struct contest_export *contest, const char *path,
                                  const char *destination, bool is_folder, struct error *error);

/* Writes each package in a workspace, and tries it. That may find further losses. */
MUST_CHECK int contest_export_stage(struct contest_export *contest, struct engine *engine,
                                    struct error *error);

/* The kinds of losses that have been found and not accepted. */
unsigned contest_export_open_losses(const struct contest_export *contest);

/* Puts either all the packages in their places, or none. */
MUST_CHECK int contest_export_publish(const struct contest_export *contest, struct error *error);
