/* Mistake: a selection sort, which makes 20 billion comparisons on 200,000 cards. */

#include <stdio.h>

static int cards[200000], deck[200000], queue[400000];

int main(void)
{
    int n, head = 0, tail = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &cards[i]);
        queue[tail++] = i;
    }
    for (int i = 0; i < n; i++) {
        int lowest = i;
        for (int j = i + 1; j < n; j++) {
            if (cards[j] < cards[lowest]) {
                lowest = j;
            }
        }
        int card = cards[lowest];
        cards[lowest] = cards[i];
        cards[i] = card;
    }
    for (int i = 0; i < n; i++) {
        deck[queue[head++]] = cards[i];
        if (head < tail) {
            queue[tail++] = queue[head++];
        }
    }
    for (int i = 0; i < n; i++) {
        printf("%d ", deck[i]);
    }
    printf("\n");
    return 0;
}
