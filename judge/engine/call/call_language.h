/* All that differs between the languages in which a test can be a call.
 *
 * A driver holds some calls. It makes the one whose number is in $JUDGE_NUMBER, and writes one line
 * to the file $JUDGE_REPORT: "returned VALUE", "raised EXCEPTION", or "broken WHY" if the test is
 * at fault. The expected value never enters the submission's process. */
#pragma once

#include "engine/build/recipe.h"
#include "source/dialect.h"

/* A place in the submission where the calls may go, so as to see what is private there. */
struct call_host {
    size_t file;  /* its index in the recipe */
    char *class;  /* in Java, with its package */
    size_t end;   /* in Java, the offset of the class's closing brace */
    size_t score; /* how many of the calls' names it has */
};

struct call_hosts {
    ARRAY(struct call_host) all;
};

/* The calls for one driver. */
struct calls {
    const struct problem *problem;
    const struct dialect *dialect;
    ARRAY(const struct test_case *) tests;
    struct strlist names; /* that they use */
    const struct call_host *host;
    bool headers_last; /* in C++, those of the driver follow the submission's code */
};

struct call_language {
    const char *language; /* its code in problem packages */
    bool types_count;     /* see compare/returned.h */
    void (*list_hosts)(const struct recipe *recipe, const struct calls *calls,
                       struct call_hosts *hosts); /* null if it needs none */
    void (*add_driver)(struct recipe *recipe, const char *support, const struct calls *calls);
};

extern const struct call_language calls_in_c, calls_in_cpp, calls_in_java, calls_in_python;

/* Null if it has no calls. */
const struct call_language *call_language_of(const struct language *language);

/* What tells the call of TEST, which is one of PROBLEM's cases, from the others. */
static inline size_t call_number(const struct problem *problem, const struct test_case *test)
{
    return (size_t)(test - problem->cases.items);
}

/* How many of the names in CALLS stand in the LENGTH bytes at CODE. One that is followed by
 * parameters and a body counts for more than all that are not. */
size_t calls_score_code(const struct calls *calls, const char *code, size_t length);
