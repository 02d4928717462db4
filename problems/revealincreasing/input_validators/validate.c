/*
 * Accepts exactly the inputs that the statement of Reveal Cards in Increasing Order allows, down to
 * the white space. The argument "small" applies that group's limit on n.
 */

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum {
    EXIT_USAGE = 2,
    EXIT_VALID = 42,
    EXIT_INVALID = 43
};
enum {
    MAX_CARDS_SMALL = 1000,
    MAX_CARDS = 200000,
    MAX_NUMBER = 1000000
};

/* Reads a number from 1 to `max`, with no sign or leading zero, and then `separator`. Else 0. */
static int read_number(int max, char separator)
{
    int number = 0;
    for (int byte = getchar(); byte != separator; byte = getchar()) {
        if (byte < '0' || byte > '9') {
            return 0;
        }
        number = number * 10 + (byte - '0');
        if (number == 0 || number > max) {
            return 0;
        }
    }
    return number;
}

int main(int argc, char **argv)
{
    bool small = argc == 2 && strcmp(argv[1], "small") == 0;
    if (argc > 1 && !small) {
        fputs("usage: validate [small] < INPUT\n", stderr);
        return EXIT_USAGE;
    }

    int max_cards = small ? MAX_CARDS_SMALL : MAX_CARDS;
    int count = read_number(max_cards, '\n');
    if (count == 0) {
        fprintf(stderr, "line 1: expected only a number from 1 to %d\n", max_cards);
        return EXIT_INVALID;
    }

    static bool seen[MAX_NUMBER + 1];
    for (int card = 1; card <= count; card++) {
        bool last = card == count;
        int number = read_number(MAX_NUMBER, last ? '\n' : ' ');
        if (number == 0) {
            fprintf(stderr, "line 2, card %d: expected a number from 1 to %d and a %s\n", card,
                    MAX_NUMBER, last ? "newline" : "space");
            return EXIT_INVALID;
        }
        if (seen[number]) {
            fprintf(stderr, "line 2, card %d: %d has appeared before\n", card, number);
            return EXIT_INVALID;
        }
        seen[number] = true;
    }

    if (getchar() != EOF) {
        fputs("line 3: expected the end of the input\n", stderr);
        return EXIT_INVALID;
    }
    return EXIT_VALID;
}
