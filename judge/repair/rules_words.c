/* Edits of one operator, constant or name of a library function. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "repair/rules.h"

enum {
    MOST_VALUES = 12, /* of each sort */
    IN_C = 1 << SYNTAX_C,
    IN_JAVA = 1 << SYNTAX_JAVA,
    IN_PYTHON = 1 << SYNTAX_PYTHON,
    IN_BRACES = IN_C | IN_JAVA,
    IN_ALL = IN_BRACES | IN_PYTHON,
};

/* The first of TO has the weight, and the others half of it. */
static const struct swap {
    const char *from;
    const char *to;
    double weight;
    enum change_kind kind;
    unsigned syntaxes;
} swaps[] = {
    {"<", "<=,>,>=,!=,==", 1, CHANGE_COMPARISON, IN_ALL},
    {"<=", "<,>=,>,==", 1, CHANGE_COMPARISON, IN_ALL},
    {">", ">=,<,<=,!=,==", 1, CHANGE_COMPARISON, IN_ALL},
    {">=", ">,<=,<,==", 1, CHANGE_COMPARISON, IN_ALL},
    {"==", "!=,<=,>=,<,>", 0.5, CHANGE_COMPARISON, IN_ALL},
    {"!=", "==,<,>,<=,>=", 0.5, CHANGE_COMPARISON, IN_ALL},
    {"is", "==", 0.5, CHANGE_COMPARISON, IN_PYTHON},
    {"in", "not in", 0.5, CHANGE_COMPARISON, IN_PYTHON},
    {"&&", "||", 0.8, CHANGE_OPERATOR, IN_BRACES},
    {"||", "&&", 0.9, CHANGE_OPERATOR, IN_BRACES},
    {"and", "or", 0.8, CHANGE_OPERATOR, IN_ALL},
    {"or", "and", 0.9, CHANGE_OPERATOR, IN_ALL},
    {"+", "-,*", 0.5, CHANGE_OPERATOR, IN_ALL},
    {"-", "+", 0.5, CHANGE_OPERATOR, IN_ALL},
    {"*", "+,/", 0.3, CHANGE_OPERATOR, IN_ALL},
    {"/", "//", 1, CHANGE_OPERATOR, IN_PYTHON},
    {"/", "%,*", 0.5, CHANGE_OPERATOR, IN_ALL},
    {"//", "/,%", 0.6, CHANGE_OPERATOR, IN_PYTHON},
    {"%", "/", 0.5, CHANGE_OPERATOR, IN_BRACES},
    {"%", "//", 0.5, CHANGE_OPERATOR, IN_PYTHON},
    {"^", "**", 0.8, CHANGE_OPERATOR, IN_PYTHON},
    {"&", "|,&&", 0.4, CHANGE_OPERATOR, IN_C},
    {"|", "&,||", 0.4, CHANGE_OPERATOR, IN_C},
    {"++", "--", 0.4, CHANGE_OPERATOR, IN_BRACES},
    {"--", "++", 0.4, CHANGE_OPERATOR, IN_BRACES},
    {"+=", "=,-=,*=", 0.5, CHANGE_OPERATOR, IN_ALL},
    {"-=", "+=,=", 0.5, CHANGE_OPERATOR, IN_ALL},
    {"*=", "+=,=", 0.4, CHANGE_OPERATOR, IN_ALL},
    {"/=", "//=", 1, CHANGE_OPERATOR, IN_PYTHON},
    {"/=", "%=,*=", 0.4, CHANGE_OPERATOR, IN_ALL},
    {"%=", "/=", 0.4, CHANGE_OPERATOR, IN_ALL},
    {"true", "false", 0.7, CHANGE_CONSTANT, IN_BRACES},
    {"false", "true", 0.7, CHANGE_CONSTANT, IN_BRACES},
    {"True", "False", 0.7, CHANGE_CONSTANT, IN_PYTHON},
    {"False", "True", 0.7, CHANGE_CONSTANT, IN_PYTHON},
    {"None", "0", 0.4, CHANGE_CONSTANT, IN_PYTHON},
    {"min", "max", 0.8, CHANGE_FUNCTION, IN_ALL},
    {"max", "min", 0.8, CHANGE_FUNCTION, IN_ALL},
    {"floor", "ceil", 0.8, CHANGE_FUNCTION, IN_ALL},
    {"ceil", "floor", 0.8, CHANGE_FUNCTION, IN_ALL},
    {"lower_bound", "upper_bound", 1, CHANGE_FUNCTION, IN_C},
    {"upper_bound", "lower_bound", 1, CHANGE_FUNCTION, IN_C},
    {"bisect_left", "bisect_right", 1, CHANGE_FUNCTION, IN_PYTHON},
    {"bisect_right", "bisect_left", 1, CHANGE_FUNCTION, IN_PYTHON},
    {"front", "back", 0.7, CHANGE_FUNCTION, IN_C},
    {"back", "front", 0.7, CHANGE_FUNCTION, IN_C},
    {"first", "second", 0.5, CHANGE_FUNCTION, IN_C},
    {"second", "first", 0.5, CHANGE_FUNCTION, IN_C},
    {"pop", "popleft,remove", 0.5, CHANGE_FUNCTION, IN_PYTHON},
    {"popleft", "pop", 0.7, CHANGE_FUNCTION, IN_PYTHON},
    {"append", "extend,appendleft", 0.5, CHANGE_FUNCTION, IN_PYTHON},
    {"extend", "append", 0.8, CHANGE_FUNCTION, IN_PYTHON},
    {"any", "all", 0.8, CHANGE_FUNCTION, IN_PYTHON},
    {"all", "any", 0.8, CHANGE_FUNCTION, IN_PYTHON},
    {"int", "float", 0.5, CHANGE_FUNCTION, IN_PYTHON},
    {"float", "int", 0.5, CHANGE_FUNCTION, IN_PYTHON},
    {"tuple", "list", 0.5, CHANGE_FUNCTION, IN_PYTHON},
    {"list", "tuple", 0.4, CHANGE_FUNCTION, IN_PYTHON},
    {"pollFirst", "pollLast", 0.7, CHANGE_FUNCTION, IN_JAVA},
    {"pollLast", "pollFirst", 0.7, CHANGE_FUNCTION, IN_JAVA},
    {"addFirst", "addLast", 0.7, CHANGE_FUNCTION, IN_JAVA},
    {"addLast", "addFirst", 0.7, CHANGE_FUNCTION, IN_JAVA},
    {"next", "nextLine", 0.7, CHANGE_INPUT, IN_JAVA},
    {"nextLine", "next", 0.7, CHANGE_INPUT, IN_JAVA},
};

