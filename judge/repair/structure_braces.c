/* Reads the structure of C, C++ and Java. Each function that reads a statement returns the word
 * after it, which is at least one further on. */
#include "repair/structure_reader.h"

#define QUALIFIERS " const static final constexpr register extern private public protected "

/* Where a statement stands. */
struct place {
    int block;
    int last; /* the last word that it may have */
    int depth;
};

static int read_statement(struct structure *structure, struct place place, int first);

static int find_or_end(const struct structure *structure, int first, int last, const char *words)
{
    int found = words_find_outer(structure, first, last, words);
    return found < 0 ? last + 1 : found;
}

static bool starts_declaration(const struct structure *structure, int word)
{
    bool is_java_array = word_is(structure, word + 1, " [ ") && word_is(structure, word + 2, " ] ");
    return word_is(structure, word,
                   QUALIFIERS "struct enum union class typedef using boolean byte ") ||
           passage_starts_declaration(structure_code(structure), word) || is_java_array;
}

/* The last name before the brackets, the value or the end of a declarator. */
static int find_declared_name(const struct structure *structure, int first, int last)
{
    int name = -1;
    for (int i = first; i <= last && !word_is(structure, i, " = ( { : "); i++) {
        if (word_is(structure, i, " [ ") && !word_is(structure, i + 1, " ] "))
            break;
        if (word_at(structure, i)->kind == LEXEME_IDENTIFIER &&
            !passage_at(structure_code(structure), i)->in_template)
            name = i;
    }
    return name;
}

static int count_dimensions(const struct structure *structure, int first, int last)
{
    int count = 0;
    for (int i = first; i <= last; i = passage_skip(structure_code(structure), i))
        count += word_is(structure, i, " * [ ");
    return count;
}

static char *type_text(const struct structure *structure, int first, int name)
{
    struct buffer type = {0};
    for (int i = first; i < name; i++) {
        const struct lexeme *word = word_at(structure, i);
        if (!word_is(structure, i, QUALIFIERS "* & [ ] "))
            buffer_printf(&type, "%s%.*s", type.length > 0 ? " " : "", (int)word->length,
                          word->text);
    }
    return buffer_take(&type);
}

enum declared {
    DECLARED_OUTSIDE, /* a global, a field or a parameter */
    DECLARED_LOCAL,
    DECLARED_IN_HEAD,
};

/* The names of C++'s `auto [a, b]`. Returns false for any other declaration. */
static bool read_bindings(struct structure *structure, int block, int first, int last)
{
    int open = words_find_outer(structure, first, last, " [ ");
    if (!word_is(structure, open - 1, " auto & && "))
        return false;
    for (int i = open + 1; i < word_partner(structure, open); i += 2)
        ARRAY_PUSH(&structure->variables, {i, block, first, xstrdup("auto"), .unset_end = -1});
    return true;
}

/* LAST is the word before the semicolon. */
static void read_declaration(struct structure *structure, int block, int first, int last,
                             enum declared where)
{
    int first_name =
        find_declared_name(structure, first, find_or_end(structure, first, last, " , ") - 1);
    if (read_bindings(structure, block, first, last) || first_name <= first ||
        word_is(structure, first, " typedef using import package ") ||
        (where == DECLARED_OUTSIDE && word_is(structure, first_name + 1, " ( ")))
        return;
    bool is_fixed = words_find(structure, first, first_name, QUALIFIERS) >= 0;
    for (int start = first, end; start <= last; start = end + 1) {
        end = find_or_end(structure, start, last, " , ");
        int value = find_or_end(structure, start, end - 1, " = ( { : ");
        int name = find_declared_name(structure, start, end - 1);
        if (name < 0)
            continue;
        int dimensions = count_dimensions(structure, start, value - 1);
        if (structure_is_java(structure) && start > first)
            dimensions += count_dimensions(structure, first, first_name);
        bool is_unset = where == DECLARED_LOCAL && value == end && !is_fixed;
        ARRAY_PUSH(&structure->variables,
                   {name, block, first, type_text(structure, first, first_name), dimensions,
                    is_unset ? end - 1 : -1});
        if (where != DECLARED_OUTSIDE && !is_fixed && word_is(structure, value, " = ") &&
            !word_is(structure, value - 1, " ] ") && !word_is(structure, value + 1, " { [ "))
            structure_add_slot(structure, (struct slot){SLOT_VALUE, value + 1, end - 1, block,
                                                        .in_head = where == DECLARED_IN_HEAD});
    }
}

static void set_indent(struct structure *structure, int block, int word)
{
    replace_take(&structure->blocks.items[block].indent, word_indent(structure, word));
}

static bool starts_label(const struct structure *structure, int word)
{
    return word_is(structure, word, " case default ") ||
           (word_at(structure, word)->kind == LEXEME_IDENTIFIER &&
            word_is(structure, word + 1, " : "));
}

