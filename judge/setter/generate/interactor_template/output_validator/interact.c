/* Usage: interact INPUT ANSWER FEEDBACK_FOLDER
 *
 * Its stdout goes to the submission, and its stdin comes from there. It exits with 42 if the
 * submission is right, and with 43 if it is wrong. */
#include <stdio.h>
#include <stdlib.h>

enum {
    ACCEPTED = 42,
    WRONG_ANSWER = 43,
    MOST_NUMBERS = 100,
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

static void say(long long number)
{
    printf("%lld\n", number);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    FILE *input = argc > 3 ? fopen(argv[1], "r") : NULL;
    long long count = input ? read_number(input) : 0;
    if (count < 1 || count > MOST_NUMBERS)
        return EXIT_FAILURE;
    feedback_folder = argv[3];
    long long numbers[MOST_NUMBERS] = {0};
    long long sum = 0;
    for (long long i = 0; i < count; i++) {
        numbers[i] = read_number(input);
        sum += numbers[i];
    }

    say(count);
    char kind = '\0';
    for (long long asked = 1; scanf(" %c", &kind) == 1 && kind == '?'; asked++) {
        long long position = read_number(stdin);
        require(position >= 1 && position <= count, "expected a position from 1 to n");
        require(asked <= count, "too many questions");
        say(numbers[position - 1]);
    }
    require(kind == '!', "expected a question or the sum");
    require(read_number(stdin) == sum, "that is not the sum");
    require(scanf(" %c", &kind) == EOF, "expected nothing after the sum");
    return ACCEPTED;
}
