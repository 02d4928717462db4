#define APPEND(to, ...) sprintf((to) + strlen(to), __VA_ARGS__)

int dup, read; /* names that a driver might want from the C library */

char ***describe(const int *numbers, int numbersSize, long long big, double ratio, bool *flags,
                 int flagsSize, char **lines, int linesSize, long long **ragged, int raggedSize,
                 int *raggedColSize, char ***grid, int gridSize, int *gridColSize, char *last,
                 int *returnSize, int **returnColumnSizes)
{
    static char texts[8][100], *shown[2], *rest[6], **rows[4];
    static int sizes[4];
    printf("debug");
    for (int i = 0; i < numbersSize; i++)
        APPEND(shown[i] = texts[6 + i], "%d", numbers[i]);
    for (int i = 0; i < 6; i++)
        rest[i] = texts[i];
    APPEND(rest[0], "%lld", big);
    APPEND(rest[1], ratio == 0.1 ? "exact" : "other");
    for (int i = 0; i < flagsSize; i++)
        APPEND(rest[2], flags[i] ? "t" : "f");
    for (int i = 0; i < raggedSize; i++) {
        APPEND(rest[3], "[");
        for (int j = 0; j < raggedColSize[i]; j++)
            APPEND(rest[3], "%lld;", ragged[i][j]);
        APPEND(rest[3], "]");
    }
    for (int i = 0; i < gridSize; i++) {
        for (int j = 0; j < gridColSize[i]; j++)
            APPEND(rest[4], "%s", grid[i][j]);
    }
    rest[5] = last;

    rows[0] = shown, rows[1] = lines, rows[3] = rest;
    sizes[0] = numbersSize, sizes[1] = linesSize, sizes[3] = 6;
    *returnSize = 4;
    *returnColumnSizes = sizes;
    return rows;
}
