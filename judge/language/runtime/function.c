/* Linked into C and C++ functions: reads their arguments, and writes their result.
 *
 * The judge has checked the input. As in crash.c, nothing is called that a solver might define too,
 * such as getline or dup. */
#include "language/runtime/function.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct {
    char *text; /* the last token or line */
    size_t length;
    size_t capacity;
    bool within_line;
} input;

static struct {
    FILE *stream;
    int kind;
    int depth;
    bool counted[2];
    bool within_line;
} output;

static _Noreturn void fail(const char *reason)
{
    fprintf(stderr, "\njudge: %s\n", reason);
    exit(EXIT_FAILURE);
}

/* From here on, whatever the user's code prints goes to stderr, even in a static initialiser. */
__attribute__((constructor(102))) static void set_answer_apart(void)
{
    output.stream = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "w");
    if (!output.stream || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        fail("the driver cannot open its output");
}

/* Each array and string is allocated alone and exactly, so that a sanitizer sees an overrun. */
static void *resize(void *memory, size_t size)
{
    void *resized = realloc(memory, size > 0 ? size : 1);
    if (!resized)
        fail("memory was refused");
    return resized;
}

static void keep(int character)
{
    if (input.length == input.capacity) {
        input.capacity = 2 * input.capacity + 64;
        input.text = resize(input.text, input.capacity);
    }
    input.text[input.length++] = (char)character;
}

static const char *read_token(void)
{
    int next = getchar_unlocked();
    while (isspace(next))
        next = getchar_unlocked();
    for (input.length = 0; next != EOF && !isspace(next); next = getchar_unlocked())
        keep(next);
    keep('\0');
    input.within_line = next != '\n';
    return input.text;
}

static const char *read_rest_of_line(void)
{
    input.length = 0;
    for (int next; (next = getchar_unlocked()) != EOF && next != '\n';)
        keep(next);
    if (input.length > 0 && input.text[input.length - 1] == '\r')
        input.length--;
    keep('\0');
    input.within_line = false;
    return input.text;
}

const char *judge_read_text(int kind)
{
    if (kind == 'w')
        return read_token();
    if (input.within_line)
        read_rest_of_line();
    return read_rest_of_line();
}

long long judge_read_integer(void)
{
    return strtoll(read_token(), NULL, 10);
}

double judge_read_double(void)
{
    return strtod(read_token(), NULL);
}

int judge_read_bool(void)
{
    char first = *read_token();
    return first == 't' || first == '1';
}

int judge_read_length(int stated)
{
    return stated >= 0 ? stated : (int)judge_read_integer();
}

static size_t item_size(int kind)
{
    switch (kind) {
    case 'i':
        return sizeof(int);
    case 'l':
        return sizeof(long long);
    case 'd':
        return sizeof(double);
    case 'b':
        return sizeof(bool);
    default:
        return sizeof(char *);
    }
}

static void read_item(int kind, void *item)
{
    if (kind == 'i') {
        *(int *)item = (int)judge_read_integer();
    } else if (kind == 'l') {
        *(long long *)item = judge_read_integer();
    } else if (kind == 'd') {
        *(double *)item = judge_read_double();
    } else if (kind == 'b') {
        *(bool *)item = judge_read_bool();
    } else {
        const char *text = judge_read_text(kind);
        *(char **)item = memcpy(resize(NULL, input.length), text, input.length);
    }
}

static void *read_row(int kind, int length)
{
    char *items = resize(NULL, (size_t)length * item_size(kind));
    for (size_t i = 0; i < (size_t)length; i++)
        read_item(kind, items + i * item_size(kind));
    return items;
}

struct judge_value judge_read(int kind, int depth, int outer_length, int inner_length)
{
    struct judge_value value = {0};
    if (depth == 0) {
        read_item(kind, &value);
        return value;
    }
    value.judge_size = judge_read_length(outer_length);
    if (depth == 1) {
        value.judge_pointer = read_row(kind, value.judge_size);
        return value;
    }
    void **rows = resize(NULL, (size_t)value.judge_size * sizeof *rows);
    value.judge_pointer = rows;
    value.judge_row_sizes = resize(NULL, (size_t)value.judge_size * sizeof(int));
    for (int i = 0; i < value.judge_size; i++) {
        value.judge_row_sizes[i] = judge_read_length(inner_length);
        rows[i] = read_row(kind, value.judge_row_sizes[i]);
    }
    return value;
}

void judge_expect_result(int kind, int depth, int outer_is_counted, int inner_is_counted)
{
    output.kind = kind;
    output.depth = depth;
    output.counted[0] = outer_is_counted;
    output.counted[1] = inner_is_counted;
}

static void end_line(void)
{
    putc_unlocked('\n', output.stream);
    output.within_line = false;
}

void judge_write_text(const char *text, unsigned long length)
{
    if (output.within_line)
        putc_unlocked(' ', output.stream);
    fwrite_unlocked(text, 1, length, output.stream);
    output.within_line = true;
    if (output.kind == 's' || output.depth == 0)
        end_line();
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
    judge_write_text(start, (size_t)(digits + sizeof digits - start));
}

void judge_write_double(double number)
{
    char text[sizeof "-1.2345678901234567e-308"];
    judge_write_text(text, (size_t)snprintf(text, sizeof text, "%.17g", number));
}

void judge_write_bool(int truth)
{
    const char *text = truth ? "true" : "false";
    judge_write_text(text, strlen(text));
}

void judge_begin_array(int level, unsigned long length)
{
    if (output.counted[level])
        fprintf(output.stream, "%lu\n", length);
}

void judge_end_array(int level)
{
    if (level == output.depth - 1 && output.kind != 's')
        end_line();
}

static void write_item(const void *item)
{
    if (output.kind == 'i') {
        judge_write_integer(*(const int *)item);
    } else if (output.kind == 'l') {
        judge_write_integer(*(const long long *)item);
    } else if (output.kind == 'd') {
        judge_write_double(*(const double *)item);
    } else if (output.kind == 'b') {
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
            write_item((const char *)items + i * item_size(output.kind));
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
