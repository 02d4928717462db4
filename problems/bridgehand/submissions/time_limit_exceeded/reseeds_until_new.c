/* Mistake: reseeds before every draw, so each new card has to wait for the clock's next second. */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    const char *ranks[] = {"A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"};
    int dealt[52] = {0};
    for (int count = 0; count < 13;) {
        srand(time(NULL));
        int card = rand() % 52;
        if (!dealt[card]) {
            dealt[card] = 1;
            count++;
        }
    }

    printf("Hand:");
    for (int card = 0; card < 52; card++) {
        if (dealt[card]) {
            printf(" %s%c", ranks[card % 13], "SHDC"[card / 13]);
        }
    }
    printf("\n");
    return 0;
}
