/* Finding where a compiled Java program starts. */
#pragma once

#include "base/error.h"
#include "base/strlist.h"

/* Whether the bytes are a class file that declares what its version of Java takes for a main. */
bool classfile_has_main(const void *bytes, size_t length);

/* From the least likely to be meant as a program's start. */
enum main_kind {
    MAIN_NONE,
    MAIN_INHERITED,
    MAIN_RELAXED, /* since Java 25 it need not be public or static, nor take arguments */
    MAIN_CLASSIC,
};

struct main_class {
    char *name; /* with its package */
    enum main_kind kind;
};

struct main_classes {
    ARRAY(struct main_class) all;
};

/* Adds each class below FOLDER that `java` can start, in sorted order. */
MUST_CHECK int classfile_find_mains(int folder, struct main_classes *classes, struct error *error);
void main_classes_release(struct main_classes *classes);
