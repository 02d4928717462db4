/* Edits that drop, add or move a statement. What they add is mostly a copy of one that the same
 * function has elsewhere. */
#include "base/text.h"
#include "repair/rules.h"

static int function_of(const struct structure *structure, const struct slot *slot)
{
    return block_around(structure, slot->block, BLOCK_FUNCTION);
}

static bool is_in_loop(const struct structure *structure, const struct slot *slot)
{
    return block_around(structure, slot->block, BLOCK_LOOP) > function_of(structure, slot);
}

static bool is_gap(const struct structure *structure, int index, int block)
{
    return index >= 0 && (size_t)index < structure->slots.count &&
           structure->slots.items[index].kind == SLOT_GAP &&
           structure->slots.items[index].block == block;
}

static bool may_stand_in(const struct structure *structure, const struct slot *statement, int gap)
{
    const struct slot *place = &structure->slots.items[gap];
    return !place->is_dead && function_of(structure, statement) == function_of(structure, place) &&
           words_fit(structure, statement->first, statement->last, place) &&
           (!word_is(structure, statement->first, " break continue ") ||
            is_in_loop(structure, place));
}

static void move_to(struct proposer *proposer, int gap, double weight)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    if (gap < 0 || !may_stand_in(structure, slot, gap))
        return;
    AUTO_FREE char *text = words_text(structure, slot->first, slot->last);
    struct patch patch = {0};
    patch_drop(&patch, proposer, proposer->slot, CHANGE_MOVED);
    patch_insert(&patch, proposer, gap, CHANGE_MOVED, text);
    propose_take(proposer, weight, &patch);
}

/* Past its neighbours, to the ends of its block, out of that, or into a block beside it. */
static void move_statement(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    const struct block *block = slot_block(structure, slot);
    for (int direction = -1; direction <= 1; direction += 2) {
        int gap = proposer->slot + 2 * direction;
        while (gap > block->first_gap && gap < block->last_gap &&
               !is_gap(structure, gap, slot->block))
            gap += direction;
        if (is_gap(structure, gap, slot->block))
            move_to(proposer, gap, 0.3);
        move_to(proposer, block_gap_beside(structure, slot->block, direction), 0.4);
    }
    int loop = block_around(structure, slot->block, BLOCK_LOOP);
    if (loop >= 0)
        move_to(proposer, block_gap_beside(structure, loop, 1),
                word_is(structure, slot->first, " return ") ? 1.5 : 0.3);
    if (block->first_gap != proposer->slot - 1)
        move_to(proposer, block->first_gap, 0.15);
    if (block->last_gap != proposer->slot + 1)
        move_to(proposer, block->last_gap, 0.2);
    ARRAY_EACH (inner, &structure->blocks) {
        int index = (int)(inner - structure->blocks.items);
        if (inner->parent != slot->block)
            continue;
        if (block_gap_beside(structure, index, -1) == proposer->slot + 1)
            move_to(proposer, inner->first_gap, 0.3);
        if (block_gap_beside(structure, index, 1) == proposer->slot - 1)
            move_to(proposer, inner->last_gap, 0.3);
    }
}

static void change_return(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    int function = function_of(structure, slot);
    bool in_main =
        function >= 0 && word_is(structure, structure->blocks.items[function].head, " main ");
    if (word_is(structure, slot->first, " return ") && in_main && proposer->symptoms->crashes)
        propose(proposer, 5, CHANGE_RETURN, slot->first + 1, slot->last - 1, "0");
    if (!structure_is_python(structure) || function < 0 ||
        operand_end(structure, slot->first) != slot->last || !word_is(structure, slot->last, " ) "))
        return;
    bool prints = word_is(structure, slot->first, " print ");
    AUTO_FREE char *value =
        words_text(structure, slot->first + (prints ? 2 : 0), slot->last - prints);
    propose(proposer, prints ? 1.5 : 0.5, CHANGE_RETURN, slot->first, slot->last, "return %s",
            value);
}

