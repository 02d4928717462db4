/* Narrows a solution's functions down, by one sign after another. */
#include "function/callee.h"

#include <string.h>

#include "base/map.h"
#include "base/text.h"
#include "function/binding.h"

struct choice {
    const struct binding *binding;
    const struct notation *input;
    const char *wanted;
    struct map called; /* the names that some other function calls */
    ARRAY(const struct found_function *) left;
};

static void choice_release(struct choice *choice)
{
    map_release(&choice->called);
    ARRAY_RELEASE(&choice->left);
}

static size_t lengths_of(const struct binding *binding, const struct written_type *type)
{
    return binding->arrays_are_pointers && type->depth > 0 ? (size_t)type->depth : 0;
}

const struct written_parameter *
callee_parameter(const struct binding *binding, const struct found_function *function, size_t index)
{
    size_t at = 0;
    for (; index > 0 && at < function->parameters.count; index--)
        at += 1 + lengths_of(binding, &function->parameters.items[at].type);
    return at + lengths_of(binding, &function->result) < function->parameters.count
               ? &function->parameters.items[at]
               : NULL;
}

bool callee_takes(const struct binding *binding, const struct found_function *function,
                  size_t count)
{
    const struct written_parameter *next = callee_parameter(binding, function, count);
    return (count == 0 || callee_parameter(binding, function, count - 1)) &&
           (!next || (size_t)(next - function->parameters.items) >= function->required);
}

size_t callee_count_arguments(const struct binding *binding, const struct found_function *function,
                              const struct notation *input)
{
    size_t count = input->items.count;
    if (count < 2 || !text_equal(ARRAY_LAST(&input->items)->name, "pos") ||
        callee_takes(binding, function, count))
        return count;
    const struct written_parameter *list = callee_parameter(binding, function, count - 2);
    return list && list->type.kind == VALUE_LIST && list->type.depth == 0 ? count - 1 : count;
}

static void note_calls(struct choice *choice, const struct found_function *function)
{
    struct lexer lexer =
        lexer_start(binding_dialect(choice->binding), function->body, function->body_length);
    struct lexeme before = lexer_next(&lexer);
    for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END; before = token) {
        if (lexeme_is(&token, "(") && !lexeme_is(&before, function->name)) {
            AUTO_FREE char *name = xstrndup(before.text, before.length);
            map_put(&choice->called, name, 0);
        }
    }
}

/* "Solution.twoSum" */
static char *full_name(const struct found_function *function)
{
    return function->owner ? xasprintf("%s.%s", function->owner, function->name)
                           : xstrdup(function->name);
}

typedef bool sign(const struct choice *choice, const struct found_function *function);

static bool is_wanted(const struct choice *choice, const struct found_function *function)
{
    AUTO_FREE char *name = full_name(function);
    return binding_same_name(choice->binding, choice->wanted, function->name) ||
           binding_same_name(choice->binding, choice->wanted, name);
}

static bool is_in_solution(const struct choice *choice, const struct found_function *function)
{
    (void)choice;
    return text_equal(function->owner, "Solution");
}

static bool is_free(const struct choice *choice, const struct found_function *function)
{
    (void)choice;
    return !function->owner;
}

static bool is_public(const struct choice *choice, const struct found_function *function)
{
    (void)choice;
    return !function->is_private;
}

static bool is_no_helper(const struct choice *choice, const struct found_function *function)
{
    return !map_get(&choice->called, function->name, NULL);
}

static bool takes_input(const struct choice *choice, const struct found_function *function)
{
    return callee_takes(choice->binding, function,
                        callee_count_arguments(choice->binding, function, choice->input));
}

static bool has_input_names(const struct choice *choice, const struct found_function *function)
{
    for (size_t i = 0; i < callee_count_arguments(choice->binding, function, choice->input); i++) {
        const struct written_parameter *parameter = callee_parameter(choice->binding, function, i);
        const char *given = choice->input->items.items[i].name;
        AUTO_FREE char *name = xstrndup(parameter->name, parameter->name_length);
        if (!given || !binding_same_name(choice->binding, given, name))
            return false;
    }
    return true;
}

