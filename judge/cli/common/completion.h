/* What a shell may complete a word to. `judge --complete WORD...` serves manual/completion.bash. */
#pragma once

#include <stdio.h>

/* WORDS follow `judge` on a command line and end with a null; the last is the one being typed.
 *
 * The first line names what the shell should find by itself, as an action of bash's compgen:
 * `file`, `directory` or `command`. It is empty if there is nothing of that kind. Each further line
 * is a candidate. Nothing is run or written, and faults only make for fewer candidates. */
void completion_print(FILE *stream, char *const *words);
