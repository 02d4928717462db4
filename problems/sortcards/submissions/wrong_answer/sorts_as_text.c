/* Mistake: sorts the lines as text, which puts 10 before 2 and A before J. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare(const void *a, const void *b)
{
    return strcmp(a, b);
}

int main(void)
{
    char cards[50][8];
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf(" %7[^\n]", cards[i]);
    }
    qsort(cards, n, sizeof cards[0], compare);
    for (int i = 0; i < n; i++) {
        puts(cards[i]);
    }
    return 0;
}
