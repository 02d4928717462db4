/* Stored folders, and the bound on the cache. */
#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/stat.h>

#include "base/text.h"
#include "base/tree.h"
#include "tests/cache/support.h"

static int fill_with_text(int folder, void *contents, struct error *error)
{
    return file_write_at(folder, "sub/program", contents, strlen(contents), 0755, error);
}

static struct cached_folder store_folder(struct cache *cache, int64_t number, const char *contents)
{
    struct digest key = key_of(number);
    struct cached_folder folder;
    ASSERT_OK(cache_store_folder(cache, &key, fill_with_text, (void *)contents, &folder, &error));
    return folder;
}

static bool has_folder(struct cache *cache, int64_t number)
{
    struct digest key = key_of(number);
    AUTO(cached_folder) folder = {0};
    return cache_find_folder(cache, &key, &folder);
}

static bool holds(const struct cached_folder *folder, const char *contents)
{
    AUTO_FREE char *path = path_join(folder->path, "sub/program");
    AUTO(buffer) found = {0};
    AUTO(error) error = {0};
    return file_read(path, 4 * MIB, &found, &error) == 0 && text_equal(found.data, contents);
}

static size_t count_names(const char *path)
{
    AUTO(strlist) names = {0};
    ASSERT_OK(tree_list(path, &names, &error));
    return names.count;
}

static mode_t mode_of(const char *path)
{
    struct stat status;
    ck_assert_int_eq(stat(path, &status), 0);
    return status.st_mode & ACCESSPERMS;
}

static char *text_of_size(size_t size)
{
    return memset(xcalloc(size + 1, 1), 'x', size);
}

/* One run of a judge that builds one thing. */
static void store_and_close(int64_t number, const char *contents)
{
    struct cache *cache = open_cache();
    struct cached_folder folder = store_folder(cache, number, contents);
    cached_folder_release(&folder);
    cache_free(cache);
}

START_TEST(finds_what_an_earlier_run_stored)
{
    umask(077);
    ASSERT_OK(tree_make_folders_at(AT_FDCWD, "home/judge", 0777, &error));
    store_and_close(1, "one");

    struct cache *cache = open_cache();
    struct digest key = key_of(1);
    AUTO(cached_folder) folder = {0};
    ck_assert(cache_find_folder(cache, &key, &folder) && holds(&folder, "one"));
    ck_assert(!has_folder(cache, 2));
    ck_assert_int_eq(mode_of(folder.path), 0755);
    ck_assert_int_eq(mode_of("home/judge"), 0700);
    cache_free(cache);
    ck_assert(!path_exists("home/judge/results.sqlite"));
    ck_assert_int_eq(warnings, 0);
}

START_TEST(keeps_the_first_of_two_stores)
{
    struct cache *cache = open_cache();
    AUTO(cached_folder) first = store_folder(cache, 1, "first");
    AUTO(cached_folder) second = store_folder(cache, 1, "second");
    ck_assert_str_eq(first.path, second.path);
    ck_assert(holds(&second, "first"));
    ck_assert_uint_eq(count_names("home/judge/staging"), 0);
    cache_free(cache);
}

static const struct {
    const char *file;
    const char *contents; /* null to remove it */
} damages[] = {
    {"files/sub/program", ""},
    {"files/sub/program", "odd"},
    {"files/sub/program", NULL},
    {"files/extra", ""},
    {"files", NULL},
    {"seal", ""},
    {"seal", NULL},
};

static void damage(const char *file, const char *contents)
{
    AUTO_FREE char *path = xasprintf("home/judge/folders/%s/%s", key_of(1).hex, file);
    if (!contents) {
        ASSERT_OK(tree_remove_at(AT_FDCWD, path, &error));
        return;
    }
    AUTO_CLOSE int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
    ASSERT_OK(fd_write_all(fd, contents, strlen(contents), &error));
    /* It may still be the tick in which the file was stored. */
    ck_assert_int_eq(futimens(fd, (struct timespec[]){{.tv_sec = 1}, {.tv_sec = 1}}), 0);
}

