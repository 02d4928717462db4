/* What a Moodle grading worksheet says of the students: who they are, their groups, when they
 * handed in, whether it is a draft, their own due dates, and whether a grade is locked. */
#pragma once

#include "classroom/import/download.h"
#include "classroom/roster/roster.h"

/* Any column may be NO_COLUMN. */
struct worksheet {
    bool in_english;
    size_t identifier;
    size_t status;
    size_t due;
    size_t changeable;
    size_t handed_in;
    size_t comments;
};

/* The number in "Participant 4711", or null. */
const char *worksheet_participant(const struct row *row, size_t column);

/* The column of the participants. */
size_t worksheet_identifier(const struct table *table);

/* Adds the entries to ROSTER, which has its table, and finds the columns round that of the
 * GRADE. */
void worksheet_read(struct worksheet *worksheet, struct roster *roster, size_t grade);

bool worksheet_is_locked(const struct worksheet *worksheet, const struct row *row);

/* Tells DOWNLOAD which of its names are only the word for a participant, and what will be known of
 * its times. */
void worksheet_describe_download(const struct worksheet *worksheet, const struct roster *roster,
                                 struct download *download);

/* Adds what each entry's row says to the attempts on their sheet. Work that is shared may thus
 * learn from several rows. If the times MATTER, one that cannot be read is an input error. */
MUST_CHECK int worksheet_apply(const struct worksheet *worksheet, const struct roster *roster,
                               struct class_marks *marks, bool times_matter, struct error *error);

/* Whether ROW says that the student has submitted something, or has been given more time. */
bool worksheet_has_hand_in(const struct worksheet *worksheet, const struct row *row);
bool worksheet_has_extension(const struct worksheet *worksheet, const struct row *row);
