/* The similar pairs and groups of a class in the output folder. */
#pragma once

#include "classroom/output/output_dir.h"
#include "classroom/similarity/corpus.h"
#include "model/pair.h"

#define PAIRS_FILE "similar.jsonl"

/* A zeroed one may be released. */
struct similar_pairs {
    struct pairs pairs;
    size_t found;     /* with those that PAIRS leaves out */
    bool reused;      /* the ranking is that of the last run */
    const char *file; /* where the records are: PAIRS_FILE, unless somebody's own is in the way */
};

/* Ranks CORPUS and stages the pairs. If MAY_REUSE, and the folder has the ranking of the very same
 * code, that is taken instead. */
MUST_CHECK int similar_pairs_stage(struct similar_pairs *similar, struct output_dir *output_dir,
                                   const struct corpus *corpus, bool may_reuse,
                                   struct error *error);

/* Only finds them, and takes the folder's ranking if that is of the same code. */
void similar_pairs_find(struct similar_pairs *similar, const struct output_dir *output_dir,
                        const struct corpus *corpus);
void similar_pairs_release(struct similar_pairs *similar);
