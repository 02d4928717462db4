/* A ranking as text, to be used again. The text is no promise to anyone else. */
#pragma once

#include "base/buffer.h"
#include "classroom/similarity/ranking.h"

/* Changes with all that the ranking depends on. */
struct digest ranking_key(const struct corpus *corpus, struct ranking_options options);

void ranking_encode(const struct ranking *ranking, const struct digest *key, struct buffer *text);

/* Returns false, and leaves RANKING zeroed, unless TEXT was made with KEY and fits CORPUS. */
MUST_CHECK bool ranking_decode(struct ranking *ranking, const struct corpus *corpus,
                               const struct digest *key, const char *text);
