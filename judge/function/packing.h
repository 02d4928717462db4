/* Checks an example against a signature, and packs its input as function/arguments.h describes.
 * Each fault is an input error that begins "line N: expected". */
#pragma once

#include <stdint.h>

#include "function/examples.h"
#include "model/signature.h"

MUST_CHECK int packing_pack_input(const struct signature *signature, const struct notation *input,
                                  struct buffer *packed, struct error *error);

/* Fails if the input cannot be packed, or if no call of SIGNATURE could give such an output. */
MUST_CHECK int packing_check_example(const struct signature *signature,
                                     const struct printed_example *example, struct error *error);

/* What a script calls at the index CALL of its NAMES, or null. The constructor is only the first.
 */
const struct signature *packing_find_callee(const struct signature *signature,
                                            const struct notation *names, size_t call);

/* Returns false unless VALUE is an integer within these bounds. */
bool packing_integer(const struct notation *value, int64_t minimum, int64_t maximum,
                     int64_t *integer);

/* Fails with "line N: expected EXPECTED, got VALUE". */
MUST_CHECK int packing_expected(const struct notation *value, const char *expected,
                                struct error *error);
