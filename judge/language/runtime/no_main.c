/* Linked into a submission of which only the functions may be tested, and so may have no main. */
#include <stdio.h>

__attribute__((weak)) int main(void)
{
    fputs("judge: this test runs the whole program, but there is no main\n", stderr);
    return 1;
}
