/* Edits of types, sizes and keywords. No run can switch between these, so each needs a build, and
 * they are proposed only where the symptoms point to them. */
#include <string.h>

#include "base/text.h"
#include "repair/rules.h"
#include "repair/string_literal.h"

enum {
    LARGEST_GROWN_SIZE = 10000000
};

struct widening {
    const char *from;
    const char *to;
    const char *letter; /* of its conversions, which get LENGTH before it */
    const char *length;
    bool only_sums; /* and products */
};

/* Whether it is given a value that grows from its own, or that is a sum or a product. */
static bool accumulates(const struct structure *structure, const struct variable *variable)
{
    ARRAY_EACH (slot, &structure->slots) {
        bool is_target = slot->kind == SLOT_VALUE
                             ? slot->first == variable->name + 2
                             : word_variable(structure, slot->first) == variable;
        if (is_target && !slot->in_head && slot_mentions(structure, slot, " += *= * + "))
            return true;
    }
    return false;
}

static bool is_widened(const struct structure *structure, const struct widening *widening,
                       const struct variable *variable)
{
    AUTO_FREE char *without_sign = xasprintf("unsigned %s", widening->from);
    if (!variable ||
        !(text_equal(variable->type, widening->from) || text_equal(variable->type, without_sign)) ||
        (variable->declaration > 0 && !word_is(structure, variable->declaration - 1, " ; { } ")))
        return false;
    ARRAY_EACH (other, &structure->variables) {
        if (other->declaration == variable->declaration &&
            (!widening->only_sums || accumulates(structure, other)))
            return true;
    }
    return false;
}

static void widen_format(struct patch *patch, const struct proposer *proposer,
                         const struct widening *widening, int word)
{
    const struct structure *structure = proposer->structure;
    AUTO(string_literal) literal = {0};
    if (!string_literal_init(&literal, structure, word) || !literal.is_printf)
        return;
    int close = word_partner(structure, word_enclosure(structure, word));
    int comma = words_find_outer(structure, word, close, " , ");
    for (size_t i = 0; i < literal.conversions.count && comma >= 0; i++) {
        int next = words_find_outer(structure, comma + 1, close, " , ");
        bool is_wide = false;
        for (int j = comma + 1; j < (next < 0 ? close : next); j++)
            is_wide |= is_widened(structure, widening, word_variable(structure, j)) &&
                       !word_is(structure, word_enclosure(structure, j), " [ ");
        char **conversion = &literal.conversions.items[i];
        if (is_wide && text_ends_with(*conversion, widening->letter) && !strchr(*conversion, 'l'))
            replace_take(conversion, xasprintf("%.*s%s%s", (int)strlen(*conversion) - 1,
                                               *conversion, widening->length, widening->letter));
        comma = next;
    }
    AUTO_FREE char *source = string_literal_spell(&literal, literal.text, &literal.conversions);
    if (source)
        patch_words(patch, proposer, NO_SLOT, CHANGE_TYPE, word, word, source);
}

static void widen(struct proposer *proposer, double weight, struct widening widening)
{
    const struct structure *structure = proposer->structure;
    struct patch patch = {0};
    int done = -1;
    ARRAY_EACH (variable, &structure->variables) {
        if (variable->declaration == done || !is_widened(structure, &widening, variable))
            continue;
        done = variable->declaration;
        AUTO_FREE char *name = xasprintf(" %s ", widening.from);
        int type = words_find(structure, done, variable->name, name);
        if (type >= 0)
            patch_words(&patch, proposer, NO_SLOT, CHANGE_TYPE, type, type, widening.to);
    }
    int count = patch.changes.count > 0 && structure->dialect->syntax == SYNTAX_C
                    ? (int)structure_code(structure)->words.count
                    : 0;
    for (int i = 0; i < count; i++)
        widen_format(&patch, proposer, &widening, i);
    propose_take(proposer, weight, &patch);
}

static void grow(struct patch *patch, const struct proposer *proposer, const struct lexeme *size,
                 int factor)
{
    AUTO_FREE char *text = xstrndup(size->text, size->length);
    size_t offset = (size_t)(size->text - proposer->structure->source->data);
    int64_t value;
    if (!text_to_integer(text, &value) || value <= 1 || value > LARGEST_GROWN_SIZE / factor)
        return;
    AUTO_FREE char *larger = xasprintf("%d", (int)value * factor);
    patch_add(patch,
              &(struct change){offset, size->length, larger, CHANGE_ARRAY_SIZE, .slot = NO_SLOT});
}

/* Sizes that are written out, and the macros and constants that may be sizes. */
static void grow_arrays(struct proposer *proposer, double weight, int factor)
{
    const struct structure *structure = proposer->structure;
    struct patch patch = {0};
    ARRAY_EACH (variable, &structure->variables) {
        int name = variable->name;
        bool is_constant =
            words_find(structure, variable->declaration, name, " const constexpr final ") >= 0 &&
            word_is(structure, name + 1, " = ") && word_is(structure, name + 3, " ; , ");
        if (is_constant ||
            (word_is(structure, name + 1, " [ ") && word_is(structure, name + 3, " ] ")))
            grow(&patch, proposer, word_at(structure, name + 2), factor);
    }
    ARRAY_EACH (word, &structure_code(structure)->words) {
        int index = (int)(word - structure_code(structure)->words.items);
        if (word_is(structure, index - 3, " new ") && word_is(structure, index + 1, " ] "))
            grow(&patch, proposer, &word->lexeme, factor);
    }
    ARRAY_EACH (passage, &structure->passages.all) {
        if (passage->is_macro && passage->words.count == 1 &&
            passage->words.items->lexeme.length > 1)
            grow(&patch, proposer, &passage->words.items->lexeme, factor);
    }
    propose_take(proposer, weight, &patch);
}

