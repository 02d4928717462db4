/* Reads a linker's cross-reference table:
 *
 *     main           /scratch/ccA1b2C3.o
 *                    /usr/lib/crt1.o
 *     printf         /usr/lib/libc.a(printf.o)
 *                    /scratch/ccA1b2C3.o
 *
 * A long name has its first file on the next line. The program's objects are temporary files, and
 * so they are those in the same folder as the one that defines main. */
#include "language/cross_reference.h"

#include <fnmatch.h>
#include <string.h>

#include "base/text.h"

#define MAIN_ENTRY "\nmain "

struct text_span {
    const char *start;
    size_t length;
};

struct linked_symbol {
    struct text_span name;
    bool defined_by_program;
    bool in_program;
    bool in_library;
};

/* The file that is named after the blanks at TEXT. */
static struct text_span file_at(const char *text)
{
    text += strspn(text, " \n");
    return (struct text_span){text, strcspn(text, "\n")};
}

/* With its last slash. It is empty if FILE names no folder. */
static struct text_span folder_of(struct text_span file)
{
    const char *slash = memrchr(file.start, '/', file.length);
    return (struct text_span){file.start, slash ? (size_t)(slash - file.start) + 1 : 0};
}

static bool span_equal(struct text_span a, struct text_span b)
{
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

/* Reads the entry at *CURSOR, and moves that to the next. */
static struct linked_symbol read_symbol(const char **cursor, struct text_span program_folder)
{
    struct linked_symbol symbol = {.name = {*cursor, strcspn(*cursor, " \n")}};
    const char *at = *cursor + symbol.name.length;
    while (at[0] == ' ' || (at[0] == '\n' && at[1] == ' ')) {
        struct text_span file = file_at(at);
        if (span_equal(folder_of(file), program_folder)) {
            symbol.defined_by_program |= !symbol.in_library;
            symbol.in_program = true;
        } else {
            symbol.in_library = true;
        }
        at = file.start + file.length;
    }
    *cursor = at + strspn(at, "\n");
    return symbol;
}

static bool matches_any(const char *name, const char *const *patterns)
{
    for (; patterns && *patterns; patterns++) {
        if (fnmatch(*patterns, name, 0) == 0)
            return true;
    }
    return false;
}

static bool needs_dynamic_link(struct linked_symbol symbol, const struct strlist *dynamic_names)
{
    /* The entry point; the names of C++, which a shared library takes from the program just as a
     * static one does; and what compilers put into many objects. */
    static const char *const meant_to_be_shared[] = {
        "main", "__wrap_main", "_Z*", "*.*", "_GLOBAL_OFFSET_TABLE_", "__clang_*", NULL,
    };
    if (!symbol.in_program)
        return false;
    AUTO_FREE char *name = xstrndup(symbol.name.start, symbol.name.length);
    if (matches_any(name, (const char *const *)dynamic_names->items))
        return true;
    return symbol.defined_by_program && symbol.in_library && !matches_any(name, meant_to_be_shared);
}

bool cross_reference_allows_static(const char *table, const struct strlist *dynamic_names)
{
    const char *main_entry = strstr(table, MAIN_ENTRY);
    if (!text_starts_with(table, CROSS_REFERENCE_HEADING) || !main_entry)
        return false;
    const struct text_span program_folder = folder_of(file_at(main_entry + strlen(MAIN_ENTRY)));
    for (const char *cursor = table + strlen(CROSS_REFERENCE_HEADING); *cursor;) {
        if (needs_dynamic_link(read_symbol(&cursor, program_folder), dynamic_names))
            return false;
    }
    return true;
}
