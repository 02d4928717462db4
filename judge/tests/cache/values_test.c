/* Stored results, numbers and file digests. */
#include <stdio.h>
#include <sys/stat.h>

#include "tests/cache/support.h"

#define DATABASE "home/judge/results.sqlite"
#define LONG_NUMBER INT64_C(1234567890123456789)

/* Longer than a file takes to settle, and than the time between commits. */
#define PAUSE_US 2200000

static void store_number(struct cache *cache, int64_t number)
{
    struct digest key = key_of(number);
    cache_store_number(cache, &key, number);
}

static bool has_number(struct cache *cache, int64_t number)
{
    struct digest key = key_of(number);
    int64_t found;
    if (!cache_find_number(cache, &key, &found))
        return false;
    ck_assert_int_eq(found, number);
    return true;
}

static bool has_case(struct cache *cache, int64_t number)
{
    struct digest key = key_of(number);
    AUTO(case_result) found = {0};
    return cache_find_case(cache, &key, &found);
}

START_TEST(keeps_a_result_with_its_evidence)
{
    AUTO(case_result) stored = {
        .verdict = VERDICT_WA,
        .cpu_ns = 1234,
        .award = {AWARD_MULTIPLIER, 0.1},
        .message = xstrdup("line 1"),
        .evidence = xcalloc(1, sizeof *stored.evidence),
    };
    buffer_append(&stored.evidence->output.start, "a\0\xff", 3);
    struct digest key = key_of(1);
    struct cache *cache = open_cache();
    cache_store_case(cache, &key, &stored);
    ck_assert(has_case(cache, 1) && !has_number(cache, 1));
    cache_free(cache);

    cache = open_cache();
    AUTO(case_result) found = {0};
    ck_assert(cache_find_case(cache, &key, &found) && !has_case(cache, 2));
    ck_assert(found.cached && found.verdict == VERDICT_WA && found.cpu_ns == 1234);
    ck_assert_double_eq(found.award.value, 0.1);
    ck_assert_str_eq(found.message, "line 1");
    ck_assert_uint_eq(found.evidence->output.start.length, 3);
    ck_assert_mem_eq(found.evidence->output.start.data, "a\0\xff", 3);
    cache_free(cache);
    ck_assert_int_eq(warnings, 0);
}

static const struct case_result unrepeatable[] = {
    {.verdict = VERDICT_JE},
    {.verdict = VERDICT_AC, .borderline = true},
    {.verdict = VERDICT_TLE, .wall_clock = true},
};

START_TEST(refuses_a_result_that_may_not_happen_again)
{
    struct cache *cache = open_cache();
    struct digest key = key_of(1);
    cache_store_case(cache, &key, &unrepeatable[_i]);
    ck_assert(!has_case(cache, 1));
    cache_free(cache);
}

static const struct {
    const char *target; /* where the damage begins */
    const char *bytes;  /* null to cut the file off there */
} corruptions[] = {
    {"SQLite format", "garbage"}, {"CREATE TABLE", "CREATE GARBLE"}, {"checksum", "checksun"},
    {"1234567890123456789", "2"}, {"1234567890123456789", NULL},
};

static void corrupt(const char *target, const char *bytes)
{
    AUTO(buffer) file = {0};
    ASSERT_OK(file_read(DATABASE, MIB, &file, &error));
    const char *at = memmem(file.data, file.length, target, strlen(target));
    ck_assert_ptr_nonnull(at);
    AUTO_CLOSE int fd = open(DATABASE, O_WRONLY | O_CLOEXEC);
    if (bytes)
        ck_assert_int_gt(pwrite(fd, bytes, strlen(bytes), at - file.data), 0);
    else
        ck_assert_int_eq(ftruncate(fd, at - file.data), 0);
}

START_TEST(rebuilds_a_corrupt_database)
{
    struct cache *cache = open_cache();
    store_number(cache, LONG_NUMBER);
    cache_free(cache);
    corrupt(corruptions[_i].target, corruptions[_i].bytes);

    cache = open_cache();
    ck_assert(!has_number(cache, LONG_NUMBER));
    store_number(cache, 2);
    cache_free(cache);
    cache = open_cache();
    ck_assert(has_number(cache, 2));
    cache_free(cache);
    ck_assert_int_eq(warnings, 1);
    harness_assert_contains(last_warning, "starting it afresh");
}

START_TEST(does_without_a_database_that_cannot_be_opened)
{
    harness_write(DATABASE "/in the way", "");
    struct cache *cache = open_cache();
    store_number(cache, 1);
    ck_assert(!has_number(cache, 1));
    cache_free(cache);
    ck_assert_int_eq(warnings, 1);
    harness_assert_contains(last_warning, "results are not being stored");
}

