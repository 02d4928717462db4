/* Doubles a number, but fails in one of several ways on inputs that depend on WHO. It takes its time
 * in the same way, so that cases end out of order. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void)
{
    unsigned number;
    if (scanf("%u", &number) != 1)
        return 1;
    srandom(number * 1000 + WHO);
    usleep(random() % 4 == 0 ? 10000 : 0);
    switch (random() % 16) {
    case 0:
        abort();
    case 1:
        return 3;
    case 2:
        return puts("wrong") < 0;
    default:
        return printf("%u\n", 2 * number) < 0;
    }
}
