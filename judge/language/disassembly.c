/* Reads objdump's output, which has these kinds of line:
 *
 *     0000000000000000       F *UND*  0000000000000000   qsort@GLIBC_2.2.5
 *     0000000000001139 <main>:
 *     /scratch/source/mine.c:5
 *         1150:   call   1030 <qsort@plt> */
#include "language/disassembly.h"

#include <ctype.h>
#include <string.h>

#include "base/buffer.h"
#include "base/map.h"
#include "base/path.h"
#include "base/strlist.h"
#include "base/text.h"
#include "model/program.h"

#define HEX_DIGITS TEXT_DIGITS "abcdef"
#define OPERATOR "operator"

/* AT is at an opening bracket. */
static const char *skip_brackets(const char *at)
{
    int depth = 0;
    do {
        if (text_starts_with(at, "->"))
            at++;
        else
            depth += (strchr("<([{", *at) != NULL) - (strchr(">)]}", *at) != NULL);
    } while (*++at && depth > 0);
    return at;
}

/* AT follows the word "operator". */
static size_t operator_length(const char *at)
{
    if (text_starts_with(at, "()") || text_starts_with(at, "[]"))
        return 2;
    return *at == ' ' ? strcspn(at, "([<") : strspn(at, "+-*/%^&|~!=<>,");
}

static char *without_types(const char *at)
{
    struct buffer name = {0};
    while (*at && *at != '@') {
        bool begins_word = name.length == 0 || name.data[name.length - 1] == '.';
        if (begins_word && text_starts_with(at, OPERATOR) &&
            operator_length(at + strlen(OPERATOR))) {
            buffer_append(&name, at, strlen(OPERATOR) + operator_length(at + strlen(OPERATOR)));
            break;
        }
        if (text_starts_with(at, "::")) {
            buffer_append_text(&name, begins_word ? "" : ".");
            at += 2;
        } else if (strchr("<([{", *at)) {
            bool has_parameters = *at == '(' && !begins_word;
            at = skip_brackets(at);
            if (has_parameters && !text_starts_with(at, "::") && !text_starts_with(at, " const::"))
                break;
        } else if (*at++ == ' ') {
            buffer_release(&name); /* that was the type of the result */
        } else {
            buffer_append_char(&name, at[-1]);
        }
    }
    return buffer_take(&name);
}

char *disassembly_plain_name(const char *symbol)
{
    /* The headers put these in the place of what the program wrote. */
    static const char *const additions[] = {"__isoc99_", "__isoc23_", "__xpg_", "__sysv_",
                                            "_IO_",      "__cxx11.",  "__1.",   "operator "};
    char *name = without_types(symbol);
    for (size_t i = 0; i < COUNT_OF(additions); i++)
        replace_take(&name, text_replaced(name, additions[i], ""));

    /* std::ranges::sort is an object of the class __sort_fn, and counts as std::sort too. */
    if (text_starts_with(name, "std.ranges.__")) {
        replace_take(&name, text_replaced(name, "ranges.__", ""));
        replace_take(&name, text_replaced(name, "_fn.", "."));
    }
    return name;
}

struct disassembly_reader {
    struct symbols *symbols;
    char *function; /* until its place is known */
    bool in_stub;   /* that only leads to a library */
    char *file;     /* null outside the program's own folder */
    int64_t line;
    struct strlist undefined;
    struct map named; /* by any code */
};

static void disassembly_reader_release(struct disassembly_reader *reader)
{
    free(reader->function);
    free(reader->file);
    strlist_release(&reader->undefined);
    map_release(&reader->named);
}

static void read_place(struct disassembly_reader *reader, const char *line)
{
    const char *colon = strrchr(line, ':');
    if (!colon || !isdigit((unsigned char)colon[1]))
        return;
    AUTO_FREE char *path = xstrndup(line, (size_t)(colon - line));
    replace_take(&reader->file,
                 strstr(path, "/" SOURCE_FOLDER "/") ? xstrdup(path_name(path)) : NULL);
    reader->line = strtoll(colon + 1, NULL, 10);
    AUTO_FREE char *function = TAKE(reader->function);
    if (function && reader->file)
        symbols_add(reader->symbols, SYMBOL_DEFINED, function, reader->file, reader->line);
}

/* A compiler calls these on its own, to copy a struct or to run a loop. */
static bool may_be_implied(const char *name)
{
    static const char names[] = " memcpy memmove memset memcmp delete begin end ";
    const char *dot = strrchr(name, '.');
    AUTO_FREE char *word = xasprintf(" %s ", dot ? dot + 1 : name);
    return strstr(names, word) != NULL;
}

/* A target with an offset is a jump within a function, or a nameless constant. */
static void read_instruction(struct disassembly_reader *reader, const char *line)
{
    const char *open = strchr(line, '<');
    if (!open || !text_ends_with(line, ">") || strstr(open, "+0x") || reader->in_stub)
        return;
    AUTO_FREE char *target = xstrndup(open + 1, strlen(open) - 2);
    AUTO_FREE char *name = disassembly_plain_name(target);
    map_put(&reader->named, name, 0);
    if (reader->file)
        symbols_add(reader->symbols, may_be_implied(name) ? SYMBOL_IMPLIED : SYMBOL_USED, name,
                    reader->file, reader->line);
}

static void read_line(struct disassembly_reader *reader, const char *line)
{
    const char *rest = line + strspn(line, HEX_DIGITS);
    const char *undefined = strstr(line, " *UND*\t");
    if (*line == ' ') {
        read_instruction(reader, line);
    } else if (rest > line && text_starts_with(rest, " <") && text_ends_with(rest, ">:")) {
        AUTO_FREE char *label = xstrndup(rest + 2, strlen(rest) - strlen(" <>:"));
        reader->in_stub = strstr(label, "@plt") != NULL;
        replace_take(&reader->function, disassembly_plain_name(label));
        free(TAKE(reader->file));
    } else if (rest > line && undefined) {
        const char *size = strchr(undefined, '\t') + 1;
        strlist_add_take(&reader->undefined, disassembly_plain_name(size));
    } else {
        read_place(reader, line);
    }
}

void disassembly_read(const char *text, struct symbols *symbols)
{
    AUTO(disassembly_reader) reader = {.symbols = symbols};
    while (*text) {
        size_t length = strcspn(text, "\n");
        AUTO_FREE char *line = xstrndup(text, length);
        read_line(&reader, line);
        text += length + (text[length] == '\n');
    }
    ARRAY_EACH (name, &reader.undefined) {
        if (!map_get(&reader.named, *name, NULL))
            symbols_add(symbols, SYMBOL_IMPLIED, *name, NULL, 0);
    }
}
