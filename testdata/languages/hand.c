/* A right answer to bridgehand, once SEED is defined. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

int main(void)
{
    static const char *const ranks[] = {"A", "K", "Q", "J", "10", "9", "8",
                                        "7", "6", "5", "4", "3",  "2"};
    srand(SEED);
    printf("Hand:");
    for (int card = 0, wanted = 13; card < 52; card++) {
        if (rand() % (52 - card) < wanted) {
            printf(" %s%c", ranks[card % 13], "SHDC"[card / 13]);
            wanted--;
        }
    }
    printf("\n");
}
