/* Reads the types in a C, C++ or Java declaration, and compares them with the signature's. */
#include "function/binding.h"

static bool has_word(const struct lexeme *first, const struct lexeme *end, const char *words)
{
    while (first < end && !lexeme_among(first, words))
        first++;
    return first < end;
}

static enum value_kind read_base(const struct binding *binding, const struct lexeme *first,
                                 const struct lexeme *end)
{
    if (has_word(first, end, binding->other_types))
        return WRITTEN_OTHER;
    for (const struct scalar *scalar = binding->scalars; scalar->spelling; scalar++) {
        if (has_word(first, end, scalar->words))
            return scalar->kind;
    }
    return WRITTEN_UNKNOWN;
}

static struct written_type read_type(const struct binding *binding, const struct lexeme *first,
                                     const struct lexeme *end)
{
    struct written_type type = {.kind = read_base(binding, first, end)};
    int longs = 0;
    for (const struct lexeme *token = first; token < end; token++) {
        bool generic = token->kind == LEXEME_IDENTIFIER && lexeme_is(token + 1, "<");
        if (lexeme_among(token, generic ? binding->array_generics : binding->array_marks))
            type.depth++;
        else if (generic)
            type.kind = WRITTEN_UNKNOWN;
        if (binding->arrays_are_pointers && lexeme_is(token, "]") && lexeme_is(token + 1, "["))
            type.kind = WRITTEN_OTHER; /* rows in one block are no array of pointers */
        longs += lexeme_among(token, " long int64_t ");
    }
    type.short_long = longs == 1;
    if (binding->arrays_are_pointers && type.kind == VALUE_STRING)
        type.depth--;
    if (longs > 0 && type.kind == VALUE_DOUBLE)
        type.kind = WRITTEN_OTHER;
    return type;
}

static bool type_fits(const struct binding *binding, const struct written_type *written,
                      const struct value_type *type)
{
    int depth = value_type_depth(type);
    if (written->kind == WRITTEN_UNKNOWN)
        return !binding->exact_types && written->depth <= depth;
    if (written->depth != depth)
        return false;
    return written->kind == value_kind_seen(value_type_base(type)) ||
           (!binding->exact_types && type->kind == VALUE_INT && written->kind == VALUE_LONG);
}

/* The comma or the equals sign that ends the parameter at TOKEN, or END. */
static const struct lexeme *end_of_parameter(const struct lexeme *token, const struct lexeme *end)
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

/* Returns how many of the parameters a call must give. */
static size_t read_parameters(const struct binding *binding, struct found_function *candidate,
                              const struct lexeme *open, const struct lexeme *close)
{
    size_t required = 0;
    for (const struct lexeme *first = open + 1; first < close;) {
        const struct lexeme *end = end_of_parameter(first, close);
        ARRAY_PUSH(&candidate->parameters, read_type(binding, first, end));
        required += !lexeme_is(end, "=") && required + 1 == candidate->parameters.count;
        while (lexeme_is(end, "="))
            end = end_of_parameter(end + 1, close);
        first = end + 1;
    }
    return required;
}

void survey_types(const struct survey *survey, struct found_function *candidate,
                  const struct lexeme *first, const struct lexeme *name, const struct lexeme *close)
{
    const struct binding *binding = survey->binding;
    AUTO(parameter_list) expected;
    parameter_list_init(&expected, binding, survey->signature);
    size_t required = read_parameters(binding, candidate, name + 1, close);

    candidate->result = read_type(binding, first, name);
    candidate->fits = required <= expected.all.count &&
                      expected.all.count <= candidate->parameters.count &&
                      type_fits(binding, &candidate->result, &survey->signature->result);
    for (size_t i = 0; i < expected.all.count && candidate->fits; i++)
        candidate->fits =
            type_fits(binding, &candidate->parameters.items[i], expected.all.items[i].type);
}
