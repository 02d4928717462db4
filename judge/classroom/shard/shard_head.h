/* The file that marks a folder as a finished shard, and says what it was made from. */
#pragma once

#include "base/facts.h"
#include "classroom/output/kept_files.h"
#include "model/marks.h"
#include "model/shard.h"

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
    struct facts files; /* the digest of each file that it keeps */
};

/* Call it when all else has been staged. */
MUST_CHECK int shard_head_stage(const struct shard_head *head, struct output_dir *output_dir,
                                struct error *error);

/* It is an input error unless FOLDER holds a shard of this version whose files are whole. */
MUST_CHECK int shard_head_read(struct shard_head *head, const char *folder, struct error *error);
void shard_head_release(struct shard_head *head);
