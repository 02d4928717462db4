/* SHA-256 through Nettle. */
#include "codec/digest.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <nettle/version.h>
#include <string.h>

#include "base/file.h"

struct hasher {
    struct sha256_ctx context;
};

struct hasher *hasher_new(void)
{
    struct hasher *hasher = xmalloc(sizeof *hasher);
    sha256_init(&hasher->context);
    return hasher;
}

void hasher_add_integer(struct hasher *hasher, int64_t number)
{
    uint8_t bytes[sizeof number];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)((uint64_t)number >> (8 * i));
    sha256_update(&hasher->context, sizeof bytes, bytes);
}

void hasher_add(struct hasher *hasher, const void *bytes, size_t length)
{
    hasher_add_integer(hasher, (int64_t)length);
    if (length > 0)
        sha256_update(&hasher->context, length, bytes);
}

void hasher_add_text(struct hasher *hasher, const char *text)
{
    if (text)
        hasher_add(hasher, text, strlen(text));
    else
        hasher_add_integer(hasher, -1);
}

void hasher_add_list(struct hasher *hasher, const struct strlist *list)
{
    hasher_add_integer(hasher, (int64_t)list->count);
    ARRAY_EACH (item, list)
        hasher_add_text(hasher, *item);
}

static void finish_take(struct hasher *hasher, uint8_t bytes[DIGEST_BYTES])
{
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(&hasher->context, bytes);
#else
    sha256_digest(&hasher->context, DIGEST_BYTES, bytes);
#endif
    free(hasher);
}

struct digest hasher_finish(struct hasher *hasher)
{
    uint8_t bytes[DIGEST_BYTES];
    finish_take(hasher, bytes);
    struct digest digest = {0};
    base16_encode_update(digest.hex, sizeof bytes, bytes);
    return digest;
}

void digest_bytes(const void *bytes, size_t length, uint8_t digest[DIGEST_BYTES])
{
    struct hasher *hasher = hasher_new();
    sha256_update(&hasher->context, length, bytes);
    finish_take(hasher, digest);
}

int digest_file(const char *path, struct digest *digest, struct error *error)
{
    AUTO_CLOSE int fd = file_open(path, error);
    if (fd < 0)
        return -1;

    AUTO_FREE uint8_t *chunk = xmalloc(CHUNK_BYTES);
    AUTO_FREE struct hasher *hasher = hasher_new();
    ssize_t count;
    while ((count = fd_read_full(fd, chunk, CHUNK_BYTES)) > 0)
        sha256_update(&hasher->context, (size_t)count, chunk);
    if (count < 0)
        return error_errno(error, "cannot read %s", path);
    *digest = hasher_finish(TAKE(hasher));
    return 0;
}

int digest_compare_files(const char *first, const char *second, bool *same, struct error *error)
{
    struct digest digests[2];
    *same = file_size(first) == file_size(second);
    if (*same &&
        (digest_file(first, &digests[0], error) < 0 || digest_file(second, &digests[1], error) < 0))
        return -1;
    *same = *same && strcmp(digests[0].hex, digests[1].hex) == 0;
    return 0;
}

uint32_t digest_sha512_tail(const char *text)
{
    struct sha512_ctx context;
    uint8_t bytes[SHA512_DIGEST_SIZE];
    sha512_init(&context);
    sha512_update(&context, strlen(text), (const uint8_t *)text);
#if NETTLE_VERSION_MAJOR >= 4
    sha512_digest(&context, bytes);
#else
    sha512_digest(&context, sizeof bytes, bytes);
#endif
    uint32_t tail = 0;
    for (size_t i = sizeof bytes - sizeof tail; i < sizeof bytes; i++)
        tail = tail << 8 | bytes[i];
    return tail;
}