static bool is_character(const struct structure *structure, int word)
{
    return !structure_is_python(structure) && *word_at(structure, word)->text == '\'';
}

static bool is_constant(const struct structure *structure, int word)
{
    return word_at(structure, word)->kind == LEXEME_IDENTIFIER && !word_variable(structure, word) &&
           word_is(structure, word - 1, " = == != ") && operand_end(structure, word) == word &&
           !word_is(structure, word, " NULL EOF ") &&
           !passage_at(structure_code(structure), word + 1)->in_template &&
           !structure_is_python(structure);
}

static void add_value(struct strlist *values, const struct structure *structure, int word)
{
    AUTO_FREE char *text = words_text(structure, word, word);
    if (values->count < MOST_VALUES)
        strlist_add_unique(values, text);
}

void collect_values(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    strlist_split(&proposer->characters, "' ','\\n','\\0'", ",");
    strlist_split(&proposer->numbers, "0,1", ",");
    ARRAY_EACH (slot, &structure->slots) {
        for (int i = slot->first; i <= slot->last; i++) {
            if (is_character(structure, i))
                add_value(&proposer->characters, structure, i);
            else if (is_constant(structure, i))
                add_value(&proposer->constants, structure, i);
            else if (word_at(structure, i)->kind == LEXEME_NUMBER)
                add_value(&proposer->numbers, structure, i);
        }
    }
}

