/* Texts under their subjects, in the order in which they were added. */
#pragma once

#include "base/array.h"

/* A zeroed list is empty. */
struct facts {
    ARRAY(struct fact {
        char *subject;
        char *value;
    }) all;
};

void facts_release(struct facts *facts);

/* A null VALUE adds nothing. */
void facts_add(struct facts *facts, const char *subject, const char *value);
void facts_addf(struct facts *facts, const char *subject, const char *format, ...) PRINTF_LIKE(3);

/* The first value under SUBJECT, or null. */
const char *facts_get(const struct facts *facts, const char *subject);
