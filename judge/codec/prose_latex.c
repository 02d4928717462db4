/* Reads the LaTeX of a problem statement. This is no TeX: it has no macros, and it goes by a table
 * of the commands that statements use. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "codec/columns.h"
#include "codec/prose.h"

enum {
    MOST_DEPTH = 32
};

/* In a replacement, #1 to #3 stand for the arguments. */
static const struct command {
    const char *names;
    int arguments;
    const char *replacement;
} commands[] = {
    {" textbf textit texttt textsc textrm text emph underline mathrm mathbf mathit mathtt mathcal "
     "mathbb operatorname mbox url t caption ",
     1, "#1"},
    {" bf it tt em small large Large footnotesize noindent left right centering displaystyle hline "
     "newpage medskip bigskip smallskip nextsample remainingsamples limits ",
     0, ""},
    {" problemname label vspace hspace cline ", 1, ""},
    {" frac dfrac tfrac ", 2, "(#1)/(#2)"},
    {" sqrt ", 1, "sqrt(#1)"},
    {" href ", 2, "#2 <#1>"},
    {" footnote ", 1, " (#1)"},
    {" includegraphics ", 1, "[image: #1]"},
    {" illustration ", 3, "[image: #3]"},
    {" le leq leqslant ", 0, "<="},
    {" ge geq geqslant ", 0, ">="},
    {" ne neq ", 0, "!="},
    {" lt ", 0, "<"},
    {" gt ", 0, ">"},
    {" cdot times ", 0, "*"},
    {" dots ldots cdots textellipsis ", 0, "..."},
    {" to rightarrow ", 0, "->"},
    {" pm ", 0, "+-"},
    {" quad qquad ", 0, " "},
};

struct scanner {
    struct prose *prose; /* null within an argument or a formula, where blocks cannot begin */
    struct buffer *out;
    const char *next;
    const char *end;
    int depth;
    bool in_math;
    bool in_table;
};

static void scan(struct scanner *scanner);

static void begin_block(struct scanner *scanner, struct block block)
{
    if (!scanner->prose) {
        free(block.marker);
        return;
    }
    struct block *last = ARRAY_LAST(&scanner->prose->blocks);
    if (last->text.length == 0) {
        block.joined &= last->joined;
        free(last->marker);
        buffer_release(&last->text);
        *last = block;
    } else {
        ARRAY_PUSH(&scanner->prose->blocks, block);
    }
    scanner->out = &ARRAY_LAST(&scanner->prose->blocks)->text;
}

static void put_space(struct buffer *out)
{
    if (out->length > 0 && !strchr(" \t", out->data[out->length - 1]))
        buffer_append_char(out, ' ');
}

/* Takes what stands between OPEN and its CLOSE, if OPEN comes next. Otherwise returns null. */
static char *take_enclosed(struct scanner *scanner, char open, char close)
{
    if (scanner->next == scanner->end || *scanner->next != open)
        return NULL;
    const char *start = ++scanner->next;
    for (int depth = 1; scanner->next < scanner->end; scanner->next++) {
        depth += (*scanner->next == open) - (*scanner->next == close);
        if (depth == 0)
            return xstrndup(start, (size_t)(scanner->next++ - start));
    }
    return xstrndup(start, (size_t)(scanner->end - start));
}

/* Takes an argument in braces, or else one character, and returns it converted. */
static char *take_argument(struct scanner *scanner)
{
    free(take_enclosed(scanner, '[', ']'));
    while (scanner->next < scanner->end && *scanner->next == ' ')
        scanner->next++;
    char *raw = take_enclosed(scanner, '{', '}');
    if (!raw) {
        size_t left = (size_t)(scanner->end - scanner->next);
        size_t length = left > 0 ? character_length(scanner->next, left) : 0;
        scanner->next += length;
        return xstrndup(scanner->next - length, length);
    }
    if (scanner->depth == MOST_DEPTH)
        return raw;
    struct buffer converted = {0};
    scan(&(struct scanner){.out = &converted,
                           .next = raw,
                           .end = raw + strlen(raw),
                           .depth = scanner->depth + 1,
                           .in_math = scanner->in_math});
    free(raw);
    return buffer_take(&converted);
}

static void expand(struct scanner *scanner, const struct command *command)
{
    AUTO(strlist) arguments = {0};
    for (int i = 0; i < command->arguments; i++)
        strlist_add_take(&arguments, take_argument(scanner));
    for (const char *piece = command->replacement; *piece; piece++) {
        size_t index = *piece == '#' ? (size_t)(*++piece - '1') : SIZE_MAX;
        if (arguments.items && index < arguments.count)
            buffer_append_text(scanner->out, arguments.items[index]);
        else
            buffer_append_char(scanner->out, *piece);
    }
}

static void put_heading(struct scanner *scanner, const char *text)
{
    begin_block(scanner, (struct block){.kind = BLOCK_HEADING});
    buffer_append_text(scanner->out, text);
    begin_block(scanner, (struct block){0});
}

static void begin_environment(struct scanner *scanner, const char *name)
{
    if (text_equal(name, "verbatim") || text_equal(name, "lstlisting")) {
        const char *stop =
            memmem(scanner->next, (size_t)(scanner->end - scanner->next), "\\end{", 5);
        begin_block(scanner, (struct block){.kind = BLOCK_VERBATIM});
        scanner->next += scanner->next < scanner->end && *scanner->next == '\n';
        stop = stop ? stop : scanner->end;
        buffer_append(scanner->out, scanner->next, (size_t)(stop - scanner->next));
        scanner->next = stop;
        return;
    }
    char *options;
    while ((options = take_enclosed(scanner, '[', ']')) ||
           (options = take_enclosed(scanner, '{', '}')))
        free(options);
    scanner->in_table = text_equal(name, "tabular");
    if (isupper((unsigned char)*name)) /* Input, Output and Interaction */
        put_heading(scanner, name);
    else
        begin_block(scanner,
                    (struct block){.kind = scanner->in_table ? BLOCK_ROW : BLOCK_PARAGRAPH});
}

