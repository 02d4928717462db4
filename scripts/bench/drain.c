/* Reads its input to the end as fast as it can, and prints its size. */
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    static char chunk[1 << 16];
    long total = 0;
    for (ssize_t count; (count = read(STDIN_FILENO, chunk, sizeof chunk)) > 0;)
        total += count;
    printf("%ld\n", total);
    return 0;
}
