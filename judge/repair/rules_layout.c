/* Edits of what is printed around the results: prompts, line ends, and what stands between the
 * items of a row. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "repair/rules.h"
#include "repair/string_literal.h"

static const struct separator {
    char byte;
    const char *character;
    const char *string;
} separators[] = {{'\n', "'\\n'", "\"\\n\""}, {' ', "' '", "\" \""}, {'\t', "'\\t'", "\"\\t\""}};

static char *spell_print(const struct structure *structure, const struct separator *separator)
{
    bool ends_line = separator->byte == '\n';
    if (structure_is_python(structure))
        return ends_line ? xstrdup("print()") : xasprintf("print(end=%s)", separator->string);
    if (structure_is_java(structure))
        return ends_line ? xstrdup("System.out.println();")
                         : xasprintf("System.out.print(%s);", separator->string);
    int stream = words_find(structure, 0, (int)structure_code(structure)->words.count, " cout ");
    if (stream < 0)
        return xasprintf("printf(%s);", separator->string);
    return xasprintf("%scout << %s;", word_is(structure, stream - 1, " :: ") ? "std::" : "",
                     separator->string);
}

static bool prints(const struct structure *structure, const struct slot *slot)
{
    return slot->kind == SLOT_STATEMENT && slot_mentions(structure, slot, PRINTING_WORDS);
}

/* The one literal of a statement that prints nothing else, or -1. */
static int only_literal(const struct structure *structure, const struct slot *slot)
{
    int found = -1;
    for (int i = slot->first; i <= slot->last; i++) {
        bool is_literal = word_at(structure, i)->kind == LEXEME_STRING;
        if (word_variable(structure, i) ||
            (is_literal && found >= 0 && !word_is(structure, i - 2, " end ")))
            return -1;
        found = is_literal && found < 0 ? i : found;
    }
    return prints(structure, slot) ? found : -1;
}

static bool is_separator(const struct structure *structure, int word,
                         const struct separator *separator)
{
    return lexeme_is(word_at(structure, word), separator->character) ||
           lexeme_is(word_at(structure, word), separator->string);
}

static bool is_in_some_answer(const struct proposer *proposer, const char *text)
{
    bool found = false;
    ARRAY_EACH (wrong, &proposer->symptoms->outputs)
        found |= strcasestr(wrong->answer, text) != NULL;
    return found;
}

/* Words that an answer has too are no prompt, and nor are those that no failing case printed. */
static bool is_prompt(const struct proposer *proposer, int word)
{
    AUTO(string_literal) literal = {0};
    if (!string_literal_init(&literal, proposer->structure, word))
        return false;
    AUTO_FREE char *text = text_trimmed(literal.text);
    bool was_printed = false;
    ARRAY_EACH (wrong, &proposer->symptoms->outputs)
        was_printed |= strstr(wrong->output, text) != NULL;
    return strlen(text) > 1 && was_printed && !is_in_some_answer(proposer, text);
}

static void drop_prompts(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    struct patch all = {0};
    struct patch before_reading = {0};
    int last_reading = -1;
    ARRAY_EACH (slot, &structure->slots) {
        if (slot_mentions(structure, slot, READING_WORDS "nextInt nextLine nextDouble next "))
            last_reading = slot->first;
    }
    ARRAY_EACH (slot, &structure->slots) {
        int index = (int)(slot - structure->slots.items);
        int asking = structure_is_python(structure)
                         ? words_find(structure, slot->first, slot->last, " input ")
                         : -1;
        if (asking >= 0 && word_is(structure, asking + 3, " ) ") &&
            is_prompt(proposer, asking + 2)) {
            patch_words(&all, proposer, index, CHANGE_EXTRA_TEXT, asking + 2, asking + 2, "");
            patch_words(&before_reading, proposer, index, CHANGE_EXTRA_TEXT, asking + 2, asking + 2,
                        "");
        } else if (is_prompt(proposer, only_literal(structure, slot))) {
            patch_drop(&all, proposer, index, CHANGE_EXTRA_TEXT);
            if (slot->first < last_reading)
                patch_drop(&before_reading, proposer, index, CHANGE_EXTRA_TEXT);
        }
    }
    propose_take(proposer, 6, &before_reading);
    propose_take(proposer, 5, &all);
}

