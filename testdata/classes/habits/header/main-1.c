#include <stdio.h>
#include "cards.h"

int main(void)
{
    int n;
    scanf("%d", &n);
    printf("%d\n", twice(n));
}