START_TEST(replaces_a_damaged_folder)
{
    store_and_close(1, "old");
    damage(damages[_i].file, damages[_i].contents);
    struct cache *cache = open_cache();
    ck_assert(!has_folder(cache, 1));
    AUTO(cached_folder) folder = store_folder(cache, 1, "new");
    ck_assert(holds(&folder, "new") && has_folder(cache, 1));
    cache_free(cache);
}

START_TEST(works_around_a_damaged_folder_that_is_held)
{
    struct cache *cache = open_cache();
    AUTO(cached_folder) held = store_folder(cache, 1, "old");
    damage("files/extra", "");
    ck_assert(!has_folder(cache, 1));
    harness_assert_contains(last_warning, "damaged");
    AUTO(cached_folder) fresh = store_folder(cache, 1, "new");
    cache_free(cache);
    ck_assert(holds(&held, "old") && holds(&fresh, "new"));
}

static int fail_to_fill(int folder, void *calls, struct error *error)
{
    ++*(int *)calls;
    char contents[] = "half";
    return fill_with_text(folder, contents, error) < 0 ? -1 : error_input(error, "no such source");
}

START_TEST(passes_on_the_error_of_a_filler)
{
    struct cache *cache = open_cache();
    struct digest key = key_of(1);
    struct cached_folder folder;
    int calls = 0;
    ASSERT_FAILS(cache_store_folder(cache, &key, fail_to_fill, &calls, &folder, &error),
                 ERROR_INPUT, "no such source");
    ck_assert(calls == 1 && warnings == 0 && !has_folder(cache, 1));
    ck_assert_uint_eq(count_names("home/judge/staging"), 0);
    cache_free(cache);
}

/* Frees CACHE. */
static void assert_uses_a_workspace(struct cache *cache, const char *warning)
{
    AUTO_FREE char *contents = text_of_size(100 * KIB);
    AUTO(cached_folder) first = store_folder(cache, 1, contents);
    AUTO(cached_folder) second = store_folder(cache, 2, contents);
    struct digest key = key_of(3);
    cache_store_number(cache, &key, 3);
    ck_assert(holds(&first, contents) && has_folder(cache, 2));
    cache_free(cache);
    ck_assert(!path_exists(first.path));
    ck_assert_int_eq(warnings, warning ? 1 : 0);
    if (warning)
        harness_assert_contains(last_warning, warning);
}

START_TEST(leaves_nothing_if_it_is_not_persistent)
{
    store_and_close(1, "lasting");
    struct cache *cache = cache_new(false, count_warning);
    ck_assert(!has_folder(cache, 1));
    assert_uses_a_workspace(cache, NULL);
    ck_assert(!path_exists("home/judge/results.sqlite"));
}

START_TEST(does_without_a_home)
{
    unsetenv("XDG_CACHE_HOME");
    unsetenv("HOME");
    assert_uses_a_workspace(cache_new(true, count_warning), "HOME");
}

START_TEST(does_without_a_place_that_is_a_file)
{
    harness_write("home/judge", "");
    assert_uses_a_workspace(open_cache(), "not a folder");
}

static bool write_setting(const char *path, const char *text)
{
    AUTO_CLOSE int fd = open(path, O_WRONLY | O_CLOEXEC);
    return fd >= 0 && write(fd, text, strlen(text)) > 0;
}

/* The mount is seen by this process only. */
static bool mount_privately(const char *path, unsigned long flags)
{
    AUTO_FREE char *users = xasprintf("0 %u 1", geteuid());
    AUTO_FREE char *groups = xasprintf("0 %u 1", getegid());
    return unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 &&
           write_setting("/proc/self/setgroups", "deny") &&
           write_setting("/proc/self/uid_map", users) &&
           write_setting("/proc/self/gid_map", groups) &&
           mount("none", path, "tmpfs", flags, "size=64k,mode=700") == 0;
}

