/* Tests on sixteen bytes at a time. This file is private to compare/.
 *
 * These are the compiler's own vector types, so they build for every processor. A test gives 0xff
 * in each lane where it holds, and 0 elsewhere. */
#pragma once

#include <endian.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    LANES = 16
};

typedef uint8_t lanes __attribute__((vector_size(LANES)));

/* Whitespace as the format defines it: the space, and \t, \n, \v, \f and \r, which are adjacent. */
static inline bool is_blank(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static inline lanes lanes_load(const char *bytes)
{
    lanes loaded;
    memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
}

static inline lanes lanes_equal(lanes a, lanes b)
{
    return (lanes)(a == b);
}

static inline lanes lanes_between(lanes bytes, uint8_t first, uint8_t last)
{
    return (lanes)((lanes)(bytes - first) <= (uint8_t)(last - first));
}

static inline lanes lanes_blank(lanes bytes)
{
    return (lanes)(bytes == ' ') | lanes_between(bytes, '\t', '\r');
}

/* Where A and B are one ASCII letter in its two cases. */
static inline lanes lanes_other_case(lanes a, lanes b)
{
    const uint8_t case_bit = 'a' ^ 'A';
    return (lanes)((a ^ b) == case_bit) & lanes_between(a | case_bit, 'a', 'z');
}

/* The outcome of a test as one bit for each lane, the first lane lowest. */
static inline unsigned lanes_bits(lanes test)
{
#ifdef __SSE2__
    return (unsigned)_mm_movemask_epi8((__m128i)test);
#else
    /* The product gathers one bit of each byte in its top byte. */
    const uint64_t one_bit_each = 0x8040201008040201;
    const uint64_t gather = 0x0101010101010101;
    uint64_t halves[2];
    memcpy(halves, &test, sizeof halves);
    return (unsigned)((le64toh(halves[0]) & one_bit_each) * gather >> 56 |
                      (le64toh(halves[1]) & one_bit_each) * gather >> 56 << 8);
#endif
}

/* The number of lanes before the first where TEST fails: LANES if it holds in all. */
static inline size_t lanes_run(lanes test)
{
    return (size_t)__builtin_ctz(~lanes_bits(test));
}

/* The same from the last lane backwards. */
static inline size_t lanes_run_back(lanes test)
{
    return (size_t)__builtin_clz(~(lanes_bits(test) << (32 - LANES)));
}
