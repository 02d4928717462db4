/* The installed programs that serve a language. */
#pragma once

#include <errno.h>

#include "codec/digest.h"
#include "language/language.h"

struct toolchain {
    const struct language *language;
    char *compiler; /* the real program, not a version manager's stand-in */
    char *runner;
    char *compiler_jar;     /* null unless the language has one */
    char *jars;             /* the folder that holds it */
    struct strlist visible; /* what a sandbox must show, beyond the system's paths */
    char *search_path;      /* "PATH=..." for its programs */
    bool is_look_alike;     /* of the compiler that the language's shortcuts are meant for */

    struct strlist prefixes; /* the folders that it is installed in */

    /* Changes when a program, or anything that the language `depends` on, does. */
    struct digest identity;
    struct installed_modules *modules;
};

/* One that is not installed is a system error that names the package, with this code. */
enum {
    TOOLCHAIN_MISSING = ENOPKG
};

/* The code of the input error for a program that is in no language of the table. */
enum {
    LANGUAGE_UNKNOWN = ENOEXEC
};

MUST_CHECK int toolchain_init(struct toolchain *toolchain, const struct language *language,
                              struct error *error);
void toolchain_release(struct toolchain *toolchain);

/* Changes when one of the language's `modules`, or a shared library, is installed, edited or
 * removed. The first call looks at every such file. Any thread may call it. */
struct digest toolchain_modules(const struct toolchain *toolchain);

/* One line that tells this toolchain's version, or null with ERROR set. This runs a program. */
char *toolchain_version(const struct toolchain *toolchain, struct error *error);

/* For a language that prefers static links: the library or the linker that TOOLCHAIN lacks for
 * them, or null. This asks the compiler. */
char *toolchain_lacks_for_static(const struct toolchain *toolchain);

/* The absolute path of the program NAME on PATH, or null. */
char *toolchain_search(const char *name);

#define SYSTEM_SEARCH_PATH "/usr/local/bin:/usr/bin:/bin"
