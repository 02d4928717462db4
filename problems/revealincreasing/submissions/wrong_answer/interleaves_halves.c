/* Mistake: alternates the low and high halves, which suits only the first pass of the deal. */

#include <stdio.h>
#include <stdlib.h>

static int cards[200000];

static int compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

int main(void)
{
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &cards[i]);
    }
    qsort(cards, n, sizeof cards[0], compare);
    for (int i = 0; i < n; i++) {
        printf("%d ", cards[i % 2 == 0 ? i / 2 : (n + 1) / 2 + i / 2]);
    }
    printf("\n");
    return 0;
}
