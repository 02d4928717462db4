/* What the judge adds to a language's plain command, and takes away again if it may have done harm.
 * A set of options is their sum. */
#pragma once

#include "engine/build/compile.h"

enum build_option {
    BUILD_OPTION_NONE = 0,
    BUILD_OPTION_STATIC_LINK = 1 << 0, /* see engine/build/static_link.h */
    BUILD_OPTION_PRECOMPILED = 1 << 1, /* see engine/build/precompiled.h */
    BUILD_OPTION_INCLUDES = 1 << 2,    /* the headers that a function is given */
    BUILD_OPTION_LINKER_LIST =
        1 << 3, /* the linker lists what it read; see engine/build/dependencies.h */
    BUILD_OPTION_QUICK_LINK = 1 << 4, /* the static link's linker, for a link that is not static */
};

#define LINKER_LIST_FLAG "--dependency-file"

/* Those to begin with. */
unsigned build_options_choose(const struct recipe *recipe, const struct shortcuts *shortcuts);

/* Changes the command ARGV, as the language gives it, to one with just these OPTIONS. */
void build_options_adjust_command(unsigned options, const struct recipe *recipe,
                                  struct strlist *argv);

/* The first of OPTIONS that may be to blame for how COMPILATION went, or BUILD_OPTION_NONE. */
enum build_option build_options_suspect(unsigned options, const struct recipe *recipe,
                                        const struct compilation *compilation);

/* A shortcut only saves time, so the attempt without it has the last word. Any other option is owed
 * to the user: if the build fails without it too, the first messages stand. */
bool build_option_is_shortcut(enum build_option option);
