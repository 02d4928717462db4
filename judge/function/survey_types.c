/* Reads the types in a C, C++ or Java declaration, and compares them with the signature's. */
#include "function/surveyors.h"

/* Of several words in one type, such as `long int`, the one in the earliest row decides. */
static const struct {
    enum value_kind kind;
    const char *words[BINDING_PYTHON];
} bases[] = {
    {WRITTEN_OTHER,
     {" void short unsigned float struct ", " void short unsigned float char ",
      " void short byte float char "}},
    {VALUE_DOUBLE, {" double ", " double ", " double Double "}},
    {VALUE_LONG, {" long int64_t size_t ", " long int64_t ", " long Long "}},
    {VALUE_INT, {" int int32_t ", " int int32_t ", " int Integer "}},
    {VALUE_BOOL, {" bool _Bool ", " bool ", " boolean Boolean "}},
    {VALUE_STRING, {" char ", " string ", " String "}},
};

static enum value_kind read_base(enum binding binding, const struct lexeme *first,
                                 const struct lexeme *end)
{
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        for (const struct lexeme *token = first; token < end; token++) {
            if (lexeme_among(token, bases[i].words[binding]))
                return bases[i].kind;
        }
    }
    return WRITTEN_UNKNOWN;
}

static struct written_type read_type(enum binding binding, const struct lexeme *first,
                                     const struct lexeme *end)
{
    static const char *const levels[] = {" * [ ", "", " [ ... "};
    static const char *const containers[] = {"", " vector ", " List ArrayList "};
    struct written_type type = {.kind = read_base(binding, first, end)};
    int longs = 0;
    for (const struct lexeme *token = first; token < end; token++) {
        bool generic = token->kind == LEXEME_IDENTIFIER && lexeme_is(token + 1, "<");
        if (generic ? lexeme_among(token, containers[binding])
                    : lexeme_among(token, levels[binding]))
            type.depth++;
        else if (generic)
            type.kind = WRITTEN_UNKNOWN;
        if (binding == BINDING_C && lexeme_is(token, "]") && lexeme_is(token + 1, "["))
            type.kind = WRITTEN_OTHER; /* rows in one block are no array of pointers */
        longs += lexeme_among(token, " long int64_t ");
    }
    type.short_long = longs == 1;
    if (binding == BINDING_C && type.kind == VALUE_STRING)
        type.depth--;
    if (longs > 0 && type.kind == VALUE_DOUBLE)
        type.kind = WRITTEN_OTHER;
    return type;
}

static bool type_fits(enum binding binding, const struct written_type *type, enum value_kind kind,
                      int depth)
{
    if (type->kind == WRITTEN_UNKNOWN) /* Java has no aliases */
        return binding != BINDING_JAVA && type->depth <= depth;
    if (type->depth != depth)
        return false;
    return type->kind == (kind == VALUE_WORD ? VALUE_STRING : kind) ||
           (binding != BINDING_JAVA && depth == 0 && kind == VALUE_INT && type->kind == VALUE_LONG);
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
static size_t read_parameters(enum binding binding, struct candidate *candidate,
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

void survey_types(const struct survey *survey, struct candidate *candidate,
                  const struct lexeme *first, const struct lexeme *name, const struct lexeme *close)
{
    enum binding binding = survey->binding;
    const struct value_type *result = &survey->signature->result;
    AUTO(parameter_list) expected;
    parameter_list_init(&expected, binding, survey->signature);
    size_t required = read_parameters(binding, candidate, name + 1, close);

    candidate->result = read_type(binding, first, name);
    candidate->fits = required <= expected.all.count &&
                      expected.all.count <= candidate->parameters.count &&
                      type_fits(binding, &candidate->result, result->kind, result->depth);
    for (size_t i = 0; i < expected.all.count && candidate->fits; i++)
        candidate->fits = type_fits(binding, &candidate->parameters.items[i],
                                    expected.all.items[i].kind, expected.all.items[i].depth);
}
