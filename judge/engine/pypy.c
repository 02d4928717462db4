/* Goes by the names of the two in the language table. */
#include "engine/pypy.h"

#include "base/text.h"

bool pypy_is_cpython(const struct result *result)
{
    return text_equal(result->language, "python3");
}

bool pypy_may_help(const struct result *result)
{
    bool too_slow = false;
    ARRAY_EACH (item, &result->cases)
        too_slow |= item->verdict == VERDICT_TLE;
    return too_slow && pypy_is_cpython(result);
}

struct program pypy_program(const struct program *program)
{
    static char language[] = "pypy3";
    struct program alias = *program;
    alias.language = language;
    return alias;
}
