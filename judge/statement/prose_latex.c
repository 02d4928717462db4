/* Reads the LaTeX of a problem statement, into plain text or into HTML. This is no TeX: it has no
 * macros, and it goes by a table of the commands that statements use. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "codec/columns.h"
#include "codec/html.h"
#include "statement/latex_commands.h"
#include "statement/mathml.h"
#include "statement/prose.h"
#include "statement/prose_html.h"

enum {
    MOST_DEPTH = 32
};

struct scanner {
    struct prose *prose;     /* null within an argument or a formula, where blocks cannot begin */
    struct gallery *gallery; /* null for plain text */
    struct buffer *out;
    const char *next;
    const char *end;
    int depth;
    bool in_math;
    bool in_table;
    bool in_code;
    int lists;                    /* that are open */
    unsigned numbers[MOST_DEPTH]; /* of the next item in each; 0 in one with bullets */
};

static void scan(struct scanner *scanner);

static void begin_block(struct scanner *scanner, struct block block)
{
    if (!scanner->prose) {
        free(block.marker);
        return;
    }
    struct block *last = ARRAY_LAST(&scanner->prose->blocks);
    block.depth = scanner->lists;
    if (last->text.length == 0) {
        block.joined &= last->joined;
        if (!block.marker && block.depth == last->depth)
            block.marker = TAKE(last->marker);
        free(last->marker);
        buffer_release(&last->text);
        *last = block;
    } else {
        ARRAY_PUSH(&scanner->prose->blocks, block);
    }
    scanner->out = &ARRAY_LAST(&scanner->prose->blocks)->text;
}

static void put_text(struct scanner *scanner, const char *text, size_t length)
{
    if (scanner->gallery)
        html_escape(scanner->out, text, length);
    else
        buffer_append(scanner->out, text, length);
}

static bool skip(struct scanner *scanner, const char *text)
{
    size_t length = strlen(text);
    bool found = (size_t)(scanner->end - scanner->next) >= length &&
                 memcmp(scanner->next, text, length) == 0;
    scanner->next += found ? length : 0;
    return found;
}

/* Takes what comes before CLOSER, and CLOSER too, as a formula in HTML. */
static void take_formula(struct scanner *scanner, const char *opening, const char *closer,
                         bool displayed)
{
    AUTO(buffer) formula = {0};
    buffer_append_text(&formula, opening);
    for (int depth = 0; scanner->next < scanner->end && (depth > 0 || !skip(scanner, closer));) {
        size_t length = *scanner->next == '\\' && scanner->next + 1 < scanner->end ? 2 : 1;
        depth += (*scanner->next == '{') - (*scanner->next == '}');
        buffer_append(&formula, scanner->next, length);
        scanner->next += length;
    }
    mathml_from_latex(scanner->out, buffer_text(&formula), formula.length, displayed);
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

/* Takes an argument in braces, or else one character, and returns it as it is written. */
static char *take_raw_argument(struct scanner *scanner)
{
    free(take_enclosed(scanner, '[', ']'));
    while (scanner->next < scanner->end && *scanner->next == ' ')
        scanner->next++;
    char *raw = take_enclosed(scanner, '{', '}');
    return raw ? raw : character_take(&scanner->next, scanner->end);
}

static void convert(const struct scanner *scanner, const char *raw, bool in_code,
                    struct buffer *out)
{
    struct scanner inner = {.gallery = scanner->gallery,
                            .out = out,
                            .next = raw,
                            .end = raw + strlen(raw),
                            .depth = scanner->depth + 1,
                            .in_math = scanner->in_math,
                            .in_code = scanner->in_code || in_code};
    if (scanner->depth == MOST_DEPTH)
        put_text(&inner, raw, strlen(raw));
    else
        scan(&inner);
}

static char *take_argument(struct scanner *scanner)
{
    AUTO_FREE char *raw = take_raw_argument(scanner);
    struct buffer converted = {0};
    convert(scanner, raw, false, &converted);
    return buffer_take(&converted);
}

static void expand(struct scanner *scanner, const struct latex_command *command)
{
    const char *replacement = scanner->gallery && command->html ? command->html : command->plain;
    AUTO(strlist) arguments = {0};
    for (int i = 0; i < command->arguments; i++)
        strlist_add_take(&arguments, take_raw_argument(scanner));
    for (const char *piece = replacement; *piece; piece++) {
        if (!arguments.items || !strchr("#@!", *piece)) {
            buffer_append_char(scanner->out, *piece);
            continue;
        }
        char use = *piece++;
        const char *raw = arguments.items[*piece - '1'];
        if (use == '@')
            prose_html_begin_link(scanner->out, raw);
        else if (use == '!')
            prose_html_put_image(scanner->out, scanner->gallery, raw, "");
        else
            convert(scanner, raw, text_starts_with(replacement, "<code>"), scanner->out);
    }
}

static bool is_list(const char *environment)
{
    return text_equal(environment, "itemize") || text_equal(environment, "enumerate");
}

static void begin_item(struct scanner *scanner)
{
    scanner->lists += scanner->lists == 0;
    unsigned *number = &scanner->numbers[scanner->lists - 1];
    char *marker = *number ? xasprintf("%u.", (*number)++) : xstrdup("-");
    begin_block(scanner, (struct block){.marker = marker, .joined = true});
}

static bool is_formula(const char *environment)
{
    return text_starts_with(environment, "align") || text_starts_with(environment, "equation") ||
           text_starts_with(environment, "gather") || text_equal(environment, "displaymath");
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
        put_text(scanner, scanner->next, (size_t)(stop - scanner->next));
        scanner->next = stop;
        return;
    }
    if (scanner->gallery && is_formula(name)) {
        AUTO_FREE char *opening = xasprintf("\\begin{%s}", name);
        AUTO_FREE char *closer = xasprintf("\\end{%s}", name);
        take_formula(scanner, opening, closer, true);
        return;
    }
    if (is_list(name) && scanner->lists < MOST_DEPTH)
        scanner->numbers[scanner->lists++] = text_equal(name, "enumerate");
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
    const char *heading = latex_polygon_heading(name);
    if (heading) {
        put_heading(scanner, heading);
        return true;
    }
    if (text_equal(name, "item")) {
        begin_item(scanner);
        return true;
    }
    if (!text_ends_with(name, "section") && !text_equal(name, "begin") && !text_equal(name, "end"))
        return false;
    AUTO_FREE char *argument = take_argument(scanner);
    if (text_equal(name, "begin")) {
        begin_environment(scanner, argument);
    } else if (text_equal(name, "end")) {
        scanner->in_table = false;
        scanner->lists -= is_list(argument) && scanner->lists > 0;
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
    if (scanner->gallery && strchr("([", symbol))
        take_formula(scanner, "", symbol == '(' ? "\\)" : "\\]", symbol == '[');
    else if (strchr("([)]", symbol))
        scanner->in_math = symbol == '(' || symbol == '[';
    else if (strchr("\\,;: \n", symbol))
        put_space(scanner->out);
    else if (symbol != '!')
        put_text(scanner, &symbol, 1);
}

/* After \verb: text between two of any one character. */
static void take_verbatim_word(struct scanner *scanner)
{
    char fence = *scanner->next++;
    const char *stop = memchr(scanner->next, fence, (size_t)(scanner->end - scanner->next));
    buffer_append_text(scanner->out, scanner->gallery ? "<code>" : "");
    put_text(scanner, scanner->next, (size_t)((stop ? stop : scanner->end) - scanner->next));
    buffer_append_text(scanner->out, scanner->gallery ? "</code>" : "");
    scanner->next = stop ? stop + 1 : scanner->end;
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
    scanner->next += scanner->next < scanner->end && *scanner->next == '*' && !scanner->in_math;
    const struct latex_command *command = latex_command_find(name);
    if (command && command->arguments == 0 && !*command->plain)
        skip(scanner, " "); /* it only ends the name */
    else if (command)
        expand(scanner, command);
    else if (text_equal(name, "verb") && scanner->next < scanner->end &&
             ispunct((unsigned char)*scanner->next))
        take_verbatim_word(scanner);
    else if (!take_structure(scanner, name)) /* in a formula the name says enough: "pi", "max" */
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
        put_text(scanner, &character, 1);
        if (scanner->in_math && strchr("^_", character) && comes_next(scanner, '{'))
            take_script(scanner);
    }
}

