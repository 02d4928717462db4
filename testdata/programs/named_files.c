/* Reads a word from task.in, and leaves task.out as that word says. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int write_answer(const char *name, int padding_mib)
{
    FILE *output = fopen(name, "w");
    return !output || fprintf(output, "ok%*s\n", padding_mib << 20, "") < 0 || fclose(output);
}

int main(void)
{
    char word[16] = "";
    FILE *input = fopen("task.in", "r");
    if (!input || fscanf(input, "%15s", word) != 1 || getchar() != EOF)
        return 9;

    if (strcmp(word, "nothing") == 0)
        return 0;
    if (strcmp(word, "stdout") == 0)
        return puts("ok") < 0;
    if (strcmp(word, "link") == 0)
        return write_answer("real", 0) || symlink("real", "task.out") < 0;
    if (strcmp(word, "fifo") == 0)
        return mkfifo("task.out", 0600) < 0;
    if (strcmp(word, "folder") == 0)
        return mkdir("task.out", 0700) < 0;
    if (strcmp(word, "closed") == 0)
        return write_answer("task.out", 0) || chmod("task.out", 0) < 0;
    if (strcmp(word, "large") == 0)
        return unlink("task.in") < 0 || write_answer("task.out", 2);
    if (strcmp(word, "crash") == 0)
        return 3;
    puts("a debug line");
    return write_answer("task.out", 0);
}
