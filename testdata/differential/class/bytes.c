/* Shows every byte that it is given. */
#include <stdio.h>

int main(void)
{
    for (int byte; (byte = getchar()) != EOF;)
        printf("%d\n", byte);
}
