/* Shortages in words, and those that can be seen before any run. */
#include "sandbox/shortage.h"

#include <sys/resource.h>

#include "sandbox/sandbox.h"

#define LIFT_IT ", which the judge cannot raise; start it from a shell without that limit"

const char *shortage_describe(enum sandbox_shortage shortage)
{
    static const char *const descriptions[] = {
        [SHORTAGE_NONE] = "nothing is short",
        [SHORTAGE_OF_CORES] = "the machine is so busy that the program hardly got to run",
        [SHORTAGE_OF_TASKS] = "the host has no room for another thread or process (ulimit -u)",
        [SHORTAGE_OF_DISK] = "the disk that holds the temporary folder is full; free some room, "
                             "or set TMPDIR",
        [SHORTAGE_OF_TMP] = "the program wants /tmp, which the landlock sandbox cannot give it; "
                            "see `judge doctor`",
        [SHORTAGE_OF_SHM] = "the program wants /dev/shm, which the landlock sandbox cannot give "
                            "it; see `judge doctor`",
        [SHORTAGE_OF_STACK] = "the stack has a low hard limit (ulimit -s)" LIFT_IT,
        [SHORTAGE_OF_CPU_TIME] = "CPU time has a low hard limit (ulimit -t)" LIFT_IT,
        [SHORTAGE_OF_FILE_SIZE] = "the size of files has a low hard limit (ulimit -f)" LIFT_IT,
        [SHORTAGE_OF_ADDRESS_SPACE] = "virtual memory has a hard limit (ulimit -v or -d)" LIFT_IT,
        [SHORTAGE_OF_OPEN_FILES] = "open files have a low hard limit (ulimit -n)" LIFT_IT,
    };
    return descriptions[shortage];
}

bool shortage_may_pass(enum sandbox_shortage shortage)
{
    return shortage == SHORTAGE_OF_CORES || shortage == SHORTAGE_OF_TASKS ||
           shortage == SHORTAGE_OF_DISK;
}

bool shortage_is_inherited(enum sandbox_shortage shortage)
{
    return shortage >= SHORTAGE_OF_STACK;
}

void shortage_list_rlimits(struct strlist *descriptions)
{
    static const struct {
        __rlimit_resource_t resource;
        enum sandbox_shortage shortage;
        rlim_t ample;
    } limits[] = {
        {RLIMIT_STACK, SHORTAGE_OF_STACK, 2048 * MIB},
        {RLIMIT_CPU, SHORTAGE_OF_CPU_TIME, 60},
        {RLIMIT_FSIZE, SHORTAGE_OF_FILE_SIZE, 1024 * MIB},
        {RLIMIT_AS, SHORTAGE_OF_ADDRESS_SPACE, RLIM_INFINITY},
        {RLIMIT_DATA, SHORTAGE_OF_ADDRESS_SPACE, RLIM_INFINITY},
        {RLIMIT_NOFILE, SHORTAGE_OF_OPEN_FILES, SANDBOX_MOST_OPEN_FILES},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        const char *description = shortage_describe(limits[i].shortage);
        struct rlimit limit;
        if (getrlimit(limits[i].resource, &limit) == 0 && limit.rlim_max < limits[i].ample &&
            !strlist_contains(descriptions, description))
            strlist_add(descriptions, description);
    }
}
