/* What the commands that look for similar programs share. */
#pragma once

#include "classroom/similarity/class_code.h"
#include "cli/command.h"

extern const struct flag flag_base;
extern const struct flag flag_against;

struct other_code similar_flags_read(const struct invocation *invocation);
