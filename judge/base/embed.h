/* Files that are built into the program. */
#pragma once

#include <stddef.h>

/* At file scope, defines `const char NAME[]` as the bytes of the file at PATH and a NUL. PATH is
 * relative to judge/ or to the build folder. The Makefile must name it as a prerequisite of the
 * object, since the compiler's dependency lists leave it out. */
#define EMBED(name, path)                                           \
    __asm__(".pushsection .rodata\n" #name ":\n"                    \
            ".incbin \"" path "\"\n" #name "_end:\n"                \
            ".byte 0\n"                                             \
            ".popsection\n");                                       \
    extern const char name[] __attribute__((visibility("hidden"))); \
    extern const char name##_end[] __attribute__((visibility("hidden")))

/* The size without the NUL. */
#define EMBED_SIZE(name) ((size_t)((__UINTPTR_TYPE__)name##_end - (__UINTPTR_TYPE__)name))
