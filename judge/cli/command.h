/* What a command is. Each has a file of its own and a row in command_table.c. */
#pragma once

#include "base/error.h"
#include "base/strlist.h"

enum exit_status {
    EXIT_CLEAN = 0,
    EXIT_FINDING = 1, /* the submission failed, or the check found something */
    EXIT_BAD_INPUT = 2,
    EXIT_JUDGE_ERROR = 3,
};

enum flag_kind {
    FLAG_SWITCH,
    FLAG_TEXT,
    FLAG_INTEGER,
    FLAG_NUMBER,
};

struct flag {
    const char *name; /* without the dashes */
    char letter;      /* or 0 */
    enum flag_kind kind;
    const char *value_name; /* "SECONDS" */
    double minimum;         /* of an integer or a number */
    double maximum;
    const char *help;
};

struct invocation {
    const struct command *command;
    struct strlist operands;
    ARRAY(struct flag_use {
        const struct flag *flag;
        const char *value; /* already checked against the flag's kind and range */
    }) flags;
};

enum {
    ANY_NUMBER = 1 << 30
};

struct command {
    const char *name;
    const char *operands; /* "[PROBLEM] SOURCE..." */
    const char *summary;
    const char *description; /* whole lines of at most 80 columns */
    const char *example;
    const struct flag *const *flags; /* ends with a null; may be null */
    size_t fewest_operands;
    size_t most_operands;
    bool flags_first; /* all that follows the first operand is an operand */

    /* Returns the exit status, or -1 with ERROR set. */
    int (*run)(const struct invocation *invocation, struct error *error);
};

/* Ends with a null. */
extern const struct command *const commands[];
