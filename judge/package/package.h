/* Finding problems and reading them, in every format. */
#pragma once

#include "base/error.h"
#include "model/materials.h"
#include "model/problem.h"

#define PLAIN_HOLDS_NOTHING "holds neither a problem package nor tests such as 1.in and 1.ans"
#define PLAIN_NEEDS_INTERACTOR \
    "the problem is interactive, so it needs `judge run --interactor FILE`, or `judge try`"

enum package_purpose {
    PURPOSE_JUDGING, /* reads only the problem */
    PURPOSE_FULL,    /* reads the materials too, and looks for every fault */

    /* The same, but the cases that the generator makes are in the problem whether or not their
     * files exist, and any answer may be missing. Its path is set all the same. */
    PURPOSE_GENERATING,
};

/* A problem, and what else came with it. */
struct package {
    struct problem *problem; /* which it holds; null in a zeroed package */
    struct materials materials;
    char
        *label; /* what a new test's name must begin with, where problems share a folder; or null */

    /* Each is one line that begins with the file, and the line where there is one. They may hold
     * users' text, so escape them for display. */
    struct strlist faults;   /* what is wrong, whether or not it stands in the way of judging */
    struct strlist warnings; /* where it strays from its format, and how that was understood */
};

/* Indexed by enum problem_format. Loading gives each problem those of its own. */
extern const struct format_rules package_format_rules[];

/* Turns a PROBLEM argument, which is a path or a name, into a path. Returns null with ERROR set. */
char *package_find(const char *argument, struct error *error);

/* The problem that the file SOURCE is meant for, going by where it lies; docs/solving.md has the
 * rules. Returns null with ERROR set if there are several, or with the code ENODATA if there is
 * none. */
char *package_find_nearby(const char *source, struct error *error);

/* Whether FOLDER is a package of any format, as opposed to a plain folder. */
bool package_is_package(const char *folder);

/* Whether its format lets judge.yaml give its limits, and the user its interactor. */
static inline bool package_is_open_ended(const struct problem *problem)
{
    return problem->format == FORMAT_PLAIN || problem->format == FORMAT_CMS;
}

/* Whether judge.yaml calls it interactive, and no interactor has been given. */
static inline bool package_lacks_interactor(const struct problem *problem)
{
    return package_is_open_ended(problem) && problem->interactive &&
           !program_present(&problem->interactor) && problem->communication.instances == 0;
}

/* Whether FOLDER has inputs, be it with or without answers. */
bool package_holds_inputs(const char *folder);

/* Whether PATH is a package, an archive or a folder of tests. */
bool package_is_problem(const char *path);

/* Adds the path of each problem that package_find would find by name. */
void package_list_named(struct strlist *paths);

/* Adds PATH if it is a problem, and otherwise the paths of the problems below it, in order. */
MUST_CHECK int package_list(const char *path, struct strlist *paths, struct error *error);

/* Reads the problem at PATH for judging. PACKAGE may be released whether or not this succeeds. */
MUST_CHECK int package_load(struct package *package, const char *path, struct error *error);

/* Fails, with the first such fault, if the problem is not fit for PURPOSE. Even then problem->name
 * is set, and the faults hold that one and all the others that were found. */
MUST_CHECK int package_load_for(struct package *package, const char *path,
                                enum package_purpose purpose, struct error *error);

/* The same for one who is solving it, and whose plain folder may have no tests yet, and inputs
 * without answers. Of the tests beside SOURCE, which may be null, it has only those of SOURCE. */
MUST_CHECK int package_load_for_solver(struct package *package, const char *path,
                                       enum package_purpose purpose, const char *source,
                                       struct error *error);
void package_release(struct package *package);

/* For a solver who has no problem at hand: one with the rules of a plain folder, an empty path and
 * no cases. */
void package_init_empty(struct package *package, const char *name);

/* The same with one case, which has no name and no files, and only says how output is compared. */
void package_init_bare(struct package *package, const char *name);

/* Fails for an output-only problem, since WHAT, such as "--debug", needs a program to run. */
MUST_CHECK int package_check_runs_programs(const struct package *package, const char *what,
                                           struct error *error);

/* Adds a call for `judge stress`, which is a line that model/args_template.h can read. It begins
 * with the name of a generator, unless the package has an only one. */
MUST_CHECK int package_add_stress_call(struct package *package, const char *text,
                                       struct error *error);

/* For `--gen` and `--ref`: makes the program at PATH the only generator, or the reference. The
 * package can then no longer make its cases. */
MUST_CHECK int package_use_generator(struct package *package, const char *path,
                                     struct error *error);
MUST_CHECK int package_use_reference(struct package *package, const char *path,
                                     struct error *error);

/* For `--checker`: makes the program at PATH the output validator. Its source tells whether it is
 * a testlib checker. */
MUST_CHECK int package_use_checker(struct package *package, const char *path, struct error *error);

/* For `--interactor`: makes the problem an interactive one, with the program at PATH. ARGS, which
 * may be null, replace its usual arguments. Every input becomes a case, and if there is none, one
 * case has no input. */
MUST_CHECK int package_use_interactor(struct package *package, const char *path, const char *args,
                                      struct error *error);

/* Has submissions read the file INPUT and write the file OUTPUT. A null leaves that side as it is,
 * and "stdin" and "stdout" stand for the streams. */
MUST_CHECK int package_use_files(struct package *package, const char *input, const char *output,
                                 struct error *error);

/* For `--tolerance`: sets the default validator's absolute and relative tolerance. */
MUST_CHECK int package_use_tolerance(struct package *package, double tolerance,
                                     struct error *error);

/* For `--match`: sets the way in which the default validator matches every case. */
MUST_CHECK int package_use_match(struct package *package, const char *name, struct error *error);
