/* Uses memory and stack, well and badly. Sizes are in MiB. */
#include "menu.h"

#include <assert.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>

static char global_array[1024 * MIB];

static int touch(volatile char *memory, long mib)
{
    for (long i = 0; i < mib * MIB; i += 4096)
        memory[i] = 1;
    return 0;
}

static int fill_heap(void)
{
    return touch(malloc(number * MIB), number);
}
static int fill_global(void)
{
    return touch(global_array, number);
}
static int reserve(void)
{
    return touch(malloc(number * MIB), 1);
}

/* Expects NUMBER more bytes of input. */
static int stream_input(void)
{
    static char block[64 * 1024];
    for (size_t count; (count = fread(block, 1, sizeof block, stdin)) > 0;)
        number -= count;
    return number != 0;
}

static int fail_assertion(void)
{
    assert(number == 1);
    return 0;
}

static int follow_null(void)
{
    return *(volatile int *)number;
}
static int divide(void)
{
    return 100 / number;
}

static long descend(long depth)
{
    volatile long local[4] = {depth};
    return depth == 0 ? 0 : descend(depth - 1) + local[1];
}

static int recurse(void)
{
    return descend(number);
}

static void *recurse_a_little(void *unused)
{
    descend(1000);
    return unused;
}

static int join_four_threads(void)
{
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) {
        if (pthread_create(&threads[i], NULL, recurse_a_little, NULL) != 0)
            return -1;
    }
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    return 0;
}

/* The kernel pipes no dump to a handler under a limit of exactly 1, and under a hard limit of 0,
 * which cannot be raised to that, the filter keeps all memory out of the dump. */
static int crash_if_undumpable(void)
{
    struct rlimit limit;
    char filter[9] = "";
    if (getrlimit(RLIMIT_CORE, &limit) < 0 || (limit.rlim_cur != 1 && limit.rlim_max != 0) ||
        read(open("/proc/self/coredump_filter", O_RDONLY), filter, 8) != 8 ||
        strcmp(filter, "00000000") != 0)
        return -1;
    fill_heap();
    abort();
}

MENU({"fill-heap", fill_heap}, {"fill-global", fill_global}, {"reserve", reserve},
     {"stream", stream_input}, {"assert", fail_assertion}, {"null", follow_null},
     {"divide", divide}, {"recurse", recurse}, {"threads", join_four_threads},
     {"dump", crash_if_undumpable})
