/*
 * Prints the only input of Bridge Hand, which is empty: generate random SIZE SEED
 *
 * SIZE and SEED change nothing. They are taken so that every problem's generator is called alike.
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_USAGE = 2
};

int main(int argc, char **argv)
{
    if (argc != 4 || strcmp(argv[1], "random") != 0) {
        fputs("usage: generate random SIZE SEED\n", stderr);
        return EXIT_USAGE;
    }
    return EXIT_SUCCESS;
}
