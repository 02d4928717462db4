/* Lets one program show many behaviours, so that it is compiled once. The input's first line names
 * the behaviour and may give it one argument: "fill-heap 1024".
 *
 * A behaviour that returns 0 is followed by "ok" on stdout, and any other by "failed". */
#define _GNU_SOURCE

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MIB (1L << 20)

struct behaviour {
    const char *name;
    int (*show)(void);
};

static char argument[4096];
static long number; /* the argument, if it is one */

static int perform(const struct behaviour *menu, size_t count)
{
    char name[64] = "";
    char line[sizeof name + sizeof argument];
    if (fgets(line, sizeof line, stdin))
        sscanf(line, "%63s %4095[^\n]", name, argument);
    number = strtol(argument, NULL, 10);

    for (size_t i = 0; i < count; i++) {
        if (strcmp(menu[i].name, name) != 0)
            continue;
        int status = menu[i].show();
        if (status != 0)
            perror(name);
        puts(status == 0 ? "ok" : "failed");
        return 0;
    }
    fprintf(stderr, "no behaviour is called \"%s\"\n", name);
    return 99;
}

#define MENU(...)                                             \
    int main(void)                                            \
    {                                                         \
        static const struct behaviour menu[] = {__VA_ARGS__}; \
        return perform(menu, sizeof menu / sizeof *menu);     \
    }
