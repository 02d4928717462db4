/* What a package brings beyond what judging needs: the means to generate it, to verify it and to
 * show it. Every path is absolute. */
#pragma once

#include "model/expectation.h"
#include "model/generation.h"
#include "model/problem.h"

enum input_validator_kind {
    VALIDATOR_KATTIS,        /* `PROGRAM [ARG...] <INPUT` exits with 42 if the input is valid */
    VALIDATOR_TESTLIB,       /* the same, but 0 will do too */
    VALIDATOR_CHECKTESTDATA, /* its one file is a script for that tool */
    VALIDATOR_VIVA,          /* likewise */
};

struct input_validator {
    struct program program;
    enum input_validator_kind kind;
};

enum validity {
    VALIDITY_UNSTATED, /* there is nothing to check */
    VALIDITY_VALID,
    VALIDITY_INVALID,
};

/* A case as the validators see it. Every case in the package has one, whether it is judged or is
 * there only to test the validators. */
struct data_check {
    struct test_case test; /* in no group; its files go in an input validator's working folder */

    /* Every input validator accepts a valid input, and some validator rejects an invalid one. */
    enum validity input;
    ARRAY(struct strlist) input_args; /* all the arguments of each input validator, in order */

    enum validity output; /* what the output validator must say of the file at output_path */
    char *output_path;
};

struct example {
    struct program program; /* named like "accepted/reference.c" */
    struct expectations expectations;
};

/* How a time limit relates to the times of the examples whose rules bound it. */
struct time_rules {
    double accepted_to_limit; /* the limit is at least this many times each lower bound */
    double limit_to_too_slow; /* each upper bound is at least this many times the limit */
    int64_t resolution_ns;
};

/* A sample as the statement shows it: an interaction, or else an input and an output. */
struct shown_sample {
    char *name;
    char *interaction_path;
    char *input_path;
    char *output_path;
};

struct materials {
    ARRAY(struct input_validator) input_validators;
    ARRAY(struct data_check) checks;
    ARRAY(struct example) examples;
    struct time_rules time_rules;
    struct generation generation;
    char *new_cases_folder; /* where a case that is saved goes; null for beside the others */
    char *statement_path;   /* Markdown, LaTeX or PDF, in English if there is a choice; or null */
    ARRAY(struct shown_sample) samples;
};

void materials_release(struct materials *materials);

/* Adds a copy of REFERENCE as an example that must pass every case and every check. */
void materials_add_reference_example(struct materials *materials, const struct program *reference);

/* The reference, or else the usual solution of a plan, or else the first example that must
 * pass every case, or null. */
const struct program *materials_find_reference(const struct materials *materials);

/* The time limit that follows from the largest lower bound. */
int64_t time_rules_limit_ns(const struct time_rules *rules, int64_t slowest_ns);
