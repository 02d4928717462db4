#include <stdio.h>
#include "twice.c"

int main(void)
{
    int n;
    scanf("%d", &n);
    printf("%d\n", twice(n));
}