static const struct {
    unsigned long flags;
    const char *warning;
} mounts[] = {{MS_RDONLY, "Read-only"}, {MS_NOEXEC, "noexec"}, {0, "No space"}};

START_TEST(does_without_a_file_system_that_fails)
{
    ASSERT_OK(tree_make_folders_at(AT_FDCWD, "home/judge", 0700, &error));
    if (mount_privately("home/judge", mounts[_i].flags))
        assert_uses_a_workspace(open_cache(), mounts[_i].warning);
    else
        fprintf(stderr, "skipped: cannot mount in a user namespace: %s\n", strerror(errno));
}

static int die_filling(int folder, void *context, struct error *error)
{
    _exit(fill_with_text(folder, context, error));
}

static bool store_and_die(int index)
{
    struct digest key = key_of(index);
    struct cached_folder folder;
    AUTO(error) error = {0};
    return cache_store_folder(open_cache(), &key, die_filling, key.hex, &folder, &error) == 0;
}

START_TEST(sweeps_what_a_killed_judge_left)
{
    run_together(1, store_and_die);
    ck_assert_uint_eq(count_names("home/judge/staging"), 1);
    store_and_close(1, "one");
    ck_assert_uint_eq(count_names("home/judge/staging"), 0);
    ck_assert_uint_eq(count_names("home/judge/folders"), 1);
}

static void set_time_of_use(int64_t number, time_t seconds)
{
    AUTO_FREE char *path = xasprintf("home/judge/folders/%s/seal", key_of(number).hex);
    struct timespec times[] = {{.tv_sec = seconds}, {.tv_sec = seconds}};
    ck_assert_int_eq(utimensat(AT_FDCWD, path, times, 0), 0);
}

START_TEST(evicts_what_was_used_longest_ago_and_is_not_held)
{
    setenv("JUDGE_CACHE_MIB", "1", 1);
    AUTO_FREE char *contents = text_of_size(200 * KIB);
    for (int number = 1; number <= 4; number++) {
        store_and_close(number, contents);
        set_time_of_use(number, number);
    }
    struct cache *cache = open_cache();
    struct digest key = key_of(2);
    AUTO(cached_folder) held = {0};
    ck_assert(has_folder(cache, 1) && cache_find_folder(cache, &key, &held));
    set_time_of_use(2, 2);

    store_and_close(5, contents);
    for (int number = 1; number <= 5; number++)
        ck_assert_int_eq(has_folder(cache, number), number != 3);
    cache_free(cache);
}

static bool store_and_never_close(int index)
{
    AUTO_FREE char *contents = text_of_size(2 * MIB);
    AUTO(cached_folder) folder = store_folder(open_cache(), index, contents);
    return holds(&folder, contents);
}

START_TEST(counts_what_a_killed_judge_stored)
{
    setenv("JUDGE_CACHE_MIB", "1", 1);
    store_and_close(1, "one");
    run_together(1, store_and_never_close);
    store_and_close(2, "two");
    struct cache *cache = open_cache();
    ck_assert(!has_folder(cache, 0));
    cache_free(cache);
}

START_TEST(evicts_while_it_is_in_use)
{
    setenv("JUDGE_CACHE_MIB", "2", 1);
    AUTO_FREE char *contents = text_of_size(MIB / 2);
    struct cache *cache = open_cache();
    AUTO(cached_folder) held = store_folder(cache, 0, contents);
    for (int number = 1; number <= 20; number++) {
        AUTO(cached_folder) folder = store_folder(cache, number, contents);
        ck_assert_uint_le(count_names("home/judge/folders"), 5);
    }
    ck_assert(holds(&held, contents) && has_folder(cache, 20));
    cache_free(cache);
}
END_TEST

START_TEST(evicts_nothing_in_a_run_that_stored_nothing)
{
    store_and_close(1, "one");
    setenv("JUDGE_CACHE_MIB", "0", 1);
    struct cache *cache = open_cache();
    ck_assert(has_folder(cache, 1));
    cache_free(cache);
    ck_assert_uint_eq(count_names("home/judge/folders"), 1);
}

