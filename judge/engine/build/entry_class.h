/* The class in which a Java program starts. */
#pragma once

#include "engine/build/compile.h"

/* Sets the entry of a COMPILATION that has succeeded, or its failure if no class will do. */
MUST_CHECK int entry_class_find(struct compilation *compilation, const struct recipe *recipe,
                                struct error *error);
