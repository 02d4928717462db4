/* The tiny submission of the benchmarks: adds the numbers on a line. */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    char line[64];
    if (!fgets(line, sizeof line, stdin))
        return EXIT_FAILURE;
    char *rest;
    long first = strtol(line, &rest, 10);
    printf("%ld\n", first + strtol(rest, NULL, 10));
    return EXIT_SUCCESS;
}
