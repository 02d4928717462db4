/* What the suites of compare/ share. */
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "compare/compare.h"
#include "tests/harness.h"

static inline struct compare_options parse_options(const char *words)
{
    AUTO(strlist) args = {0};
    strlist_split(&args, words, " ");
    struct compare_options options;
    ASSERT_OK(compare_options_parse(&options, &args, &error));
    return options;
}

/* A number below BOUND from a seeded sequence (SplitMix64). */
static inline size_t draw(uint64_t *seed, size_t bound)
{
    uint64_t mixed = *seed += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return (size_t)((mixed ^ mixed >> 31) % bound);
}

/* Feeds the output whole, or with a SEED in chunks of random sizes. Check's assertions cost a
 * system call each, so the loop has none. */
static inline struct comparison compare_buffers(const struct compare_options *options,
                                                const struct buffer *answer,
                                                const struct buffer *output, uint64_t *seed)
{
    AUTO(error) error = {0};
    AUTO_CLOSE int fd = memfd_create("answer", MFD_CLOEXEC);
    int status = fd_write_all(fd, answer->data, answer->length, &error);
    lseek(fd, 0, SEEK_SET);

    struct comparer *comparer = comparer_new(options, fd);
    for (size_t at = 0; status == 0 && at < output->length;) {
        size_t size = seed ? draw(seed, (size_t)2 << draw(seed, 17)) : output->length;
        size = size < output->length - at ? size : output->length - at;
        status = comparer_feed(comparer, output->data + at, size, &error);
        at += size;
    }
    struct comparison comparison = {0};
    if (status < 0 || comparer_finish(comparer, &comparison, &error) < 0)
        ck_abort_msg("%s", error.message);
    comparer_free(comparer);
    return comparison;
}
