/* The `work` record: what the HTML report shows of one program on one problem.
 *
 * It has what a `result` leaves out, the sources and the evidence, and is far shorter for each
 * case. Nothing in it tells whether the cache was used. report/web/records.d.ts lists its fields,
 * which are no promise to anyone else. The sources are in `files`, each with `name` and `text`,
 * and with `cut` if the text is not whole. */
#pragma once

#include "model/marks.h"
#include "model/program.h"
#include "record/record.h"

enum {
    WORK_MOST_SOURCE_BYTES = 256 * KIB /* of all the files of one program */
};

/* Begins a record in an empty writer; more may be added. PROGRAM is as it was judged, or null.
 * Its files are read now, and one that cannot be counts as cut at its start. */
void record_begin_work(struct json_writer *record, const struct result *result,
                       const struct program *program);

/* Adds the file at PATH, which may be null, and takes its size from *ROOM. The pointer lasts until
 * the next addition. */
struct source_file *work_add_source(struct source_files *sources, const char *name,
                                    const char *path, size_t *room);

/* It owns nothing. */
struct student_work {
    const struct mark_sheet *sheet;
    const char *problem;
    const struct attempt *attempt; /* these two are null if nothing was handed in for it */
    const struct result *result;
    const struct source_files *sources;
};

/* The record as one line, without its end. */
char *record_student_work(const struct student_work *work);

/* Adds the files of such a record. */
void record_read_sources(const struct json *work, struct source_files *sources);
