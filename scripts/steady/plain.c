/* Does a fixed amount of work, as a solution does. One that watched its own CPU clock would hide
 * the very noise that is looked for. */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    volatile unsigned long long state = 1;
    char line[64];
    if (!fgets(line, sizeof line, stdin))
        return 1;
    for (long long steps = strtoll(line, NULL, 10); steps > 0; steps--)
        state = state * state % 1000000007 + 2;
    puts("done");
}
