/* Goes back in its output to fill in a count, and keeps its input in a temporary file. */
#include <stdio.h>

int main(void)
{
    FILE *copy = tmpfile();
    int count = 0;
    puts("??");
    for (int byte; (byte = getchar()) != EOF; count++)
        fputc(byte, copy);
    rewind(copy);
    printf("%d\n", fgetc(copy));
    rewind(stdout);
    printf("%02d", count);
}
