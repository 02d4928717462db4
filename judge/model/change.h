/* What differs between two sets of results. */
#pragma once

#include <stdint.h>

#include "base/array.h"
#include "model/verdict.h"

/* What identifies a result. All but the problem may be null. */
struct identity {
    const char *problem;
    const char *submission;
    const char *student_id;
    const char *student_name;
};

enum change_scope {
    SCOPE_RESULT,
    SCOPE_GROUP,
    SCOPE_CASE,
    SCOPE_CHECK,
};

/* "group", "case" or "check". */
static inline const char *change_scope_name(enum change_scope scope)
{
    return scope == SCOPE_GROUP ? "group" : scope == SCOPE_CASE ? "case" : "check";
}

enum change_kind {
    CHANGE_NEW,
    CHANGE_VANISHED,
    CHANGE_VERDICT,
    CHANGE_SCORE,
    CHANGE_AS_EXPECTED,
    CHANGE_TIME,
    CHANGE_MEMORY,
};

/* The kind says which member holds. What is new or has vanished has a verdict, which is
 * VERDICT_NONE on the side where it is absent. */
union change_value {
    enum verdict verdict;
    double score;
    bool as_expected;
    int64_t cpu_ns;
    int64_t memory_bytes;
};

struct change {
    enum change_scope scope;
    const char *name; /* of the group or the case */
    enum change_kind kind;
    union change_value before;
    union change_value after;
    bool regression;
};

/* The changes of one result: its own, then its groups', then its cases'. */
struct changed_result {
    struct identity identity;
    ARRAY(struct change) changes;
    bool regression; /* any of them is one */
};

/* The strings are borrowed from the results that were compared. */
struct changes {
    ARRAY(struct changed_result) results;
    size_t compared; /* results on either side, changed or not */
    size_t regressed;
};

static inline void changes_release(struct changes *changes)
{
    ARRAY_EACH (result, &changes->results)
        ARRAY_RELEASE(&result->changes);
    ARRAY_RELEASE(&changes->results);
}
