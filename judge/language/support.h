/* The judge's own code that goes into submissions, from runtime/, and the scripts of search/. */
#pragma once

#include "cache/cache.h"
#include "language/language.h"

/* Puts the files in a folder of the cache. KEY changes when they do. */
MUST_CHECK int support_install(struct cache *cache, struct cached_folder *folder,
                               struct digest *key, struct error *error);

/* Two of those files; see model/trace_events.h. */
#define SUPPORT_PYTHON_TRACER "judge_trace.py"
#define SUPPORT_JAVA_TRACER "JudgeTrace.java"

/* What can be linked into a C or C++ program. Each is one file of runtime/. */
enum support_part {
    SUPPORT_CRASH,
    SUPPORT_LEAKS,
    SUPPORT_TRACE,
    SUPPORT_FUNCTION,
    SUPPORT_CALL,
    SUPPORT_NO_MAIN,
};

/* Adds the words that link PART. A compiler that does not link passes over them in silence. */
void support_link(const char *folder, enum support_part part, struct strlist *words);

/* Adds the variables that give run number RUN, from 1, its own clock and process id. */
void support_shift_clock(const char *folder, const struct language *language, int run,
                         struct strlist *environment);
