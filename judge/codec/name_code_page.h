/* The names of files, where they are not UTF-8. */
#pragma once

#include "base/strlist.h"

/* Converts those of NAMES that are not UTF-8, in place. They come from one machine, so they have
 * one code page: the one that the user named, or else that in which they look most like words. */
void name_code_page_decode(struct strlist *names);
