/* Calls the rules, and ranks what they propose by its weight and by how suspect its slot is. */
#include <string.h>

#include "base/text.h"
#include "repair/rules.h"

enum {
    MOST_SLOT_WORDS = 200,  /* each form of a slot repeats them all */
    MOST_PROPOSALS = 20000, /* the least suspect slots of a long source get none */
};

const struct slot *proposer_slot(const struct proposer *proposer)
{
    return &proposer->structure->slots.items[proposer->slot];
}

static void patch_bytes(struct patch *patch, const struct proposer *proposer, struct change change,
                        const char *text)
{
    AUTO_FREE char *copy = xstrdup(text);
    change.text = copy;
    change.from_secret = proposer->from_secret;
    patch_add(patch, &change);
}

void patch_words(struct patch *patch, const struct proposer *proposer, int slot,
                 enum change_kind kind, int first, int last, const char *text)
{
    size_t start = word_start(proposer->structure, first);
    size_t length = word_end(proposer->structure, last) - start;
    if (strlen(text) != length ||
        memcmp(text, proposer->structure->source->data + start, length) != 0)
        patch_bytes(patch, proposer, (struct change){start, length, .kind = kind, .slot = slot},
                    text);
}

void patch_drop(struct patch *patch, const struct proposer *proposer, int slot,
                enum change_kind kind)
{
    const struct structure *structure = proposer->structure;
    const struct slot *statement = &structure->slots.items[slot];
    const struct block *block = slot_block(structure, statement);
    bool is_alone = block->lacks_braces ||
                    (structure_is_python(structure) && block->last_gap == block->first_gap + 2);
    const char *nothing = !is_alone ? "" : structure_is_python(structure) ? "pass" : "{}";
    patch_words(patch, proposer, slot, kind, statement->first, statement->last, nothing);
}

static void patch_after(struct patch *patch, const struct proposer *proposer, int word, int slot,
                        enum change_kind kind, const char *text)
{
    size_t offset = word_end(proposer->structure, word);
    patch_bytes(patch, proposer, (struct change){offset, .kind = kind, .slot = slot}, text);
}

void patch_insert(struct patch *patch, const struct proposer *proposer, int gap,
                  enum change_kind kind, const char *statement)
{
    const struct slot *slots = proposer->structure->slots.items;
    const struct block *block = slot_block(proposer->structure, &slots[gap]);
    AUTO_FREE char *line = xasprintf("\n%s%s", block->indent, statement);
    if (block->lacks_braces)
        patch_after(patch, proposer, slots[block->first_gap].last, NO_SLOT, kind, " {");
    patch_after(patch, proposer, slots[gap].last, gap, kind, line);
    if (block->lacks_braces)
        patch_after(patch, proposer, slots[block->last_gap].last, NO_SLOT, kind, " }");
}

static char *key_of(const struct patch *patch)
{
    struct buffer key = {0};
    ARRAY_EACH (change, &patch->changes)
        buffer_printf(&key, "%d %zu %zu %s\n", change->slot, change->offset, change->length,
                      change->text);
    return buffer_take(&key);
}

void propose_take(struct proposer *proposer, double weight, struct patch *patch)
{
    AUTO(patch) taken = *patch;
    *patch = (struct patch){0};
    int slot = NO_SLOT;
    double suspicion = 0;
    bool has_slot = false;
    ARRAY_EACH (change, &taken.changes) {
        has_slot |= change->slot != NO_SLOT;
        if (change->slot != NO_SLOT && proposer->symptoms->suspicion[change->slot] > suspicion) {
            slot = change->slot;
            suspicion = proposer->symptoms->suspicion[slot];
        }
    }
    if (taken.changes.count == 0 || (has_slot && slot == NO_SLOT))
        return;

    weight *= has_slot ? suspicion : 1;
    AUTO_FREE char *key = key_of(&taken);
    size_t number = proposer->proposals->all.count;
    if (map_get(&proposer->seen, key, &number)) {
        struct proposal *earlier = &proposer->proposals->all.items[number];
        earlier->weight = weight > earlier->weight ? weight : earlier->weight;
        return;
    }
    map_put(&proposer->seen, key, number);
    ARRAY_PUSH(&proposer->proposals->all, {taken, weight, slot, number});
    taken = (struct patch){0};
}

void propose(struct proposer *proposer, double weight, enum change_kind kind, int first, int last,
             const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = xvasprintf(format, arguments);
    va_end(arguments);
    const struct slot *slot = proposer_slot(proposer);
    struct patch patch = {0};
    if (first >= slot->first && first <= last && last <= slot->last)
        patch_words(&patch, proposer, proposer->slot, kind, first, last, text);
    propose_take(proposer, weight, &patch);
}

void propose_insertion(struct proposer *proposer, double weight, enum change_kind kind, int gap,
                       const char *statement)
{
    struct patch patch = {0};
    if (gap >= 0 && !proposer->structure->slots.items[gap].is_dead)
        patch_insert(&patch, proposer, gap, kind, statement);
    propose_take(proposer, weight, &patch);
}

