/* Doubles each number until it reads 0. The case's argument names a misbehaviour. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char *behaviour = "";

static int is(const char *name)
{
    return strcmp(behaviour, name) == 0;
}

static void spin(void)
{
    while (clock() < 20 * CLOCKS_PER_SEC) {
    }
}

int main(int argc, char **argv)
{
    int number = 0;
    if (argc > 1)
        behaviour = argv[1];
    if (is("crash"))
        abort();
    if (is("spin"))
        spin();
    while (is("ponder") && clock() < CLOCKS_PER_SEC / 7) {
    }
    if (is("exit"))
        return 0;
    if (is("close-then-crash") || is("close-then-sleep") || is("close-then-exit")) {
        fclose(stdout);
        while (getchar() != EOF) {
        }
        usleep(is("close-then-sleep") ? 20000000 : 100000);
        return is("close-then-crash");
    }
    if (is("read-to-end")) {
        while (scanf("%d", &number) == 1) {
        }
        printf("%d\n", 2 * number);
        return 0;
    }
    if (is("close-then-read")) {
        scanf("%d", &number);
        printf("%d\n", 2 * number);
        fclose(stdout);
        while (getchar() != EOF) {
        }
        return 0;
    }

    int wrong = strncmp(behaviour, "wrong", 5) == 0;
    int read;
    while ((read = scanf("%d", &number)) == 1 && number != 0) {
        printf("%d\n", 2 * number + wrong);
        if (!is("no-flush"))
            fflush(stdout);
    }
    if (is("wrong-then-spin"))
        spin();
    assert(read == 1);
    if (is("one-more-line"))
        puts("thank you");
    if (is("right-then-sleep"))
        sleep(20);
    return is("right-then-fail");
}