START_TEST(clears_all_that_is_not_held)
{
    store_and_close(1, "one");
    struct cache *cache = open_cache();
    AUTO(cached_folder) held = store_folder(cache, 2, "two");
    struct digest key = key_of(3);
    cache_store_case(cache, &key, &(struct case_result){.verdict = VERDICT_AC});
    struct cache_usage usage;
    ASSERT_OK(cache_measure(cache, &usage, &error));
    ck_assert(usage.folders == 2 && usage.results == 1 && usage.result_bytes > 0);

    ASSERT_OK(cache_clear(cache, &error));
    ASSERT_OK(cache_measure(cache, &usage, &error));
    ck_assert(usage.folders == 1 && usage.results == 0 && holds(&held, "two"));
    cache_free(cache);
}

static bool build_among_others(int index)
{
    bool right = true;
    for (int round = 0; right && round < 60; round++) {
        struct cache *cache = open_cache();
        struct digest key = key_of((index + round) % 3);
        AUTO(cached_folder) folder = {0};
        AUTO(error) error = {0};
        right = cache_find_folder(cache, &key, &folder) ||
                cache_store_folder(cache, &key, fill_with_text, key.hex, &folder, &error) == 0;
        sched_yield();
        right = right && holds(&folder, key.hex);
        cached_folder_release(&folder);
        cache_free(cache);
    }
    if (last_warning)
        fprintf(stderr, "%s\n", last_warning);
    return right && warnings == 0;
}

START_TEST(serves_judges_that_evict_at_the_same_time)
{
    setenv("JUDGE_CACHE_MIB", "0", 1);
    run_together(4, build_among_others);
}

START_TEST(takes_one_volunteer_at_a_time)
{
    struct cache *cache = open_cache();
    const struct digest key = key_of(1);
    AUTO_FREE char *path = path_join("home/judge/claims", key.hex);
    const struct timespec long_ago[2] = {{.tv_sec = 1}, {.tv_sec = 1}};
    ck_assert(cache_volunteer(cache, &key));
    ck_assert(!cache_volunteer(cache, &key));

    /* The pause is over, but the first is still at work. */
    AUTO_CLOSE int claim = -1;
    ASSERT_OK(claim = cache_claim(cache, &key, &error));
    ck_assert_int_eq(utimensat(AT_FDCWD, path, long_ago, 0), 0);
    ASSERT_OK(cache_clear(cache, &error));
    ck_assert(!cache_volunteer(cache, &key));

    fd_close(&claim);
    ck_assert(cache_volunteer(cache, &key));
    ck_assert(!cache_volunteer(cache, &key));
    ASSERT_OK(cache_clear(cache, &error));
    ck_assert(cache_volunteer(cache, &key));
    cache_free(cache);
}

SUITE("cache/folders")
{
    ADD_TEST(finds_what_an_earlier_run_stored);
    ADD_TEST(keeps_the_first_of_two_stores);
    ADD_TABLE_TEST(replaces_a_damaged_folder, damages);
    ADD_TEST(works_around_a_damaged_folder_that_is_held);
    ADD_TEST(passes_on_the_error_of_a_filler);
    ADD_TEST(leaves_nothing_if_it_is_not_persistent);
    ADD_TEST(does_without_a_home);
    ADD_TEST(does_without_a_place_that_is_a_file);
    ADD_TABLE_TEST(does_without_a_file_system_that_fails, mounts);
    ADD_TEST(sweeps_what_a_killed_judge_left);
    ADD_TEST(evicts_what_was_used_longest_ago_and_is_not_held);
    ADD_TEST(counts_what_a_killed_judge_stored);
    ADD_TEST(evicts_while_it_is_in_use);
    ADD_TEST(evicts_nothing_in_a_run_that_stored_nothing);
    ADD_TEST(clears_all_that_is_not_held);
    ADD_TEST(takes_one_volunteer_at_a_time);
    ADD_TEST(serves_judges_that_evict_at_the_same_time);
}
