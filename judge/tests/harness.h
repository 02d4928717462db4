/* What the Check suites share. Each file in a folder below tests/ is one suite. */
#pragma once

#include <check.h>

#include "base/error.h"
#include "base/strlist.h"

/* Names the file's suite, and opens the block that adds its tests to `tests`:
 *
 *     SUITE("base/text")
 *     {
 *         ADD_TEST(trims_both_ends);
 *         ADD_TABLE_TEST(orders_naturally, orders);
 *     }
 *
 * A table test runs once for each row, whose index is `_i`. */
#define SUITE(name)                                               \
    static void add_tests(TCase *tests);                          \
    __attribute__((constructor)) static void register_suite(void) \
    {                                                             \
        harness_register(name, add_tests);                        \
    }                                                             \
    static void add_tests(TCase *tests)

#define ADD_TEST(test) tcase_add_test(tests, test)
#define ADD_TABLE_TEST(test, table) tcase_add_loop_test(tests, test, 0, (int)COUNT_OF(table))

/* Asserts that CALL, which is given `&error`, succeeds. */
#define ASSERT_OK(call)                                   \
    do {                                                  \
        AUTO(error) error = {0};                          \
        int status_ = (call);                             \
        ck_assert_msg(status_ >= 0, "%s", error.message); \
    } while (0)

/* Asserts that CALL, which is given `&error`, fails with a message that holds PART. */
#define ASSERT_FAILS(call, expected_kind, part)                            \
    do {                                                                   \
        AUTO(error) error = {0};                                           \
        int status_ = (call);                                              \
        ck_assert_msg(status_ < 0, "it succeeded; expected \"%s\"", part); \
        harness_assert_contains(error.message, part);                      \
        ck_assert_int_eq(error.kind, expected_kind);                       \
    } while (0)

void harness_register(const char *name, void (*add_tests)(TCase *tests));
void harness_assert_contains(const char *text, const char *part);

/* Each test runs in an empty folder of its own. This writes a file there, with its folders. */
void harness_write(const char *path, const char *contents);

/* TEXT with each "«PIECE»" in it replaced by COUNT copies of the piece. With a large count, code
 * that takes quadratic time runs into the tests' time limit. */
char *harness_pumped(const char *text, size_t count);

/* The absolute path of a file in the repository. */
char *harness_repository_path(const char *path);

/* Adds the names of the fields of a struct TYPE of the problem's model, from its header. */
void harness_list_fields(const char *type, struct strlist *names);

/* An engine in the best tier that the host has, with a cache of its own. */
struct engine *harness_new_engine(int workers);
