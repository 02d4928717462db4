/* The file that marks a folder as a finished shard, and says what it was made from. */
#pragma once

#include "classroom/output/output_dir.h"
#include "model/marks.h"
#include "model/shard.h"

/* What a shard keeps for merge, apart from WORKS_FILE. None is a promise to anyone else. */
#define SHARD_CLASS_FILE OUTPUT_DIR_OWN_FOLDER "/shard-class.jsonl"
#define SHARD_RENDERED_RESULTS_FILE OUTPUT_DIR_OWN_FOLDER "/shard-conclusions.jsonl"
#define SHARD_GRADEBOOK_FILE OUTPUT_DIR_OWN_FOLDER "/shard-gradebook.csv" /* only in the first */
#define SHARD_OVERRIDES_FILE OUTPUT_DIR_OWN_FOLDER "/shard-overrides.csv" /* likewise */

#define SHARD_ENCODING_TERM "values of --encoding" /* only where the flag was given */

/* A zeroed one may be released. */
struct shard_head {
    struct shard shard;
    char *host_name;
    struct grading_totals totals;

    /* A subject completes "they differ in ...". A value that is a digest is not shown. */
    struct facts terms; /* all shards must have the same */
    struct facts host;  /* they should agree on those that they have */

    /* These are set by reading. */
    char *folder;
    struct facts files; /* the digest of each of the files above that it has */
};

/* Call it when all else has been staged. */
MUST_CHECK int shard_head_stage(const struct shard_head *head, struct output_dir *output_dir,
                                struct error *error);

/* It is an input error unless FOLDER holds a shard of this version whose files are whole. */
MUST_CHECK int shard_head_read(struct shard_head *head, const char *folder, struct error *error);
void shard_head_release(struct shard_head *head);
