/* Examining the host. */
#pragma once

#include "base/error.h"
#include "language/language.h"
#include "model/doctor_report.h"

/* Fills in a zeroed REPORT. What does not work is a finding; only bad settings are an error. */
MUST_CHECK int doctor_examine(struct doctor_report *report, struct error *error);

struct toolchain_status doctor_examine_toolchain(const struct language *language);

/* Adds what would disturb timing on CORES cores, going by /proc and /sys below the folder ROOT. */
void doctor_examine_timing(const char *root, int cores, struct strlist *findings);
