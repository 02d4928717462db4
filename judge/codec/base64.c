/* Base64, by Nettle. */
#include "codec/base64.h"

#include <nettle/base64.h>

void base64_append(struct buffer *out, const void *bytes, size_t length)
{
    size_t encoded_length = BASE64_ENCODE_RAW_LENGTH(length);
    base64_encode_raw(buffer_reserve(out, encoded_length), length, bytes);
    buffer_set_length(out, out->length + encoded_length);
}
