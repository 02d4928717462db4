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
    for (long long left = read_number(); left > 0; left--)
        sum += read_number();
    printf("%lld\n", sum);
    return 0;
}
