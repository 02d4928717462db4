/* Finding where a compiled Java program starts. */
#pragma once

#include "base/error.h"
#include "base/strlist.h"

/* Whether the bytes are a class file with a main method that its version of Java can start. */
bool classfile_has_main(const void *bytes, size_t length);

/* Adds the full name of each class below FOLDER that has one, in sorted order. */
MUST_CHECK int classfile_find_mains(int folder, struct strlist *classes, struct error *error);
