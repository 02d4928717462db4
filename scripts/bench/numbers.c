/* Prints 100 MB of random numbers, one on a line, for the benchmarks of the validator. A form with
 * a dot in its name is accepted as the output for the form without, and differs on every line.
 *
 * Usage: numbers integers|integers.spaced|floats|floats.near */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TOTAL_BYTES = 100000000,
    BILLION = 1000000000,
    MILLION = 1000000,
};

int main(int argc, char **argv)
{
    if (argc != 2)
        return EXIT_FAILURE;
    bool floats = strncmp(argv[1], "floats", strlen("floats")) == 0;
    bool differs = strchr(argv[1], '.') != NULL;
    for (long bytes = 0; bytes < TOTAL_BYTES;) {
        long number = random() % BILLION;
        if (floats)
            bytes += printf("%ld.%06ld", number / MILLION, number % MILLION) + 1;
        else
            bytes += printf("%ld", number) + 1;
        if (differs && floats)
            printf("%03ld", number % 499);
        else if (differs)
            putchar(' ');
        putchar('\n');
    }
    return EXIT_SUCCESS;
}
