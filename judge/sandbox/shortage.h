/* What a host can deny a program although the run's limits allow it. A failure that a shortage may
 * have caused is no verdict. */
#pragma once

#include <stdbool.h>

#include "base/strlist.h"

enum sandbox_shortage {
    SHORTAGE_NONE,
    SHORTAGE_OF_CORES,
    SHORTAGE_OF_TASKS,
    SHORTAGE_OF_DISK,

    /* Folders that the landlock tier cannot make private. */
    SHORTAGE_OF_TMP,
    SHORTAGE_OF_SHM,

    /* Hard resource limits that the judge inherited. */
    SHORTAGE_OF_STACK,
    SHORTAGE_OF_CPU_TIME,
    SHORTAGE_OF_FILE_SIZE,
    SHORTAGE_OF_ADDRESS_SPACE,
    SHORTAGE_OF_OPEN_FILES,
};

/* A clause that names the cause and, where there is one, the remedy. */
const char *shortage_describe(enum sandbox_shortage shortage);

/* Whether other runs may be the cause, so that it is worth trying again alone. */
bool shortage_may_pass(enum sandbox_shortage shortage);

/* Whether it is a resource limit. One of those is reported whenever it might have been met. */
bool shortage_is_inherited(enum sandbox_shortage shortage);

/* Describes each of our hard resource limits that is lower than a usual problem needs. */
void shortage_list_rlimits(struct strlist *descriptions);
