/* Bytes as text that any reader can turn back into them (RFC 4648). */
#pragma once

#include "base/buffer.h"

void base64_append(struct buffer *out, const void *bytes, size_t length);
