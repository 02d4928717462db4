/* The files of one attempt, with its archives unpacked and its source code read. */
#pragma once

#include "base/buffer.h"
#include "classroom/import/download.h"
#include "language/language.h"
#include "source/outline.h"

#define BUNDLE_MOST_CODE_BYTES (8 * MIB)
#define BUNDLE_USUAL_STARTS "main.* index.* program.*" /* where tokens cannot tell */
#define NO_PROBLEM SIZE_MAX

enum {
    BUNDLE_MOST_CODE_FILES = 300
};

struct student_file {
    char *name; /* as handed in; an archive counts as a folder */
    char *path;
    char *fault;           /* why it cannot be read, so that nobody can tell what it is */
    const char *defect;    /* why it is no program, although it is named as one: "is empty" */
    size_t problem;        /* the index that problem_match_assign gave it, or NO_PROBLEM */
    size_t folder_problem; /* the same, going by its folders alone */
    bool is_given;         /* the teacher says that it counts, and no other copy of it */

    /* The rest is set only in a source file or a header. */
    char *proper_name;               /* with the extension that the compiler expects */
    char *original_name;             /* the last part of that, without the suffix of a copy */
    long copy;                       /* the number in that suffix */
    const struct language *language; /* null in a header */
    const struct dialect *dialect;   /* null if the tokeniser does not know the language */
    struct buffer text;              /* in UTF-8 */
    unsigned quirks;
    struct buffer legacy_text; /* as it was, if that is not UTF-8 */
    const char *code_page;     /* what TEXT takes that for */
    struct outline outline;    /* in Java, the imports are the other files' types that it names */
    bool named_exactly;        /* some file includes it by the very name that it has */
};

struct bundle {
    ARRAY(struct student_file) files; /* in the platform's order */

    /* Files that say nothing of what was handed in, but that a program may read: those with the
     * names of backups or of build output, and the archives that hold no code. */
    ARRAY(struct student_file) leftovers;
    struct strlist archives; /* the names of those that were unpacked */
    char *ignored;           /* as in an attempt */
    size_t code_files;       /* those that were read */
    size_t code_bytes;
};

/* BUNDLE may be released whether or not this succeeds. Files with weak extensions stay unread. */
MUST_CHECK int bundle_read(struct bundle *bundle, const struct attempt *attempt,
                           const struct languages *languages, const struct workspace *scratch,
                           struct error *error);
void bundle_release(struct bundle *bundle);

/* Once each file has its problem: reads those with weak extensions that have no other source code
 * beside them, and those among the COUNT names in GIVEN, which may be null. */
void bundle_read_weak(struct bundle *bundle, const struct languages *languages,
                      const char *const *given, size_t count);

/* Whether `judge run` would take FILE for source code. */
bool student_file_is_source(const struct student_file *file, const struct languages *languages);

static inline bool student_file_is_code(const struct student_file *file)
{
    return file->proper_name != NULL;
}

static inline bool student_file_is_legacy(const struct student_file *file)
{
    return file->legacy_text.length > 0;
}

static inline bool student_file_has_syntax(const struct student_file *file, enum syntax syntax)
{
    return file->dialect && file->dialect->syntax == syntax;
}

/* The outermost archive that holds FILE, or null. */
const char *bundle_archive_of(const struct bundle *bundle, const struct student_file *file);

bool student_file_defines(const struct student_file *file, const char *name);

/* Whether FILE could be what USER means by IMPORT, which is one of its imports. */
bool student_file_provides(const struct student_file *file, const struct student_file *user,
                           const char *import);

/* Whether it could be for any of them. That misses some forms, so let no file depend on it. */
bool student_file_uses(const struct student_file *user, const struct student_file *file);

bool student_files_equal(const struct student_file *a, const struct student_file *b);
