/* The submission with a huge output: 100 MB of integers. */
#include <stdio.h>
#include <stdlib.h>

enum {
    LINES = 10000000,
    SMALLEST = 100000000
}; /* ten bytes a line */

int main(void)
{
    for (int i = 0; i < LINES; i++)
        printf("%d\n", SMALLEST + i);
    return EXIT_SUCCESS;
}
