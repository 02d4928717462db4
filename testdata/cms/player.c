/* A submission for manager.c, which tells it how to behave. A path stands for the attempt to open
 * that file, which makes it answer wrongly if it succeeds. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static char asked[256];

static int is(const char *behaviour)
{
    return strcmp(asked, behaviour) == 0;
}

/* With several instances, the first one's FIFOs lie beside this one's. */
static int finds_other_fifo(const char *own)
{
    char path[4096];
    snprintf(path, sizeof path, "%s", own);
    char *last = path + strlen(path) - 1;
    if (*last == '0')
        return 0;
    *last = '0';
    return fopen(path, "r+") != NULL;
}

int main(int argc, char **argv)
{
    FILE *from = argc > 2 ? fopen(argv[1], "r") : stdin;
    FILE *to = argc > 2 ? fopen(argv[2], "w") : stdout;
    int number;
    if (fscanf(from, "%255s %d", asked, &number) != 2 || is("crash"))
        abort();
    if (is("leave"))
        return 0;
    if (is("hang"))
        sleep(60);
    while (is("drain") && fgetc(from) != EOF)
        continue;
    while ((is("burn") && clock() < CLOCKS_PER_SEC / 5) || (is("spin") && clock() < 60 * CLOCKS_PER_SEC))
        continue;

    int is_wrong = is("wrong") || is("wrong-then-crash") || (strchr(asked, '/') && fopen(asked, "r")) ||
                   (is("snoop") && finds_other_fifo(argv[1]));
    fprintf(to, "%d\n", 2 * number + is_wrong);
    fflush(to);
    if (is("wrong-then-crash") && fgetc(from) == EOF)
        abort();
    return is("right-then-fail");
}
