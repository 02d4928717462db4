/* Finds a package's statement and the samples that go with it. */
#include "package/statement.h"

#include <fnmatch.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"

static char *choose(struct loader *loader)
{
    static const char *const folders[] = {"statement", "problem_statement", ""};
    static const char *const patterns[] = {"problem.en*.md",  "problem.md",   "problem.en*.tex",
                                           "problem.tex",     "problem.*.md", "problem.*.tex",
                                           "problem.en*.pdf", "problem*.pdf"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        AUTO(listing) listing = {0};
        loader_list(loader, SEVERITY_FAULT, folders[i], &listing);
        for (size_t j = 0; j < COUNT_OF(patterns); j++) {
            ARRAY_EACH (entry, &listing.entries) {
                if (entry->kind == LISTED_FILE && fnmatch(patterns[j], entry->name, 0) == 0)
                    return path_join(folders[i], entry->name);
            }
        }
    }
    return NULL;
}

/* What follows the first OPENING in TEXT, up to one of the ENDS; or null if that is nothing. */
static char *text_after(const char *text, const char *opening, const char *ends)
{
    const char *start = text ? strstr(text, opening) : NULL;
    if (!start)
        return NULL;
    start += strlen(opening);
    AUTO_FREE char *padded = xstrndup(start, strcspn(start, ends));
    AUTO_FREE char *found = text_trimmed(padded);
    return *found ? TAKE(found) : NULL;
}

char *statement_latex_title(const char *text)
{
    char *plain = text_after(text, "plainproblemname:", "\n");
    return plain ? plain : text_after(text, "\\problemname{", "}\n");
}

/* The path of the first of a sample's files that exists, or null. EXTENSIONS ends with a null. */
static char *sample_file(struct loader *loader, const char *sample, const char *const *extensions)
{
    for (; *extensions; extensions++) {
        AUTO_FREE char *name = xasprintf("data/%s%s", sample, *extensions);
        if (loader_has(loader, name))
            return loader_path(loader, name);
    }
    return NULL;
}

static void add_sample(struct loader *loader, const char *name)
{
    static const char *const interactions[] = {".interaction", NULL};
    static const char *const inputs[] = {".in.statement", ".in", NULL};
    static const char *const outputs[] = {".ans.statement", ".out", ".ans", NULL};
    struct shown_sample sample = {.interaction_path = sample_file(loader, name, interactions)};
    if (!sample.interaction_path) {
        /* The files of an interactive problem are the validator's secrets. */
        AUTO_FREE char *stated = xasprintf("data/%s.in.statement", name);
        if (loader->problem->interactive && !loader_has(loader, stated))
            return;
        sample.input_path = sample_file(loader, name, inputs);
        sample.output_path = sample_file(loader, name, outputs);
    }
    sample.name = xstrdup(name);
    ARRAY_PUSH(&loader->materials->samples, sample);
}

/* A statement may show samples that are not cases. */
static void read_samples(struct loader *loader)
{
    static const char *const endings[] = {".interaction", ".in.statement"};
    AUTO(strlist) names = {0};
    ARRAY_EACH (test, &loader->problem->cases) {
        if (test->sample && !test->is_static)
            strlist_add(&names, test->name);
    }
    AUTO(listing) listing = {0};
    loader_list(loader, SEVERITY_FAULT, "data/sample", &listing);
    ARRAY_EACH (entry, &listing.entries) {
        for (size_t i = 0; i < COUNT_OF(endings); i++) {
            int stem_length = (int)strlen(entry->name) - (int)strlen(endings[i]);
            if (text_ends_with(entry->name, endings[i]))
                strlist_addf(&names, "sample/%.*s", stem_length, entry->name);
        }
    }
    strlist_sort(&names);
    for (size_t i = 0; i < names.count; i++) {
        if (i == 0 || !text_equal(names.items[i], names.items[i - 1]))
            add_sample(loader, names.items[i]);
    }
}

void statement_read(struct loader *loader)
{
    struct problem *problem = loader->problem;
    if (loader_wants_materials(loader))
        read_samples(loader);
    else if (problem->title)
        return;
    AUTO_FREE char *name = choose(loader);
    if (!name) {
        loader_report(loader, SEVERITY_WARNING, "", "there is no statement");
        return;
    }
    loader->materials->statement_path = loader_path(loader, name);
    if (problem->title || !text_ends_with(name, ".tex"))
        return;
    AUTO_FREE char *text = loader_read_text(loader, SEVERITY_WARNING, name);
    problem->title = statement_latex_title(text);
}
