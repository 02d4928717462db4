/* Lists the functions of each file in its language, and chooses the best for a signature. */
#include "function/survey.h"

#include <string.h>

#include "base/text.h"
#include "function/binding.h"
#include "function/written_types.h"

struct found_function *survey_add(struct survey *survey, const struct source *source,
                                  const struct lexeme *owner, const struct lexeme *name)
{
    ARRAY_PUSH(&survey->declared, {.source = source,
                                   .line = name->line,
                                   .owner = owner ? xstrndup(owner->text, owner->length) : NULL,
                                   .name = xstrndup(name->text, name->length),
                                   .result.kind = VALUE_VOID});
    return ARRAY_LAST(&survey->declared);
}

void survey_add_class(struct survey *survey, const struct source *source, const struct lexeme *name)
{
    struct found_function *constructor = survey_add(survey, source, name, name);
    constructor->is_constructor = constructor->is_implicit = true;
}

void found_function_set_body(struct found_function *function, const struct lexeme *first,
                             const struct lexeme *end)
{
    function->body = first->text;
    function->body_length = end > first ? (size_t)(end->text - first->text) : 0;
}

void found_function_add_parameter(struct found_function *function, const struct lexeme *name,
                                  struct written_type type)
{
    ARRAY_PUSH(&function->parameters, {type, name->text, name->length});
}

const char *const node_classes[] = {"ListNode", "TreeNode", "Node", NULL};

bool survey_has_class(const struct survey *survey, const char *name)
{
    ARRAY_EACH (function, &survey->declared) {
        if (function->is_constructor && text_equal(function->name, name))
            return true;
    }
    return false;
}

/* A solution may use a list of its own accord. Any other `Node` is the user's, even in a typedef.
 */
bool survey_lacks_class(const struct survey *survey, const char *name)
{
    const struct source *host = survey->function.source;
    bool is_mentioned = survey->signature->in_notation && host && !text_equal(name, "Node") &&
                        strstr(host->text, name);
    return (is_mentioned || signature_has_class(survey->signature, name)) &&
           !survey_has_class(survey, name);
}

/* The number of NAMES if it is none of them. */
static size_t place_in(const struct binding *binding, const struct strlist *names, const char *name)
{
    size_t index = 0;
    while (index < names->count && !(name && binding_same_name(binding, names->items[index], name)))
        index++;
    return index;
}

/* What makes a declaration worse than another, which may be its helper; the gravest comes first. */
enum drawback {
    DRAWBACK_MISFIT,
    DRAWBACK_IMPLICIT,
    DRAWBACK_PRIVATE,
    DRAWBACK_LATER_CLASS,
    DRAWBACK_LATER_NAME,
    DRAWBACK_COUNT,
};

static bool is_better(const size_t *drawbacks, const size_t *others)
{
    size_t i = 0;
    while (i + 1 < DRAWBACK_COUNT && drawbacks[i] == others[i])
        i++;
    return drawbacks[i] < others[i];
}

struct found_function survey_choose(const struct survey *survey, const struct strlist *classes,
                                    const struct signature *signature, bool is_constructor)
{
    const struct binding *binding = survey->binding;
    struct found_function best = {0};
    size_t least[DRAWBACK_COUNT] = {SIZE_MAX};
    ARRAY_EACH (function, &survey->declared) {
        size_t class = place_in(binding, classes, function->owner);
        size_t name = is_constructor ? 0 : place_in(binding, &signature->names, function->name);
        if (function->is_constructor != is_constructor ||
            (!is_constructor && name == signature->names.count) ||
            (class == classes->count && (function->owner || binding->needs_class)))
            continue;
        bool fits = written_types_fit(binding, function, signature);
        const size_t drawbacks[] = {!fits, function->is_implicit, function->is_private, class,
                                    name};
        if (is_better(drawbacks, least)) {
            memcpy(least, drawbacks, sizeof least);
            best = *function;
            best.fits = fits;
        }
    }
    return best;
}

static void choose_all(struct survey *survey)
{
    const struct signature *signature = survey->signature;
    const struct program_start *start = &survey->start;
    struct found_function *function = &survey->function;
    *function =
        survey_choose(survey, &signature->classes, signature, signature->style == CALL_SCRIPT);
    ARRAY_EACH (method, &signature->methods) {
        ARRAY_PUSH(&survey->methods, survey_choose(survey, &signature->classes, method, false));
        function->fits &= ARRAY_LAST(&survey->methods)->fits;
    }

    /* Every signature has a parameter, so a main that reads nothing cannot be the solution. And no
     * program is expected to read the notation. */
    survey->only_tests = start->source && (!start->may_read_input || signature->in_notation) &&
                         !start->in_macro && !start->unbalanced && function->fits;
}

void survey_init(struct survey *survey, const struct binding *binding,
                 const struct signature *signature, const struct strlist *flags,
                 const struct source *sources, size_t count)
{
    *survey = (struct survey){.binding = binding, .signature = signature};
    written_types_find_nodes(survey, sources, count);
    const struct dialect *dialect = binding_dialect(binding);
    AUTO_FREE struct token_list *files = xcalloc(count, sizeof *files);
    size_t listed = 0;
    for (const struct source *source = sources; source < sources + count; source++) {
        if (source->compiled || dialect->preprocessed)
            token_list_init(&files[listed++], dialect, source, flags);
        if (source->compiled)
            binding->list_functions(survey, &files[listed - 1]);
    }
    survey->start = binding->find_start ? binding->find_start(files, listed)
                                        : program_start_find(dialect, files, listed);
    if (signature)
        choose_all(survey);
    for (size_t i = 0; i < listed; i++)
        token_list_release(&files[i]);
}

void survey_release(struct survey *survey)
{
    ARRAY_EACH (function, &survey->declared) {
        free(function->owner);
        free(function->name);
        ARRAY_RELEASE(&function->parameters);
    }
    ARRAY_RELEASE(&survey->declared);
    ARRAY_RELEASE(&survey->methods);
}