char *spell_if(const struct structure *structure, const char *condition, const char *statement)
{
    return structure_is_python(structure) ? xasprintf("if %s: %s", condition, statement)
                                          : xasprintf("if (%s) %s", condition, statement);
}

char *spell_statement(const struct structure *structure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = xvasprintf(format, arguments);
    va_end(arguments);
    return xasprintf("%s%s", text, structure_is_python(structure) ? "" : ";");
}

static bool ends_operand(const struct structure *structure, int word)
{
    return word_at(structure, word)->kind == LEXEME_IDENTIFIER || word_is(structure, word, " ] ") ||
           (word_is(structure, word, " ) ") &&
            !passage_ends_condition(structure_code(structure), word));
}

int operand_start(const struct structure *structure, int last)
{
    for (int word = last;;) {
        int partner = word_partner(structure, word);
        bool closes = partner >= 0 && partner < word;
        word = closes ? partner : word;
        bool starts_line = structure_is_python(structure) && word_at(structure, word)->begins_line;
        if (word_is(structure, word - 1, " . -> :: "))
            word -= 2;
        else if (closes && !starts_line && ends_operand(structure, word - 1))
            word--;
        else
            return word;
    }
}

int operand_end(const struct structure *structure, int first)
{
    const struct passage *code = structure_code(structure);
    for (int next = passage_skip(code, first);;) {
        if (word_is(structure, next, " . -> :: "))
            next += 2;
        else if (word_is(structure, next, " ( [ ") && !word_at(structure, next)->begins_line)
            next = passage_skip(code, next);
        else
            return next - 1;
    }
}

bool slot_mentions(const struct structure *structure, const struct slot *slot, const char *names)
{
    return words_find(structure, slot->first, slot->last, names) >= 0;
}

bool word_is_binary(const struct structure *structure, int word)
{
    return passage_is_binary(structure_code(structure), word) ||
           word_is(structure, word - 1, " True False None ");
}

bool proposer_joins_text(const struct proposer *proposer)
{
    const struct slot *slot = proposer_slot(proposer);
    for (int i = slot->first; i <= slot->last; i++) {
        if (*word_at(proposer->structure, i)->text == '"' &&
            (word_is(proposer->structure, i - 1, " + ") ||
             word_is(proposer->structure, i + 1, " + ")))
            return true;
    }
    return false;
}

static int by_weight(const void *left, const void *right)
{
    const struct proposal *a = left;
    const struct proposal *b = right;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static void propose_for_slots(struct proposer *proposer)
{
    static void (*const rules[])(struct proposer * proposer) = {
        propose_for_input,     propose_for_python,     propose_for_words,
        propose_for_variables, propose_for_conditions, propose_for_statements};
    AUTO(proposals) order = {0};
    for (size_t i = 0; i < proposer->structure->slots.count; i++)
        ARRAY_PUSH(&order.all, {.weight = proposer->symptoms->suspicion[i], .number = i});
    ARRAY_SORT(&order.all, by_weight);
    ARRAY_EACH (next, &order.all) {
        if (next->weight <= 0 || proposer->proposals->all.count > MOST_PROPOSALS)
            break;
        proposer->slot = (int)next->number;
        if (proposer_slot(proposer)->last - proposer_slot(proposer)->first > MOST_SLOT_WORDS)
            continue;
        for (size_t i = 0; i < COUNT_OF(rules); i++)
            rules[i](proposer);
    }
}

static void proposer_release(struct proposer *proposer)
{
    map_release(&proposer->seen);
    ARRAY_EACH (atom, &proposer->atoms)
        free(atom->text);
    ARRAY_RELEASE(&proposer->atoms);
    strlist_release(&proposer->characters);
    strlist_release(&proposer->constants);
    strlist_release(&proposer->numbers);
}

void proposals_init(struct proposals *proposals, const struct structure *structure,
                    const struct symptoms *symptoms)
{
    *proposals = (struct proposals){0};
    AUTO(proposer) proposer = {structure, symptoms, .proposals = proposals};
    collect_values(&proposer);
    collect_atoms(&proposer);
    propose_for_layout(&proposer);
    propose_for_declarations(&proposer);
    propose_for_slots(&proposer);
    /* Last, since the first to propose an edit says whether it is secret. */
    propose_for_literals(&proposer);
    ARRAY_SORT(&proposals->all, by_weight);
}

void proposals_release(struct proposals *proposals)
{
    ARRAY_EACH (proposal, &proposals->all)
        patch_release(&proposal->patch);
    ARRAY_RELEASE(&proposals->all);
}

/* Two that add braces might add the same ones. */
bool proposals_are_apart(const struct proposal *a, const struct proposal *b)
{
    ARRAY_EACH (first, &a->patch.changes) {
        ARRAY_EACH (second, &b->patch.changes) {
            if ((first->slot == second->slot && first->slot != NO_SLOT) ||
                first->offset == second->offset)
                return false;
        }
    }
    return true;
}

bool proposal_is_cosmetic(const struct proposal *proposal)
{
    return proposal->patch.changes.items->kind <= CHANGE_NUMBER_FORMAT;
}
