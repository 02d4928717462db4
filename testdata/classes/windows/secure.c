#include <stdio.h>

int main(void)
{
    char word[8], set[8], letter;
    int n, last;
    int count = sscanf_s("ab 1 %]x]c 7", "%7s %*d %%%7[]x]%c%d", word, 8, set, 8, &letter, 1, &last);
    scanf_s("%d", &n);
    printf_s("%d\n", count == 4 && letter == 'c' && last == 7 ? 2 * n : 0);
}
