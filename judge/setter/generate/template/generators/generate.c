/* Usage: generate COUNT SEED
 *
 * It has its own random numbers, since those of the C library differ between machines. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LARGEST_NUMBER = 1000000000
};

static uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: generate COUNT SEED\n", stderr);
        return EXIT_FAILURE;
    }
    long count = strtol(argv[1], NULL, 10);
    uint64_t state = strtoull(argv[2], NULL, 10);
    printf("%ld\n", count);
    for (long i = 0; i < count; i++)
        printf("%u\n", 1 + next_random(&state) % LARGEST_NUMBER);
    return 0;
}
