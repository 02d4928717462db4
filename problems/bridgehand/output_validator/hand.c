/* Reads "Hand:" and 13 sorted cards on one line, with any white space around the words. */

#include "hand.h"

#include <string.h>

enum {
    SHOWN_BYTES = 16
};

/* A word as a message shows it. No word that needs escaping or cutting is a valid one. */
struct word {
    char text[SHOWN_BYTES * (sizeof "\\xff" - 1) + sizeof "..."];
    bool starts_line;
};

struct scanner {
    struct output *output;
    int next; /* The byte after the last word, or EOF. */
};

struct card_name card_name(int card)
{
    static const char *const ranks[RANKS] = {"A", "K", "Q", "J", "10", "9", "8",
                                             "7", "6", "5", "4", "3",  "2"};
    static const char suits[] = "SHDC";
    struct card_name name;
    snprintf(name.text, sizeof name.text, "%s%c", ranks[card % RANKS], suits[card / RANKS]);
    return name;
}

static int find_card(const char *text)
{
    for (int card = 0; card < DECK_SIZE; card++) {
        if (strcmp(card_name(card).text, text) == 0) {
            return card;
        }
    }
    return -1;
}

static bool is_space(int byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static void advance(struct scanner *scanner)
{
    struct output *output = scanner->output;
    scanner->next = output->remaining_bytes > 0 ? getc(output->file) : EOF;
    if (scanner->next != EOF) {
        output->remaining_bytes--;
    }
}

/* Returns false at the end of the output. */
static bool read_word(struct scanner *scanner, struct word *word)
{
    *word = (struct word){0};
    for (; is_space(scanner->next); advance(scanner)) {
        word->starts_line = word->starts_line || scanner->next == '\n';
    }

    size_t length = 0;
    for (int bytes = 0; scanner->next != EOF && !is_space(scanner->next); bytes++) {
        char *end = word->text + length;
        size_t room = sizeof word->text - length;
        if (bytes == SHOWN_BYTES) {
            snprintf(end, room, "...");
            break;
        }
        int byte = scanner->next;
        bool plain = byte > ' ' && byte <= '~' && byte != '\\' && byte != '"';
        length += (size_t)(plain ? snprintf(end, room, "%c", byte)
                                 : snprintf(end, room, "\\x%02x", (unsigned)byte));
        advance(scanner);
    }
    return length > 0;
}

static bool read_label(struct scanner *scanner, struct message *fault)
{
    struct word word;
    if (!read_word(scanner, &word)) {
        message_set(fault, "nothing was printed; expected \"Hand:\" and %d cards", HAND_SIZE);
        return false;
    }
    if (strcmp(word.text, "Hand:") != 0) {
        message_set(fault, "expected \"Hand:\" as the first word, got \"%s\"", word.text);
        return false;
    }
    return true;
}

/* Reads the card that follows `count` others. Returns -1 if there is none. */
static int read_card(struct scanner *scanner, int count, struct message *fault)
{
    struct word word;
    if (!read_word(scanner, &word) || word.starts_line) {
        message_set(fault, "the line ends after %d of the %d cards", count, HAND_SIZE);
        return -1;
    }
    int card = find_card(word.text);
    if (card < 0) {
        message_set(fault, "\"%s\" is not a card; cards are written like AS, 10H and 2C",
                    word.text);
    }
    return card;
}

static bool read_cards(struct scanner *scanner, uint64_t *hand, struct message *fault)
{
    *hand = 0;
    int previous = -1;
    for (int count = 0; count < HAND_SIZE; count++) {
        int card = read_card(scanner, count, fault);
        if (card < 0) {
            return false;
        }
        uint64_t bit = UINT64_C(1) << card;
        if ((*hand & bit) != 0) {
            message_set(fault, "%s is in the hand twice", card_name(card).text);
            return false;
        }
        if (card < previous) {
            const char *rule = card / RANKS == previous / RANKS
                                   ? "a suit runs from the ace down to the two"
                                   : "the suits go in the order S, H, D, C";
            message_set(fault, "%s must come before %s: %s", card_name(card).text,
                        card_name(previous).text, rule);
            return false;
        }
        *hand |= bit;
        previous = card;
    }
    return true;
}

bool hand_read(struct output *output, uint64_t *hand, struct message *fault)
{
    struct scanner scanner = {.output = output, .next = ' '};
    if (!read_label(&scanner, fault) || !read_cards(&scanner, hand, fault)) {
        return false;
    }
    struct word extra;
    if (read_word(&scanner, &extra)) {
        message_set(fault, "expected nothing after the %d cards, got \"%s\"", HAND_SIZE,
                    extra.text);
        return false;
    }
    return true;
}
