/* What the suites of cache/ share. */
#pragma once

#include <fcntl.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "cache/cache.h"
#include "tests/harness.h"

static int warnings;
static char *last_warning;

static inline void count_warning(const char *message)
{
    warnings++;
    replace_take(&last_warning, xstrdup(message));
}

/* Opens the cache at ./home/judge, with workspaces in the test's own folder. */
static inline struct cache *open_cache(void)
{
    AUTO_FREE char *here = getcwd(NULL, 0);
    AUTO_FREE char *home = path_join(here, "home");
    setenv("XDG_CACHE_HOME", home, 1);
    setenv("TMPDIR", here, 1);
    return cache_new(true, count_warning);
}

static inline struct digest key_of(int64_t number)
{
    struct hasher *hasher = hasher_new();
    hasher_add_integer(hasher, number);
    return hasher_finish(hasher);
}

/* Runs WORK in COUNT processes at once, and asserts that it returned true in each. */
static inline void run_together(int count, bool (*work)(int index))
{
    for (int index = 0; index < count; index++) {
        pid_t child = fork();
        if (child == 0)
            _exit(work(index) ? 0 : 1);
        ck_assert_int_gt(child, 0);
    }
    for (int status; count > 0; count--) {
        ck_assert_int_gt(wait(&status), 0);
        ck_assert_int_eq(status, 0);
    }
}
