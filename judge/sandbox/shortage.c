/* Shortages in words. */
#include "sandbox/shortage.h"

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
