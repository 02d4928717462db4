/* Scores each work against its nearest neighbours.
 *
 * Looking at all the holders of all of a work's fingerprints would be quadratic, since nearly all
 * works have some. So the search starts at the rarest, which tell most, and has a fixed budget. It
 * only nominates: the score of a neighbour is exact. */
#include "classroom/similarity/ranking.h"

#include <math.h>
#include <sys/param.h>

#include "base/text.h"
#include "classroom/similarity/alignment.h"
#include "classroom/similarity/fingerprint_index.h"

enum {
    MOST_VISITS = 2048,       /* to holders, for each work */
    ENOUGH_FINGERPRINTS = 40, /* to tell a likeness from chance */
};

struct neighbour {
    size_t profile;
    double promise;
};

struct neighbour_search {
    struct fingerprint_index fingerprint_index;
    uint64_t *shared;      /* for each profile, the weight seen so far; zero between works */
    ARRAY(size_t) visited; /* the profiles in which that is not zero */
    struct neighbour
        neighbours[RANKING_MOST_NEIGHBOURS + 1]; /* the best first, and a spare place */
    size_t neighbour_count;
};

static void neighbour_search_release(struct neighbour_search *search)
{
    fingerprint_index_release(&search->fingerprint_index);
    free(search->shared);
    ARRAY_RELEASE(&search->visited);
}

/* The share of the lighter work, so that padding hides nothing. It is held down where that work has
 * little of its own, and once more where it is tiny, since then there are few ways to write it. */
static double score_of(uint64_t shared, const struct profile *a, const struct profile *b)
{
    uint64_t lighter = MAX(MIN(a->weight, b->weight), (uint64_t)ENOUGH_FINGERPRINTS * FULL_WEIGHT);
    size_t size = MIN(MIN(a->fingerprints, b->fingerprints), (size_t)ENOUGH_FINGERPRINTS);
    return (double)shared / (double)lighter * (double)size / ENOUGH_FINGERPRINTS;
}

static void visit_holders(struct neighbour_search *search, const struct profile *profile)
{
    size_t budget = MOST_VISITS;
    for (size_t i = 0; i < profile->shared_prints.count && budget > 0; i++) {
        const struct shared_fingerprint *shared_print =
            &search->fingerprint_index.shared_prints.items[profile->shared_prints.items[i]];
        size_t visits = MIN(budget, shared_print->holders);
        budget -= visits;
        for (size_t nth = 0; nth < visits && shared_print->weight > 0; nth++) {
            size_t holder = fingerprint_index_holder(&search->fingerprint_index, shared_print, nth);
            if (search->shared[holder] == 0)
                ARRAY_PUSH(&search->visited, holder);
            search->shared[holder] += shared_print->weight;
        }
    }
}

static void nominate(struct neighbour_search *search, const struct profile *profile)
{
    struct neighbour *neighbours = search->neighbours;
    search->neighbour_count = 0;
    ARRAY_EACH (index, &search->visited) {
        const struct profile *other = &search->fingerprint_index.profiles.items[*index];
        double promise = score_of(search->shared[*index], profile, other);
        search->shared[*index] = 0;
        size_t place = search->neighbour_count;
        if ((place == RANKING_MOST_NEIGHBOURS && promise <= neighbours[place - 1].promise) ||
            works_share_author(profile->work, other->work))
            continue;
        for (; place > 0 && neighbours[place - 1].promise < promise; place--)
            neighbours[place] = neighbours[place - 1];
        neighbours[place] = (struct neighbour){*index, promise};
        search->neighbour_count += search->neighbour_count < RANKING_MOST_NEIGHBOURS;
    }
    search->visited.count = 0;
}

static uint64_t weigh_shared(const struct fingerprint_index *fingerprint_index,
                             const struct profile *a, const struct profile *b)
{
    uint64_t weight = 0;
    for (size_t i = 0, j = 0; i < a->shared_prints.count && j < b->shared_prints.count;) {
        uint32_t first = a->shared_prints.items[i];
        uint32_t second = b->shared_prints.items[j];
        if (first == second)
            weight += fingerprint_index->shared_prints.items[first].weight;
        i += first <= second;
        j += second <= first;
    }
    return weight;
}

