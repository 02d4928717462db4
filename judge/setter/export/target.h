/* The contest systems that a problem can be exported to, and what sets them apart. */
#pragma once

#include <stdbool.h>

struct export_target {
    const char *name;  /* for --to */
    const char *title; /* for messages */

    /* The package is a zip, whose name becomes the problem's id. Otherwise it is a folder. */
    bool is_zip;

    /* It is checked by problemtools, which reads the 2023-07 draft with the legacy testdata.yaml,
     * typesets the statement itself, and demands input validators and tidy names. Otherwise it is a
     * legacy package with a .timelimit and a finished statement. */
    bool uses_problemtools;

    /* It has the whole of the legacy grading. Otherwise a folder of cases is all or nothing, and
     * every group passes its score up, whatever its verdict is. */
    bool has_graders;

    /* A program may have several sources and subfolders, and yet no build script. */
    bool builds_programs;

    bool gives_interactor_args;
    bool has_inclusions;

    /* The package can set the languages, the writing of files, and the limits on the source, the
     * compiler and the validator. Otherwise those are settings of the server. */
    bool has_submission_rules;
};

/* Null if there is none of this NAME, which may be null. */
const struct export_target *export_target_find(const char *name);
