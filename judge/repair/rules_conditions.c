/* Edits that make a condition wider or narrower, or put a statement under one. What they add is
 * mostly a test that the program already makes elsewhere. */
#include <string.h>

#include "base/text.h"
#include "repair/rules.h"

#define JOINING_WORDS " && || and or "
#define PURE_FUNCTIONS                                                                          \
    " len strlen size length empty isEmpty charAt abs isdigit isalpha isspace isupper islower " \
    "isalnum equals count "

enum {
    MOST_ATOMS = 64,
    MOST_NESTING = 8, /* of the brackets in a condition */
};

static bool is_pure(const struct structure *structure, int first, int last)
{
    for (int i = first; i <= last; i++) {
        bool calls =
            word_at(structure, i)->kind == LEXEME_IDENTIFIER && word_is(structure, i + 1, " ( ");
        if (word_is(structure, i, ASSIGNMENT_WORDS "++ -- >> := ? ") ||
            (calls && !word_is(structure, i, PURE_FUNCTIONS)))
            return false;
    }
    return true;
}

static void add_atom_take(struct proposer *proposer, char *text, int first, int last, double weight)
{
    bool is_wanted = proposer->atoms.count < MOST_ATOMS;
    ARRAY_EACH (atom, &proposer->atoms) {
        is_wanted &=
            !text_equal(atom->text, text) || word_variable(proposer->structure, atom->first) !=
                                                 word_variable(proposer->structure, first);
    }
    if (is_wanted)
        ARRAY_PUSH(&proposer->atoms, {text, first, last, weight});
    else
        free(text);
}

static char *negation(const struct structure *structure, int first, int last)
{
    static const char *const opposites[][2] = {{"<", ">="}, {">=", "<"},  {">", "<="},
                                               {"<=", ">"}, {"==", "!="}, {"!=", "=="}};
    int sign = words_find_outer(structure, first, last, JOINING_WORDS "not ") < 0
                   ? words_find_outer(structure, first, last, COMPARISON_WORDS)
                   : -1;
    for (size_t i = 0; i < COUNT_OF(opposites); i++) {
        if (!lexeme_is(word_at(structure, sign), opposites[i][0]))
            continue;
        AUTO_FREE char *left = words_text(structure, first, sign - 1);
        AUTO_FREE char *right = words_text(structure, sign + 1, last);
        return xasprintf("%s %s %s", left, opposites[i][1], right);
    }
    if (word_is(structure, first, " ! not ") && operand_end(structure, first + 1) == last)
        return words_text(structure, first + 1, last);
    AUTO_FREE char *text = words_text(structure, first, last);
    bool is_bare = operand_end(structure, first) == last;
    return xasprintf("%s%s%s%s", structure_is_python(structure) ? "not " : "!", is_bare ? "" : "(",
                     text, is_bare ? "" : ")");
}

typedef void part_visitor(struct proposer *proposer, int first, int last);

/* Visits what the `&&` and `||` of a condition join, within brackets too. */
static void visit_parts(struct proposer *proposer, int first, int last, part_visitor *visit,
                        int nesting)
{
    const struct structure *structure = proposer->structure;
    for (int start = first, end; start <= last; start = end + 1) {
        end = words_find_outer(structure, start, last, JOINING_WORDS);
        end = end < 0 ? last + 1 : end;
        if (word_is(structure, start, " ( ") && word_partner(structure, start) == end - 1 &&
            nesting < MOST_NESTING)
            visit_parts(proposer, start + 1, end - 2, visit, nesting + 1);
        else if (start < end)
            visit(proposer, start, end - 1);
    }
}

static void collect_part(struct proposer *proposer, int first, int last)
{
    const struct structure *structure = proposer->structure;
    if (is_pure(structure, first, last)) {
        add_atom_take(proposer, words_text(structure, first, last), first, last, 1);
        add_atom_take(proposer, negation(structure, first, last), first, last, 1);
    }
}

/* What a program forgets to ask of a character that it has read. */
static void collect_ends_of_input(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    if (!word_is(structure, word, " getchar getc fgetc ") || !word_is(structure, word - 1, " = "))
        return;
    int first = operand_start(structure, word - 2);
    AUTO_FREE char *name = words_text(structure, first, word - 2);
    static const char *const ends[] = {"EOF", "'\\n'", "' '"};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        add_atom_take(proposer, xasprintf("%s != %s", name, ends[i]), first, word - 2, 2);
        add_atom_take(proposer, xasprintf("%s == %s", name, ends[i]), first, word - 2, 1.2);
    }
}

static void collect_zero_tests(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    const struct variable *variable = word_variable(structure, word);
    AUTO_FREE char *name = words_text(structure, word, word);
    if (variable && variable_is_number(variable)) {
        add_atom_take(proposer, xasprintf("%s == 0", name), word, word, 0.6);
        add_atom_take(proposer, xasprintf("%s != 0", name), word, word, 0.6);
    } else if (variable && structure_is_python(structure)) {
        add_atom_take(proposer, xasprintf("not %s", name), word, word, 3);
        add_atom_take(proposer, xstrdup(name), word, word, 1.5);
    }
}

/* That a counting loop is not in its last round. */
static void collect_last_round(struct proposer *proposer, const struct slot *condition)
{
    const struct structure *structure = proposer->structure;
    int sign = condition->first + 1;
    if (slot_block(structure, condition)->kind != BLOCK_LOOP ||
        !word_variable(structure, condition->first) || !word_is(structure, sign, " < <= > >= ") ||
        !is_pure(structure, sign, condition->last) ||
        slot_mentions(structure, condition, JOINING_WORDS))
        return;
    AUTO_FREE char *name = words_text(structure, condition->first, condition->first);
    AUTO_FREE char *bound = words_text(structure, sign + 1, condition->last);
    const char *shift = word_is(structure, sign, " < ")   ? " - 1"
                        : word_is(structure, sign, " > ") ? " + 1"
                                                          : "";
    add_atom_take(proposer, xasprintf("%s != %s%s", name, bound, shift), condition->first,
                  condition->last, 2);
}

