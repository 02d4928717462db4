/* Uses names of the C library for its own ends. */
#include <stdio.h>

int abort[2], free, time;

int main(void)
{
    free = scanf("%d %d", &abort[0], &abort[1]);
    time = abort[0] + abort[1];
    printf("%d %d\n", free, time);
}
