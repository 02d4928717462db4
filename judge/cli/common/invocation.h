/* A command's arguments, read by its table of flags. */
#pragma once

#include "cli/command.h"

/* Every command takes this one. */
extern const struct flag flag_help;

/* ARGUMENTS ends with a null, and must outlive INVOCATION. */
MUST_CHECK int invocation_init(struct invocation *invocation, const struct command *command,
                               char *const *arguments, struct error *error);
void invocation_release(struct invocation *invocation);

/* What may follow on a command line that is still being typed. */
struct next_word {
    const struct flag *value_of; /* the flag that waits for its value, or null */
    bool flags_ended;
};

/* Like invocation_init, but faults are passed over, so no value has been checked. */
struct next_word invocation_init_unfinished(struct invocation *invocation,
                                            const struct command *command, char *const *arguments);

/* Adds the words of the command again, without its switches and the flags in LEFT_OUT, which ends
 * with a null. */
void invocation_spell(const struct invocation *invocation, const struct flag *const *left_out,
                      struct strlist *words);

/* Where a flag is given twice, the last value counts. */
bool flag_given(const struct invocation *invocation, const struct flag *flag);
const char *flag_text(const struct invocation *invocation, const struct flag *flag);
double flag_number(const struct invocation *invocation, const struct flag *flag, double fallback);

/* Adds every value that FLAG was given. */
void flag_texts(const struct invocation *invocation, const struct flag *flag,
                struct strlist *values);
