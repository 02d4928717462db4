/* The symbols of a Java program, from its class files. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "language/symbols.h"

/* Adds a class and its methods, and all that it refers to. The compiler refers to much on its own,
 * so every use is an implied one. They have the name of the source file, and no line. */
void class_symbols_read(const struct buffer *class_file, struct symbols *symbols);

/* The same for each class below FOLDER. */
MUST_CHECK int class_symbols_read_all(int folder, struct symbols *symbols, struct error *error);
