/* What the rules that propose edits share. A rule looks at the proposer's slot. Its weights say how
 * often such an edit is the right one, where 1 is as often as a swap of `<` and `<=`. */
#pragma once

#include "base/map.h"
#include "base/strlist.h"
#include "repair/proposals.h"

#define COMPARISON_WORDS " < <= > >= == != "
#define ASSIGNMENT_WORDS " = += -= *= /= %= //= |= &= ^= "
#define PRINTING_WORDS " printf puts putchar fputs fprintf putc fputc cout print println write "
#define READING_WORDS " scanf fscanf getchar getc fgetc fgets gets getline cin input readline "

/* A condition that the program tests somewhere, or might, and that has no effect of its own. */
struct atom {
    char *text;
    int first; /* the words whose variables it needs */
    int last;
    double weight;
};

struct proposer {
    const struct structure *structure;
    const struct symptoms *symptoms;
    struct proposals *proposals;
    struct map seen;
    int slot;
    bool from_secret; /* what is proposed now comes from the answer of a hidden case */

    ARRAY(struct atom) atoms;
    struct strlist characters; /* the literals that the program has, and some usual ones */
    struct strlist constants;  /* its names for values, such as those of an enum */
    struct strlist numbers;
};

const struct slot *proposer_slot(const struct proposer *proposer);

/* Each of these three adds a change to PATCH. */
void patch_words(struct patch *patch, const struct proposer *proposer, int slot,
                 enum change_kind kind, int first, int last, const char *text);
void patch_drop(struct patch *patch, const struct proposer *proposer, int slot,
                enum change_kind kind);
void patch_insert(struct patch *patch, const struct proposer *proposer, int gap,
                  enum change_kind kind, const char *statement);

/* Leaves PATCH empty. One that is empty, or has been proposed before, is passed over. */
void propose_take(struct proposer *proposer, double weight, struct patch *patch);

/* Proposes other text for the words from FIRST to LAST, in the proposer's slot. */
void propose(struct proposer *proposer, double weight, enum change_kind kind, int first, int last,
             const char *format, ...) PRINTF_LIKE(6);

/* Proposes a statement for a gap, unless that is dead or -1. */
void propose_insertion(struct proposer *proposer, double weight, enum change_kind kind, int gap,
                       const char *statement);

/* Statements in the program's language. */
char *spell_if(const struct structure *structure, const char *condition, const char *statement);
char *spell_statement(const struct structure *structure, const char *format, ...) PRINTF_LIKE(2);

/* The first word of the operand that ends at LAST, and the last of that which begins at FIRST. */
int operand_start(const struct structure *structure, int last);
int operand_end(const struct structure *structure, int first);

/* Whether one of its words is among NAMES. */
bool slot_mentions(const struct structure *structure, const struct slot *slot, const char *names);

/* Whether the operator has an operand on its left. */
bool word_is_binary(const struct structure *structure, int word);

/* Whether the slot adds something to a string. In Java no other operator may stand there. */
bool proposer_joins_text(const struct proposer *proposer);

/* These fill the proposer's lists, before any rule is called. */
void collect_values(struct proposer *proposer);
void collect_atoms(struct proposer *proposer);

/* The rules for one slot. */
void propose_for_words(struct proposer *proposer);
void propose_for_variables(struct proposer *proposer);
void propose_for_python(struct proposer *proposer);
void propose_for_conditions(struct proposer *proposer);
void propose_for_statements(struct proposer *proposer);
void propose_for_input(struct proposer *proposer);

/* Those for the whole program. */
void propose_for_literals(struct proposer *proposer);
void propose_for_layout(struct proposer *proposer);
void propose_for_declarations(struct proposer *proposer);
