/* Reads the structure of Python, a line at a time. */
#include <string.h>

#include "repair/structure_reader.h"

#define COMPOUND_WORDS " if elif else for while def class try except finally with async "

/* The last word of the line that begins at FIRST, with all that its brackets hold. */
static int line_end(const struct structure *structure, int first)
{
    const struct passage *code = structure_code(structure);
    int next = passage_skip(code, first);
    while (word_at(structure, next)->kind != LEXEME_END && !word_at(structure, next)->begins_line)
        next = passage_skip(code, next);
    return next - 1;
}

static size_t depth_of(const struct structure *structure, int word)
{
    AUTO_FREE char *indent = word_indent(structure, word);
    return strlen(indent);
}

static void add_variable(struct structure *structure, int block, int name)
{
    int function = block_around(structure, block, BLOCK_FUNCTION);
    int scope = function < 0 ? 0 : function;
    if (word_at(structure, name)->kind != LEXEME_IDENTIFIER || word_is(structure, name, " self _ "))
        return;
    ARRAY_EACH (variable, &structure->variables) {
        if (variable->block == scope && words_equal(structure, variable->name, name))
            return;
    }
    ARRAY_PUSH(&structure->variables, {name, scope, name, xstrdup(""), .unset_end = -1});
}

/* The plain names in a list of targets or of parameters. */
static void add_variables(struct structure *structure, int block, int first, int last)
{
    for (int i = first; i <= last; i = passage_skip(structure_code(structure), i)) {
        if ((i == first || word_is(structure, i - 1, " , ")) &&
            (i == last || word_is(structure, i + 1, " , = : ")))
            add_variable(structure, block, i);
    }
}

static void read_simple(struct structure *structure, int block, int first, int last)
{
    bool is_docstring = first == last && word_at(structure, first)->kind == LEXEME_STRING;
    if (is_docstring || word_is(structure, first, " import from global nonlocal @ "))
        return;
    add_variables(structure, block, first, words_find_outer(structure, first, last, " = ") - 1);
    structure_add_slot(structure, (struct slot){SLOT_STATEMENT, first, last, .block = block});
}

static int read_head(struct structure *structure, int parent, int first, int colon)
{
    enum block_kind kind = word_is(structure, first, " def async ")      ? BLOCK_FUNCTION
                           : word_is(structure, first, " for while ")    ? BLOCK_LOOP
                           : word_is(structure, first, " if elif else ") ? BLOCK_BRANCH
                                                                         : BLOCK_OTHER;
    int block = structure_add_block(structure, kind, parent, first + (kind == BLOCK_FUNCTION));
    int in = words_find_outer(structure, first, colon, " in ");
    if (word_is(structure, first, " if elif while ")) {
        structure->blocks.items[block].condition = structure_add_slot(
            structure, (struct slot){SLOT_CONDITION, first + 1, colon - 1, block, .in_head = true});
    } else if (word_is(structure, first, " for ") && in >= 0) {
        add_variables(structure, block, first + 1, in - 1);
        structure_add_slot(structure,
                           (struct slot){SLOT_VALUE, in + 1, colon - 1, block, .in_head = true});
    } else if (kind == BLOCK_FUNCTION && word_is(structure, first + 2, " ( ")) {
        add_variables(structure, block, first + 3, word_partner(structure, first + 2) - 1);
    }
    return block;
}

static int read_lines(struct structure *structure, int block, int first, int nesting);

/* Returns the word after the line at FIRST and what is indented below it. */
static int read_line(struct structure *structure, int parent, int first, int nesting)
{
    int last = line_end(structure, first);
    int colon = word_is(structure, last, " : ") ? last
                : word_is(structure, first, COMPOUND_WORDS)
                    ? words_find_outer(structure, first, last, " : ")
                    : -1;
    if (colon < 0) {
        read_simple(structure, parent, first, last);
        return last + 1;
    }
    int block = read_head(structure, parent, first, colon);
    if (colon < last) {
        struct block *body = &structure->blocks.items[block];
        body->lacks_braces = true;
        replace_take(&body->indent, xasprintf("%s ", structure->blocks.items[parent].indent));
        read_simple(structure, block, colon + 1, last);
        return last + 1;
    }
    bool has_body = depth_of(structure, last + 1) > depth_of(structure, first);
    return has_body && nesting < STRUCTURE_MOST_DEPTH
               ? read_lines(structure, block, last + 1, nesting + 1)
               : last + 1;
}

static int read_lines(struct structure *structure, int block, int first, int nesting)
{
    size_t depth = depth_of(structure, first);
    replace_take(&structure->blocks.items[block].indent, word_indent(structure, first));
    for (int i = first, previous = -1;;) {
        bool goes_on = word_at(structure, i)->kind != LEXEME_END && depth_of(structure, i) >= depth;
        bool is_joined = word_is(structure, previous, " @ ") ||
                         (goes_on && word_is(structure, i, " elif else except finally case "));
        bool is_dead =
            word_is(structure, previous, JUMP_WORDS "case ") ||
            (goes_on && word_is(structure, i, " def class import from global nonlocal @ "));
        if (!is_joined && i > 0)
            structure_add_gap(structure, block, i - 1, is_dead);
        if (!goes_on)
            return i;
        previous = i;
        i = read_line(structure, block, i, nesting);
    }
}

void structure_read_python(struct structure *structure)
{
    read_lines(structure, 0, 0, 0);
}
