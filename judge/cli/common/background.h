/* Having a process of its own prepare for later builds, so that no command waits for that. */
#pragma once

#include "engine/engine.h"

/* What starts `judge cache prepare --background`; or null, if JUDGE_PREPARE says not to. */
precompiled_orderer *background_orderer(void);

/* Ends this process with status 0, and returns in a copy that has a low priority and holds nothing
 * of the caller's: no terminal, no descriptor and no working folder. There must be one thread. */
MUST_CHECK int background_detach(struct error *error);