void collect_atoms(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    void (*const collectors[])(struct proposer * proposer, int word) = {collect_ends_of_input,
                                                                        collect_zero_tests};
    for (size_t pass = 0; pass < COUNT_OF(collectors); pass++) {
        ARRAY_EACH (slot, &structure->slots) {
            for (int i = slot->first; i <= slot->last; i++)
                collectors[pass](proposer, i);
            if (pass > 0 || slot->kind != SLOT_CONDITION)
                continue;
            visit_parts(proposer, slot->first, slot->last, collect_part, 0);
            collect_last_round(proposer, slot);
        }
    }
}

static void drop_part(struct proposer *proposer, int first, int last)
{
    const struct structure *structure = proposer->structure;
    while (word_is(structure, first - 1, " ( ") && word_partner(structure, first - 1) == last + 1) {
        first--;
        last++;
    }
    AUTO_FREE char *before = words_text(structure, first - 2, first - 2);
    AUTO_FREE char *after = words_text(structure, last + 2, last + 2);
    if (word_is(structure, first - 1, JOINING_WORDS))
        propose(proposer, 0.5, CHANGE_CONDITION, first - 2, last, "%s", before);
    else if (word_is(structure, last + 1, JOINING_WORDS))
        propose(proposer, 0.5, CHANGE_CONDITION, first, last + 2, "%s", after);
}

static bool atom_fits(const struct proposer *proposer, const struct atom *atom)
{
    return words_fit(proposer->structure, atom->first, atom->last, proposer_slot(proposer));
}

static void extend_condition(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    bool is_python = structure_is_python(structure);
    bool in_loop = slot_block(structure, slot)->kind == BLOCK_LOOP;
    AUTO_FREE char *text = words_text(structure, slot->first, slot->last);
    bool has_or = words_find_outer(structure, slot->first, slot->last, " || or ") >= 0;
    bool has_and = words_find_outer(structure, slot->first, slot->last, " && and ") >= 0;
    AUTO_FREE char *closed = xasprintf("(%s)", text);
    ARRAY_EACH (atom, &proposer->atoms) {
        if (!atom_fits(proposer, atom) || strstr(text, atom->text))
            continue;
        propose(proposer, 0.15 * atom->weight * (in_loop ? atom->weight : 1), CHANGE_CONDITION,
                slot->first, slot->last, "%s %s %s", has_or ? closed : text,
                is_python ? "and" : "&&", atom->text);
        propose(proposer, (in_loop ? 0.04 : 0.1) * atom->weight, CHANGE_CONDITION, slot->first,
                slot->last, "%s %s %s", has_and ? closed : text, is_python ? "or" : "||",
                atom->text);
        if (!in_loop)
            propose(proposer, 0.05 * atom->weight, CHANGE_CONDITION, slot->first, slot->last, "%s",
                    atom->text);
    }
}

/* `a < b < c` compares a truth value with c. */
static void unchain(struct proposer *proposer, int first, int last)
{
    const struct structure *structure = proposer->structure;
    int one = words_find_outer(structure, first, last, COMPARISON_WORDS);
    int two = one < 0 ? -1 : words_find_outer(structure, one + 1, last, COMPARISON_WORDS);
    AUTO_FREE char *middle = words_text(structure, one + 1, two - 1);
    if (two >= 0 && !structure_is_python(structure))
        propose(proposer, 2, CHANGE_CONDITION, one + 1, two - 1, "%s && %s", middle, middle);
}

static void guard_statement(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    bool is_alone = slot_block(structure, slot)->lacks_braces;
    if (is_alone && structure_is_python(structure))
        return;
    if (word_is(structure, slot->first, " return throw ") && !structure_is_python(structure))
        return;
    AUTO_FREE char *statement = words_text(structure, slot->first, slot->last);
    double weight = slot_mentions(structure, slot, PRINTING_WORDS)  ? 0.14
                    : slot_mentions(structure, slot, READING_WORDS) ? 0.02
                                                                    : 0.06;
    ARRAY_EACH (atom, &proposer->atoms) {
        AUTO_FREE char *guarded = spell_if(structure, atom->text, statement);
        bool is_own = false; /* a crash is mostly prevented by a test of what the statement uses */
        for (int i = slot->first; i <= slot->last && proposer->symptoms->crashes; i++)
            is_own |= word_variable(structure, i) &&
                      word_variable(structure, i) == word_variable(structure, atom->first);
        if (atom_fits(proposer, atom))
            propose(proposer, weight * atom->weight * (is_own ? 4 : 1), CHANGE_CONDITION,
                    slot->first, slot->last,
                    is_alone && word_is(structure, slot->last + 1, " else ") ? "{ %s }" : "%s",
                    guarded);
    }
}

void propose_for_conditions(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    if (slot->kind == SLOT_STATEMENT)
        guard_statement(proposer);
    if (slot->kind != SLOT_CONDITION)
        return;
    AUTO_FREE char *opposite = negation(structure, slot->first, slot->last);
    propose(proposer, 0.3, CHANGE_CONDITION, slot->first, slot->last, "%s", opposite);
    visit_parts(proposer, slot->first, slot->last, drop_part, 0);
    visit_parts(proposer, slot->first, slot->last, unchain, 0);
    extend_condition(proposer);
}
