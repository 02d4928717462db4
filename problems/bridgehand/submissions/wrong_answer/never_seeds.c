/* Mistake: never calls srand, so every run deals the same hand. */

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    const char *ranks[] = {"A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"};
    int deck[52];
    for (int i = 0; i < 52; i++) {
        deck[i] = i;
    }

    for (int i = 0; i < 52; i++) {
        int j = i + rand() % (52 - i);
        int card = deck[i];
        deck[i] = deck[j];
        deck[j] = card;
    }

    printf("Hand:");
    for (int card = 0; card < 52; card++) {
        for (int i = 0; i < 13; i++) {
            if (deck[i] == card) {
                printf(" %s%c", ranks[card % 13], "SHDC"[card / 13]);
            }
        }
    }
    printf("\n");
    return 0;
}