/* C89 wants the declarations first, and Java the call of another constructor. */
static void read_statements(struct structure *structure, struct place place, int open)
{
    bool at_top = true;
    set_indent(structure, place.block, open + 1);
    for (int i = open + 1, previous = -1;;) {
        at_top &= starts_declaration(structure, i) || starts_label(structure, i) ||
                  (structure_is_java(structure) && word_is(structure, i, " this super ") &&
                   word_is(structure, i + 1, " ( "));
        bool follows_jump = word_is(structure, previous, JUMP_WORDS);
        structure_add_gap(structure, place.block, i - 1,
                          at_top || follows_jump || word_is(structure, i - 1, " -> "));
        if (i > place.last)
            return;
        previous = i;
        i = read_statement(structure, place, i);
        at_top &= !starts_label(structure, previous);
    }
}

static int read_body(struct structure *structure, struct place outer, int block, int first)
{
    struct place place = {block, outer.last, outer.depth + 1};
    int close = word_is(structure, first, " { ") ? word_partner(structure, first) : -1;
    if (first > outer.last || place.depth > STRUCTURE_MOST_DEPTH)
        return outer.last + 1;
    if (close > first) {
        place.last = close - 1;
        read_statements(structure, place, first);
        return close + 1;
    }
    structure->blocks.items[block].lacks_braces = true;
    set_indent(structure, block, first);
    structure_add_gap(structure, block, first - 1, false);
    int next = read_statement(structure, place, first);
    structure_add_gap(structure, block, next - 1, word_is(structure, first, JUMP_WORDS));
    return next;
}

/* Java would no longer know that `while (true)` has no end, nor what `instanceof` binds. */
static void add_condition(struct structure *structure, int block, int first, int last)
{
    bool must_stay =
        structure_is_java(structure) && ((first == last && word_is(structure, first, " true ")) ||
                                         words_find(structure, first, last, " instanceof ") >= 0);
    bool declares = passage_at(structure_code(structure), first)->type != TYPE_NONE ||
                    words_find_outer(structure, first, last, " ; ") >= 0;
    if (!must_stay && !declares)
        structure->blocks.items[block].condition = structure_add_slot(
            structure, (struct slot){SLOT_CONDITION, first, last, block, .in_head = true});
}

static void add_steps(struct structure *structure, int block, int first, int last)
{
    for (int end; first <= last; first = end + 1) {
        end = find_or_end(structure, first, last, " , ");
        structure_add_slot(structure,
                           (struct slot){SLOT_STEP, first, end - 1, block, .in_head = true});
    }
}

static void read_for_head(struct structure *structure, int block, int first, int last)
{
    int start_end = find_or_end(structure, first, last, " ; ");
    if (starts_declaration(structure, first))
        read_declaration(structure, block, first, start_end - 1, DECLARED_IN_HEAD);
    else if (start_end <= last)
        add_steps(structure, block, first, start_end - 1);
    if (start_end > last)
        return;
    int condition_end = find_or_end(structure, start_end + 1, last, " ; ");
    add_condition(structure, block, start_end + 1, condition_end - 1);
    add_steps(structure, block, condition_end + 1, last);
}

/* The `)` of the brackets after KEYWORD, or -1. */
static int head_end(const struct structure *structure, int keyword)
{
    return word_is(structure, keyword + 1, " ( ") ? word_partner(structure, keyword + 1) : -1;
}

static int read_if(struct structure *structure, struct place place, int keyword)
{
    int next = keyword - 1;
    do {
        keyword = next + 1;
        int block = structure_add_block(structure, BLOCK_BRANCH, place.block, keyword);
        add_condition(structure, block, keyword + 2, head_end(structure, keyword) - 1);
        next = read_body(structure, place, block, head_end(structure, keyword) + 1);
        if (next > place.last || !word_is(structure, next, " else "))
            return next;
    } while (word_is(structure, next + 1, " if ") && head_end(structure, next + 1) >= 0);
    return read_body(structure, place,
                     structure_add_block(structure, BLOCK_BRANCH, place.block, next), next + 1);
}

static int read_do(struct structure *structure, struct place place, int keyword)
{
    int block = structure_add_block(structure, BLOCK_LOOP, place.block, keyword);
    int next = read_body(structure, place, block, keyword + 1);
    int close =
        next <= place.last && word_is(structure, next, " while ") ? head_end(structure, next) : -1;
    if (close < 0)
        return next;
    add_condition(structure, block, next + 2, close - 1);
    return close + 1 + (close < place.last);
}

