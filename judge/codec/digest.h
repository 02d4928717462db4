/* SHA-256, for naming things by their content. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/strlist.h"

enum {
    DIGEST_BYTES = 32
};

struct digest {
    char hex[2 * DIGEST_BYTES + 1];
};

/* Every part is framed by its length, so two different sequences never give the same bytes. */
struct hasher *hasher_new(void);
void hasher_add(struct hasher *hasher, const void *bytes, size_t length);
void hasher_add_text(struct hasher *hasher, const char *text); /* null differs from "" */
void hasher_add_integer(struct hasher *hasher, int64_t number);
void hasher_add_list(struct hasher *hasher, const struct strlist *list);

/* Frees HASHER. */
struct digest hasher_finish(struct hasher *hasher);

/* The digest of just these bytes, as other programs compute it. */
void digest_bytes(const void *bytes, size_t length, uint8_t digest[DIGEST_BYTES]);

/* The last 32 bits of the SHA-512 of TEXT, from which BAPCtools takes its seeds. */
uint32_t digest_sha512_tail(const char *text);

MUST_CHECK int digest_file(const char *path, struct digest *digest, struct error *error);

/* Sets *SAME to whether the two files have the same bytes. */
MUST_CHECK int digest_compare_files(const char *first, const char *second, bool *same,
                                    struct error *error);
