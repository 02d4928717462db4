/* The parts of the reader of the ICPC/Kattis problem package format, in all its versions. */
#pragma once

#include "package/loader.h"

/* What problem.yaml says that the other parts need. */
struct metadata {
    struct document document;

    /* The problem's format is this too, except in a draft that is graded in the legacy way. */
    enum problem_format version;
    const struct node *custom_validation; /* where a validator is declared, or null */
    const struct node *validator_flags;
    const struct node *grading;
};

/* Returns false if the rest of the package cannot be made sense of. */
bool metadata_read(struct loader *loader, struct metadata *metadata);
void metadata_release(struct metadata *metadata);

/* The settings of a case or a folder in data/, and of the folders above it. */
struct layer {
    const struct node *map; /* may be null */
    const struct layer *parent;
};

/* The nearest value of KEY, or of OLD_KEY unless that is null; or null. */
const struct node *layer_get(const struct layer *layer, const char *key, const char *old_key);

/* Whether the format lets a file have this NAME. */
bool kattis_allows_name(const char *name);

/* Whether a submission or a file of data is to be passed over for its name, which it reports.
 * CASES is the listing of a folder of data, and null for one of submissions. */
bool kattis_ignores(struct loader *loader, const char *folder, const char *name,
                    const struct listing *cases);

/* Reads data/. The validators must have been read. */
void data_read(struct loader *loader, const struct metadata *metadata);

/* One input in data/. */
struct data_entry {
    const char *folder; /* "secret/small" */
    const char *stem;   /* "007" */
    const struct listing *listing;
    const struct layer *layer;
};

/* Adds a case to a group of the problem. */
void cases_add(struct loader *loader, const struct metadata *metadata,
               const struct data_entry *files, size_t group);

/* Adds a case that only tests the validators. */
void cases_add_check(struct loader *loader, const struct metadata *metadata,
                     const struct data_entry *files, enum validity input, enum validity output);

/* Adds the static case that the settings of a new group ask for, if any. */
void grouping_add_static_case(struct loader *loader, size_t index, const struct layer *layer);

/* These set how a group is scored once it is closed, by the current rules or the legacy ones. */
void grouping_settle(struct loader *loader, size_t index, const struct layer *layer);
void legacy_grouping_settle(struct loader *loader, const struct metadata *metadata, size_t index,
                            const struct layer *layer);

/* Reads submissions/. The data must have been read. */
void examples_read(struct loader *loader);