/* Keeps the functions that show the sign. If none does, it keeps them all and returns false. */
static bool narrow(struct choice *choice, sign *shows)
{
    size_t kept = 0;
    ARRAY_EACH (function, &choice->left) {
        if (shows(choice, *function))
            choice->left.items[kept++] = *function;
    }
    if (kept > 0)
        choice->left.count = kept;
    return kept > 0;
}

static bool is_inverse(const char *name, const char *of)
{
    return strncasecmp(name, "de", 2) == 0 &&
           (strcasecmp(name + 2, of) == 0 ||
            (strncasecmp(of, "en", 2) == 0 && strcasecmp(name + 2, of + 2) == 0));
}

/* Looks for serialize and deserialize, or encode and decode. */
static bool find_pair(const struct choice *choice, struct callee *callee)
{
    for (size_t i = 0; choice->left.count == 2 && i < 2; i++) {
        callee->function = choice->left.items[i];
        callee->inverse = choice->left.items[1 - i];
        if (choice->input->items.count == 1 &&
            is_inverse(callee->inverse->name, callee->function->name))
            return true;
    }
    callee->inverse = NULL;
    return false;
}

/* Of several definitions with one name, Python and JavaScript keep the last. */
static void list_candidates(struct choice *choice, const struct survey *survey)
{
    AUTO(map) places = {0};
    ARRAY_EACH (function, &survey->declared) {
        if (!function->body || strcasecmp(function->name, "main") == 0)
            continue;
        note_calls(choice, function);
        AUTO_FREE char *name = full_name(function);
        size_t place = choice->left.count;
        if (function->is_constructor)
            continue;
        if (choice->binding->is_untyped)
            map_get(&places, name, &place);
        map_put(&places, name, place);
        if (place < choice->left.count)
            choice->left.items[place] = function;
        else
            ARRAY_PUSH(&choice->left, function);
    }
}

static int refuse_count(const struct choice *choice, struct error *error)
{
    const struct found_function *function = choice->left.items[0];
    size_t count = choice->input->items.count;
    return error_input(error, "%s:%d: `%s` cannot take the %zu value%s of the example at line %d",
                       function->source->given_name, function->line, function->name, count,
                       text_plural(count), choice->input->line);
}

/* Overloads are left to the examples' values, which will not fit the wrong one. */
static int take_only(const struct choice *choice, struct callee *callee, struct error *error)
{
    callee->function = choice->left.items[0];
    AUTO_FREE char *name = full_name(callee->function);
    ARRAY_EACH (function, &choice->left) {
        AUTO_FREE char *other = full_name(*function);
        if (!text_equal(other, name))
            return error_input(error,
                               "%s: the examples may be for `%s` or for `%s`; name one with "
                               "--function",
                               callee->function->source->given_name, name, other);
    }
    return 0;
}

int callee_choose(struct callee *callee, const struct survey *survey, const struct notation *input,
                  const char *wanted, struct error *error)
{
    AUTO(choice) choice = {.binding = survey->binding, .input = input, .wanted = wanted};
    list_candidates(&choice, survey);
    *callee = (struct callee){0};
    if (wanted && !narrow(&choice, is_wanted))
        return error_input(error, "the solution has no function `%s`", wanted);
    if (choice.left.count == 0)
        return error_input(error, "the solution has no function for the examples to call");
    if (!narrow(&choice, is_in_solution))
        narrow(&choice, is_free);
    narrow(&choice, is_public);
    callee->has_rivals = choice.left.count > 1;
    narrow(&choice, is_no_helper);
    if (!narrow(&choice, takes_input))
        return refuse_count(&choice, error);
    if (find_pair(&choice, callee))
        return 0;
    narrow(&choice, has_input_names);
    return take_only(&choice, callee, error);
}
