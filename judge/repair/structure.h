/* The blocks, statements and variables of a source in C, C++, Java or Python.
 *
 * They are good guesses from the tokens. A wrong one can only cost a fix, since the compiler and
 * the cases have the last word on every edit. Words, slots, blocks and variables are known by their
 * indexes, and -1 stands for none. */
#pragma once

#include "repair/patch.h"
#include "source/passage.h"

enum {
    STRUCTURE_MOST_DEPTH = 64, /* deeper blocks are passed over */
};

enum slot_kind {
    SLOT_STATEMENT, /* a simple one, with its semicolon */
    SLOT_CONDITION,
    SLOT_VALUE, /* an initializer, or what a Python loop goes through */
    SLOT_STEP,  /* in the head of a `for`; its value is not used */
    SLOT_GAP,   /* where a statement could be added */
};

/* A stretch of code that can be given several forms, of which a run chooses one. */
struct slot {
    enum slot_kind kind;
    int first; /* a gap has no words, and so this is the one after its last */
    int last;
    int block;
    bool in_head; /* of that block */
    bool is_dead; /* a gap in which no statement may stand */
};

enum block_kind {
    BLOCK_FILE,
    BLOCK_FUNCTION,
    BLOCK_BRANCH,
    BLOCK_LOOP,
    BLOCK_OTHER,
};

struct block {
    enum block_kind kind;
    int parent;
    int head; /* its keyword, or the function's name */
    int condition;
    int first_gap;
    int last_gap;
    char *indent;      /* of its statements */
    bool lacks_braces; /* or, in Python, stands on the line of its head */
};

struct variable {
    int name;
    int block;
    int declaration; /* the first word of its type */
    char *type;      /* "" in Python */
    int dimensions;  /* pointers count too; in Python, 1 for whatever is used as a collection */
    int unset_end;   /* the last word of the declarator of a local without a value */
};

struct structure {
    const struct dialect *dialect;
    const struct buffer *source;
    struct passages passages;
    ARRAY(struct slot) slots; /* in the order of the source */
    ARRAY(struct block) blocks;
    ARRAY(struct variable) variables;
    int *variable_of_word;
};

/* SOURCE must outlast STRUCTURE. The time grows with its words times its variables. */
void structure_init(struct structure *structure, const struct dialect *dialect,
                    const struct buffer *source);
void structure_release(struct structure *structure);

bool structure_is_python(const struct structure *structure);
bool structure_is_java(const struct structure *structure);
const struct passage *structure_code(const struct structure *structure);

const struct lexeme *word_at(const struct structure *structure, int word);

/* As lexeme_among. */
bool word_is(const struct structure *structure, int word, const char *words);
bool words_equal(const struct structure *structure, int word, int other);
size_t word_start(const struct structure *structure, int word);
size_t word_end(const struct structure *structure, int word);

/* The other bracket of its pair, and the bracket that is open around it. */
int word_partner(const struct structure *structure, int word);
int word_enclosure(const struct structure *structure, int word);

/* The variable that it names, or null. */
const struct variable *word_variable(const struct structure *structure, int word);

/* The source from one word to another, as it is written. */
char *words_text(const struct structure *structure, int first, int last);

/* The first of WORDS from FIRST to LAST, or -1. The second looks only outside brackets. */
int words_find(const struct structure *structure, int first, int last, const char *words);
int words_find_outer(const struct structure *structure, int first, int last, const char *words);

/* Whether the variables from FIRST to LAST mean the same in SLOT. */
bool words_fit(const struct structure *structure, int first, int last, const struct slot *slot);

const struct block *slot_block(const struct structure *structure, const struct slot *slot);

/* The innermost block of this KIND that is BLOCK or holds it. */
int block_around(const struct structure *structure, int block, enum block_kind kind);
bool block_holds(const struct structure *structure, int outer, int inner);

/* The gap beside the whole statement that BLOCK is part of. DIRECTION is -1 or 1. */
int block_gap_beside(const struct structure *structure, int block, int direction);

/* A slot that is no gap, and that runs about when SLOT does. */
int slot_witness(const struct structure *structure, int slot);

bool variable_is_visible(const struct structure *structure, const struct variable *variable,
                         const struct slot *slot);
bool variable_is_number(const struct variable *variable);
bool variable_is_real(const struct variable *variable);
