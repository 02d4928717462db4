/* The files in include/ that are added to every submission. */
#pragma once

#include "package/loader.h"

/* Adds FOLDER/LANGUAGE to the problem's inclusions. */
void inclusions_add(struct loader *loader, const char *folder, const char *language);
