/* The text of a call, as a test has it. */
#pragma once

#include "base/strlist.h"
#include "model/problem.h"
#include "source/dialect.h"

/* A call in C, C++ or Java, cut in two. Each part is one line without comments. */
struct call_code {
    char *statements;
    char *value; /* the expression at the end; null if TEST wants none */
};

void call_code_init(struct call_code *code, const struct dialect *dialect,
                    const struct test_case *test);
void call_code_release(struct call_code *code);

/* CODE on one line, without its comments. */
char *call_code_flattened(const struct dialect *dialect, const char *code);

/* Adds each identifier in CODE once. */
void call_code_list_names(const struct dialect *dialect, const char *code, struct strlist *names);
