/* The function that a submission may define in place of a program, and how its values are laid out
 * in the input and the output. docs/functions.md describes the layout, and docs/leetcode.md the
 * notation that may take its place. */
#pragma once

#include "base/strlist.h"

enum {
    VALUE_MOST_DEPTH = 2,
    VALUE_MOST_LENGTH = 100000000,
};

/* The drivers know the kinds by these letters. */
enum value_kind {
    VALUE_INT = 'i',
    VALUE_LONG = 'l',
    VALUE_DOUBLE = 'd',
    VALUE_BOOL = 'b',
    VALUE_STRING = 's', /* a whole line */
    VALUE_WORD = 'w',   /* a string without blanks */
    VALUE_ARRAY = '[',

    /* The rest occur only where values are in LeetCode's notation. */
    VALUE_CHAR = 'c',
    VALUE_ANY = 'a',  /* whatever the example has, in a language without types */
    VALUE_VOID = 'v', /* only as a result */
    VALUE_LIST = 'L',
    VALUE_TREE = 'T',
    VALUE_RANDOM_LIST = 'R', /* each node also points to any other */
    VALUE_LINKED_TREE = 'X', /* each node also points to the next of its level */
    VALUE_NARY_TREE = 'N',
    VALUE_GRAPH = 'G',
};

/* How the length of an array is known. */
struct extent {
    enum {
        EXTENT_UNWRITTEN, /* only in a result */
        EXTENT_COUNTED,   /* it stands before the elements */
        EXTENT_FIXED,     /* it is `number` */
        EXTENT_FIELD,     /* it is the value of the earlier field whose index is `number` */
    } rule;
    size_t number;
};

struct value_type {
    enum value_kind kind;

    /* Only of an array. */
    struct value_type *item;
    struct extent extent;
};

void value_type_release(struct value_type *type);

/* The number of arrays around its innermost items, and the kind of those. */
int value_type_depth(const struct value_type *type);
enum value_kind value_type_base(const struct value_type *type);

bool value_kind_is_node(enum value_kind kind);

/* Fills in a zeroed TYPE as DEPTH arrays around KIND. */
void value_type_init(struct value_type *type, enum value_kind kind, int depth);

/* A word differs from a string only in the input and the output. A function sees a string. */
static inline enum value_kind value_kind_seen(enum value_kind kind)
{
    return kind == VALUE_WORD ? VALUE_STRING : kind;
}

/* One value in the input: a parameter, the length of an array, or the place to which the end of
 * the list before it points. */
struct field {
    char *name;
    struct value_type type;
};

enum call_style {
    CALL_ONCE,
    CALL_SCRIPT,     /* the function is a constructor, and the input lists calls of the methods */
    CALL_ROUND_TRIP, /* the one method is given the function's result, and gives the output */
};

/* A zeroed signature is absent. In both lists of names the first is preferred. */
struct signature {
    struct strlist classes;
    struct strlist names;
    ARRAY(struct field) fields; /* in the order of the input */
    ARRAY(size_t) parameters;   /* indexes of fields, in the order of the call */
    struct value_type result;

    /* The input and the output are in LeetCode's notation. Otherwise the rest is zeroed. */
    bool in_notation;
    enum call_style style;
    ARRAY(struct signature) methods; /* of the same class */
    bool shows_node_value;           /* of a result that is a node, the output has only the value */
    bool shows_parameter;            /* the output ends with this one, as the call left it: */
    size_t shown_parameter;
};

void signature_release(struct signature *signature);

static inline bool signature_present(const struct signature *signature)
{
    return signature->names.count > 0;
}

static inline const struct field *signature_parameter(const struct signature *signature,
                                                      size_t index)
{
    return &signature->fields.items[signature->parameters.items[index]];
}

/* Whether a parameter or a result, of it or of a method, has nodes of the class NAME. */
bool signature_has_class(const struct signature *signature, const char *name);

/* What messages call KIND, which is not VALUE_ARRAY. */
const char *value_kind_name(enum value_kind kind);

/* The opposite. Returns false if NAME is no kind that judge.yaml may have. */
bool value_kind_find(const char *name, enum value_kind *kind);

/* "sort(cards: string[]) -> string[]", without the layout. */
char *signature_describe(const struct signature *signature);
