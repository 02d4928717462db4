/* What a plain folder may hold beside its tests, under the names of the ICPC/Kattis format. */
#pragma once

#include "package/loader.h"

/* Whether NAME is the 7.yaml or 7.files of an input in LISTING, or test_group.yaml. */
bool plain_settings_owns(const struct listing *listing, const char *name);

/* Applies those files to the problem's cases from FIRST on, which are in the folder WITHIN. */
void plain_settings_read_cases(struct loader *loader, const char *within, size_t first);

/* Reads include/, both in the problem's folder and in WITHIN. */
void plain_settings_read_includes(struct loader *loader, const char *within);
