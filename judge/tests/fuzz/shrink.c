/* Every input that the shrinker proposes is smaller, so shrinking ends; and none that was rejected
 * comes again. After each form feed is another input of the same problem. */
#include "base/map.h"
#include "setter/shrink/reducer.h"
#include "tests/compare/chunks.h"
#include "tests/fuzz/fuzz.h"

enum {
    PROPOSALS = 100
};

static bool is_smaller(const struct buffer *a, const struct buffer *b)
{
    return a->length < b->length ||
           (a->length == b->length && memcmp(buffer_text(a), buffer_text(b), a->length) < 0);
}

static void fuzz(struct buffer *input)
{
    uint64_t seed = take_choice(input);
    AUTO(strlist) witnesses = {0};
    size_t length = strcspn(input->data, "\f");
    strlist_split(&witnesses, input->data + length, "\f");
    buffer_set_length(input, length);

    struct reducer *reducer = reducer_new(input, &witnesses, seed & 1);
    AUTO(map) rejected = {0};
    for (int i = 0; i < PROPOSALS; i++) {
        AUTO(buffer) candidate = {0};
        struct bookmark bookmark;
        enum proposal proposal = reducer_propose(reducer, &candidate, &bookmark);
        if (proposal == PROPOSAL_NONE)
            break;
        if (proposal == PROPOSAL_PENDING)
            continue;
        REQUIRE(is_smaller(&candidate, input) &&
                !map_get(&rejected, buffer_text(&candidate), NULL));
        if (draw(&seed, 12) == 0) {
            reducer_accept(reducer, &candidate, &bookmark);
            buffer_set_length(input, 0);
            buffer_append_text(input, buffer_text(&candidate));
        } else {
            reducer_reject(reducer, &candidate);
            map_put(&rejected, buffer_text(&candidate), 0);
        }
    }
    reducer_free(reducer);
}
