/* Reads the arguments of a function from an input, and packs them for its driver.
 *
 * This is the only parser of that text. The drivers run inside the submission, where a failure
 * would count against it, so they are given values that they need only copy. After one zero byte,
 * which no text has, come the arguments in the order of the call and in this machine's byte order:
 *
 *     int, long, double, bool   4, 8, 8 and 1 bytes
 *     string, word              an int, and that many bytes of UTF-8
 *     array                     an int, and that many items
 *     char                      1 byte
 *     any                       the letter of a kind and such a value; an array's items are any
 *     a node                    an int, and the values of that many new nodes; for each of them an
 *                               int and that many links; and the link to the node itself
 *
 * A link is the number of a node among all that have come so far, or -1. A node's links are `next`
 * and `random`; or `left`, `right` and `next`; or its children or neighbours.
 *
 * A script has the number of its calls of methods, the arguments of the constructor, and for each
 * call the index of the method and its arguments.
 */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "model/signature.h"

/* Appends the arguments to PACKED, or only checks them if that is null. A TEXT that does not fit
 * SIGNATURE is a system error that names its line. */
MUST_CHECK int arguments_pack(const struct signature *signature, const char *text, size_t length,
                              struct buffer *packed, struct error *error);

/* The same for the whole of a regular file. *PACKED becomes a sealed file, for a driver's stdin. */
MUST_CHECK int arguments_pack_file(const struct signature *signature, int fd, int *packed,
                                   struct error *error);