/* A label is a string before a value, as in `cout << "Sum: " << x` or `print("Sum:", x)`. */
static void drop_labels(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    struct patch all = {0};
    ARRAY_EACH (slot, &structure->slots) {
        int index = (int)(slot - structure->slots.items);
        for (int i = slot->first; i + 2 < slot->last && prints(structure, slot); i++) {
            bool is_joined =
                word_is(structure, i + 1, structure_is_python(structure) ? " , + " : " << + ");
            if (!is_joined || !is_prompt(proposer, i))
                continue;
            AUTO_FREE char *next = words_text(structure, i + 2, i + 2);
            patch_words(&all, proposer, index, CHANGE_EXTRA_TEXT, i, i + 2, next);
            i += 2;
        }
    }
    propose_take(proposer, 4, &all);
}

static void change_line_end(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    int close = word_is(structure, word + 1, " ( ") ? word_partner(structure, word + 1) : -1;
    if (word_is(structure, word, " endl ")) {
        int first = operand_start(structure, word);
        propose(proposer, 1, CHANGE_SPACING, first, word, "\" \"");
        propose(proposer, 1, CHANGE_SPACING, first, word, "\"\"");
    }
    if (close <= word + 2)
        return;
    if (structure_is_java(structure) && word_is(structure, word, " print println "))
        propose(proposer, 2, CHANGE_SPACING, word, word, "%s",
                word_is(structure, word, " print ") ? "println" : "print");
    if (!structure_is_python(structure) || !word_is(structure, word, " print "))
        return;
    if (words_find_outer(structure, word + 2, close, " end ") < 0) {
        propose(proposer, 1.2, CHANGE_SPACING, close, close, ", end=\" \")");
        propose(proposer, 1, CHANGE_SPACING, close, close, ", end=\"\")");
    }
    if (words_find_outer(structure, word + 2, close, " sep ") < 0 &&
        words_find_outer(structure, word + 2, close, " , ") >= 0)
        propose(proposer, 1, CHANGE_SPACING, close, close, ", sep=\"\")");
    AUTO_FREE char *first = words_text(structure, word + 2, word + 2);
    if (operand_end(structure, word + 2) == close - 1 &&
        word_at(structure, word + 2)->kind == LEXEME_IDENTIFIER)
        propose(proposer, 1, CHANGE_SPACING, word + 2, word + 2, "*%s", first);
}

static bool block_prints(const struct structure *structure, int block)
{
    ARRAY_EACH (slot, &structure->slots) {
        if (block_holds(structure, block, slot->block) && prints(structure, slot))
            return true;
    }
    return false;
}

/* A test that fails only in the first round of a loop; or null. */
static char *later_round_test(const struct structure *structure, const struct block *loop)
{
    int head = loop->head;
    if (!word_is(structure, head, " for "))
        return NULL;
    if (structure_is_python(structure)) {
        int close =
            word_is(structure, head + 3, " range ") ? word_partner(structure, head + 4) : -1;
        int comma = words_find_outer(structure, head + 5, close, " , ");
        AUTO_FREE char *name = words_text(structure, head + 1, head + 1);
        AUTO_FREE char *start =
            comma < 0 ? xstrdup("0") : words_text(structure, head + 5, comma - 1);
        return close < 0 ? NULL : xasprintf("%s != %s", name, start);
    }
    int end = words_find_outer(structure, head + 2, word_partner(structure, head + 1), " ; , ");
    int equals = words_find_outer(structure, head + 2, end, " = ");
    AUTO_FREE char *name = words_text(structure, equals - 1, equals - 1);
    AUTO_FREE char *start = words_text(structure, equals + 1, end - 1);
    return equals < 0 ? NULL : xasprintf("%s != %s", name, start);
}

/* Takes the separator off the end of whatever the loop prints. */
static void strip_separator(struct patch *patch, const struct proposer *proposer, int loop,
                            const struct separator *separator)
{
    const struct structure *structure = proposer->structure;
    ARRAY_EACH (slot, &structure->slots) {
        int index = (int)(slot - structure->slots.items);
        if (!prints(structure, slot) || block_around(structure, slot->block, BLOCK_LOOP) != loop)
            continue;
        if (is_separator(structure, only_literal(structure, slot), separator)) {
            patch_drop(patch, proposer, index, CHANGE_SPACING);
            continue;
        }
        for (int i = slot->first; i <= slot->last; i++) {
            AUTO(string_literal) literal = {0};
            if (lexeme_is(word_at(structure, i), separator->character) &&
                word_is(structure, i - 1, " << + "))
                patch_words(patch, proposer, index, CHANGE_SPACING, i, i, "\"\"");
            if (!string_literal_init(&literal, structure, i) ||
                !text_ends_with(literal.text, (char[]){separator->byte, 0}))
                continue;
            literal.text[strlen(literal.text) - 1] = '\0';
            AUTO_FREE char *source =
                string_literal_spell(&literal, literal.text, &literal.conversions);
            if (source)
                patch_words(patch, proposer, index, CHANGE_SPACING, i, i, source);
        }
    }
}

