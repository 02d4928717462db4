#include <stdio.h>
#include <string.h>

char line[55][16];
int key[55];

int score(char *s)
{
	int v, t = 0, len = strlen(s);
	switch (s[0]) {
	case '1': v = 10; break;
	case 'J': v = 11; break;
	case 'Q': v = 12; break;
	case 'K': v = 13; break;
	case 'A': v = 14; break;
	default: v = s[0] - '0';
	}
	while ("DCHS"[t] != s[len - 3])
		t++;
	return v * 100 + t * 10 + s[len - 1] - '0';
}

int main()
{
	int n, i, j, tmp;
	char buf[16];
	scanf("%d", &n);
	for (i = 0; i < n; i++) {
		scanf(" %[^\n]", line[i]);
		key[i] = score(line[i]);
	}
	for (i = 0; i < n - 1; i++)
		for (j = 0; j < n - 1 - i; j++)
			if (key[j] > key[j + 1]) {
				tmp = key[j];
				key[j] = key[j + 1];
				key[j + 1] = tmp;
				strcpy(buf, line[j]);
				strcpy(line[j], line[j + 1]);
				strcpy(line[j + 1], buf);
			}
	for (i = 0; i < n; i++)
		puts(line[i]);
	return 0;
}
