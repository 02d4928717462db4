/* The `function` of judge.yaml. */
#pragma once

#include "codec/yaml.h"
#include "model/signature.h"

/* SIGNATURE is zeroed, and may be released whether or not this succeeds. */
MUST_CHECK int function_read(struct signature *signature, const struct node *function,
                             struct error *error);