static void change_statement(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    bool leaves = word_is(structure, slot->first, " return throw ");
    bool ends_function = slot_block(structure, slot)->kind == BLOCK_FUNCTION;
    change_return(proposer);
    if (leaves && (structure_is_java(structure) || ends_function))
        return;
    struct patch patch = {0};
    patch_drop(&patch, proposer, proposer->slot, CHANGE_DROPPED);
    propose_take(proposer, 0.6, &patch);
    move_statement(proposer);
    if (word_is(structure, slot->first, " break continue ") && is_in_loop(structure, slot))
        propose(proposer, 0.6, CHANGE_OPERATOR, slot->first, slot->first, "%s",
                word_is(structure, slot->first, " break ") ? "continue" : "break");
}

/* A missing special case is mostly at the start of a function, or after its main loop. */
static void insert_guarded(struct proposer *proposer, const char *statement, double weight)
{
    const struct structure *structure = proposer->structure;
    ARRAY_EACH (atom, &proposer->atoms) {
        AUTO_FREE char *guarded = spell_if(structure, atom->text, statement);
        if (words_fit(structure, atom->first, atom->last, proposer_slot(proposer)))
            propose_insertion(proposer, weight * atom->weight, CHANGE_ADDED, proposer->slot,
                              guarded);
    }
}

static bool follows_loop(const struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    return proposer->slot > 0 && slot[-1].block != slot->block &&
           slot_block(structure, slot - 1)->kind == BLOCK_LOOP &&
           slot_block(structure, slot - 1)->parent == slot->block;
}

static void insert_copies(struct proposer *proposer, double weight)
{
    const struct structure *structure = proposer->structure;
    const struct slot *gap = proposer_slot(proposer);
    ARRAY_EACH (donor, &structure->slots) {
        if (donor->kind != SLOT_STATEMENT || !may_stand_in(structure, donor, proposer->slot) ||
            donor == gap - 1 || donor == gap + 1)
            continue;
        AUTO_FREE char *text = words_text(structure, donor->first, donor->last);
        bool prints = slot_mentions(structure, donor, PRINTING_WORDS);
        bool is_after_its_loop =
            follows_loop(proposer) && block_holds(structure, gap[-1].block, donor->block);
        propose_insertion(proposer, is_after_its_loop ? 0.35 : weight, CHANGE_ADDED, proposer->slot,
                          text);
        if (is_after_its_loop && (prints || !is_in_loop(structure, gap)))
            insert_guarded(proposer, text, prints ? 0.1 : 0.04);
    }
}

static void insert_for_variable(struct proposer *proposer, const struct variable *variable,
                                double weight)
{
    const struct structure *structure = proposer->structure;
    bool is_python = structure_is_python(structure);
    AUTO_FREE char *name = words_text(structure, variable->name, variable->name);
    AUTO(strlist) statements = {0};
    if (variable_is_number(variable)) {
        strlist_add_take(&statements, spell_statement(structure, "%s = 0", name));
        strlist_add_take(&statements,
                         spell_statement(structure, "%s%s", name, is_python ? " -= 1" : "--"));
        strlist_add_take(&statements,
                         spell_statement(structure, "%s%s", name, is_python ? " += 1" : "++"));
        strlist_add_take(&statements, spell_statement(structure, "%s = 1", name));
    }
    ARRAY_EACH (statement, &statements) {
        propose_insertion(proposer, weight, CHANGE_ADDED, proposer->slot, *statement);
        weight *= 0.8;
    }
    AUTO_FREE char *result = xasprintf("return %s", name);
    if (is_python && function_of(structure, proposer_slot(proposer)) >= 0 &&
        !is_in_loop(structure, proposer_slot(proposer)))
        propose_insertion(
            proposer,
            proposer->slot == slot_block(structure, proposer_slot(proposer))->last_gap ? 1 : 0.1,
            CHANGE_RETURN, proposer->slot, result);
}

