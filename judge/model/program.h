/* The source files of one program: a submission, a validator, a grader or a generator. */
#pragma once

#include <stdbool.h>

#include "base/array.h"
#include "base/strlist.h"

/* The two folders of a build: the program's own files, and what was compiled from them. */
#define SOURCE_FOLDER "source"
#define OUTPUT_FOLDER "output"

struct program_file {
    char *name; /* relative, as the compiler and its messages see it */
    char *path; /* where to read it */

    /* It lies beside the sources, for them to include, import or read. Whatever its extension, it
     * is not given to the compiler, and says nothing of the language. */
    bool uncompiled;
};

/* A zeroed program is absent. */
struct program {
    char *name; /* for people and records: "mine.c", "accepted/reference.c" */
    ARRAY(struct program_file) files;
    char *language;    /* a name in the language table, or null to tell by the extensions */
    char *entry_point; /* or null for the language's own rule */
    bool from_package; /* the package's constants apply to it */

    /* The folder that the files' names start from, if the program may also use what they include or
     * import from there. Null for one that must be complete, as a hand-in must. */
    char *home;

    /* The name of the folder that its files are to lie in when it runs, or null for any. */
    char *folder_name;

    /* The user named its files one by one, so the first starts it if nothing else tells. */
    bool first_is_entry;

    /* Its own, for C and C++, such as "-I/an/absolute/folder", "-DNAME" and "-std=NAME". */
    struct strlist flags;
};

void program_release(struct program *program);
void program_copy(struct program *copy, const struct program *original);

/* Adds a file, or replaces the one that has this NAME. */
void program_add_file(struct program *program, const char *name, const char *path);

const struct program_file *program_find_file(const struct program *program, const char *name);

static inline bool program_present(const struct program *program)
{
    return program->files.count > 0;
}
