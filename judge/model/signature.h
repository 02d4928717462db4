/* The function that a submission may define in place of a program, and how its values are laid out
 * in the input and the output. docs/functions.md describes the layout. */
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

/* A word differs from a string only in the input and the output. A function sees a string. */
static inline enum value_kind value_kind_seen(enum value_kind kind)
{
    return kind == VALUE_WORD ? VALUE_STRING : kind;
}

/* One value in the input: a parameter, or just the length of an array. */
struct field {
    char *name;
    struct value_type type;
};

/* A zeroed signature is absent. In both lists of names the first is preferred. */
struct signature {
    struct strlist classes;
    struct strlist names;
    ARRAY(struct field) fields; /* in the order of the input */
    ARRAY(size_t) parameters;   /* indexes of fields, in the order of the call */
    struct value_type result;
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

/* What judge.yaml calls KIND, which is not VALUE_ARRAY. */
const char *value_kind_name(enum value_kind kind);

/* The opposite. Returns false if NAME is no kind. */
bool value_kind_find(const char *name, enum value_kind *kind);

/* "sort(cards: string[]) -> string[]", without the layout. */
char *signature_describe(const struct signature *signature);
