/* Giving back the room of a build that nobody will want again. */
#pragma once

#include "cache/cache.h"

/* Removes the folder that is stored under KEY, unless it is held. */
void cache_discard_folder(struct cache *cache, const struct digest *key);
