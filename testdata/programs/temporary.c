/* Uses the temporary folders and the time zones. Sizes are in MiB. */
#include "menu.h"

#include <fcntl.h>
#include <semaphore.h>
#include <sys/stat.h>
#include <time.h>

static int fill(FILE *file, long mib)
{
    static char block[MIB];
    for (long i = 0; file && i < mib; i++)
        fwrite(block, 1, sizeof block, file);
    return !file || fflush(file) || ferror(file);
}

static int use_unnamed_file(void)
{
    FILE *file = tmpfile();
    return fill(file, number) || fputc('!', file) < 0 || fseek(file, -1, SEEK_END) ||
           fgetc(file) != '!';
}

/* NUMBER files of 1 MiB, held until the sandbox has had time to see them. */
static int hoard_unnamed_files(void)
{
    for (long i = 0; i < number; i++) {
        if (fill(tmpfile(), 1))
            break;
    }
    return sleep(10);
}

static int use_semaphore(void)
{
    char name[64];
    snprintf(name, sizeof name, "/judge-test-%d", getpid());
    sem_t *semaphore = sem_open(name, O_CREAT | O_EXCL, 0600, 1);
    return semaphore == SEM_FAILED || sem_unlink(name) || sem_wait(semaphore);
}

/* These take a path. */
static int leave_file(void)
{
    return fill(fopen(argument, "wx"), 1);
}

static int leave_folder(void)
{
    return mkdir(argument, 0700);
}

static int leave_pipe(void)
{
    return mkfifo(argument, 0600);
}

/* This one takes a name. */
static int leave_file_from_tmp(void)
{
    return chdir("/tmp") || leave_file();
}

static int miss_file(void)
{
    return access(argument, F_OK) == 0;
}

static int work_in_scratch(void)
{
    return fill(fopen("work", "w"), number);
}

static int find_noon_in_tokyo(void)
{
    const time_t three_in_london = 3 * 3600;
    setenv("TZ", "Asia/Tokyo", 1);
    tzset();
    return localtime(&three_in_london)->tm_hour != 12;
}

MENU({"tmpfile", use_unnamed_file}, {"hoard", hoard_unnamed_files}, {"semaphore", use_semaphore},
     {"leave", leave_file}, {"mkdir", leave_folder}, {"miss", miss_file}, {"work", work_in_scratch},
     {"zone", find_noon_in_tokyo}, {"mkfifo", leave_pipe}, {"enter", leave_file_from_tmp})
