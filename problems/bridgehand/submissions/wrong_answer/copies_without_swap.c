/* Mistake: copies the chosen card without swapping, so it can be chosen again. */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    const char *ranks[] = {"A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"};
    int deck[52];
    for (int i = 0; i < 52; i++) {
        deck[i] = i;
    }

    srand(time(NULL));
    for (int i = 0; i < 52; i++) {
        deck[i] = deck[i + rand() % (52 - i)];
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
