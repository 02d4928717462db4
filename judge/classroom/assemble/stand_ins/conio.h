/* Stands in for the console functions of Windows compilers. The keyboard is standard input. */
#pragma once

#include <stdio.h>

static inline int getch(void)
{
    return getchar();
}

static inline int kbhit(void)
{
    return 1;
}

static inline void clrscr(void)
{
}

#define getche getch
#define _getch getch
#define _getche getch
#define _kbhit kbhit
#define putch putchar
#define _putch putchar
