/* The reader of each format. */
#pragma once

#include "package/loader.h"

enum {
    PLAIN_SECONDS = 2
};

struct format_reader {
    bool (*recognizes)(const char *folder); /* null in the plain reader */

    /* Fills in the problem, which holds the default limits, and the materials if they are
     * wanted. */
    void (*read)(struct loader *loader);
};

extern const struct format_reader kattis_reader;
extern const struct format_reader polygon_reader;
extern const struct format_reader assignment_reader;
extern const struct format_reader cms_reader;
extern const struct format_reader unsupported_reader; /* which only refuses */
extern const struct format_reader plain_reader;

/* The reader that recognises FOLDER. Whatever is no package is a plain folder. */
const struct format_reader *reader_of(const char *folder);

/* Where a plain folder may keep its tests, with a null at the end. */
extern const char *const plain_tests_folders[];

/* Where it does keep them: "" for FOLDER itself, or the name of a folder in it. Null
 * if it has no input with an answer. */
const char *plain_tests_folder(const char *folder);

/* The same where answers may be missing. It is "" if there are no inputs at all. */
const char *plain_likely_tests_folder(const char *folder);

/* Whether the folder NAME in FOLDER has inputs. */
bool plain_holds_inputs(const char *folder, const char *name);

/* Adds a case to FOUND for each input in the folder WITHIN. Its answer may be missing. */
void plain_find_tests(struct loader *loader, const char *within, struct test_cases *found);