static void rank_problem(struct ranking *ranking, const struct corpus *corpus, const char *problem,
                         const struct hashes *base, double least_score)
{
    AUTO(neighbour_search) search = {0};
    fingerprint_index_init(&search.fingerprint_index, corpus, problem, base);
    search.shared = xcalloc(search.fingerprint_index.profiles.count, sizeof *search.shared);
    ARRAY_EACH (profile, &search.fingerprint_index.profiles) {
        if (profile->work->earlier_class)
            continue;
        visit_holders(&search, profile);
        nominate(&search, profile);
        for (size_t i = 0; i < search.neighbour_count; i++) {
            const struct profile *other =
                &search.fingerprint_index.profiles.items[search.neighbours[i].profile];
            uint64_t shared = weigh_shared(&search.fingerprint_index, profile, other);
            double score =
                round(score_of(shared, profile, other) * RANKING_SCORE_STEPS) / RANKING_SCORE_STEPS;
            size_t a = (size_t)(profile->work - corpus->works.items);
            size_t b = (size_t)(other->work - corpus->works.items);
            bool swap = b < a && !other->work->earlier_class;
            if (score >= least_score)
                ARRAY_PUSH(&ranking->best, {swap ? b : a, swap ? a : b, score, .shared = shared});
        }
    }
}

static int compare_ranked_pairs(const void *a, const void *b)
{
    const struct ranked_pair *first = a;
    const struct ranked_pair *second = b;
    if (first->score != second->score)
        return first->score > second->score ? -1 : 1;
    if (first->shared != second->shared)
        return first->shared > second->shared ? -1 : 1;
    if (first->a != second->a)
        return first->a < second->a ? -1 : 1;
    return (first->b > second->b) - (first->b < second->b);
}

/* Most pairs were found from both sides. */
static void keep_best(struct ranking *ranking, size_t most_pairs)
{
    ARRAY_SORT(&ranking->best, compare_ranked_pairs);
    struct ranked_pair *items = ranking->best.items;
    for (size_t i = 0; i < ranking->best.count; i++) {
        if (ranking->found == 0 || compare_ranked_pairs(&items[i], &items[ranking->found - 1]) != 0)
            items[ranking->found++] = items[i];
    }
    ranking->best.count = MIN(ranking->found, most_pairs);
}

void ranking_init(struct ranking *ranking, const struct corpus *corpus,
                  struct ranking_options options)
{
    *ranking = (struct ranking){0};
    AUTO(grams) base;
    grams_init(&base, &corpus->base, &(struct hashes){0});
    hashes_make_set(&base.hashes);

    AUTO(strlist) problems = {0};
    ARRAY_EACH (work, &corpus->works) {
        const char *key = work->problem ? work->problem : "";
        if (strlist_contains(&problems, key))
            continue;
        strlist_add(&problems, key);
        rank_problem(ranking, corpus, work->problem, &base.hashes, options.least_score);
    }
    keep_best(ranking, options.most_pairs);
    ARRAY_EACH (ranked, &ranking->best)
        alignment_find(ranked, corpus, &base.hashes);
}

void ranking_release(struct ranking *ranking)
{
    ARRAY_EACH (ranked, &ranking->best)
        ARRAY_RELEASE(&ranked->matches);
    ARRAY_RELEASE(&ranking->best);
    ranking->found = 0;
}

static struct pair_side side_of(const struct work *work)
{
    return (struct pair_side){.name = xstrdup(work->name),
                              .id = xstrdup(work->id),
                              .earlier_class = xstrdup(work->earlier_class)};
}

/* Gives SIDE the file that PASSAGE of WORK lies in, and returns the passage as SIDE has it. */
static struct matched_lines adopt(struct pair_side *side, const struct work *work,
                                  struct matched_lines passage)
{
    const struct work_file *file = &work->files.items[passage.file];
    for (passage.file = 0; passage.file < side->files.count; passage.file++) {
        const struct pair_file *known = &side->files.items[passage.file];
        if (text_equal(known->name, file->name) && text_equal(known->text, file->text))
            return passage;
    }
    ARRAY_PUSH(&side->files, {xstrdup(file->name), xstrdup(file->text)});
    return passage;
}

void ranked_pair_describe(const struct ranked_pair *ranked, const struct corpus *corpus,
                          struct pair *pair)
{
    const struct work *a = &corpus->works.items[ranked->a];
    const struct work *b = &corpus->works.items[ranked->b];
    *pair = (struct pair){
        .problem = xstrdup(a->problem), .score = ranked->score, .a = side_of(a), .b = side_of(b)};
    ARRAY_EACH (match, &ranked->matches)
        ARRAY_PUSH(&pair->matches, {adopt(&pair->a, a, match->a), adopt(&pair->b, b, match->b)});
}

void ranking_describe(const struct ranking *ranking, const struct corpus *corpus,
                      struct pairs *pairs)
{
    ARRAY_EACH (ranked, &ranking->best) {
        ARRAY_PUSH(&pairs->all, {0});
        ranked_pair_describe(ranked, corpus, ARRAY_LAST(&pairs->all));
    }
}
