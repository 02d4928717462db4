/* Edits for the slips that only Python lets through to a run. */
#include <ctype.h>

#include "base/text.h"
#include "repair/rules.h"

/* A name that nothing defines is probably a slip for one that is much like it. */
static void correct_name(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    AUTO_FREE char *name = words_text(structure, word, word);
    bool is_called = word_is(structure, word + 1, " ( ");
    if (!proposer->symptoms->crashes || word_is(structure, word - 1, " . ") ||
        word_is(structure, word + 1, " = "))
        return;
    if (word_is(structure, word, " true false none "))
        propose(proposer, 3, CHANGE_VARIABLE, word, word, "%c%s", toupper((unsigned char)*name),
                name + 1);
    ARRAY_EACH (variable, &structure->variables) {
        AUTO_FREE char *other = words_text(structure, variable->name, variable->name);
        if (!is_called && variable_is_visible(structure, variable, proposer_slot(proposer)))
            propose(proposer, text_distance(name, other) <= 2 ? 2 : 0.8, CHANGE_VARIABLE, word,
                    word, "%s", other);
    }
    ARRAY_EACH (block, &structure->blocks) {
        AUTO_FREE char *other = words_text(structure, block->head, block->head);
        if (is_called && block->kind == BLOCK_FUNCTION && text_distance(name, other) <= 2)
            propose(proposer, 2, CHANGE_VARIABLE, word, word, "%s", other);
    }
}

/* What Python reads is text, until it is told otherwise. */
static void convert_input(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    if (!word_is(structure, word, " input ") || word_is(structure, word - 2, " int float "))
        return;
    int last = operand_end(structure, word);
    AUTO_FREE char *call = words_text(structure, word, last);
    if (words_find(structure, word, last, " split ") < 0)
        propose(proposer, 2, CHANGE_INPUT, word, last, "int(%s)", call);
    else if (!slot_mentions(structure, proposer_slot(proposer), " int float "))
        propose(proposer, 2, CHANGE_INPUT, word, last, "list(map(int, %s))", call);
}

/* A Python list is changed where it stands by some methods, and by others not. */
static void change_copying(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    const struct variable *last = word_variable(structure, slot->last);
    AUTO_FREE char *name = words_text(structure, slot->last, slot->last);
    if (last && last->dimensions > 0 && word_is(structure, slot->last - 1, " = in "))
        propose(proposer, 0.7, CHANGE_VARIABLE, slot->last, slot->last, "%s[:]", name);
    int equals = words_find_outer(structure, slot->first, slot->last, " = return ");
    int method = word_partner(structure, slot->last) - 1;
    if (slot->kind != SLOT_STATEMENT || !word_is(structure, method - 1, " . ") ||
        !word_is(structure, method, " append extend sort reverse remove insert ") || equals < 0)
        return;
    AUTO_FREE char *call = words_text(structure, equals + 1, slot->last);
    AUTO_FREE char *list = words_text(structure, equals + 1, method - 2);
    bool returns = word_is(structure, equals, " return ");
    propose(proposer, 2, CHANGE_RETURN, slot->first, slot->last, "%s%s%s", call,
            returns ? "; return " : "", returns ? list : "");
}

static void change_call(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    int close = word_is(structure, word + 1, " ( ") ? word_partner(structure, word + 1) : -1;
    if (close < 0)
        return;
    bool sorts = word_is(structure, word, " sort sorted ");
    const char *comma = close > word + 2 ? ", " : "";
    if (sorts && words_find(structure, word, close, " reverse ") < 0)
        propose(proposer, 1, CHANGE_FUNCTION, close, close, "%sreverse=True)", comma);
    if (sorts && words_find(structure, word, close, " key ") < 0)
        propose(proposer, 1, CHANGE_FUNCTION, close, close, "%skey=int)", comma);
    if (!*comma || words_find_outer(structure, word + 2, close, " , for ") >= 0 ||
        word == proposer_slot(proposer)->first || word_is(structure, word - 1, " . "))
        return;
    AUTO_FREE char *argument = words_text(structure, word + 2, close - 1);
    if (word_is(structure, word, " print list tuple set str int abs sorted "))
        propose(proposer, word_is(structure, word, " print ") ? 3 : 0.4, CHANGE_FUNCTION, word,
                close, "%s", argument);
}

/* A list where its length or its indexes belong, or an item where a list does. */
static void change_collection(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    AUTO_FREE char *name = words_text(structure, word, word);
    if (word == slot->first && word_is(structure, word + 1, " += ")) {
        AUTO_FREE char *item = words_text(structure, word + 2, slot->last);
        propose(proposer, 1, CHANGE_OPERATOR, word + 2, slot->last, "[%s]", item);
    }
    if (word_is(structure, word - 2, " range ") && word_is(structure, word + 1, " ) "))
        propose(proposer, 3, CHANGE_FUNCTION, word, word, "len(%s)", name);
    if (slot->kind == SLOT_VALUE && slot->first == slot->last)
        propose(proposer, 0.8, CHANGE_FUNCTION, word, word, "range(len(%s))", name);
}

void propose_for_python(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    if (!structure_is_python(structure) || slot->kind == SLOT_GAP)
        return;
    change_copying(proposer);
    for (int i = slot->first; i <= slot->last; i++) {
        const struct variable *variable = word_variable(structure, i);
        if (variable && variable->dimensions > 0)
            change_collection(proposer, i);
        if (variable || word_at(structure, i)->kind != LEXEME_IDENTIFIER)
            continue;
        correct_name(proposer, i);
        convert_input(proposer, i);
        change_call(proposer, i);
    }
}
