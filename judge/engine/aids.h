/* What the judge adds to a language's plain command, and takes away again if it may have done harm.
 * A set of aids is their sum. */
#pragma once

#include "engine/compile.h"

enum aid {
    AID_NONE = 0,
    AID_STATIC_LINK = 1 << 0, /* see engine/static_link.h */
    AID_GROUNDWORK = 1 << 1,  /* see engine/groundwork.h */
    AID_INCLUDES = 1 << 2,    /* the headers that a function is given */
    AID_LINKER_LIST = 1 << 3, /* the linker lists what it read; see engine/dependencies.h */
};

#define LINKER_LIST_FLAG "--dependency-file"

/* Those to begin with. */
unsigned aids_choose(const struct recipe *recipe, const struct shortcuts *shortcuts);

/* Changes the command ARGV, as the language gives it, to one with just these AIDS. */
void aids_adjust_command(unsigned aids, const struct recipe *recipe, struct strlist *argv);

/* The first of AIDS that may be to blame for how COMPILATION went, or AID_NONE. */
enum aid aids_suspect(unsigned aids, const struct recipe *recipe,
                      const struct compilation *compilation);

/* A shortcut only saves time, so the attempt without it has the last word. Any other aid is owed to
 * the user: if the build fails without it too, the first messages stand. */
bool aid_is_shortcut(enum aid aid);
