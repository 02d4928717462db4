#include "cards.h"

/* int main(void) { return 0; } */
int twice(int n)
{
    return 2 * n;
}
