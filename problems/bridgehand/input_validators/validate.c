/* Bridge Hand has no input, so only an empty file is valid. */

#include <stdio.h>

enum {
    EXIT_VALID = 42,
    EXIT_INVALID = 43
};

int main(void)
{
    if (getchar() != EOF) {
        fputs("line 1: expected an empty input\n", stderr);
        return EXIT_INVALID;
    }
    return EXIT_VALID;
}
