/* Reads a type from the words in it and the number of its array marks, whatever their order is. */
#include "function/written_types.h"

#include <ctype.h>
#include <string.h>

#include "codec/notation.h"
#include "function/binding.h"

#define HINT_ARRAYS " List list Sequence Array "
#define HINT_NOTHING " None void null undefined "
#define HINT_VALUES                                                                            \
    " int float str bool number string boolean character Any any object Optional Union Tuple " \
    "tuple Iterable typing String Number Boolean integer "

enum member {
    MEMBER_VAL = 1 << 0,
    MEMBER_NEXT = 1 << 1,
    MEMBER_LEFT = 1 << 2,
    MEMBER_RANDOM = 1 << 3,
    MEMBER_CHILDREN = 1 << 4,
    MEMBER_NEIGHBORS = 1 << 5,
    MEMBER_OTHER = 1 << 6, /* of the site's nodes that have no notation here */
};

/* The word at TEXT, which may be empty. */
static struct lexeme word_at(const char *text, const char *end)
{
    struct lexeme word = {.kind = LEXEME_IDENTIFIER, .text = text};
    while (text + word.length < end &&
           (isalnum((unsigned char)text[word.length]) || text[word.length] == '_'))
        word.length++;
    return word;
}

/* Comments count, since the site's template defines the class in one. */
static unsigned find_members(const struct source *source)
{
    static const char *const names[] = {
        " val Val ",
        " next Next ",
        " left Left ",
        " random Random ",
        " children Children ",
        " neighbors Neighbors ",
        " prev Prev parent Parent child Child ",
    };
    const char *end = source->text + source->length;
    unsigned members = 0;
    for (const char *at = source->text; at + 1 < end; at++) {
        if (*at != '.' && !(*at == '>' && at > source->text && at[-1] == '-'))
            continue;
        const struct lexeme word = word_at(at + 1, end);
        bool is_call = word.text[word.length] == '(';
        for (size_t i = 0; i < COUNT_OF(names) && !is_call; i++)
            members |= (unsigned)lexeme_among(&word, names[i]) << i;
    }
    return members;
}

static enum value_kind kind_with_members(unsigned members)
{
    if (members & MEMBER_NEIGHBORS)
        return VALUE_GRAPH;
    if (members & MEMBER_CHILDREN)
        return VALUE_NARY_TREE;
    members &= ~(unsigned)MEMBER_VAL;
    if (members == (MEMBER_NEXT | MEMBER_RANDOM))
        return VALUE_RANDOM_LIST;
    return members == (MEMBER_NEXT | MEMBER_LEFT) ? VALUE_LINKED_TREE : WRITTEN_UNKNOWN;
}

void written_types_find_nodes(struct survey *survey, const struct source *sources, size_t count)
{
    unsigned members = 0;
    for (size_t i = 0; i < count; i++)
        members |= sources[i].compiled ? find_members(&sources[i]) : 0;
    survey->uses_nodes = members & ~(unsigned)MEMBER_OTHER;
    survey->node_kind =
        survey->binding->has_all_nodes ? kind_with_members(members) : WRITTEN_UNKNOWN;
}

static enum value_kind node_named(const struct survey *survey, const struct lexeme *word)
{
    if (lexeme_among(word, " Node _Node "))
        return survey->node_kind;
    return lexeme_is(word, "ListNode")   ? VALUE_LIST
           : lexeme_is(word, "TreeNode") ? VALUE_TREE
                                         : WRITTEN_UNKNOWN;
}

static bool has_word(const struct lexeme *first, const struct lexeme *end, const char *words)
{
    while (first < end && !lexeme_among(first, words))
        first++;
    return first < end;
}

static enum value_kind read_base(const struct survey *survey, const struct lexeme *first,
                                 const struct lexeme *end)
{
    const struct binding *binding = survey->binding;
    if (has_word(first, end, binding->other_types))
        return WRITTEN_OTHER;
    for (const struct scalar *scalar = binding->scalars; scalar->spelling; scalar++) {
        if (has_word(first, end, scalar->words))
            return !binding->arrays_are_pointers && has_word(first, end, " * ") ? WRITTEN_OTHER
                                                                                : scalar->kind;
    }
    while (first < end && node_named(survey, first) == WRITTEN_UNKNOWN)
        first++;
    return first < end && binding->has_classes ? node_named(survey, first) : WRITTEN_UNKNOWN;
}

