/* Bytes as text that any reader can turn back into them (RFC 4648). */
#pragma once

#include <stddef.h>

char *base64_text(const void *bytes, size_t length);
