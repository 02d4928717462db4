/* Prints too much, too little, or whatever it is told to. Sizes are in MiB. */
#include "menu.h"

static int repeat(FILE *stream, char byte)
{
    static char block[MIB];
    memset(block, byte, sizeof block);
    for (long i = 0; i < number; i++)
        fwrite(block, 1, sizeof block, stream);
    return 0;
}

static int flood(void)
{
    return repeat(stdout, 'x');
}
static int log_much(void)
{
    return repeat(stderr, 'x');
}

static int pad_answer(void)
{
    puts("ok");
    exit(repeat(stdout, ' '));
}

/* Prints the argument first. */
static int close_output(void)
{
    puts(argument);
    fclose(stdout);
    usleep(20000);
    exit(0);
}

static int read_no_more(void)
{
    return 0;
}

/* Prints the argument to both streams, with %XX for any byte, and no newline of its own. */
static int print(void)
{
    for (const char *next = argument; *next; next++) {
        unsigned byte = (unsigned char)*next;
        if (byte == '%' && sscanf(next + 1, "%2x", &byte) == 1)
            next += 2;
        fputc(byte, stdout);
        fputc(byte, stderr);
    }
    exit(0);
}

MENU({"flood", flood}, {"log", log_much}, {"pad", pad_answer}, {"close", close_output},
     {"ignore", read_no_more}, {"print", print})