/* Takes what only HTML can set properly, and returns whether any came next. */
static bool take_typography(struct scanner *scanner)
{
    static const char *const ligatures[][2] = {{"---", "—"},   {"--", "–"}, {"``", "“"},
                                               {"''", "”"},    {"`", "‘"},  {"'", "’"},
                                               {"~", "&nbsp;"}};
    static const char *const fonts[][2] = {
        {"{\\bf ", "textbf"}, {"{\\it ", "textit"}, {"{\\em ", "emph"}, {"{\\tt ", "texttt"}};
    const char *start = scanner->next;
    for (size_t i = 0; i < COUNT_OF(fonts); i++) {
        if (skip(scanner, fonts[i][0])) {
            scanner->next = start;
            expand(scanner, latex_command_find(fonts[i][1]));
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(ligatures) && !scanner->in_code; i++) {
        if (skip(scanner, ligatures[i][0])) {
            buffer_append_text(scanner->out, ligatures[i][1]);
            return true;
        }
    }
    if (skip(scanner, "$$"))
        take_formula(scanner, "", "$$", true);
    else if (skip(scanner, "$"))
        take_formula(scanner, "", "$", false);
    return scanner->next > start;
}

static void scan(struct scanner *scanner)
{
    while (scanner->next < scanner->end) {
        if (!scanner->gallery || !take_typography(scanner))
            take_character(scanner, *scanner->next++);
    }
}

void prose_append_formula(struct buffer *out, const char *formula, size_t length)
{
    scan(&(struct scanner){.out = out, .next = formula, .end = formula + length, .in_math = true});
}

void prose_from_latex_marked_up(struct prose *prose, const char *text, struct gallery *gallery)
{
    ARRAY_PUSH(&prose->blocks, {0});
    scan(&(struct scanner){.prose = prose,
                           .gallery = gallery,
                           .out = &ARRAY_LAST(&prose->blocks)->text,
                           .next = text,
                           .end = text + strlen(text)});
    struct block *last = ARRAY_LAST(&prose->blocks);
    if (last->text.length == 0) {
        free(last->marker);
        prose->blocks.count--;
    }
}

void prose_from_latex(struct prose *prose, const char *text)
{
    prose_from_latex_marked_up(prose, text, NULL);
}