/* Returns whether NAME is a command that shapes the text into blocks. */
static bool take_structure(struct scanner *scanner, const char *name)
{
    static const char *const polygon_headings[][2] = {
        {"InputFile", "Input"}, {"OutputFile", "Output"}, {"Note", "Note"}, {"Scoring", "Scoring"}};
    for (size_t i = 0; i < COUNT_OF(polygon_headings); i++) {
        if (text_equal(name, polygon_headings[i][0])) {
            put_heading(scanner, polygon_headings[i][1]);
            return true;
        }
    }
    if (text_equal(name, "item")) {
        begin_block(scanner, (struct block){.depth = 1, .marker = xstrdup("-"), .joined = true});
        return true;
    }
    if (!text_ends_with(name, "section") && !text_equal(name, "begin") && !text_equal(name, "end"))
        return false;
    AUTO_FREE char *argument = take_argument(scanner);
    if (text_equal(name, "begin")) {
        begin_environment(scanner, argument);
    } else if (text_equal(name, "end")) {
        scanner->in_table = false;
        begin_block(scanner, (struct block){0});
    } else {
        put_heading(scanner, argument);
    }
    return true;
}

/* A backslash and one character that is no letter. */
static void take_symbol(struct scanner *scanner, char symbol)
{
    if (symbol == '\\')
        begin_block(scanner, (struct block){.kind = scanner->in_table ? BLOCK_ROW : BLOCK_PARAGRAPH,
                                            .joined = true});
    if (strchr("([", symbol) || strchr(")]", symbol))
        scanner->in_math = symbol == '(' || symbol == '[';
    else if (strchr("\\,;: \n", symbol))
        put_space(scanner->out);
    else if (symbol != '!')
        buffer_append_char(scanner->out, symbol);
}

static void take_command(struct scanner *scanner)
{
    const char *start = scanner->next;
    while (scanner->next < scanner->end && isalpha((unsigned char)*scanner->next))
        scanner->next++;
    if (scanner->next == start) {
        if (start < scanner->end)
            take_symbol(scanner, *scanner->next++);
        return;
    }
    AUTO_FREE char *name = xstrndup(start, (size_t)(scanner->next - start));
    AUTO_FREE char *word = xasprintf(" %s ", name);
    scanner->next += scanner->next < scanner->end && *scanner->next == '*' && !scanner->in_math;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strstr(commands[i].names, word)) {
            expand(scanner, &commands[i]);
            return;
        }
    }
    /* In a formula the name says enough: "pi", "sum", "max". */
    if (!take_structure(scanner, name))
        buffer_printf(scanner->out, "%s%s", scanner->in_math ? "" : "\\", name);
}

/* 10^{9} needs no brackets, but 2^{n-1} does. */
static void take_script(struct scanner *scanner)
{
    AUTO_FREE char *script = take_argument(scanner);
    bool simple = true;
    for (const char *letter = script; *letter; letter++)
        simple &= isalnum((unsigned char)*letter) || (letter == script && *letter == '-');
    buffer_printf(scanner->out, simple ? "%s" : "(%s)", script);
}

static bool comes_next(const struct scanner *scanner, char character)
{
    return scanner->next < scanner->end && *scanner->next == character;
}

static void take_line_end(struct scanner *scanner)
{
    while (comes_next(scanner, ' ') || comes_next(scanner, '\t'))
        scanner->next++;
    if (comes_next(scanner, '\n') && !scanner->in_table)
        begin_block(scanner, (struct block){0});
    put_space(scanner->out);
}

static void take_character(struct scanner *scanner, char character)
{
    if (character == '\\') {
        take_command(scanner);
    } else if (character == '\n') {
        take_line_end(scanner);
    } else if (character == '%') {
        while (scanner->next < scanner->end && *scanner->next != '\n')
            scanner->next++;
    } else if (character == '$') {
        scanner->next += comes_next(scanner, '$');
        scanner->in_math = !scanner->in_math;
    } else if ((character == '`' || character == '\'') && comes_next(scanner, character)) {
        scanner->next++;
        buffer_append_char(scanner->out, '"');
    } else if (strchr(" \t~", character)) {
        put_space(scanner->out);
    } else if (character == '&' && scanner->in_table) {
        buffer_append_char(scanner->out, '\t');
    } else if (character != '{' && character != '}') {
        buffer_append_char(scanner->out, character);
        if (scanner->in_math && strchr("^_", character) && comes_next(scanner, '{'))
            take_script(scanner);
    }
}

static void scan(struct scanner *scanner)
{
    while (scanner->next < scanner->end)
        take_character(scanner, *scanner->next++);
}

void prose_append_formula(struct buffer *out, const char *formula, size_t length)
{
    scan(&(struct scanner){.out = out, .next = formula, .end = formula + length, .in_math = true});
}

void prose_from_latex(struct prose *prose, const char *text)
{
    ARRAY_PUSH(&prose->blocks, {0});
    scan(&(struct scanner){.prose = prose,
                           .out = &ARRAY_LAST(&prose->blocks)->text,
                           .next = text,
                           .end = text + strlen(text)});
    struct block *last = ARRAY_LAST(&prose->blocks);
    if (last->text.length == 0) {
        free(last->marker);
        prose->blocks.count--;
    }
}
