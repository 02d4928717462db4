/* A program that is ready to run, or the reason why it is not. */
#pragma once

#include "engine/build/recipe.h"
#include "engine/pool/worker.h"
#include "engine/run/launch.h"

struct build {
    struct digest key;      /* in the cache */
    struct digest identity; /* covers all that it was made from */
    const struct toolchain *toolchain;
    bool scripted;
    bool cached;
    bool passed_limit; /* the compiler did, and that is the failure */
    bool is_function;
    bool has_driver; /* of calls or of unit tests; see struct build_change */
    enum tracing tracing;
    bool has_data; /* some of its files are not source code */
    int64_t source_bytes;
    char *failure; /* one line, or null if it can be run */
    char *log;     /* the compiler's messages, escaped; or null */
    char *remark;  /* see struct recipe */

    struct cached_folder folder;
    char *source_path;
    char *output_path;
    char *entry;              /* the name of a file or a class, or null */
    const char *support_path; /* owned by the engine */
    struct strlist visible;   /* what its sandbox must show */

    /* Without folders: the files that the language needed to rename, and the user's names. */
    struct strlist changed_names;
    struct strlist given_names;

    struct strlist found_names; /* from source_path; see engine/build/local_imports.h */

    struct recipe recipe;
    struct start_history *starts; /* null unless it may have a quick start */
    struct memos *derived;        /* see build_derive */
    const struct build *original; /* that it was derived from, or null */
};

/* A compile error is no error here. BUILD may be released whether or not this succeeds. */
MUST_CHECK int build_init(struct build *build, struct worker *worker, const struct problem *problem,
                          const struct program *program, enum role role, enum variant variant,
                          struct error *error);

/* The same for the least program of a language that has a `trivial` one. LIMITS are the
 * compiler's. */
MUST_CHECK int build_init_trivial(struct build *build, struct worker *worker,
                                  const struct toolchain *toolchain, struct limits limits,
                                  struct error *error);
void build_release(struct build *build);

/* The build of a package's program, which is made once and belongs to PROBLEM. If it does not
 * compile, that is an error. */
const struct build *build_shared(struct worker *worker, const struct problem *problem,
                                 const struct program *program, enum role role,
                                 struct error *error);

/* How to build a submission once more, to look into it or to test it from within. */
struct build_change {
    const char *name; /* tells it from the others of this variant */
    enum variant variant;
    bool has_driver; /* its own takes the place of the main, and of a function's driver */
    /* May be null. SUPPORT is the folder of language/support.h. */
    int (*adapt)(struct recipe *recipe, const char *support, const void *context,
                 struct error *error);
    const void *context;
    enum tracing tracing;
};

/* The build that BUILD was derived from, or else BUILD itself. */
const struct build *build_original(const struct build *build);

/* Another build from the very bytes of BUILD, or of its original if it has one. It is made once,
 * and belongs to that original. It may have a failure. Returns null with ERROR set. */
const struct build *build_derive(struct worker *worker, const struct build *build,
                                 const struct build_change *change, struct error *error);

/* The language whose allowance and signs apply to it, or null. */
const struct language *build_language(const struct build *build);

/* Its history for engine/run/quick_start.h, or null if it must start plainly. A language's
 * `quick_run` may change what a program prints and how long it takes, so the caller
 * ALLOWS_QUICK_RUN only if the output will be checked and the times decide nothing else. */
struct start_history *build_start_history(const struct build *build, bool allows_quick_run);

/* The files that it uses in place of its streams, as a submission to PROBLEM. A driver uses
 * the streams in any problem. */
const struct named_files *build_named_files(const struct build *build,
                                            const struct problem *problem);

/* Prepares to run it in SANDBOX's scratch folder. The caller may add arguments. */
void build_launch(const struct build *build, const struct sandbox *sandbox, int64_t memory_bytes,
                  struct launch *launch);

/* Puts the user's own names for its files into TEXT, such as a traceback. */
void build_restore_names(const struct build *build, struct buffer *text);

/* Copies the program's own files into FOLDER, and its compiled ones too if COMPILED. */
MUST_CHECK int build_copy_files(const struct build *build, bool compiled, int folder,
                                struct error *error);
