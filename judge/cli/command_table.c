/* The table of commands, in the order that --help lists them. */
#include "cli/command.h"

extern const struct command command_add;
extern const struct command command_bundle;
extern const struct command command_listen;
extern const struct command command_try;
extern const struct command command_cache;
extern const struct command command_compare;
extern const struct command command_diff;
extern const struct command command_list;
extern const struct command command_show;
extern const struct command command_doctor;
extern const struct command command_exec;
extern const struct command command_gen;
extern const struct command command_limits;
extern const struct command command_merge;
extern const struct command command_mutate;
extern const struct command command_new;
extern const struct command command_export;
extern const struct command command_grade;
extern const struct command command_review;
extern const struct command command_run;
extern const struct command command_similar;
extern const struct command command_stress;
extern const struct command command_verify;

const struct command *const commands[] = {
    &command_run,    &command_try,     &command_listen, &command_add,
    &command_bundle, &command_grade,   &command_review, &command_similar,
    &command_merge,  &command_limits,  &command_verify, &command_diff,
    &command_gen,    &command_stress,  &command_mutate, &command_new,
    &command_export, &command_compare, &command_exec,   &command_doctor,
    &command_list,   &command_show,    &command_cache,  NULL,
};
