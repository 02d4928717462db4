/* The tokens of a work, without all that is easy to change. docs/similarity.md lists that. */
#pragma once

#include "classroom/similarity/corpus.h"

struct normal_token {
    uint32_t symbol; /* the same for tokens that count as the same */
    uint32_t name;   /* a hash of the spelling of an identifier; else 0 */
    int line;
    uint16_t file;
    bool begins_unit; /* a file or a function begins here, or a function has just ended */
};

/* A zeroed list is empty. */
struct token_stream {
    ARRAY(struct normal_token) all;
};

void token_stream_init(struct token_stream *tokens, const struct work *work);
void token_stream_release(struct token_stream *tokens);
