/* The judge's own code that goes into submissions, from runtime/, and the scripts of search/. */
#pragma once

#include "cache/cache.h"
#include "language/language.h"

/* Puts the files in a folder of the cache. KEY changes when they do. */
MUST_CHECK int support_install(struct cache *cache, struct cached_folder *folder,
                               struct digest *key, struct error *error);

/* Adds the words that {runtime} stands for. */
void support_link_words(const char *folder, struct strlist *words);

/* Adds to those what the driver of a C or C++ function calls. */
void support_link_driver(const char *folder, struct strlist *words);

/* Adds the variables that give run number RUN, from 1, its own clock and process id. */
void support_shift_clock(const char *folder, const struct language *language, int run,
                         struct strlist *environment);
