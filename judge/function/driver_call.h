/* The parts of a driver that depend on the signature. */
#pragma once

#include "function/survey.h"

struct driver_call {
    char *reading; /* a statement for each field of the input */
    char *callee;
    char *arguments;
    char *types;  /* Java: which of several methods of one name is meant */
    char *result; /* its type; in C, the member of a judge_value and the assignment to it */
    char *layout; /* the result's kind and depth, and whether each level is counted */
};

/* The survey's function fits. */
void driver_call_init(struct driver_call *call, const struct survey *survey);
void driver_call_release(struct driver_call *call);
