/* Feeds the comparer an output in chunks. It uses nothing of Check, so the fuzzers share it. */
#pragma once

#include <stdio.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/file.h"
#include "compare/compare.h"

/* A number below BOUND from a seeded sequence (SplitMix64). */
static inline size_t draw(uint64_t *seed, size_t bound)
{
    uint64_t mixed = *seed += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return (size_t)((mixed ^ mixed >> 31) % bound);
}

/* Feeds a chunk of each of the COUNT SIZES, and then the rest. */
static inline struct comparison compare_chunks(const struct compare_options *options,
                                               const struct buffer *answer,
                                               const struct buffer *output, const size_t *sizes,
                                               size_t count)
{
    AUTO(error) error = {0};
    AUTO_CLOSE int fd = memfd_create("answer", MFD_CLOEXEC);
    int status = fd_write_all(fd, answer->data, answer->length, &error);
    lseek(fd, 0, SEEK_SET);

    struct comparer *comparer = comparer_new(options, fd);
    for (size_t i = 0, at = 0; status == 0 && at < output->length; i++) {
        size_t size = MIN(i < count ? sizes[i] : SIZE_MAX, output->length - at);
        status = comparer_feed(comparer, output->data + at, size, &error);
        at += size;
    }
    struct comparison comparison = {0};
    if (status < 0 || comparer_finish(comparer, &comparison, &error) < 0) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
    comparer_free(comparer);
    return comparison;
}

/* Feeds the output whole, or with a SEED in chunks of random sizes. */
static inline struct comparison compare_buffers(const struct compare_options *options,
                                                const struct buffer *answer,
                                                const struct buffer *output, uint64_t *seed)
{
    ARRAY(size_t) sizes = {0};
    for (size_t sum = 0; seed && sum < output->length; sum += *ARRAY_LAST(&sizes))
        ARRAY_PUSH(&sizes, draw(seed, (size_t)2 << draw(seed, 17)));
    struct comparison comparison =
        compare_chunks(options, answer, output, sizes.items, sizes.count);
    ARRAY_RELEASE(&sizes);
    return comparison;
}