static void swap_word(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    if ((word_is(structure, word, " + - * & ") && !word_is_binary(structure, word)) ||
        (word_is(structure, word, " + ") && proposer_joins_text(proposer)) ||
        word_variable(structure, word) ||
        (word_is(structure, word, " in is ") &&
         (word_is(structure, word - 1, " not ") || word_is(structure, word + 1, " not ") ||
          slot_mentions(structure, proposer_slot(proposer), " for "))))
        return;
    for (const struct swap *swap = swaps; swap < swaps + COUNT_OF(swaps); swap++) {
        if (!(swap->syntaxes & 1U << structure->dialect->syntax) ||
            !lexeme_is(word_at(structure, word), swap->from))
            continue;
        AUTO(strlist) others = {0};
        strlist_split(&others, swap->to, ",");
        ARRAY_EACH (other, &others) {
            propose(proposer, other == others.items ? swap->weight : swap->weight / 2, swap->kind,
                    word, word, "%s", *other);
        }
    }
}

static void change_assignment(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    const struct variable *target = word_variable(structure, slot->first);
    if (word_is(structure, word, " = ") && slot->kind == SLOT_CONDITION)
        propose(proposer, 1, CHANGE_COMPARISON, word, word, "==");
    if (slot->kind != SLOT_STATEMENT || !target || operand_end(structure, slot->first) != word - 1)
        return;
    if (word_is(structure, word, " == "))
        propose(proposer, 2, CHANGE_OPERATOR, word, word, "=");
    if (word_is(structure, word, " = ") &&
        (variable_is_number(target) || !*target->type || word > slot->first + 1))
        propose(proposer, 0.4, CHANGE_OPERATOR, word, word, "+=");
}

static void drop_operator(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    AUTO_FREE char *next = words_text(structure, word + 1, word + 1);
    if (word_is(structure, word, " ! not ") ||
        (word_is(structure, word, " - ") && !word_is_binary(structure, word)))
        propose(proposer, 0.6, CHANGE_OPERATOR, word, word + 1, "%s", next);
    if (!word_is(structure, word, " + - * / % ") || !word_is_binary(structure, word) ||
        proposer_joins_text(proposer))
        return;
    int last = operand_end(structure, word + 1);
    bool is_whole = word_at(structure, last + 1)->kind != LEXEME_IDENTIFIER ||
                    word_at(structure, last + 1)->begins_line;
    if (!is_whole || word_is(structure, word + 1, " * & - ! ++ -- sizeof new "))
        return;
    AUTO_FREE char *left = words_text(structure, word - 1, word - 1);
    bool is_one = text_equal(next, "1");
    propose(proposer, is_one ? 0.9 : 0.25, is_one ? CHANGE_OFF_BY_ONE : CHANGE_OPERATOR, word - 1,
            last, "%s", left);
}

/* Whole numbers that should have been real or wide, and brackets that were left out. */
static void change_arithmetic(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    if (!word_is(structure, word, " * / % // ") || !word_is_binary(structure, word))
        return;
    int start = operand_start(structure, word - 1);
    AUTO_FREE char *left = words_text(structure, start, word - 1);
    bool is_c = structure->dialect->syntax == SYNTAX_C;
    if (!structure_is_python(structure) && word_is(structure, word, " / ") &&
        word_is(structure, word_enclosure(structure, word), " ( { ") &&
        !slot_mentions(structure, proposer_slot(proposer), " % "))
        propose(proposer, 0.6, CHANGE_TYPE, start, word - 1, "(double)%s", left);
    if (!structure_is_python(structure) && word_is(structure, word, " * ") &&
        proposer->symptoms->has_large_numbers &&
        !word_is(structure, word_enclosure(structure, word), " [ "))
        propose(proposer, 1, CHANGE_TYPE, start, word - 1, "%s * %s", is_c ? "1LL" : "1L", left);
    if (word_is(structure, start - 1, " + - ") && word_is_binary(structure, start - 1) &&
        !proposer_joins_text(proposer)) {
        int first = operand_start(structure, start - 2);
        AUTO_FREE char *sum = words_text(structure, first, word - 1);
        propose(proposer, 0.5, CHANGE_OPERATOR, first, word - 1, "(%s)", sum);
    }
}

