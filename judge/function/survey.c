/* Surveys each file in its language, and keeps the best function. */
#include "function/survey.h"

#include "function/binding.h"

static size_t place_in(const struct strlist *names, const char *name)
{
    size_t index = 0;
    while (index < names->count && names->items[index] != name)
        index++;
    return index;
}

/* The others may be its helpers. */
static bool is_better(const struct signature *signature, const struct found_function *a,
                      const struct found_function *b)
{
    if (a->fits != b->fits)
        return a->fits;
    if (a->is_private != b->is_private)
        return b->is_private;
    if (a->owner != b->owner)
        return place_in(&signature->classes, a->owner) < place_in(&signature->classes, b->owner);
    return place_in(&signature->names, a->name) < place_in(&signature->names, b->name);
}

void survey_offer(struct survey *survey, struct found_function *candidate)
{
    if (survey->function.name && !is_better(survey->signature, candidate, &survey->function)) {
        ARRAY_RELEASE(&candidate->parameters);
        return;
    }
    ARRAY_RELEASE(&survey->function.parameters);
    survey->function = *candidate;
}

void survey_init(struct survey *survey, const struct binding *binding,
                 const struct signature *signature, const struct strlist *flags,
                 const struct source *sources, size_t count)
{
    *survey = (struct survey){.binding = binding, .signature = signature};
    const struct dialect *dialect = dialect_find(binding->language);
    AUTO_FREE struct token_list *files = xcalloc(count, sizeof *files);
    size_t listed = 0;
    for (const struct source *source = sources; source < sources + count; source++) {
        if (source->compiled || dialect->preprocessed)
            token_list_init(&files[listed++], dialect, source, flags);
        if (source->compiled)
            binding->find_function(survey, &files[listed - 1]);
    }
    const struct program_start start = program_start_find(dialect, files, listed);
    survey->start = start;

    /* Every signature has a parameter, so a main that reads nothing cannot be the solution. */
    survey->only_tests = start.source && !start.may_read_input && !start.in_macro &&
                         !start.unbalanced && survey->function.fits;
    for (size_t i = 0; i < listed; i++)
        token_list_release(&files[i]);
}

void survey_release(struct survey *survey)
{
    ARRAY_RELEASE(&survey->function.parameters);
}
