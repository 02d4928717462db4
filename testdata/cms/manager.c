/* A CMS manager. Its input is its behaviour, the behaviour that it asks of the submission, and a
 * number, which each instance in turn must double. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static char own[32];

static int is(const char *behaviour)
{
    return strcmp(own, behaviour) == 0;
}

static int conclude(const char *outcome, const char *message)
{
    puts(outcome);
    fprintf(stderr, "%s\n", message);
    return 0;
}

int main(int argc, char **argv)
{
    char asked[256];
    int number;
    FILE *input = fopen("input.txt", "r");
    if (!input || fscanf(input, "%31s %255s %d", own, asked, &number) != 3 || is("crash"))
        abort();
    if (!is("fragile"))
        signal(SIGPIPE, SIG_IGN);

    for (int i = 1; i < argc; i += 2) {
        FILE *to = fopen(argv[i + !is("reversed")], "w");
        FILE *from = fopen(argv[i + is("reversed")], "r");
        if (is("quit"))
            return conclude("0", "no game today");
        if (is("die"))
            abort();
        while (is("ponder") && clock() < CLOCKS_PER_SEC * 3 / 2)
            continue;
        for (int blanks = 0; is("fragile") && blanks < 300000; blanks++)
            fputc(' ', to);
        fprintf(to, "%s %d\n", asked, number);
        if (is("close"))
            fclose(to);
        else
            fflush(to);

        int answer;
        for (int left = 20000; is("babble") && left > 0; left--) {
            fputs("well?\n", to);
            fflush(to);
            usleep(1000);
        }
        if (fscanf(from, "%d", &answer) != 1)
            return is("strict") ? 1 : conclude("0", "no answer came");
        if (answer != 2 * number)
            return conclude("0", "translate:wrong");
        number = answer;
    }
    return conclude(is("half") ? "0.5" : "1", "translate:success");
}
