/* Goes by the key `pypy` in the language table. */
#include "engine/pypy_retry.h"

static char *pypy_name(const struct engine *engine, const struct result *result)
{
    const struct language *language =
        result->language ? languages_lookup(engine_languages(engine), result->language) : NULL;
    return language ? language->pypy : NULL;
}

bool pypy_is_cpython(const struct engine *engine, const struct result *result)
{
    return pypy_name(engine, result) != NULL;
}

bool pypy_may_help(const struct engine *engine, const struct result *result)
{
    bool too_slow = false;
    ARRAY_EACH (item, &result->cases)
        too_slow |= item->verdict == VERDICT_TLE;
    return too_slow && pypy_is_cpython(engine, result);
}

struct program pypy_program(const struct engine *engine, const struct job *job)
{
    struct program alias = *job->submission;
    alias.language = pypy_name(engine, &job->result);
    return alias;
}
