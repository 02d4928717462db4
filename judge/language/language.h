/* The table of languages: the built-in entries, overlaid with the user's. */
#pragma once

#include "base/error.h"
#include "base/strlist.h"
#include "model/program.h"

/* How the place where a program starts is found. */
enum entry_rule {
    ENTRY_NONE, /* the compiler finds it */
    ENTRY_FILE,
    ENTRY_CLASS, /* a compiled Java class with a main method */
};

/* How repeated runs are each given their own clock and process id. */
enum clock_method {
    CLOCK_UNSHIFTED,
    CLOCK_PRELOADED,
};

/* What a build is for. Only the first is ever judged. */
enum variant {
    VARIANT_RELEASE,
    VARIANT_SANITIZED,
    VARIANT_DEBUG,
};

/* docs/languages.md describes the fields. */
struct language {
    char *name;
    char *title;
    char *counts_as; /* its code in problem packages */
    struct strlist aliases;
    struct strlist extensions;
    struct strlist weak_extensions;
    struct strlist headers;
    char *shebang;
    char *lone_file;
    char *fallback; /* this and the next name other languages, or are null */
    char *pypy;

    struct strlist compiler;
    struct strlist compiler_jar;
    struct strlist look_alikes;
    struct strlist runner;
    char *package;
    struct strlist version;
    struct strlist locate;
    struct strlist paths;
    struct strlist own_paths; /* those of them that the user's settings added */
    struct strlist depends;
    struct strlist include_folders;
    struct strlist modules;

    struct strlist search;
    struct strlist search_when;
    struct strlist search_extensions;
    char *search_near;
    struct strlist search_environment;

    char *standard;
    struct strlist other_standards;
    struct strlist flags;
    struct strlist lenient_flags;
    struct strlist machine_flags; /* those for this machine */
    struct strlist static_libraries;
    struct strlist dynamic_names;
    char *quick_linker;
    struct strlist quick_linker_flags;
    struct strlist prelink;
    char *prelink_source;
    struct strlist release_flags;
    struct strlist sanitize_flags;
    struct strlist debug_flags;
    struct strlist unit_test_libraries;
    struct strlist compile;
    struct strlist run;
    struct strlist fork_server;
    struct strlist quick_run;
    struct strlist plain_start_when;
    struct strlist environment;
    struct strlist compile_environment;
    enum entry_rule entry;
    struct strlist entry_points;
    struct strlist module_files;
    char *module_starter;
    char *trivial;

    struct strlist prepare;
    char *prepare_source;
    char *prepare_when;
    char *prepared_file;
    struct strlist prepared_flags;

    double time_factor;
    int64_t memory_allowance_mib;
    enum clock_method clock;
    bool ask_for_traceback;
    bool exceptions;
    bool buffers_output;
    struct strlist out_of_memory;
    struct strlist stack_overflow;
    struct strlist crash;

    /* The same language without its weak extensions. Null unless it has both kinds. */
    struct language *narrowed;
};

struct languages {
    ARRAY(struct language) all;
};

/* Reads the built-in table, and then the user's languages.yaml if there is one. */
MUST_CHECK int languages_init(struct languages *languages, struct error *error);
void languages_release(struct languages *languages);

/* By name or alias, in any letter case. Returns null with ERROR set. */
const struct language *languages_find(const struct languages *languages, const char *name,
                                      struct error *error);

/* The same, but null is no error. */
const struct language *languages_lookup(const struct languages *languages, const char *name);

/* The language that PROGRAM states, else the one that its files are in. Null with ERROR set. It
 * owns files with weak extensions only if the program has no others in it. */
const struct language *languages_detect(const struct languages *languages,
                                        const struct program *program, struct error *error);

/* The flags that VARIANT adds. A language that has none for the sanitizers or for a debugger does
 * not offer that variant. */
const struct strlist *language_variant_flags(const struct language *language, enum variant variant);

#define STATIC_FLAG "-static"

/* Whether its judged builds are linked statically wherever a program could not tell. */
bool language_prefers_static(const struct language *language);

/* Whether it is C or C++, and so takes GCC's flags and may have a Makefile. */
bool language_is_c_like(const struct language *language);

/* Whether it has `lenient_flags`, and FLAGS do not ask for strictness. */
bool language_may_be_lenient(const struct language *language, const struct strlist *flags);

/* Whether the file NAME is source code in LANGUAGE; or in any language. */
bool language_owns(const struct language *language, const char *name);
bool languages_own(const struct languages *languages, const char *name);

/* Whether it is source code in LANGUAGE only if there is no other source code beside it. */
bool language_owns_weakly(const struct language *language, const char *name);

/* Whether it is source code or a header in LANGUAGE, and so no data. */
bool language_takes(const struct language *language, const char *name);

/* The name under which the compiler accepts the file NAME that holds TEXT. A file that is ALONE in
 * its program is source code whatever it is called. */
char *language_file_name(const struct language *language, const char *name, const char *text,
                         bool alone);
