/* Mistake: keeps the positions in 16 bits, which wrap around past 65,536 cards. */

#include <stdio.h>
#include <stdlib.h>

static int cards[200000], deck[200000];
static unsigned short queue[400000];

static int compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

int main(void)
{
    int n, head = 0, tail = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &cards[i]);
        queue[tail++] = i;
    }
    qsort(cards, n, sizeof cards[0], compare);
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
