/* Base64, by Nettle. */
#include "codec/base64.h"

#include <nettle/base64.h>

#include "base/memory.h"

char *base64_text(const void *bytes, size_t length)
{
    char *text = xcalloc(BASE64_ENCODE_RAW_LENGTH(length) + 1, 1);
    base64_encode_raw(text, length, bytes);
    return text;
}
