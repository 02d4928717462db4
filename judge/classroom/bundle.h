/* The files of one attempt, with its archives unpacked and its source code read. */
#pragma once

#include "base/buffer.h"
#include "classroom/intake.h"
#include "language/language.h"
#include "lexer/outline.h"

#define BUNDLE_MOST_CODE_BYTES (8 * MIB)
#define BUNDLE_USUAL_STARTS "main.* index.* program.*" /* where tokens cannot tell */
#define NO_PROBLEM SIZE_MAX

enum {
    BUNDLE_MOST_CODE_FILES = 300
};

struct piece {
    char *name; /* as handed in; an archive counts as a folder */
    char *path;
    char *fault;           /* why it cannot be read, so that nobody can tell what it is */
    const char *defect;    /* why it is no program, although it is named as one: "is empty" */
    size_t problem;        /* the index that matching_assign_problems gave it, or NO_PROBLEM */
    size_t folder_problem; /* the same, going by its folders alone */

    /* The rest is set only in a source file or a header. */
    char *proper_name;               /* with the extension that the compiler expects */
    char *original_name;             /* the last part of that, without the marks of a copy */
    long copy;                       /* the number in those marks */
    const struct language *language; /* null in a header */
    const struct dialect *dialect;   /* null if the tokeniser does not know the language */
    struct buffer text;              /* in UTF-8 */
    unsigned quirks;
    struct buffer legacy_text; /* as it was, if that is not UTF-8; TEXT takes it for Windows-1252 */
    struct outline outline;    /* in Java, the imports are the other files' types that it names */
    bool named_exactly;        /* some file includes it by the very name that it has */
};

struct bundle {
    ARRAY(struct piece) pieces; /* in the platform's order */

    /* Files that say nothing of what was handed in, but that a program may read: those with the
     * names of backups or of build output, and the archives that hold no code. */
    ARRAY(struct piece) leftovers;
    struct strlist archives; /* the names of those that were unpacked */
    char *ignored;           /* as in an attempt */
};

/* BUNDLE may be released whether or not this succeeds. */
MUST_CHECK int bundle_read(struct bundle *bundle, const struct attempt *attempt,
                           const struct languages *languages, const struct workspace *scratch,
                           struct error *error);
void bundle_release(struct bundle *bundle);

static inline bool piece_is_code(const struct piece *piece)
{
    return piece->proper_name != NULL;
}

static inline bool piece_is_legacy(const struct piece *piece)
{
    return piece->legacy_text.length > 0;
}

static inline bool piece_has_syntax(const struct piece *piece, enum syntax syntax)
{
    return piece->dialect && piece->dialect->syntax == syntax;
}

/* The outermost archive that holds PIECE, or null. */
const char *bundle_archive_of(const struct bundle *bundle, const struct piece *piece);

bool piece_defines(const struct piece *piece, const char *name);

/* Whether PIECE could be what USER means by IMPORT, which is one of its imports. */
bool piece_provides(const struct piece *piece, const struct piece *user, const char *import);

/* Whether it could be for any of them. That misses some forms, so let no file depend on it. */
bool piece_uses(const struct piece *user, const struct piece *piece);

bool pieces_equal(const struct piece *a, const struct piece *b);