static void swap_value(struct proposer *proposer, int word, const struct strlist *values,
                       double weight)
{
    ARRAY_EACH (value, values)
        propose(proposer, weight, CHANGE_CONSTANT, word, word, "%s", *value);
}

static void change_number(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    AUTO_FREE char *text = words_text(structure, word, word);
    bool is_initial = slot->kind == SLOT_VALUE
                          ? slot->first == slot->last
                          : word == slot->first + 2 && word + 1 >= slot->last &&
                                word_is(structure, word - 1, " = ");
    enum change_kind kind = is_initial ? CHANGE_INITIAL_VALUE : CHANGE_CONSTANT;
    int64_t value;
    if (word_is(structure, word - 1, " return ") && structure->dialect->syntax == SYNTAX_C &&
        !proposer->symptoms->crashes && text_equal(text, "0") &&
        word_is(structure, slot_block(structure, slot)->head, " main "))
        return;
    ARRAY_EACH (number, &proposer->numbers) {
        if (text_made_of(*number, TEXT_DIGITS))
            propose(proposer, strlen(*number) == 1 && **number < '2' ? 0.4 : 0.2, kind, word, word,
                    "%s", *number);
    }
    if (!text_to_integer(text, &value) || value > INT32_MAX)
        return;
    bool follows_minus = word_is(structure, word - 1, " - ");
    propose(proposer, 0.8, kind, word, word, "%lld", (long long)value + 1);
    if (value > 0 || !follows_minus)
        propose(proposer, value > 0 ? 0.8 : 0.4, kind, word, word, "%lld", (long long)value - 1);
    if (value >= 10) {
        propose(proposer, 0.3, kind, word, word, "%s0", text);
        propose(proposer, 0.3, kind, word, word, "%lld", (long long)value / 10);
    }
    if (is_initial && value == 0) {
        propose(proposer, 0.3, kind, word, word, "1000000000");
        propose(proposer, 0.3, kind, word, word, "-1000000000");
    }
}

/* A digit that was read as a character is not yet its value. */
static void take_digit_value(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    int last = operand_end(structure, word);
    bool is_added =
        word_is(structure, word - 1, " + += -= ") || word_is(structure, last + 1, " + % ");
    AUTO_FREE char *text = words_text(structure, word, last);
    bool may_be_digit = strlist_contains(&proposer->characters, "'0'") ||
                        text_equal(word_variable(structure, word)->type, "char");
    if (is_added && may_be_digit && !is_character(structure, last + 2))
        propose(proposer, 0.6, CHANGE_CONSTANT, word, last, "(%s - '0')", text);
}

/* Java's `==` asks whether two objects are the same one. */
static void compare_contents(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    if (!structure_is_java(structure) || !word_is(structure, word, " == != "))
        return;
    int first = operand_start(structure, word - 1);
    int last = operand_end(structure, word + 1);
    const struct variable *variable = word_variable(structure, first);
    AUTO_FREE char *left = words_text(structure, first, word - 1);
    AUTO_FREE char *right = words_text(structure, word + 1, last);
    if (*right == '"' ||
        (variable && isupper((unsigned char)*variable->type) && !text_equal(right, "null")))
        propose(proposer, 1.5, CHANGE_COMPARISON, first, last, "%sjava.util.Objects.equals(%s, %s)",
                word_is(structure, word, " != ") ? "!" : "", left, right);
}

void propose_for_words(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    for (int i = slot->first; i <= slot->last; i++) {
        if (passage_at(structure_code(structure), i)->in_template)
            continue;
        swap_word(proposer, i);
        change_assignment(proposer, i);
        drop_operator(proposer, i);
        change_arithmetic(proposer, i);
        compare_contents(proposer, i);
        if (word_variable(structure, i))
            take_digit_value(proposer, i);
        else if (is_constant(structure, i))
            swap_value(proposer, i, &proposer->constants, 0.5);
        else if (is_character(structure, i))
            swap_value(proposer, i, &proposer->characters, 0.3);
        else if (word_at(structure, i)->kind == LEXEME_NUMBER)
            change_number(proposer, i);
    }
}
