/* The `work` record: what the HTML report shows of one program on one problem.
 *
 * It has what a `result` leaves out, the sources and the evidence, and is far shorter for each
 * case. Nothing in it tells whether the cache was used. report/web/records.d.ts lists its fields,
 * which are no promise to anyone else. The sources are in `files`, each with `name` and `text`,
 * and with `cut` if the text is not whole. */
#pragma once

#include "model/program.h"
#include "record/record.h"

enum {
    WORK_MOST_SOURCE_BYTES = 256 * KIB /* of all the files of one program */
};

/* Begins a record in an empty writer; more may be added. PROGRAM is as it was judged, or null.
 * Its files are read now, and one that cannot be counts as cut at its start. */
void record_begin_work(struct json_writer *record, const struct result *result,
                       const struct program *program);

/* Writes the work of a student as one line. RESULT and PROGRAM may be null. */
void record_write_student_work(FILE *stream, const char *student_id, const char *problem,
                               const struct result *result, const struct program *program);
