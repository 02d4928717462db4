/* Ends badly, in a way that depends on the input. */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    int first = getchar() - '0';
    if (first == 3)
        abort();
    return first;
}
