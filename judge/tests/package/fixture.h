/* Small packages that a test writes, and what was read from them as text to compare. */
#pragma once

#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "package/package.h"
#include "tests/harness.h"

#define CURRENT "problem.yaml=problem_format_version: 2025-09\nname: T\nuuid: 1\n"
#define DRAFT "problem.yaml=problem_format_version: 2023-07-draft\n"
#define LEGACY "problem.yaml="
#define SCORING "type: scoring\n"
#define ONE_CASE "|data/secret/1.*"

/* FILES has a bar between items. An item is "PATH=CONTENTS", "PATH" for an empty file, "STEM.*" for
 * an input with its answer, or "PATH@TARGET" for a link in a folder that exists. */
static inline void write_files(const char *folder, const char *files)
{
    AUTO(strlist) items = {0};
    strlist_split(&items, files, "|");
    ARRAY_EACH (item, &items) {
        size_t length = strcspn(*item, "=@");
        const char *rest = *item + length;
        AUTO_FREE char *path = xasprintf("%s/%.*s", folder, (int)length, *item);
        if (*rest == '@') {
            ck_assert(symlink(rest + 1, path) == 0);
        } else if (text_ends_with(path, ".*")) {
            AUTO_FREE char *input = text_replaced(path, ".*", ".in");
            AUTO_FREE char *answer = text_replaced(path, ".*", ".ans");
            harness_write(input, "");
            harness_write(answer, "");
        } else {
            harness_write(path, rest + (*rest == '='));
        }
    }
}

/* Writes the package "p", and reads it. */
static inline int load(struct package *package, const char *files, enum package_purpose purpose,
                       struct error *error)
{
    write_files("p", files);
    return package_load_for(package, "p", purpose, error);
}

/* Asserts that LIST, with a bar between items, is EXPECTED. */
static inline void assert_list(const struct strlist *list, const char *expected)
{
    AUTO_FREE char *joined = strlist_join(list, "|");
    ck_assert_str_eq(joined, expected);
}

static inline void assert_mentions(const struct strlist *list, const char *part)
{
    AUTO_FREE char *joined = strlist_join(list, "\n");
    harness_assert_contains(joined, part);
}

/* Each case is "NAME", and then ":POINTS" if it has any. */
static inline void assert_cases(const struct problem *problem, const char *expected)
{
    AUTO(strlist) cases = {0};
    ARRAY_EACH (test, &problem->cases) {
        const struct group *group = &problem->groups.items[test->group];
        size_t index = (size_t)(test - problem->cases.items);
        ck_assert(group->first_case <= index && index < group->end_case);
        if (test->max_score > 0)
            strlist_addf(&cases, "%s:%g", test->name, test->max_score);
        else
            strlist_add(&cases, test->name);
    }
    assert_list(&cases, expected);
}

/* Each group is "NAME AGGREGATION POINTS", then " stop" and " after NAME" where they hold. */
static inline void assert_groups(const struct problem *problem, const char *expected)
{
    static const char *const modes[] = {"pass-fail", "sum",    "min",    "max",
                                        "avg",       "custom", "product"};
    AUTO(strlist) groups = {0};
    ARRAY_EACH (group, &problem->groups) {
        struct buffer text = {0};
        buffer_printf(&text, "%s %s %g%s", group->name, modes[group->aggregation], group->max_score,
                      group->stop_on_reject ? " stop" : "");
        ARRAY_EACH (required, &group->required)
            buffer_printf(&text, " after %s", problem->groups.items[*required].name);
        strlist_add_take(&groups, buffer_take(&text));
    }
    assert_list(&groups, expected);
}

static inline void assert_files(const struct program *program, const char *expected)
{
    AUTO(strlist) names = {0};
    ARRAY_EACH (file, &program->files) {
        ck_assert(file->path[0] == '/' && path_is_file(file->path));
        strlist_add(&names, file->name);
    }
    AUTO_FREE char *joined = strlist_join(&names, " ");
    ck_assert_str_eq(joined, expected);
}

struct refusal {
    const char *files;
    const char *message;
};

static inline void assert_refused(const struct refusal *refusal)
{
    AUTO(package) package = {0};
    ASSERT_FAILS(load(&package, refusal->files, PURPOSE_JUDGING, &error), ERROR_INPUT,
                 refusal->message);
}
