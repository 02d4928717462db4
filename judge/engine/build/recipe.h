/* Everything that decides what building a program gives. */
#pragma once

#include "engine/pool/engine_shared.h"

/* A file as the compiler will see it. Hashing and compiling the same bytes in memory means that an
 * edit in between cannot put a build under the wrong key. */
struct recipe_file {
    char *name;
    char *given_name; /* the user's name for it, if the language needed another */
    struct buffer contents;
    bool executable;
    bool supplied;   /* by the problem or the judge: it is not the user's */
    bool uncompiled; /* as in a program */
    bool found;      /* see engine/build/local_imports.h; its name may lead upwards */
};

/* How a submission that is a function becomes a program. */
enum wrapping {
    WRAPPING_NONE,
    WRAPPING_BESIDE,  /* a driver is one more source */
    WRAPPING_IMPORTS, /* the same, and the function's file has been given imports */
    WRAPPING_AROUND,  /* a driver holds the function's file, and is compiled in its place */
    WRAPPING_AFTER,   /* a driver has been added to the end of the function's file */
};

/* What a recipe makes, each with its own command of the language. */
enum product {
    PRODUCT_PROGRAM,
    PRODUCT_PRECOMPILED, /* see engine/build/precompiled.h */
    PRODUCT_PRELINKED,   /* see engine/build/static_link.h */
};

/* Whether a sanitized build has the tracer, and what its local variables then hold at first. */
enum tracing {
    TRACING_OFF,
    TRACING_UNFILLED,
    TRACING_PATTERN,
    TRACING_ZEROS,
};

struct recipe {
    const struct toolchain *toolchain;
    enum product product;
    bool scripted; /* a package's `build` and `run` scripts stand in for the language's rules */
    bool shift_clock;
    enum variant variant; /* VARIANT_RELEASE, unless the caller changes it */
    enum wrapping wrapping;
    bool bypasses_main; /* the user's, which is only a test */
    ARRAY(struct recipe_file) files;
    struct strlist sources; /* the names that go to the compiler */
    char *entry;            /* a file; or a class, if one was stated */
    bool may_lack_main;     /* since only its functions may be tested */
    bool built_by_make;
    const char *executable;                 /* the problem's; may be null */
    const struct strlist *assignment_flags; /* in place of the language's own; may be null */
    struct strlist own_flags;       /* either, and then the user's; empty if they gave none */
    struct strlist include_folders; /* of those; see engine/build/local_imports.h */
    bool shows_include_folders;     /* to the compiler, whole, since no search is allowed */
    const char *standard;           /* that the user chose, or null */
    struct strlist last_flags;      /* that follow all others */
    struct strlist class_path;      /* the jars that it runs with, from the folder of its files */
    struct strlist link_words;      /* that follow the judge's runtime */
    struct strlist visible;
    const char *home;     /* the program's; may be null */
    char *subfolder;      /* that the files' names start from; or null */
    struct stamps shown;  /* the files of the user's that have been made visible */
    struct limits limits; /* of the compiler */
    char *objection;      /* why the problem does not take this submission, or null */
    char *remark;         /* a note for the result if it is not accepted, or null */
};

/* The name of the source of a precompiled part, without the extension. */
#define PRECOMPILED_STEM "judge-precompiled"

enum role {
    ROLE_SUBMISSION,
    ROLE_TOOL,
    ROLE_CLOCKED_TOOL, /* a user's generator, which may take its seed from the clock */
};

/* RECIPE may be released whether or not this succeeds. It borrows from PROBLEM and PROGRAM. */
MUST_CHECK int recipe_init(struct recipe *recipe, struct engine_shared *shared,
                           const struct problem *problem, const struct program *program,
                           enum role role, struct error *error);

/* COPY has no home, so nothing more is looked for beside its sources. */
void recipe_copy(struct recipe *copy, const struct recipe *original);

/* The least program in the language of MODEL. */
void recipe_init_trivial(struct recipe *recipe, const struct recipe *model);

/* What TOOLCHAIN prepares for the builds of VARIANT; see engine/build/precompiled.h. */
void recipe_init_precompiled(struct recipe *recipe, const struct toolchain *toolchain,
                             enum variant variant);

void recipe_init_prelink(struct recipe *recipe, const struct toolchain *toolchain);

void recipe_release(struct recipe *recipe);

/* Null if it has no file of this NAME. */
struct recipe_file *recipe_find_file(const struct recipe *recipe, const char *name);

/* Adds a file that is not the user's, in place of any that has this NAME, and returns it. */
struct recipe_file *recipe_supply(struct recipe *recipe, const char *name, const char *text);

/* The language's flags, or those that take their place. */
const struct strlist *recipe_flags(const struct recipe *recipe);

/* The folder, within a build, that the names of its files start from. */
char *recipe_source_folder(const struct recipe *recipe);

/* NAME in a form that no compiler takes for an option. */
char *recipe_argument(const char *name);

/* The language's command that makes its product. */
const struct strlist *recipe_command(const struct recipe *recipe);

/* Whether some of its files are neither sources nor headers. */
bool recipe_has_data(const struct recipe *recipe);

/* The size of its files. */
int64_t recipe_bytes(const struct recipe *recipe);

struct digest recipe_key(const struct recipe *recipe, const struct engine_shared *shared);
