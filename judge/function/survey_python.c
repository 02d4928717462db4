/* Lists the functions in Python, with the types that annotations or a docstring give them. */
#include <string.h>

#include "base/text.h"
#include "function/written_types.h"

static struct written_type read_annotation(const struct survey *survey, const struct lexeme *first,
                                           const struct lexeme *end)
{
    const struct lexeme *last = end - 1;
    size_t length = first < end ? (size_t)(last->text - first->text) + last->length : 0;
    return written_type_read_hint(survey, first->text, length);
}

/* The site's template for Python 2 has ":type root: TreeNode" and ":rtype: int". */
static struct written_type read_docstring(const struct survey *survey,
                                          const struct lexeme *docstring, const char *label)
{
    const char *found = docstring->kind == LEXEME_STRING
                            ? memmem(docstring->text, docstring->length, label, strlen(label))
                            : NULL;
    const char *hint = found ? found + strlen(label) : "";
    hint += strspn(hint, " ");
    return written_type_read_hint(survey, hint, strcspn(hint, TEXT_BLANKS));
}

static void read_parameters(const struct survey *survey, struct found_function *function,
                            const struct lexeme *name, const struct lexeme *close,
                            const struct lexeme *docstring)
{
    for (; name < close; name = token_find(name, close, " , ") + 1) {
        if (lexeme_among(name, " * ** ")) {
            function->takes_more = lexeme_is(name, "*") && name[1].kind == LEXEME_IDENTIFIER;
            return;
        }
        if (name->kind != LEXEME_IDENTIFIER)
            continue;
        const struct lexeme *end = token_find(name, close, " , = ");
        AUTO_FREE char *label = xasprintf(":type %.*s:", (int)name->length, name->text);
        found_function_add_parameter(function, name,
                                     lexeme_is(name + 1, ":")
                                         ? read_annotation(survey, name + 2, end)
                                         : read_docstring(survey, docstring, label));
        function->required += !lexeme_is(end, "=");
    }
}

static bool returns_value(const struct source *source, const struct lexeme *token,
                          const struct lexeme *end)
{
    while (token < end) {
        if (lexeme_is(token, "yield") ||
            (lexeme_is(token, "return") && token + 1 < end && !token[1].begins_line))
            return true;
        bool is_inner = token->begins_line && lexeme_is(token, "def");
        token = is_inner ? token_after_block(source, token) : token + 1;
    }
    return false;
}

/* The definition goes from DEF up to END. */
static void add_function(struct survey *survey, const struct source *source,
                         const struct lexeme *def, const struct lexeme *end,
                         const struct lexeme *owner, bool has_self)
{
    if (def[1].kind != LEXEME_IDENTIFIER || !lexeme_is(def + 2, "("))
        return;
    const struct lexeme *close = token_closing(def + 2, end);
    const struct lexeme *colon = token_find(close, end, " : ");
    const struct lexeme *body = colon < end ? colon + 1 : end;
    const struct lexeme *first = def + 3;
    if (has_self && first->kind == LEXEME_IDENTIFIER)
        first = token_find(first, close, " , ") + 1;

    struct found_function *function = survey_add(survey, source, owner, def + 1);
    function->is_constructor = owner && lexeme_is(def + 1, "__init__");
    function->is_private = *function->name == '_';
    function->never_returns = !returns_value(source, body, end);
    found_function_set_body(function, body, end);
    read_parameters(survey, function, first, close, body);
    if (!function->is_constructor)
        function->result = close < end && lexeme_is(close + 1, "->")
                               ? read_annotation(survey, close + 2, colon)
                               : read_docstring(survey, body, ":rtype:");
}

/* Looks at the lines of one block, and not at those below them. */
static void list_functions(struct survey *survey, const struct source *source,
                           const struct lexeme *line, const struct lexeme *end,
                           const struct lexeme *owner)
{
    bool is_static = false;
    for (const struct lexeme *next; line < end; line = next) {
        next = token_after_block(source, line);
        if (!owner && lexeme_is(line, "class") && line[1].kind == LEXEME_IDENTIFIER) {
            survey_add_class(survey, source, line + 1);
            list_functions(survey, source, token_next_line(line), next, line + 1);
        }
        if (lexeme_is(line, "def"))
            add_function(survey, source, line, next, owner, owner && !is_static);
        is_static = lexeme_is(line, "@") && (is_static || lexeme_is(line + 1, "staticmethod"));
    }
}

void survey_python(struct survey *survey, const struct token_list *file)
{
    list_functions(survey, file->source, file->all.items, file->all.items + file->all.count, NULL);
}
