#include <stdio.h>
#include <string.h>

const char *values[] = {"2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"};
const char *suits[] = {"D", "C", "H", "S"};
int held[13][4][6];

int find(const char **table, int size, const char *word) {
  for (int i = 0; i < size; i++)
    if (!strcmp(table[i], word))
      return i;
  return -1;
}

int main() {
  int n, deck;
  char v[8], s[8];
  scanf("%d", &n);
  while (n--) {
    scanf("%s %s %d", v, s, &deck);
    held[find(values, 13, v)][find(suits, 4, s)][deck] = 1;
  }
  for (int a = 0; a < 13; a++)
    for (int b = 0; b < 4; b++)
      for (int c = 1; c <= 5; c++)
        if (held[a][b][c])
          printf("%s %s %d\n", values[a], suits[b], c);
}
