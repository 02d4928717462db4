/* Linked into a C or C++ submission whose functions are called, to write down what they return.
 *
 * A program may have an open or a write of its own, so this uses only the names of standard C. */
#include "language/runtime/call.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_REAL_DIGITS = 17
};

static const char *report_path;
static FILE *report;

long judge_call_begin(void)
{
    const char *number = getenv("JUDGE_NUMBER");
    report_path = getenv("JUDGE_REPORT");
    return number ? strtol(number, NULL, 10) : -1;
}

/* The file is made only after the call, which might look at its folder. */
static FILE *opened(void)
{
    if (!report && (report = fopen(report_path, "w")))
        fputs("returned ", report);
    if (!report)
        abort();
    return report;
}

void judge_call_end(void)
{
    if (report)
        fclose(report);
}

void judge_put_text(const char *text)
{
    fputs(text, opened());
}

static void put_quoted(const char *text, size_t length, char quote)
{
    fputc(quote, opened());
    for (const unsigned char *at = (const unsigned char *)text; length-- > 0; at++) {
        if (*at == (unsigned char)quote || *at == '\\')
            fprintf(report, "\\%c", *at);
        else if (*at == '\n' || *at == '\t')
            fputs(*at == '\n' ? "\\n" : "\\t", report);
        else
            fprintf(report, *at < ' ' ? "\\%03o" : "%c", *at);
    }
    fputc(quote, report);
}

void judge_put_string(const char *text, long length)
{
    if (text)
        put_quoted(text, length < 0 ? strlen(text) : (size_t)length, '"');
    else
        judge_put_text("NULL");
}

/* With the fewest digits that give the same value back. */
static void put_real(double value, int is_float)
{
    char text[sizeof "-1.2345678901234567e-308"];
    for (int digits = is_float ? 6 : 15; digits <= MOST_REAL_DIGITS; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (is_float ? strtof(text, NULL) == (float)value : strtod(text, NULL) == value)
            break;
    }
    char *comma = strchr(text, ','); /* of the program's locale */
    if (comma)
        *comma = '.';
    judge_put_text(text);
}

#define AS(type) (*(const volatile type *)value)

static long long signed_at(const volatile void *value, unsigned long size)
{
    return size == 1 ? AS(int8_t) : size == 2 ? AS(int16_t) : size == 4 ? AS(int32_t) : AS(int64_t);
}

static unsigned long long unsigned_at(const volatile void *value, unsigned long size)
{
    return size == 1   ? AS(uint8_t)
           : size == 2 ? AS(uint16_t)
           : size == 4 ? AS(uint32_t)
                       : AS(uint64_t);
}

void judge_put_scalar(int kind, const volatile void *value, unsigned long size)
{
    if (kind == 'b') {
        judge_put_text(AS(char) ? "true" : "false");
    } else if (kind == 'c') {
        put_quoted(&(char){AS(char)}, 1, '\'');
    } else if (kind == 'i' && size <= sizeof(int64_t)) {
        fprintf(opened(), "%lld", signed_at(value, size));
    } else if (kind == 'u' && size <= sizeof(uint64_t)) {
        fprintf(opened(), "%llu", unsigned_at(value, size));
    } else if (kind == 'f') {
        put_real(size == sizeof(float)    ? AS(float)
                 : size == sizeof(double) ? AS(double)
                                          : (double)AS(long double),
                 size == sizeof(float));
    } else if (kind == 's') {
        judge_put_string(*(const char *const volatile *)value, -1);
    } else if (kind == 'p') {
        judge_put_text(*(const void *const volatile *)value ? "<a pointer>" : "NULL");
    } else {
        judge_put_text("<a struct or an array>");
    }
}

void judge_put_array(int kind, const volatile void *items, unsigned long size, long count)
{
    const char *bytes = (const char *)items;
    if (kind == 'c') {
        const char *end = memchr(bytes, '\0', (size_t)count);
        judge_put_string(bytes, end ? end - bytes : count);
        return;
    }
    judge_put_text("[");
    for (long i = 0; i < count; i++, bytes += size) {
        judge_put_text(i > 0 ? ", " : "");
        judge_put_scalar(kind, bytes, size);
    }
    judge_put_text("]");
}
