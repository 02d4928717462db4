/* Nominates the nearest neighbours of each work.
 *
 * Looking at all the holders of all of a work's fingerprints would be quadratic, since nearly all
 * works have some. So the search starts at the rarest, which tell most, and has a fixed budget. It
 * only nominates: the overlap with a neighbour is exact. */
#include "classroom/similarity/neighbours.h"

#include <sys/param.h>

enum {
    MOST_VISITS = 2048 /* to holders, for each work */
};

struct nominee {
    size_t profile;
    double promise;
};

struct neighbour_search {
    const struct fingerprint_index *fingerprint_index;
    struct overlap *seen;  /* for each profile, so far; zeroed between works */
    ARRAY(size_t) visited; /* the profiles in which that is not zeroed */
    struct nominee nominees[MOST_NEIGHBOURS + 1]; /* the best first, and a spare place */
    size_t nominee_count;
    struct hashes pairs; /* the indexes of two profiles in each */
};

static void neighbour_search_release(struct neighbour_search *search)
{
    free(search->seen);
    ARRAY_RELEASE(&search->visited);
    hashes_release(&search->pairs);
}

static void visit_holders(struct neighbour_search *search, const struct profile *profile)
{
    size_t budget = MOST_VISITS;
    for (size_t i = 0; i < profile->shared_prints.count && budget > 0; i++) {
        const struct shared_fingerprint *shared_print =
            &search->fingerprint_index->shared_prints.items[profile->shared_prints.items[i]];
        if (shared_print->is_trait && shared_print->rarity < RARE_WEIGHT)
            continue;
        size_t visits = MIN(budget, shared_print->holders);
        budget -= visits;
        for (size_t nth = 0; nth < visits; nth++) {
            size_t holder = fingerprint_index_holder(search->fingerprint_index, shared_print, nth);
            struct overlap *seen = &search->seen[holder];
            if (seen->fingerprints == 0 && seen->trait_rarity == 0)
                ARRAY_PUSH(&search->visited, holder);
            overlap_add(seen, shared_print);
        }
    }
}

static void nominate(struct neighbour_search *search, const struct profile *profile)
{
    struct nominee *nominees = search->nominees;
    search->nominee_count = 0;
    ARRAY_EACH (index, &search->visited) {
        const struct profile *other = &search->fingerprint_index->profiles.items[*index];
        struct overlap seen = search->seen[*index];
        search->seen[*index] = (struct overlap){0};
        double promise =
            overlap_score(seen, profile, other) + overlap_closeness(seen, profile, other);
        size_t place = search->nominee_count;
        if ((place == MOST_NEIGHBOURS && promise <= nominees[place - 1].promise) ||
            works_share_author(profile->work, other->work))
            continue;
        for (; place > 0 && nominees[place - 1].promise < promise; place--)
            nominees[place] = nominees[place - 1];
        nominees[place] = (struct nominee){*index, promise};
        search->nominee_count += search->nominee_count < MOST_NEIGHBOURS;
    }
    search->visited.count = 0;
}

static void search_from(struct neighbour_search *search, size_t a)
{
    const struct profile *profiles = search->fingerprint_index->profiles.items;
    visit_holders(search, &profiles[a]);
    nominate(search, &profiles[a]);
    for (size_t i = 0; i < search->nominee_count; i++) {
        size_t b = search->nominees[i].profile;
        bool swap = b < a && !profiles[b].work->earlier_class;
        ARRAY_PUSH(&search->pairs.all,
                   (uint64_t)(swap ? b : a) * CORPUS_MOST_WORKS + (swap ? a : b));
    }
}

void neighbours_init(struct neighbours *neighbours,
                     const struct fingerprint_index *fingerprint_index)
{
    *neighbours = (struct neighbours){0};
    const struct profile *profiles = fingerprint_index->profiles.items;
    AUTO(neighbour_search) search = {
        .fingerprint_index = fingerprint_index,
        .seen = xcalloc(fingerprint_index->profiles.count, sizeof *search.seen),
    };
    for (size_t i = 0; i < fingerprint_index->profiles.count; i++) {
        if (!profiles[i].work->earlier_class)
            search_from(&search, i);
    }
    hashes_make_set(&search.pairs); /* most were found from both sides */
    ARRAY_EACH (both, &search.pairs.all) {
        uint32_t a = (uint32_t)(*both / CORPUS_MOST_WORKS);
        uint32_t b = (uint32_t)(*both % CORPUS_MOST_WORKS);
        struct overlap overlap =
            overlap_of(fingerprint_index, &profiles[a], &profiles[b], SIZE_MAX);
        if (overlap.fingerprints > 0)
            ARRAY_PUSH(&neighbours->pairs, {a, b, overlap});
    }
}

void neighbours_release(struct neighbours *neighbours)
{
    ARRAY_RELEASE(&neighbours->pairs);
}
