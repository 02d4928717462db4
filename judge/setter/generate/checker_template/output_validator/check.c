/* Usage: check INPUT ANSWER FEEDBACK_FOLDER <OUTPUT
 *
 * Exits with 42 if the submission's output is right, and with 43 if it is wrong. Anything else is
 * a failure of the checker, so it must not trust a single byte of that output. */
#include <stdio.h>
#include <stdlib.h>

enum {
    ACCEPTED = 42,
    WRONG_ANSWER = 43,
};

static const char *feedback_folder;

/* The message is shown with the verdict. */
static void require(int holds, const char *message)
{
    if (holds)
        return;
    char path[4096];
    snprintf(path, sizeof path, "%s/judgemessage.txt", feedback_folder);
    FILE *file = fopen(path, "w");
    if (file)
        fprintf(file, "%s\n", message);
    exit(WRONG_ANSWER);
}

/* The next word of FILE as a number, or 0 if it is not one of at most 18 digits. */
static long long read_number(FILE *file)
{
    char word[20];
    char *end = word;
    long long number = fscanf(file, "%19s", word) == 1 ? strtoll(word, &end, 10) : 0;
    return end > word && end - word <= 18 && *end == '\0' ? number : 0;
}

int main(int argc, char **argv)
{
    FILE *answer = argc > 3 ? fopen(argv[2], "r") : NULL;
    long long sum = answer ? read_number(answer) : 0;
    if (sum <= 0)
        return EXIT_FAILURE;
    feedback_folder = argv[3];

    long long printed = read_number(stdin);
    require(printed > 0, "expected a positive integer of at most 18 digits");
    require(printed % sum == 0, "that is not a multiple of the sum");
    char extra;
    require(scanf(" %c", &extra) == EOF, "expected nothing after the number");
    return ACCEPTED;
}