static int first_live_gap(const struct structure *structure, int block)
{
    const struct block *holder = &structure->blocks.items[block];
    for (int i = holder->first_gap; i >= 0 && i <= holder->last_gap; i++) {
        const struct slot *slot = &structure->slots.items[i];
        if (slot->kind == SLOT_GAP && slot->block == block && !slot->is_dead)
            return i;
    }
    return -1;
}

/* The separator belongs between the items of a row, and not after each. A `while` loop shows by its
 * own condition whether another item is to come. */
static void separate_items(struct proposer *proposer, int loop, const struct separator *separator)
{
    const struct structure *structure = proposer->structure;
    const struct block *block = &structure->blocks.items[loop];
    AUTO_FREE char *test = later_round_test(structure, block);
    int gap = test ? first_live_gap(structure, loop) : block->last_gap;
    if (!test && block->condition >= 0) {
        const struct slot *condition = &structure->slots.items[block->condition];
        if (!slot_mentions(structure, condition, ASSIGNMENT_WORDS READING_WORDS "++ -- "))
            test = words_text(structure, condition->first, condition->last);
    }
    if (!test || gap < 0 || structure->slots.items[gap].is_dead)
        return;
    AUTO_FREE char *print = spell_print(structure, separator);
    AUTO_FREE char *statement = spell_if(structure, test, print);
    struct patch patch = {0};
    strip_separator(&patch, proposer, loop, separator);
    double weight = patch.changes.count > 0 ? 2.5 : 1.4;
    patch_insert(&patch, proposer, gap, CHANGE_SPACING, statement);
    propose_take(proposer, separator->byte == '\n' ? weight / 3 : weight, &patch);
}

static void insert_separator(struct proposer *proposer, const struct separator *separator)
{
    const struct structure *structure = proposer->structure;
    AUTO_FREE char *print = spell_print(structure, separator);
    for (size_t i = 1; i < structure->slots.count; i++) {
        const struct slot *gap = &structure->slots.items[i];
        if (gap->kind != SLOT_GAP)
            continue;
        bool leaves_block =
            gap[-1].block != gap->block && block_holds(structure, gap->block, gap[-1].block);
        bool ends_function = slot_block(structure, gap)->kind <= BLOCK_FUNCTION &&
                             (word_is(structure, gap->first, " return ") ||
                              slot_block(structure, gap)->last_gap == (int)i);
        bool ends_branch = slot_block(structure, gap)->kind == BLOCK_BRANCH &&
                           slot_block(structure, gap)->last_gap == (int)i;
        bool follows_output = leaves_block || prints(structure, gap - 1);
        double weight = ends_function ? 2 : follows_output || ends_branch ? 1.1 : 0.2;
        propose_insertion(proposer, separator->byte == '\n' ? weight : weight / 3, CHANGE_SPACING,
                          (int)i, print);
    }
    for (size_t i = 0; i < structure->blocks.count; i++) {
        if (structure->blocks.items[i].kind == BLOCK_LOOP && block_prints(structure, (int)i))
            separate_items(proposer, (int)i, separator);
    }
}

static void drop_separator(struct proposer *proposer)
{
    struct patch patch = {0};
    int word = only_literal(proposer->structure, proposer_slot(proposer));
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        if (is_separator(proposer->structure, word, &separators[i]))
            patch_drop(&patch, proposer, proposer->slot, CHANGE_SPACING);
    }
    propose_take(proposer, 1.5, &patch);
}

void propose_for_layout(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    if (!block_prints(structure, 0))
        return;
    drop_prompts(proposer);
    drop_labels(proposer);
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        if (is_in_some_answer(proposer, (char[]){separators[i].byte, 0}))
            insert_separator(proposer, &separators[i]);
    }
    ARRAY_EACH (slot, &structure->slots) {
        proposer->slot = (int)(slot - structure->slots.items);
        drop_separator(proposer);
        for (int i = slot->first; i <= slot->last && prints(structure, slot); i++)
            change_line_end(proposer, i);
    }
}
