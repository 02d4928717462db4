/* Surveys each file in its language, and keeps the best function. */
#include "function/surveyors.h"

const char *token_among(const struct lexeme *token, const struct strlist *names)
{
    ARRAY_EACH (name, names) {
        if (lexeme_is(token, *name))
            return *name;
    }
    return NULL;
}

static size_t place_in(const struct strlist *names, const char *name)
{
    size_t index = 0;
    while (index < names->count && names->items[index] != name)
        index++;
    return index;
}

/* The others may be its helpers. */
static bool is_better(const struct signature *signature, const struct candidate *a,
                      const struct candidate *b)
{
    if (a->fits != b->fits)
        return a->fits;
    if (a->is_private != b->is_private)
        return b->is_private;
    if (a->owner != b->owner)
        return place_in(&signature->classes, a->owner) < place_in(&signature->classes, b->owner);
    return place_in(&signature->names, a->name) < place_in(&signature->names, b->name);
}

void survey_offer(struct survey *survey, struct candidate *candidate)
{
    if (survey->function.name && !is_better(survey->signature, candidate, &survey->function)) {
        ARRAY_RELEASE(&candidate->parameters);
        return;
    }
    ARRAY_RELEASE(&survey->function.parameters);
    survey->function = *candidate;
}

/* Every signature has a parameter, so a main that reads nothing cannot be meant as the solution. */
static bool main_only_tests(const struct survey *survey, const struct source *sources, size_t count)
{
    if (!survey->start || !survey->function.fits || survey->hides_main || survey->unbalanced)
        return false;
    for (size_t i = 0; i < count; i++) {
        if ((sources[i].compiled || survey->binding != BINDING_JAVA) &&
            source_may_read_input(&sources[i], survey->binding))
            return false;
    }
    return true;
}

void survey_init(struct survey *survey, enum binding binding, const struct signature *signature,
                 const struct strlist *flags, const struct source *sources, size_t count)
{
    *survey = (struct survey){.binding = binding, .signature = signature};
    const struct dialect *dialect = dialect_find(binding_language(binding));
    struct tokens *tokens = xcalloc(count, sizeof *tokens);
    for (size_t i = 0; i < count; i++) {
        if (sources[i].compiled || dialect->preprocessed)
            tokens_init(&tokens[i], dialect, &sources[i], flags);
        survey->may_start |= dialect->preprocessed && tokens[i].mentions_main;
        survey->hides_main |= tokens[i].macro_has_main;
        if (sources[i].compiled && binding != BINDING_PYTHON)
            survey_braces(survey, &sources[i], &tokens[i]);
    }
    if (binding == BINDING_PYTHON)
        survey_python(survey, sources, tokens, count);
    else
        survey->only_tests = main_only_tests(survey, sources, count);
    for (size_t i = 0; i < count; i++)
        tokens_release(&tokens[i]);
    free(tokens);
}

void survey_release(struct survey *survey)
{
    ARRAY_RELEASE(&survey->function.parameters);
}
