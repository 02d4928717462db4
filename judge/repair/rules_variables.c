/* Edits that use another variable, or the same one in another way. */
#include "base/text.h"
#include "repair/rules.h"

static bool is_written_to(const struct structure *structure, int first, int last)
{
    while (word_enclosure(structure, first) < 0 && word_is(structure, last + 1, " , "))
        last = operand_end(structure, last + 2); /* the rest of Python's `a, b = ` */
    return word_is(structure, last + 1, ASSIGNMENT_WORDS "++ -- ") ||
           word_is(structure, first - 1, " ++ -- >> for ") ||
           word_is(structure, word_enclosure(structure, first) - 1, " swap ") ||
           (word_is(structure, first - 1, " & ") && !word_is_binary(structure, first - 1));
}

/* A variable, an element or a length that is one too large or too small. */
static void shift_by_one(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    const struct variable *variable = word_variable(structure, word);
    int last = operand_end(structure, word);
    bool is_length = word_is(structure, word, " len strlen ") ||
                     words_find(structure, word, last, " size length ") > word;
    bool is_number = variable && last == word && variable_is_number(variable);
    if (!(is_length || is_number) || is_written_to(structure, word, last) ||
        word_is(structure, word - 1, " . -> "))
        return;
    AUTO_FREE char *text = words_text(structure, word, last);
    bool is_bound = word_is(structure, word - 1, " * / % // - ! ) << ") ||
                    word_is(structure, last + 1, " * / % // ** ") ||
                    (proposer_joins_text(proposer) && !word_is(structure, word - 1, " ( [ "));
    bool is_index = word_is(structure, word_enclosure(structure, word), " [ ");
    bool in_range = word_is(structure, word_enclosure(structure, word) - 1, " range ");
    double weight = is_index || in_range || is_length ? 0.7 : 0.35;
    for (const char *sign = "+-"; *sign; sign++)
        propose(proposer, weight, CHANGE_OFF_BY_ONE, word, last, "%s%s %c 1%s", is_bound ? "(" : "",
                text, *sign, is_bound ? ")" : "");
}

static bool are_alike(const struct structure *structure, const struct variable *a,
                      const struct variable *b)
{
    bool both_whole = structure->dialect->syntax == SYNTAX_C && variable_is_number(a) &&
                      variable_is_number(b) && variable_is_real(a) == variable_is_real(b);
    bool is_unstated = text_equal(a->type, "auto") || text_equal(a->type, "var");
    return a != b && a->dimensions == b->dimensions &&
           (both_whole || (text_equal(a->type, b->type) && !is_unstated));
}

static void swap_variable(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    const struct variable *variable = word_variable(structure, word);
    bool is_target = is_written_to(structure, word, word);
    ARRAY_EACH (other, &structure->variables) {
        bool makes_local =
            structure_is_python(structure) && is_target && other->block != variable->block;
        if (!are_alike(structure, variable, other) || makes_local ||
            !variable_is_visible(structure, other, slot))
            continue;
        AUTO_FREE char *name = words_text(structure, other->name, other->name);
        propose(proposer, is_target ? 0.2 : 0.3, CHANGE_VARIABLE, word, word, "%s", name);
    }
    if (variable_is_number(variable) && !is_target && operand_end(structure, word) == word)
        propose(proposer, 0.12, CHANGE_CONSTANT, word, word, "0");
}

static void swap_number_for_variable(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    ARRAY_EACH (variable, &structure->variables) {
        AUTO_FREE char *name = words_text(structure, variable->name, variable->name);
        if (variable_is_number(variable) && !variable_is_real(variable) &&
            variable_is_visible(structure, variable, proposer_slot(proposer)))
            propose(proposer, 0.12, CHANGE_VARIABLE, word, word, "%s", name);
    }
}

static void swap_arguments(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    const struct variable *first = word_variable(structure, word);
    const struct variable *second = word_variable(structure, word + 2);
    if (!second || !word_is(structure, word - 1, " ( , ") || !word_is(structure, word + 1, " , ") ||
        !word_is(structure, word + 3, " , ) ") || !are_alike(structure, first, second))
        return;
    AUTO_FREE char *a = words_text(structure, word, word);
    AUTO_FREE char *b = words_text(structure, word + 2, word + 2);
    propose(proposer, 0.4, CHANGE_VARIABLE, word, word + 2, "%s, %s", b, a);
}

/* An index was taken for its element, or the other way round. */
static void swap_index_and_element(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    const struct variable *variable = word_variable(structure, word);
    int last = operand_end(structure, word);
    if (is_written_to(structure, word, last) || word_is(structure, word - 1, " [ "))
        return;
    AUTO_FREE char *index =
        words_text(structure, last > word ? word + 2 : word, last > word ? last - 1 : word);
    if (last == word + 3 && word_is(structure, last, " ] ") && word_variable(structure, word + 2))
        propose(proposer, 0.25, CHANGE_VARIABLE, word, last, "%s", index);
    if (last > word || !variable_is_number(variable) || variable_is_real(variable))
        return;
    ARRAY_EACH (array, &structure->variables) {
        AUTO_FREE char *name = words_text(structure, array->name, array->name);
        if (array->dimensions == 1 && text_equal(array->type, variable->type) &&
            variable_is_visible(structure, array, proposer_slot(proposer)))
            propose(proposer, 0.12, CHANGE_VARIABLE, word, word, "%s[%s]", name, index);
    }
}

void propose_for_variables(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    for (int i = slot->first; i <= slot->last; i++) {
        if (passage_at(structure_code(structure), i)->in_template)
            continue;
        if (word_at(structure, i)->kind == LEXEME_NUMBER)
            swap_number_for_variable(proposer, i);
        if (word_at(structure, i)->kind == LEXEME_IDENTIFIER)
            shift_by_one(proposer, i);
        if (!word_variable(structure, i))
            continue;
        swap_variable(proposer, i);
        swap_arguments(proposer, i);
        swap_index_and_element(proposer, i);
    }
}
