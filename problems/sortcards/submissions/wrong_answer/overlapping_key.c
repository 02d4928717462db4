/* Mistake: the key leaves room for four decks, so deck 5 ties with deck 1 of the next suit. */

#include <stdio.h>
#include <string.h>

int main(void)
{
    const char *values = "234567891JQKA";
    const char *suits = "DCHS";
    char value[50][3], suit[50];
    int deck[50], key[50], n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%2s %c %d", value[i], &suit[i], &deck[i]);
        key[i] = (strchr(values, value[i][0]) - values) * 20 +
                 (strchr(suits, suit[i]) - suits) * 4 + deck[i];
    }
    for (int k = 1; k <= 260; k++) {
        for (int i = 0; i < n; i++) {
            if (key[i] == k) {
                printf("%s %c %d\n", value[i], suit[i], deck[i]);
            }
        }
    }
    return 0;
}
