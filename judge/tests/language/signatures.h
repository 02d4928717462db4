/* Signatures for tests, written as in judge.yaml. */
#pragma once

#include <string.h>

#include "package/function.h"
#include "tests/harness.h"

static inline int signature_from_yaml(struct signature *signature, const char *yaml,
                                      struct error *error)
{
    AUTO(document) document = {0};
    if (document_parse(&document, "judge.yaml", yaml, strlen(yaml), error) < 0)
        return -1;
    return function_read(signature, &document.root, error);
}
