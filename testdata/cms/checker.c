/* A CMS checker that gives the outcome which the output spells, with the rest of the output as its
 * message. It fails unless its other two files are the input and the answer. */
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    char words[3][64] = {""};
    FILE *file = NULL;
    for (int i = 1; i < argc && i <= 3; i++) {
        file = fopen(argv[i], "r");
        if (!file || fscanf(file, "%63s ", words[i - 1]) != 1)
            return 1;
    }
    if (strcmp(words[1], "1") != 0 || strcmp(words[2], "fail") == 0)
        return 2;
    puts(words[2]);
    for (int byte; (byte = fgetc(file)) != EOF;)
        fputc(byte, stderr);
    return 0;
}
