/* One bug for each input. The tests find a bug's line by its comment. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BUG(name) if (strcmp(bug, name) == 0)

static volatile int spare;

/* What a variable holds before it is set must not be left to luck here. */
__attribute__((noinline)) static void litter(void)
{
    volatile char junk[4096];
    for (int i = 0; i < 4096; i++)
        junk[i] = i % 512 == 511 ? 0 : '#';
}

__attribute__((noinline)) static void echo(const char *from)
{
    char word[600];
    for (int i = 0; from[i]; i++)
        word[i] = from[i];
    puts(word); /* terminator */
}

static int sum_to(int n)
{
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += i;
    return sum;
}

static long ways(int n)
{
    return n < 2 ? spare + 1 : ways(n - 1) + ways(n - 2); /* recursion */
}

int main(void)
{
    char bug[32], line[64];
    int four, length = 0, small[4] = {0};
    if (scanf("%31s %d", bug, &four) != 2)
        return 1;
    BUG("outer") {
        while (four > 0) { /* outer */
            for (int i = 0; i < 1000; i++)
                spare = sum_to(four);
            spare = 0;
        }
    }
    BUG("inner") {
        for (int i = 0; i < four; i++) {
            do {
                spare = i;
            } while (spare >= 0); /* inner */
        }
    }
    BUG("empty") for (;;) {} /* empty */
    BUG("recursion") spare = (int)ways(four * 20);
    BUG("flood") while (four) puts("on and on and on and on and on"); /* flood */
    BUG("eof") spare = ((volatile int *)small)[four]; /* it has no part in what follows */
    BUG("eof") while (getchar() != '.') spare = 0; /* eof */
    BUG("overrun") for (int c; (c = getchar()) != '.';) line[length++] = (char)c; /* overrun */
    BUG("terminator") { litter(); echo("right"); return 0; }
    BUG("heap") {
        int *count = malloc(sizeof *count * 64);
        memset(count, 1, sizeof *count * 64);
        spare = count[four];
        free(count);
        volatile int *again = malloc(sizeof *count * 64);
        puts(again[9] > 0 ? "wrong" : "right"); /* heap */
        return 0;
    }
    BUG("harmless") spare = ((volatile int *)small)[four];
    printf("ri");
    printf("%s\n", four == 4 ? "te" : line); /* harmless */
}
