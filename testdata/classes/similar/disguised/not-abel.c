// Sorting a hand of cards
#include <string.h>
#include <stdlib.h>
#include <stdio.h>
typedef struct { char f[4]; char colour; long pack; } Item;
int order(const void *x, const void *y);
int colourIndex(char c);
int faceIndex(const char *f);
int main(void) {
  Item all[64]; int total;
  scanf("%d", &total);   // how many
  for (int k = 0; k < total; k++) {
    scanf("%3s %c %ld", all[k].f, &all[k].colour, &all[k].pack);
  }
  qsort(all, total, sizeof all[0], order);
  /* now show them */
  for (int m = 0; m < total; m++) {
    printf("%s %c %ld\n", all[m].f, all[m].colour, all[m].pack);
  }
  return 0;
}
int order(const void *x, const void *y) {
  const Item *p = x, *q = y;
  int d = faceIndex(p->f) - faceIndex(q->f);
  if (d == 0) { d = colourIndex(p->colour) - colourIndex(q->colour); }
  return d ? d : p->pack - q->pack;
}
int colourIndex(char c) { const char *s = "DCHS"; return (int)(strchr(s, c) - s); }
int faceIndex(const char *f) {
  if (strcmp(f, "A") == 0) { return 14; }
  if (strcmp(f, "K") == 0) { return 13; }
  if (strcmp(f, "Q") == 0) { return 12; }
  if (strcmp(f, "J") == 0) { return 11; }
  return atoi(f);
}
