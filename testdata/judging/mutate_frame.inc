/* The part of a reference that `judge mutate` leaves alone, since this is no source or header. It
 * calls add() for each number of an input of the problem that `judge new` makes. */
#include <stdbool.h>
#include <stdio.h>
#include <time.h>

#define ADD sum += x;

static long long count, x, sum;

static void add(void);

static inline void burn_half_a_second(void)
{
    while (clock() < CLOCKS_PER_SEC / 2)
        for (volatile int i = 0; i < 100000; i++)
            ;
}

int main(void)
{
    if (scanf("%lld", &count) != 1)
        return 1;
    while (scanf("%lld", &x) == 1)
        add();
    printf("%lld\n", sum);
    return 0;
}