/* After a loop that fills an array of characters, the string has to be ended. */
static void insert_terminator(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    const struct slot *gap = proposer_slot(proposer);
    ARRAY_EACH (donor, &structure->slots) {
        if (!block_holds(structure, gap[-1].block, donor->block))
            continue;
        for (int i = donor->first; i < donor->last; i++) {
            const struct variable *array = word_variable(structure, i);
            if (!array || !text_equal(array->type, "char") || !word_is(structure, i + 1, " [ ") ||
                !word_variable(structure, i + 2) || !words_fit(structure, i, i + 2, gap) ||
                !word_is(structure, word_partner(structure, i + 1) + 1, " = "))
                continue;
            AUTO_FREE char *element = words_text(structure, i, i + 2);
            AUTO_FREE char *exact = spell_statement(structure, "%s] = '\\0'", element);
            AUTO_FREE char *early = spell_statement(structure, "%s - 1] = '\\0'", element);
            propose_insertion(proposer, 1.2, CHANGE_ADDED, proposer->slot, exact);
            propose_insertion(proposer, 0.4, CHANGE_ADDED, proposer->slot, early);
        }
    }
}

static void insert_returns(struct proposer *proposer)
{
    static const char *const values[] = {"0", "False", "True", "[]", "-1", "None"};
    const struct structure *structure = proposer->structure;
    const struct block *block = slot_block(structure, proposer_slot(proposer));
    for (size_t i = 0; i < COUNT_OF(values) && block->kind == BLOCK_FUNCTION; i++) {
        AUTO_FREE char *statement = xasprintf("return %s", values[i]);
        if (proposer->slot == block->last_gap)
            propose_insertion(proposer, 0.8, CHANGE_RETURN, proposer->slot, statement);
        if (proposer->slot == block->first_gap)
            insert_guarded(proposer, statement, 0.2 / (double)(i + 1));
    }
}

/* Whether an endless loop might end if VARIABLE changed in this gap. */
static bool might_end_loop(const struct proposer *proposer, const struct variable *variable)
{
    const struct structure *structure = proposer->structure;
    const struct block *block = slot_block(structure, proposer_slot(proposer));
    if (!proposer->symptoms->never_ends || block->kind != BLOCK_LOOP || block->condition < 0 ||
        proposer->slot != block->last_gap)
        return false;
    const struct slot *condition = &structure->slots.items[block->condition];
    for (int i = condition->first; i <= condition->last; i++) {
        if (word_variable(structure, i) == variable)
            return true;
    }
    return false;
}

static void fill_gap(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    const struct slot *gap = proposer_slot(proposer);
    const struct block *block = slot_block(structure, gap);
    bool is_last = proposer->slot == block->last_gap;
    bool starts_loop = proposer->slot == block->first_gap && block->kind == BLOCK_LOOP;
    double weight = is_last || follows_loop(proposer) || starts_loop ? 0.16 : 0.05;
    insert_copies(proposer, proposer->symptoms->never_ends && is_last ? 3 * weight : weight);
    ARRAY_EACH (variable, &structure->variables) {
        bool is_own =
            block_around(structure, variable->block, BLOCK_FUNCTION) == function_of(structure, gap);
        if (variable_is_visible(structure, variable, gap) &&
            (is_own || !structure_is_python(structure)))
            insert_for_variable(proposer, variable,
                                might_end_loop(proposer, variable) ? 2 : weight);
    }
    if (follows_loop(proposer) && structure->dialect->syntax == SYNTAX_C)
        insert_terminator(proposer);
    if (structure_is_python(structure))
        insert_returns(proposer);
    if (!is_in_loop(structure, gap))
        return;
    AUTO_FREE char *leave = spell_statement(structure, "break");
    AUTO_FREE char *skip = spell_statement(structure, "continue");
    if (is_last || slot_block(structure, gap)->kind == BLOCK_OTHER) {
        propose_insertion(proposer, 0.4, CHANGE_ADDED, proposer->slot, leave);
        propose_insertion(proposer, 0.4, CHANGE_ADDED, proposer->slot, skip);
    }
    if (starts_loop) {
        insert_guarded(proposer, leave, 0.06);
        insert_guarded(proposer, skip, 0.06);
    }
}

void propose_for_statements(struct proposer *proposer)
{
    const struct slot *slot = proposer_slot(proposer);
    if (slot->kind == SLOT_STATEMENT)
        change_statement(proposer);
    if (slot->kind == SLOT_GAP && !slot->is_dead)
        fill_gap(proposer);
}
