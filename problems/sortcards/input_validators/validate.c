/* Accepts exactly the inputs that the statement of Sort Cards allows, down to the white space. */

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum {
    EXIT_VALID = 42,
    EXIT_INVALID = 43
};
enum {
    MIN_CARDS = 2,
    MAX_CARDS = 50,
    VALUES = 13,
    SUITS = 4,
    DECKS = 5
};

static int reject(int line, const char *reason)
{
    fprintf(stderr, "line %d: %s\n", line, reason);
    return EXIT_INVALID;
}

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

/* Reads one character of `choices` and returns its index there, or -1. */
static int read_choice(const char *choices)
{
    int byte = getchar();
    const char *found = byte > 0 ? strchr(choices, byte) : NULL;
    return found != NULL ? (int)(found - choices) : -1;
}

/* Reads a line that holds a card and returns a number that identifies it, or -1. */
static int read_card(void)
{
    static const char values[] = "234567891JQKA";
    int value = read_choice(values);
    if (value < 0 || (values[value] == '1' && getchar() != '0') || getchar() != ' ') {
        return -1;
    }
    int suit = read_choice("DCHS");
    if (suit < 0 || getchar() != ' ') {
        return -1;
    }
    int deck = read_number(DECKS, '\n');
    return deck == 0 ? -1 : (value * SUITS + suit) * DECKS + deck - 1;
}

int main(void)
{
    int count = read_number(MAX_CARDS, '\n');
    if (count < MIN_CARDS) {
        return reject(1, "expected only a number from 2 to 50");
    }
    bool seen[VALUES * SUITS * DECKS] = {false};
    for (int line = 2; line <= count + 1; line++) {
        int card = read_card();
        if (card < 0) {
            return reject(line, "expected a card such as \"10 D 1\" and a newline");
        }
        if (seen[card]) {
            return reject(line, "this card has appeared before");
        }
        seen[card] = true;
    }
    return getchar() == EOF ? EXIT_VALID : reject(count + 2, "expected the end of the input");
}
