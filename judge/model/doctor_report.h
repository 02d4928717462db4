/* What was found out about the host. */
#pragma once

#include <stdint.h>

#include "base/strlist.h"

struct tier_status {
    const char *name;
    char *obstacle;     /* why it does not work */
    const char *remedy; /* how to get it */
};

struct toolchain_status {
    char *language;
    char *program; /* these two are null if it is not usable */
    char *version;
    char *obstacle; /* and this is null if it is */
    char *note;     /* what a usable one lacks, or null */
};

void toolchain_status_release(struct toolchain_status *status);

struct doctor_report {
    const char *tier;                       /* null if none works */
    ARRAY(struct tier_status) better_tiers; /* from the best */
    bool supervised;
    struct strlist low_limits; /* of resources, which the judge has inherited */
    char *kernel;
    int landlock_version;
    int cores;
    int64_t memory_bytes;
    ARRAY(struct toolchain_status) toolchains;
    struct strlist timing; /* what would disturb it */
};

void doctor_report_release(struct doctor_report *report);
