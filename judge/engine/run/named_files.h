/* Runs of a program that reads and writes files in place of stdin and stdout. */
#pragma once

#include "model/problem.h"
#include "sandbox/capture.h"

/* What the input file of a case whose input is the descriptor INPUT adds to a working folder. */
int64_t named_files_room(const struct problem *problem, int input);

/* Copies INPUT to the input file in FOLDER, and removes whatever has the output file's name. */
MUST_CHECK int named_files_place(const struct named_files *files, int input, int folder,
                                 struct error *error);

/* Gives SINK, which may be null, up to MOST_BYTES of the file that a run left in FOLDER. If there
 * is no such file, *COMPLAINT is set as below. */
MUST_CHECK int named_files_read(int folder, const char *name, int64_t most_bytes,
                                capture_sink *sink, void *context, char **complaint,
                                struct error *error);

/* Like capture_run, but the input goes to the input file, and the output sink gets the output file,
 * as far as FILES names them. If the program leaves no such file, *COMPLAINT is set to a new
 * message that reads on from "the program". */
MUST_CHECK int named_files_run(const struct named_files *files, struct sandbox *sandbox,
                               const struct sandbox_command *command, struct capture *capture,
                               char **complaint, struct error *error);
