/* One part of a job that is split among machines. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    SHARD_MOST = 100000
};

/* A zeroed shard stands for a job that is not split. */
struct shard {
    size_t number; /* from 1 */
    size_t count;
};

/* Accepts "K/N" and nothing else. */
bool shard_parse(const char *text, struct shard *shard);

/* Splits TOTAL things into runs whose lengths differ by at most one. Sets *FIRST and *END, which is
 * one past the last, to the run of SHARD. */
void shard_take_run(struct shard shard, size_t total, size_t *first, size_t *end);

/* Deals things out in turn instead, starting at a shard that depends on the name of their SERIES.
 * Returns whether SHARD gets the one with this INDEX. */
bool shard_is_dealt(struct shard shard, const char *series, size_t index);
