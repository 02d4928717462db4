/* One bug for each input. The tests find a bug's line by its comment. */
#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int totals[4];
struct hand { int ranks[4]; int size; };

static int depth(int n)
{
    volatile int frame[8] = {n};
    return n < 0 ? 0 : depth(n + 1) + frame[0]; /* recursion */
}

static void fill(int *to, int count)
{
    for (int i = 0; i < count; i++)
        to[i] = i; /* callee */
}

int main(void)
{
    char bug[32];
    int four, cards[4] = {0};
    struct hand hand = {0};
    if (scanf("%31s %d", bug, &four) != 2)
        return 1;
    int zero = four - 4;
    int *heap = calloc(4, sizeof *heap); /* allocation */
    int *volatile nothing = NULL;
#define BUG(name) if (strcmp(bug, name) == 0)
    BUG("stack") cards[four] = 1; /* stack */
    BUG("global") zero = totals[four]; /* global */
    BUG("before") zero = heap[zero - 1]; /* before */
    BUG("pointer") *(heap + four) = 1; /* pointer */
    BUG("member") hand.ranks[four] = 1; /* member */
    BUG("wild") totals[four * 100000000] = 1; /* wild */
    BUG("callee") fill(cards, four * 10000000); /* caller */
    BUG("freed") { free(heap); zero = *(volatile int *)heap; } /* freed */
    BUG("null") *nothing = 1; /* null */
    BUG("divide") zero = four / zero; /* divide */
    BUG("overflow") zero = four * (INT_MAX / 2); /* overflow */
    BUG("assert") assert(four == 5); /* assert */
    BUG("recursion") zero = depth(four);
    printf("wrong:%d %d %d\n", zero, cards[0], hand.size);
}