/* A name and brackets before a statement are a macro that makes a loop, and mostly its counter. */
static int read_headed(struct structure *structure, struct place place, int keyword)
{
    bool loops = !word_is(structure, keyword, " switch catch try synchronized ");
    int block =
        structure_add_block(structure, loops ? BLOCK_LOOP : BLOCK_OTHER, place.block, keyword);
    int close = head_end(structure, keyword);
    if (word_is(structure, keyword, " for "))
        read_for_head(structure, block, keyword + 2, close - 1);
    else if (word_is(structure, keyword, " while "))
        add_condition(structure, block, keyword + 2, close - 1);
    else if (loops && word_at(structure, keyword + 2)->kind == LEXEME_IDENTIFIER)
        ARRAY_PUSH(&structure->variables,
                   {keyword + 2, block, keyword + 2, xstrdup("int"), .unset_end = -1});
    return read_body(structure, place, block, close + 1);
}

static bool has_head(const struct structure *structure, int word)
{
    int close = head_end(structure, word);
    enum lexeme_kind after = word_at(structure, close + 1)->kind;
    if (close < 0 || word_at(structure, word)->kind != LEXEME_IDENTIFIER)
        return close >= 0 && word_is(structure, word, " for while switch catch try synchronized ");
    return after == LEXEME_IDENTIFIER || after == LEXEME_KEYWORD ||
           word_is(structure, close + 1, " { ");
}

/* Nothing may come between the parts of a `try`. */
static int read_handlers(struct structure *structure, struct place place, int next)
{
    while (next < place.last && word_is(structure, next, " try catch finally ")) {
        int close = head_end(structure, next);
        next = read_body(structure, place,
                         structure_add_block(structure, BLOCK_OTHER, place.block, next),
                         (close < 0 ? next : close) + 1);
    }
    return next;
}

static int read_statement(struct structure *structure, struct place place, int first)
{
    if (word_is(structure, first, " if ") && head_end(structure, first) >= 0)
        return read_if(structure, place, first);
    if (word_is(structure, first, " do "))
        return read_do(structure, place, first);
    if (word_is(structure, first, " try ") && first < place.last)
        return read_handlers(structure, place, first);
    if (has_head(structure, first))
        return read_headed(structure, place, first);
    if (word_is(structure, first, " { ") && word_partner(structure, first) > first)
        return read_body(structure, place,
                         structure_add_block(structure, BLOCK_OTHER, place.block, first), first);

    bool is_label = starts_label(structure, first);
    int end = words_find_outer(structure, first, place.last, is_label ? " : -> " : " ; ");
    if (end < 0)
        return place.last + 1;
    bool calls_constructor = structure_is_java(structure) &&
                             word_is(structure, first, " this super ") &&
                             word_is(structure, first + 1, " ( ");
    if (!is_label && starts_declaration(structure, first))
        read_declaration(structure, place.block, first, end - 1, DECLARED_LOCAL);
    else if (!is_label && !calls_constructor && end > first)
        structure_add_slot(structure,
                           (struct slot){SLOT_STATEMENT, first, end, .block = place.block});
    return end + 1;
}

static void read_function(struct structure *structure, struct place outer, int open, int body)
{
    int block = structure_add_block(structure, BLOCK_FUNCTION, outer.block, open - 1);
    int last = word_partner(structure, open) - 1;
    for (int first = open + 1, end; first <= last; first = end + 1) {
        end = find_or_end(structure, first, last, " , ");
        read_declaration(structure, block, first, end - 1, DECLARED_OUTSIDE);
    }
    read_body(structure, outer, block, body);
}

/* The members of a file, a namespace or a class. */
static void read_members(struct structure *structure, struct place place, int first)
{
    for (int end; first <= place.last; first = end + 1) {
        end = find_or_end(structure, first, place.last, " ; { = ");
        if (word_is(structure, end, " = "))
            end = find_or_end(structure, end, place.last, " ; ");
        int close = word_is(structure, end, " { ") ? word_partner(structure, end) : -1;
        if (end > place.last || close < 0) {
            read_declaration(structure, place.block, first, end - 1, DECLARED_OUTSIDE);
            continue;
        }
        int open = words_find_outer(structure, first, end, " ( ");
        bool is_open = words_find_outer(structure, first, end, " enum constexpr consteval ") < 0 &&
                       place.depth < STRUCTURE_MOST_DEPTH;
        if (is_open && open >= 0 && word_partner(structure, open) > open) {
            read_function(structure, place, open, end);
        } else if (is_open) {
            int block = structure_add_block(structure, BLOCK_OTHER, place.block, first);
            read_members(structure, (struct place){block, close - 1, place.depth + 1}, end + 1);
        }
        end = close;
    }
}

void structure_read_braces(struct structure *structure)
{
    int last = (int)structure_code(structure)->words.count - 1;
    read_members(structure, (struct place){.block = 0, .last = last}, 0);
}
