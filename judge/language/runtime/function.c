/* Linked into C and C++ functions: reads their arguments, and writes their result.
 *
 * The judge has packed the arguments, as function/arguments.h describes. As in crash.c, nothing is
 * called that a solver might define too, such as read or dup. */
#include "language/runtime/function.h"

#include <fcntl.h>
#include <float.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct {
    FILE *stream;
    const char *type; /* of the result */
    int depth;
    bool within_line; /* in the notation: a comma has to come before the next value */
    bool in_notation;
} output;

static _Noreturn void fail(const char *reason)
{
    fprintf(stderr, "\njudge: %s\n", reason);
    exit(EXIT_FAILURE);
}

void judge_fail(const char *reason)
{
    fail(reason);
}

/* From here on, whatever the user's code prints goes to stderr, even in a static initialiser. */
__attribute__((constructor(102))) static void set_up_streams(void)
{
    output.stream = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "w");
    if (!output.stream || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        fail("the driver cannot open its output");
    if (getchar_unlocked() != 0)
        fail("a function takes its arguments from the judge, and not from a text file");
}

/* Each array and string is allocated alone and exactly, so that a sanitizer sees an overrun. */
static void *allocate(size_t size)
{
    void *memory = malloc(size > 0 ? size : 1);
    if (!memory)
        fail("memory was refused");
    return memory;
}

static bool is_array(const char *type)
{
    return *type == '[' || *type == '#';
}

static size_t size_of(const char *type)
{
    switch (*type) {
    case 'i':
        return sizeof(int);
    case 'l':
        return sizeof(long long);
    case 'd':
        return sizeof(double);
    case 'b':
        return sizeof(bool);
    default:
        return sizeof(void *);
    }
}

void judge_read_bytes(void *bytes, unsigned long size)
{
    if ((fread_unlocked)(bytes, 1, size, stdin) != size) /* its macro draws a warning */
        fail("the driver cannot read the arguments");
}

static struct judge_value read_array(const char *item_type)
{
    int length = judge_read("i").judge_int;
    size_t size = size_of(item_type);
    char *items = allocate((size_t)length * size);
    int *row_sizes = is_array(item_type) ? allocate((size_t)length * sizeof(int)) : NULL;
    for (size_t i = 0; i < (size_t)length; i++) {
        struct judge_value item = judge_read(item_type);
        memcpy(items + i * size, &item, size);
        if (row_sizes)
            row_sizes[i] = item.judge_size;
    }
    return (struct judge_value){
        .judge_pointer = items, .judge_size = length, .judge_row_sizes = row_sizes};
}

static char *read_text(void)
{
    size_t length = (size_t)judge_read("i").judge_int;
    char *text = allocate(length + 1);
    judge_read_bytes(text, length);
    text[length] = '\0';
    return text;
}

struct judge_value judge_read(const char *type)
{
    struct judge_value value = {0};
    if (is_array(type))
        value = read_array(type + 1);
    else if (*type == 's')
        value.judge_pointer = read_text();
    else
        judge_read_bytes(&value, size_of(type));
    return value;
}

void judge_expect_result(const char *type)
{
    output.type = type;
    output.depth = (int)strlen(type) - 1;
}

static void end_line(void)
{
    putc_unlocked('\n', output.stream);
    output.within_line = false;
}

void judge_use_notation(void)
{
    output.in_notation = true;
}

char judge_result_kind(void)
{
    return output.type[output.depth];
}

void judge_write_label(const char *label)
{
    fputs_unlocked(label, output.stream);
    output.within_line = false;
}

static void begin_item(void)
{
    if (output.within_line)
        putc_unlocked(output.in_notation ? ',' : ' ', output.stream);
    output.within_line = true;
}

static void write_bare(const char *text, size_t length)
{
    begin_item();
    fwrite_unlocked(text, 1, length, output.stream);
    if (!output.in_notation && (judge_result_kind() == 's' || output.depth == 0))
        end_line();
}

void judge_write_word(const char *word)
{
    write_bare(word, strlen(word));
}

void judge_write_text(const char *text, unsigned long length)
{
    if (!output.in_notation) {
        write_bare(text, length);
        return;
    }
    write_bare("\"", 1);
    for (const char *at = text; at < text + length; at++) {
        if (*at == '"' || *at == '\\')
            putc_unlocked('\\', output.stream);
        if ((unsigned char)*at < ' ')
            fprintf(output.stream, "\\u%04x", (unsigned)*at);
        else
            putc_unlocked(*at, output.stream);
    }
    putc_unlocked('"', output.stream);
}

void judge_write_integer(long long number)
{
    char digits[sizeof "-9223372036854775808"];
    char *start = digits + sizeof digits;
    long long rest = number;
    do {
        *--start = (char)('0' + llabs(rest % 10));
        rest /= 10;
    } while (rest != 0);
    if (number < 0)
        *--start = '-';
    write_bare(start, (size_t)(digits + sizeof digits - start));
}

void judge_write_double(double number)
{
    char text[sizeof "-1.2345678901234567e-308"];
    int digits = output.in_notation ? DBL_DIG : DBL_DECIMAL_DIG;
    snprintf(text, sizeof text, "%.*g", digits, number);
    judge_write_word(text);
    if (output.in_notation && text[strspn(text, "-0123456789")] == '\0')
        fputs_unlocked(".0", output.stream);
}

void judge_write_bool(int truth)
{
    judge_write_word(truth ? "true" : "false");
}

void judge_begin_array(int level, unsigned long length)
{
    if (output.in_notation) {
        begin_item();
        judge_write_label("[");
    } else if (output.type[level] == '#') {
        fprintf(output.stream, "%lu\n", length);
    }
}

void judge_end_array(int level)
{
    if (output.in_notation) {
        putc_unlocked(']', output.stream);
        output.within_line = true;
    } else if (level == output.depth - 1 && output.type[output.depth] != 's') {
        end_line();
    }
}

static void write_item(const void *item)
{
    char kind = output.type[output.depth];
    if (kind == 'i') {
        judge_write_integer(*(const int *)item);
    } else if (kind == 'l') {
        judge_write_integer(*(const long long *)item);
    } else if (kind == 'd') {
        judge_write_double(*(const double *)item);
    } else if (kind == 'b') {
        judge_write_bool(*(const unsigned char *)item);
    } else {
        const char *text = *(char *const *)item;
        if (!text)
            fail("the function returned NULL in place of a string");
        judge_write_text(text, strlen(text));
    }
}

static void write_array(const void *items, int length, const int *row_sizes, int level)
{
    bool holds_rows = level < output.depth - 1;
    if (length < 0)
        fail(level == 0 ? "the function did not set *returnSize"
                        : "the function left a negative length in *returnColumnSizes");
    if (length > 0 && !items)
        fail("the function returned NULL in place of an array; use malloc, not a local array");
    if (length > 0 && holds_rows && !row_sizes)
        fail("the function did not set *returnColumnSizes");

    judge_begin_array(level, (size_t)length);
    for (size_t i = 0; i < (size_t)length; i++) {
        if (holds_rows)
            write_array(((void *const *)items)[i], row_sizes[i], NULL, level + 1);
        else
            write_item((const char *)items + i * size_of(output.type + output.depth));
    }
    judge_end_array(level);
}

void judge_write(const struct judge_value *result)
{
    if (output.depth == 0)
        write_item(result);
    else
        write_array(result->judge_pointer, result->judge_size, result->judge_row_sizes, 0);
}
