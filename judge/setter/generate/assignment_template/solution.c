/* The teacher's solution. `judge export --to students` leaves it out. */
#include <stdio.h>
#include <stdlib.h>

int sum(const int *numbers, int count)
{
    int total = 0;
    for (int i = 0; i < count; i++)
        total += numbers[i];
    return total;
}

int main(int argc, char **argv)
{
    int count;
    if (argc > 1 || scanf("%d", &count) != 1 || count < 0) {
        printf("Usage: %s <NUMBERS\n", argv[0]);
        return 1;
    }
    int *numbers = calloc((size_t)count + 1, sizeof *numbers);
    if (!numbers)
        return 1;
    int read = 0;
    while (read < count && scanf("%d", &numbers[read]) == 1)
        read++;
    printf("%d\n", sum(numbers, read));
    free(numbers);
    return 0;
}