/* An `if` that should have been the `else` of the one before it. */
static void change_branches(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    bool is_python = structure_is_python(structure);
    struct patch all = {0};
    for (size_t i = 1; i < structure->blocks.count; i++) {
        const struct block *block = &structure->blocks.items[i];
        int gap = block_gap_beside(structure, (int)i, -1);
        if (!word_is(structure, block->head, " if ") || gap <= 0 ||
            structure->slots.items[gap].first != block->head || block->condition < 0 ||
            proposer->symptoms->suspicion[block->condition] <= 0)
            continue;
        const struct block *before = slot_block(structure, &structure->slots.items[gap - 1]);
        while (before->parent > block->parent)
            before = &structure->blocks.items[before->parent];
        if (before->parent == block->parent && word_is(structure, before->head, " if elif "))
            patch_words(&all, proposer, NO_SLOT, CHANGE_CONDITION, block->head, block->head,
                        is_python ? "elif" : "else if");
    }
    propose_take(proposer, 0.3, &all);
}

void propose_for_declarations(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    const struct symptoms *symptoms = proposer->symptoms;
    change_branches(proposer);
    if (structure_is_python(structure))
        return;
    const char *wide = structure->dialect->syntax == SYNTAX_C ? "long long" : "long";
    if (symptoms->has_large_numbers) {
        widen(proposer, 2, (struct widening){"int", wide, "d", "ll", true});
        widen(proposer, 0.6, (struct widening){"int", wide, "d", "ll", false});
        widen(proposer, 3, (struct widening){"short", "int", "d", "", false});
    }
    widen(proposer, 0.3, (struct widening){"float", "double", "f", "l", false});
    if (structure->dialect->syntax == SYNTAX_C || symptoms->crashes)
        grow_arrays(proposer, symptoms->crashes ? 1.2 : 0.1, 10);
    if (symptoms->crashes)
        grow_arrays(proposer, 1.1, 1000);
}

/* Whether the first thing that its block does with it is to set it. */
static bool is_set_at_once(const struct structure *structure, const struct variable *variable)
{
    ARRAY_EACH (slot, &structure->slots) {
        for (int i = slot->first; i <= slot->last; i++) {
            if (word_variable(structure, i) != variable)
                continue;
            bool is_read_in = word_is(structure, i - 1, " & >> ");
            bool is_assigned = word_is(structure, i + 1, " = ");
            for (int j = i + 1; j <= slot->last && slot->kind != SLOT_CONDITION; j++)
                is_assigned &= word_variable(structure, j) != variable;
            int holder = slot->in_head ? slot_block(structure, slot)->parent : slot->block;
            bool is_sure = holder == variable->block || slot->kind == SLOT_STEP;
            return is_read_in || (is_assigned && is_sure);
        }
    }
    return true;
}

static bool has_fixed_size(const struct structure *structure, const struct variable *array)
{
    for (int i = array->name + 1; i <= array->unset_end; i++) {
        ARRAY_EACH (other, &structure->variables) {
            if (words_equal(structure, other->name, i))
                return false;
        }
    }
    return word_is(structure, array->name + 1, " [ ");
}

static const char *initial_value(const struct structure *structure, const struct variable *variable)
{
    if (structure_is_java(structure)) {
        bool is_primitive = variable->dimensions == 0 && *variable->type >= 'a';
        return !is_primitive                           ? " = null"
               : text_equal(variable->type, "boolean") ? " = false"
                                                       : " = 0";
    }
    if (variable->dimensions == 1 && text_equal(variable->type, "char") &&
        has_fixed_size(structure, variable))
        return " = \"\"";
    struct variable element = *variable;
    element.dimensions = 0;
    if (variable->dimensions == 1 && variable_is_number(&element) &&
        has_fixed_size(structure, variable))
        return is_set_at_once(structure, variable) ? NULL : " = {0}";
    return variable_is_number(variable) && !is_set_at_once(structure, variable) ? " = 0" : NULL;
}

void propose_initial_values(struct patch *patch, const struct structure *structure)
{
    ARRAY_EACH (variable, &structure->variables) {
        const char *value = variable->unset_end >= 0 ? initial_value(structure, variable) : NULL;
        if (!value)
            continue;
        AUTO_FREE char *declarator = words_text(structure, variable->name, variable->unset_end);
        AUTO_FREE char *text = xasprintf("%s%s", declarator, value);
        patch_add(patch, &(struct change){word_start(structure, variable->name), strlen(declarator),
                                          text, CHANGE_INITIAL_VALUE, NO_SLOT,
                                          .step = (int)patch->changes.count});
    }
}
