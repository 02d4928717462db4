/* A short list, searched from its start. */
#include "base/facts.h"

#include "base/text.h"

void facts_release(struct facts *facts)
{
    ARRAY_EACH (fact, &facts->all) {
        free(fact->subject);
        free(fact->value);
    }
    ARRAY_RELEASE(&facts->all);
}

void facts_add(struct facts *facts, const char *subject, const char *value)
{
    if (value)
        ARRAY_PUSH(&facts->all, {xstrdup(subject), xstrdup(value)});
}

void facts_addf(struct facts *facts, const char *subject, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ARRAY_PUSH(&facts->all, {xstrdup(subject), xvasprintf(format, arguments)});
    va_end(arguments);
}

const char *facts_get(const struct facts *facts, const char *subject)
{
    ARRAY_EACH (fact, &facts->all) {
        if (text_equal(fact->subject, subject))
            return fact->value;
    }
    return NULL;
}
