/* A checkup of the host as text for a person. */
#pragma once

#include <stdio.h>

#include "model/checkup.h"
#include "report/terminal.h"

void checkup_write(FILE *stream, const struct checkup *checkup, const struct terminal *terminal);
