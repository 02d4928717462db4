/* Prints too much, too little, or whatever it is told to. Sizes are in MiB. */
#include "menu.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/time.h>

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

/* Pads the answer to NUMBER, and takes one write to be enough, as it is for a file. */
static int write_once(void)
{
    char *text = malloc(number * MIB);
    memset(text, ' ', number * MIB);
    memcpy(text + number * MIB - 2, "ok", 2);
    exit(write(STDOUT_FILENO, text, number * MIB) < 0);
}

static int write_without_blocking(void)
{
    return fcntl(STDOUT_FILENO, F_SETFL, O_NONBLOCK) || ioctl(STDOUT_FILENO, FIONBIO, &(int){1}) ||
           write_once();
}

static void tick(int signal_number)
{
    (void)signal_number;
}

static int start_ticking(void)
{
    const struct timeval often = {.tv_usec = 200};
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick}, NULL);
    usleep(20000);
    return setitimer(ITIMER_REAL, &(struct itimerval){often, often}, NULL);
}

static int write_while_ticking(void)
{
    return start_ticking() || write_once();
}

static int make_files_while_ticking(void)
{
    int failure = start_ticking();
    for (long i = 0; i < number && !failure; i++)
        failure = close(open("file", O_WRONLY | O_CREAT, 0600));
    return failure;
}

/* Leaves room for the argument, and fills it in afterwards. */
static int patch_output(void)
{
    printf("%*s\n", (int)strlen(argument), "?");
    rewind(stdout);
    exit(fputs(argument, stdout) < 0);
}

static int sync_output(void)
{
    return fsync(STDOUT_FILENO);
}

static int seek_and_flood(void)
{
    rewind(stdout);
    return flood();
}

/* In a file the second opening would wipe out the first letter. */
static int print_in_two_openings(void)
{
    fputs("o", stdout);
    exit(fflush(stdout) || !freopen("/dev/stdout", "w", stdout) || puts("k") < 0);
}

MENU({"flood", flood}, {"log", log_much}, {"pad", pad_answer}, {"close", close_output},
     {"ignore", read_no_more}, {"print", print}, {"unblock", write_without_blocking},
     {"tick", write_while_ticking}, {"patch", patch_output}, {"seek-and-flood", seek_and_flood},
     {"reopen", print_in_two_openings}, {"sync", sync_output}, {"tick-and-open", make_files_while_ticking})
