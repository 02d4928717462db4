/* Stands in for scanf_s and its kin, which only Microsoft's C library has. */
#pragma once

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Reads from TEXT if that is given, and otherwise from STREAM. After the target of each %c, %s and
 * %[ comes its size, which scanf does not take. */
static inline int judge_scan(FILE *stream, const char *text, const char *format, ...)
{
    void *to[24] = {0};
    size_t count = 0;
    va_list arguments;
    va_start(arguments, format);
    for (const char *next = format; next && (next = strchr(next, '%')) && next[1];) {
        int stores = next[1] != '*' && next[1] != '%';
        next += 1 + strspn(next + 1, "*0123456789hjlLtz");
        if (stores && count == sizeof to / sizeof *to) {
            va_end(arguments);
            return EOF;
        }
        if (stores)
            to[count++] = va_arg(arguments, void *);
        if (stores && *next && strchr("cs[", *next))
            (void)va_arg(arguments, unsigned);
        if (*next == '[' && next[1] && next[2])
            next = strchr(next + (next[1] == '^' ? 3 : 2), ']');
        else if (*next)
            next++;
    }
    va_end(arguments);
#define JUDGE_FOUR(i) to[i], to[(i) + 1], to[(i) + 2], to[(i) + 3]
#define JUDGE_ALL \
    JUDGE_FOUR(0), JUDGE_FOUR(4), JUDGE_FOUR(8), JUDGE_FOUR(12), JUDGE_FOUR(16), JUDGE_FOUR(20)
    return text ? sscanf(text, format, JUDGE_ALL) : fscanf(stream, format, JUDGE_ALL);
}

#define scanf_s(...) judge_scan(stdin, NULL, __VA_ARGS__)
#define fscanf_s(stream, ...) judge_scan(stream, NULL, __VA_ARGS__)
#define sscanf_s(text, ...) judge_scan(NULL, text, __VA_ARGS__)
#define printf_s printf
#define fprintf_s fprintf
