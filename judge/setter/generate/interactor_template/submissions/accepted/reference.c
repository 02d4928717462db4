#include <stdio.h>
#include <stdlib.h>

static long long read_number(void)
{
    char line[32];
    return fgets(line, sizeof line, stdin) ? strtoll(line, NULL, 10) : 0;
}

int main(void)
{
    long long sum = 0;
    long long count = read_number();
    for (long long position = 1; position <= count; position++) {
        printf("? %lld\n", position);
        fflush(stdout);
        sum += read_number();
    }
    printf("! %lld\n", sum);
    return 0;
}