struct written_type written_type_read(const struct survey *survey, const struct lexeme *first,
                                      const struct lexeme *end)
{
    const struct binding *binding = survey->binding;
    struct written_type type = {.kind = read_base(survey, first, end),
                                .borrowed = has_word(first, end, " & ")};
    int longs = 0;
    for (const struct lexeme *token = first; token < end; token++) {
        bool generic = token->kind == LEXEME_IDENTIFIER && lexeme_is(token + 1, "<");
        if (lexeme_among(token, generic ? binding->array_generics : binding->array_marks))
            type.depth++;
        else if (generic && !(binding->wrappers && lexeme_among(token, binding->wrappers)))
            type.kind = WRITTEN_UNKNOWN;
        if (binding->arrays_are_pointers && lexeme_is(token, "]") && lexeme_is(token + 1, "["))
            type.kind = WRITTEN_OTHER; /* rows in one block are no array of pointers */
        longs += lexeme_among(token, " long int64_t ");
    }
    type.short_long = longs == 1;
    if (binding->arrays_are_pointers && type.kind == VALUE_STRING)
        type.depth--;
    if ((longs > 0 && type.kind == VALUE_DOUBLE) || type.depth < 0 ||
        type.depth > NOTATION_MOST_DEPTH || (type.kind == VALUE_VOID && type.depth > 0))
        type.kind = WRITTEN_OTHER;
    return type;
}

struct written_type written_type_read_hint(const struct survey *survey, const char *text,
                                           size_t length)
{
    struct written_type type = {.kind = WRITTEN_UNKNOWN};
    for (const char *at = text, *end = text + length; at < end;) {
        const struct lexeme word = word_at(at, end);
        type.depth += lexeme_among(&word, HINT_ARRAYS) || (*at == '[' && at[1] == ']');
        at += word.length > 0 ? word.length : 1;
        if (node_named(survey, &word) != WRITTEN_UNKNOWN)
            type.kind = node_named(survey, &word);
        else if (lexeme_among(&word, HINT_NOTHING))
            type.kind = type.kind == WRITTEN_UNKNOWN ? VALUE_VOID : type.kind;
        else if (lexeme_among(&word, HINT_VALUES) || lexeme_among(&word, HINT_ARRAYS))
            type.kind = VALUE_ANY;
        else if (word.length > 0)
            return (struct written_type){.kind = WRITTEN_OTHER};
    }
    if (type.depth > NOTATION_MOST_DEPTH)
        type.kind = WRITTEN_OTHER;
    if (type.kind == VALUE_ANY || type.kind == VALUE_VOID)
        type.depth = 0;
    return type;
}

const struct lexeme *written_parameter_end(const struct lexeme *token, const struct lexeme *end)
{
    ptrdiff_t angles = 0;
    for (; token < end && (angles > 0 || !lexeme_among(token, " , = ")); token++) {
        if (lexeme_is(token, "<"))
            angles++;
        else if (lexeme_among(token, " > >> >>> "))
            angles -= (ptrdiff_t)token->length;
    }
    return token;
}

static bool type_fits(const struct binding *binding, const struct written_type *written,
                      const struct value_type *type)
{
    int depth = value_type_depth(type);
    if (binding->is_untyped)
        return true;
    if (written->kind == WRITTEN_UNKNOWN)
        return !binding->exact_types && written->depth <= depth;
    if (written->depth != depth)
        return false;
    return written->kind == value_kind_seen(value_type_base(type)) ||
           (!binding->exact_types && type->kind == VALUE_INT && written->kind == VALUE_LONG);
}

bool written_types_fit(const struct binding *binding, const struct found_function *function,
                       const struct signature *signature)
{
    AUTO(parameter_list) expected;
    parameter_list_init(&expected, binding, signature);
    bool fits = function->required <= expected.all.count &&
                (expected.all.count <= function->parameters.count || function->takes_more) &&
                !(function->is_private && binding->obeys_private) &&
                type_fits(binding, &function->result, &signature->result);
    for (size_t i = 0; fits && i < expected.all.count && i < function->parameters.count; i++)
        fits = type_fits(binding, &function->parameters.items[i].type, expected.all.items[i].type);
    return fits;
}
