/* Allocation that cannot fail, and cleanup of locals.
 *
 * Running out of memory aborts, so callers cap every size that comes from input. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MUST_CHECK __attribute__((warn_unused_result))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, format_index + 1)))
#define VPRINTF_LIKE(format_index) __attribute__((format(printf, format_index, 0)))

#define KIB ((long long)1 << 10)
#define MIB ((long long)1 << 20)

/* `AUTO(buffer) text = {0};` declares a struct buffer that is released at the end of its scope. */
#define AUTO(name) __attribute__((cleanup(name##_release))) struct name

/* `AUTO_FREE char *text = ...;` is freed at the end of its scope. */
#define AUTO_FREE __attribute__((cleanup(free_indirect)))

/* Moves a pointer out of a variable, which is left null. */
#define TAKE(pointer)                           \
    ({                                          \
        __typeof__(pointer) taken_ = (pointer); \
        (pointer) = NULL;                       \
        taken_;                                 \
    })

#define SWAP(a, b)                  \
    do {                            \
        __typeof__(a) first_ = (a); \
        (a) = (b);                  \
        (b) = first_;               \
    } while (0)

void free_indirect(void *pointer_address);

__attribute__((returns_nonnull)) void *xmalloc(size_t size);
__attribute__((returns_nonnull)) void *xcalloc(size_t count, size_t size);
__attribute__((returns_nonnull)) void *xreallocarray(void *memory, size_t count, size_t size);

/* A null TEXT gives null. */
char *xstrdup(const char *text);
__attribute__((returns_nonnull)) char *xstrndup(const char *text, size_t length);
__attribute__((returns_nonnull)) char *xasprintf(const char *format, ...) PRINTF_LIKE(1);
__attribute__((returns_nonnull)) char *xvasprintf(const char *format, va_list arguments)
    VPRINTF_LIKE(1);

/* Frees *SLOT and stores TEXT there. */
void replace_take(char **slot, char *text);
