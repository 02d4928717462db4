/* A second record of all that was entered in the browser, which is only ever added to.
 *
 * A spreadsheet that had the overrides open writes its old copy over them when it saves. Nothing
 * can prevent that, but with this record it is noticed, and can be undone. */
#pragma once

#include "classroom/marks/overrides_edit.h"

struct logged_entry {
    size_t sheet;
    size_t problem;
    char *field;
    char *value;
    bool is_outdated; /* it is a mark or a comment, and other code counts now than did then */
};

/* A zeroed one may be released. */
struct entry_log {
    char *path;
    ARRAY(struct logged_entry) latest; /* for each field of those who are still in the class */
    struct map places;                 /* from the keys of their addresses */
};

/* How many bytes the log of FOLDER has now. */
size_t entry_log_length(const char *folder);

/* Reads at most LENGTH bytes. A line that cannot be read, such as one that was cut short, is passed
 * over. */
MUST_CHECK int entry_log_read(struct entry_log *log, const char *folder, size_t length,
                              const struct student_lookup *lookup, struct error *error);
void entry_log_release(struct entry_log *log);

/* Gets the COUNT EDITS onto the disk, and then calls SAVE. If either fails, the log is as it
 * was. */
MUST_CHECK int entry_log_add(struct entry_log *log, const struct class_marks *marks,
                             const struct field_edit *edits, size_t count,
                             int (*save)(void *context, struct error *error), void *context,
                             struct error *error);

/* What MARKS have in place of the value of ENTRY, which may be ""; or null if they have that. */
char *entry_log_find_other_value(const struct logged_entry *entry, const struct class_marks *marks);

/* Adds a line for each such entry in the first LENGTH bytes of the log of FOLDER, and one for each
 * student who has outdated ones. */
void entry_log_tell_conflicts(const char *folder, size_t length, const struct class_marks *marks,
                              struct strlist *lines);
