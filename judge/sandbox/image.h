/* The memory that an executable file asks for before its first instruction. */
#pragma once

#include <stdint.h>

/* If the kernel would refuse to load the ELF file at PATH, relative to FOLDER, for the size of its
 * variables: that size. Otherwise 0. */
int64_t image_refused_bytes(int folder, const char *path);
