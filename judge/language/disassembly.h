/* The symbols of a C or C++ program, from the disassembly of a debug build. */
#pragma once

#include "language/symbols.h"

#define DISASSEMBLY_FLAGS "--syms --disassemble --line-numbers --demangle --no-show-raw-insn"

/* TEXT is what objdump prints with those flags. Adds what the code of the program's own folder
 * defines and uses. A library function that no code names is implied, since data must hold it. */
void disassembly_read(const char *text, struct symbols *symbols);

/* "void std::sort<int*>(int*, int*)" gives "std.sort", and "__isoc99_scanf@plt" gives "scanf". */
char *disassembly_plain_name(const char *symbol);
