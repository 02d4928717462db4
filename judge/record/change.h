/* Changes as records. */
#pragma once

#include <stdio.h>

#include "model/change.h"

/* Writes one record of the type `change` for each. */
void record_write_changes(FILE *stream, const struct changes *changes);