static bool store_among_others(int index)
{
    for (int number = 100 * index; number < 100 * (index + 1); number += 2) {
        struct cache *cache = open_cache();
        store_number(cache, number);
        store_number(cache, number + 1);
        cache_free(cache);
    }
    if (last_warning)
        fprintf(stderr, "%s\n", last_warning);
    return warnings == 0;
}

START_TEST(loses_nothing_between_processes)
{
    run_together(4, store_among_others);
    struct cache *cache = open_cache();
    for (int number = 0; number < 400; number++)
        ck_assert(has_number(cache, number));
    cache_free(cache);
}

START_TEST(evicts_results_while_it_is_in_use)
{
    setenv("JUDGE_CACHE_MIB", "1", 1);
    AUTO(case_result) large = {.verdict = VERDICT_WA, .message = xasprintf("%100000s", "")};
    struct cache *cache = open_cache();
    for (int number = 0; number < 60; number++) {
        struct digest key = key_of(number);
        cache_store_case(cache, &key, &large);
    }
    ck_assert(!has_case(cache, 0) && has_case(cache, 59));
    ck_assert_int_le(file_size(DATABASE), 3 * MIB);
    cache_free(cache);
}
END_TEST

START_TEST(evicts_the_oldest_results)
{
    setenv("JUDGE_CACHE_MIB", "1", 1);
    AUTO(case_result) large = {.verdict = VERDICT_WA, .message = xasprintf("%100000s", "")};
    for (int number = 0; number < 25; number++) {
        struct cache *cache = open_cache();
        struct digest key = key_of(number);
        cache_store_case(cache, &key, &large);
        cache_free(cache);
        ck_assert_int_le(file_size(DATABASE), MIB);
    }
    struct cache *cache = open_cache();
    ck_assert(!has_case(cache, 10) && has_case(cache, 20) && has_case(cache, 24));
    cache_free(cache);
}

/* Each version has the same inode, size and mtime. */
static void write_large_file(char version)
{
    AUTO_CLOSE int fd = open("large", O_WRONLY | O_CREAT | O_CLOEXEC, 0644);
    ck_assert_int_eq(pwrite(fd, &version, 1, 100 * KIB), 1);
    ck_assert_int_eq(futimens(fd, (struct timespec[]){{.tv_sec = 1}, {.tv_sec = 1}}), 0);
}

/* Asserts that the cache gives the file's true digest, and says whether it has stored that. */
static bool check_digest(void)
{
    struct digest given;
    struct digest truth;
    struct cache *cache = open_cache();
    ASSERT_OK(cache_digest_file(cache, "large", &given, &error));
    cache_free(cache);
    ASSERT_OK(digest_file("large", &truth, &error));
    ck_assert_str_eq(given.hex, truth.hex);

    AUTO(buffer) database = {0};
    AUTO(error) error = {0};
    return file_read(DATABASE, MIB, &database, &error) == 0 &&
           memmem(database.data, database.length, truth.hex, strlen(truth.hex));
}

static bool store_slowly_and_die(int index)
{
    struct cache *cache = open_cache();
    store_number(cache, index);
    usleep(PAUSE_US);
    store_number(cache, index + 1);
    _exit(0);
}

/* Two things need time to pass, and share a wait. */
START_TEST(commits_in_time_and_remembers_only_settled_files)
{
    write_large_file('a');
    ck_assert(!check_digest());
    write_large_file('b');
    ck_assert(!check_digest());

    run_together(1, store_slowly_and_die);
    struct cache *cache = open_cache();
    ck_assert(has_number(cache, 0));
    cache_free(cache);

    ck_assert(check_digest());
    ck_assert(check_digest());
    write_large_file('c');
    usleep(PAUSE_US);
    ck_assert(check_digest());
}

SUITE("cache/values")
{
    ADD_TEST(keeps_a_result_with_its_evidence);
    ADD_TABLE_TEST(refuses_a_result_that_may_not_happen_again, unrepeatable);
    ADD_TABLE_TEST(rebuilds_a_corrupt_database, corruptions);
    ADD_TEST(does_without_a_database_that_cannot_be_opened);
    ADD_TEST(loses_nothing_between_processes);
    ADD_TEST(evicts_results_while_it_is_in_use);
    ADD_TEST(evicts_the_oldest_results);
    ADD_TEST(commits_in_time_and_remembers_only_settled_files);
}
