/* Usage: validate [MOST_NUMBERS]
 *
 * Exits with 42 if the input on stdin is just as the statement says. */
#include <stdio.h>
#include <stdlib.h>

enum {
    VALID = 42,
    INVALID = 43,
    MOST_NUMBERS = 100,
    LARGEST_NUMBER = 1000000000,
};

static int line;

static void require(int holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "line %d: expected %s\n", line, what);
    exit(INVALID);
}

/* A line that holds an integer from 1 to MOST, and nothing else. */
static long long read_line(long long most)
{
    line++;
    int next = getchar();
    require(next >= '1' && next <= '9', "a positive integer");
    long long value = 0;
    for (; next >= '0' && next <= '9'; next = getchar()) {
        value = 10 * value + (next - '0');
        require(value <= most, "a smaller integer");
    }
    require(next == '\n', "the end of the line");
    return value;
}

int main(int argc, char **argv)
{
    long long most_numbers = argc > 1 ? strtoll(argv[1], NULL, 10) : MOST_NUMBERS;
    for (long long left = read_line(most_numbers); left > 0; left--)
        read_line(LARGEST_NUMBER);
    line++;
    require(getchar() == EOF, "the end of the file");
    return VALID;
}
