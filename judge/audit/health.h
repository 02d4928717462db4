/* Examining the host. */
#pragma once

#include "base/error.h"
#include "language/language.h"
#include "model/checkup.h"

/* Fills in a zeroed CHECKUP. What does not work is a finding; only bad settings are an error. */
MUST_CHECK int health_examine(struct checkup *checkup, struct error *error);

struct toolchain_status health_examine_toolchain(const struct language *language);

/* Adds what would disturb timing on CORES cores, going by /proc and /sys below the folder ROOT. */
void health_examine_timing(const char *root, int cores, struct strlist *findings);
