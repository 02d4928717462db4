#include <stdio.h>

int main(void)
{
    int new;
    scanf("%d", &new);
    printf("%d\n", 2 * new);
}
