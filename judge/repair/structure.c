/* Builds a structure, and answers questions about it. */
#include <string.h>

#include "base/text.h"
#include "repair/structure_reader.h"

bool structure_is_python(const struct structure *structure)
{
    return structure->dialect->syntax == SYNTAX_PYTHON;
}

bool structure_is_java(const struct structure *structure)
{
    return structure->dialect->syntax == SYNTAX_JAVA;
}

const struct passage *structure_code(const struct structure *structure)
{
    return structure->passages.all.items;
}

const struct lexeme *word_at(const struct structure *structure, int word)
{
    return &passage_at(structure_code(structure), word)->lexeme;
}

bool word_is(const struct structure *structure, int word, const char *words)
{
    return passage_has(structure_code(structure), word, words);
}

bool words_equal(const struct structure *structure, int word, int other)
{
    const struct lexeme *a = word_at(structure, word);
    const struct lexeme *b = word_at(structure, other);
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

size_t word_start(const struct structure *structure, int word)
{
    const struct lexeme *lexeme = word_at(structure, word);
    if (lexeme->kind == LEXEME_END)
        return word < 0 ? 0 : structure->source->length;
    return (size_t)(lexeme->text - buffer_text(structure->source));
}

size_t word_end(const struct structure *structure, int word)
{
    return word_start(structure, word) + word_at(structure, word)->length;
}

int word_partner(const struct structure *structure, int word)
{
    return passage_at(structure_code(structure), word)->partner;
}

int word_enclosure(const struct structure *structure, int word)
{
    return passage_at(structure_code(structure), word)->enclosure;
}

const struct variable *word_variable(const struct structure *structure, int word)
{
    bool is_name = word_at(structure, word)->kind == LEXEME_IDENTIFIER;
    int index = is_name ? structure->variable_of_word[word] : -1;
    return index < 0 ? NULL : &structure->variables.items[index];
}

char *word_indent(const struct structure *structure, int word)
{
    const char *text = buffer_text(structure->source);
    const char *newline = memrchr(text, '\n', word_start(structure, word));
    const char *line = newline ? newline + 1 : text;
    return xstrndup(line, strspn(line, " \t"));
}

char *words_text(const struct structure *structure, int first, int last)
{
    size_t start = word_start(structure, first);
    return xstrndup(buffer_text(structure->source) + start,
                    last < first ? 0 : word_end(structure, last) - start);
}

int words_find(const struct structure *structure, int first, int last, const char *words)
{
    for (int i = first; i <= last; i++) {
        if (word_is(structure, i, words))
            return i;
    }
    return -1;
}

int words_find_outer(const struct structure *structure, int first, int last, const char *words)
{
    const struct passage *code = structure_code(structure);
    for (int i = first; i <= last; i = passage_skip(code, i)) {
        if (word_is(structure, i, words) && !passage_at(code, i)->in_template)
            return i;
    }
    return -1;
}

const struct block *slot_block(const struct structure *structure, const struct slot *slot)
{
    return &structure->blocks.items[slot->block];
}

int block_around(const struct structure *structure, int block, enum block_kind kind)
{
    while (block >= 0 && structure->blocks.items[block].kind != kind)
        block = structure->blocks.items[block].parent;
    return block;
}

bool block_holds(const struct structure *structure, int outer, int inner)
{
    while (inner > outer)
        inner = structure->blocks.items[inner].parent;
    return inner == outer;
}

int block_gap_beside(const struct structure *structure, int block, int direction)
{
    const struct block *inner = &structure->blocks.items[block];
    for (int i = inner->first_gap; i >= 0 && (size_t)i < structure->slots.count; i += direction) {
        const struct slot *slot = &structure->slots.items[i];
        if (slot->kind == SLOT_GAP && slot->block == inner->parent)
            return i;
    }
    return -1;
}

static int find_witness(const struct structure *structure, int gap, int direction)
{
    int block = structure->slots.items[gap].block;
    for (int i = gap; i >= 0 && (size_t)i < structure->slots.count; i += direction) {
        const struct slot *slot = &structure->slots.items[i];
        int holder = slot->in_head ? slot_block(structure, slot)->parent : slot->block;
        if (!block_holds(structure, block, holder))
            break;
        bool is_later_branch = word_is(structure, slot_block(structure, slot)->head, " elif ") ||
                               word_is(structure, slot_block(structure, slot)->head - 1, " else ");
        if (holder == block && slot->kind != SLOT_GAP &&
            !(slot->in_head && (is_later_branch || slot->kind == SLOT_STEP)))
            return i;
    }
    return -1;
}

int slot_witness(const struct structure *structure, int slot)
{
    if (structure->slots.items[slot].kind != SLOT_GAP)
        return slot;
    int before = find_witness(structure, slot, -1);
    return before >= 0 ? before : find_witness(structure, slot, 1);
}

/* In Python a name belongs to its whole function, wherever it is first given a value. */
static bool is_in_scope(const struct structure *structure, const struct variable *variable,
                        int block, int word)
{
    return block_holds(structure, variable->block, block) &&
           (variable->name <= word || structure_is_python(structure));
}

bool variable_is_visible(const struct structure *structure, const struct variable *variable,
                         const struct slot *slot)
{
    bool gets_value_there = slot->kind == SLOT_VALUE && variable->name == slot->first - 2;
    return !gets_value_there && is_in_scope(structure, variable, slot->block, slot->first - 1);
}

bool words_fit(const struct structure *structure, int first, int last, const struct slot *slot)
{
    for (int i = first; i <= last; i++) {
        const struct variable *variable = word_variable(structure, i);
        if (variable && !variable_is_visible(structure, variable, slot))
            return false;
    }
    return true;
}

static bool type_is_among(const struct variable *variable, const char *words)
{
    const char *space = strrchr(variable->type, ' ');
    const char *last = space ? space + 1 : variable->type;
    return lexeme_among(&(struct lexeme){.text = last, .length = strlen(last)}, words);
}

bool variable_is_real(const struct variable *variable)
{
    return type_is_among(variable, " float double ");
}

bool variable_is_number(const struct variable *variable)
{
    return variable->dimensions == 0 &&
           (!*variable->type || variable_is_real(variable) ||
            type_is_among(variable, " int long short char unsigned size_t int64_t uint64_t ll "));
}

int structure_add_block(struct structure *structure, enum block_kind kind, int parent, int head)
{
    ARRAY_PUSH(&structure->blocks, {kind, parent, head, .condition = -1, .first_gap = -1,
                                    .last_gap = -1, .indent = xstrdup("")});
    return (int)structure->blocks.count - 1;
}

int structure_add_slot(struct structure *structure, struct slot slot)
{
    if (slot.last < slot.first && slot.kind != SLOT_GAP)
        return -1;
    ARRAY_PUSH(&structure->slots, slot);
    return (int)structure->slots.count - 1;
}

void structure_add_gap(struct structure *structure, int block, int last, bool is_dead)
{
    struct block *holder = &structure->blocks.items[block];
    holder->last_gap = structure_add_slot(
        structure, (struct slot){SLOT_GAP, last + 1, last, block, .is_dead = is_dead});
    if (holder->first_gap < 0)
        holder->first_gap = holder->last_gap;
}

/* Of two that are in scope, the one of the inner block hides the other. */
static int resolve(const struct structure *structure, int block, int word)
{
    int found = -1;
    if (word_at(structure, word)->kind != LEXEME_IDENTIFIER ||
        word_is(structure, word - 1, " . -> :: "))
        return -1;
    ARRAY_EACH (variable, &structure->variables) {
        if (words_equal(structure, variable->name, word) &&
            is_in_scope(structure, variable, block, word) &&
            (found < 0 || variable->block >= structure->variables.items[found].block))
            found = (int)(variable - structure->variables.items);
    }
    return found;
}

/* Python declares nothing, so the uses tell. */
static void note_collection(struct structure *structure, int word)
{
    bool is_whole = word_is(structure, word + 1, " [ . ") || word_is(structure, word - 1, " in ") ||
                    (word_is(structure, word - 2, " len sorted enumerate list tuple sum ") &&
                     word_is(structure, word - 1, " ( ")) ||
                    (word_is(structure, word + 1, " = ") && word_is(structure, word + 2, " [ { "));
    if (is_whole)
        structure->variables.items[structure->variable_of_word[word]].dimensions = 1;
}

void structure_init(struct structure *structure, const struct dialect *dialect,
                    const struct buffer *source)
{
    *structure = (struct structure){.dialect = dialect, .source = source};
    passages_init(&structure->passages, dialect, buffer_text(source), source->length);
    structure_add_block(structure, BLOCK_FILE, -1, -1);
    (structure_is_python(structure) ? structure_read_python : structure_read_braces)(structure);

    size_t count = structure_code(structure)->words.count;
    structure->variable_of_word = xcalloc(count + 1, sizeof *structure->variable_of_word);
    for (size_t i = 0; i < count; i++)
        structure->variable_of_word[i] = -1;
    ARRAY_EACH (slot, &structure->slots) {
        for (int i = slot->first; i <= slot->last; i++) {
            structure->variable_of_word[i] = resolve(structure, slot->block, i);
            if (structure->variable_of_word[i] >= 0 && structure_is_python(structure))
                note_collection(structure, i);
        }
    }
}

void structure_release(struct structure *structure)
{
    ARRAY_EACH (block, &structure->blocks)
        free(block->indent);
    ARRAY_EACH (variable, &structure->variables)
        free(variable->type);
    ARRAY_RELEASE(&structure->slots);
    ARRAY_RELEASE(&structure->blocks);
    ARRAY_RELEASE(&structure->variables);
    passages_release(&structure->passages);
    free(TAKE(structure->variable_of_word));
}
