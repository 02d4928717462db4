/* Chooses the pairs to show, by their score or by how far they stand out from their class. */
#include "classroom/similarity/ranking.h"

#include <math.h>
#include <sys/param.h>

#include "base/text.h"
#include "classroom/similarity/alignment.h"
#include "classroom/similarity/same_programs.h"
#include "classroom/similarity/shared_traits.h"

enum {
    LARGE_GROUP = 5 /* from this size, a group is not told again as all its pairs */
};

#define LEAST_STANDOUT 2.5

/* Bounds on the usual closeness. Where all programs differ, a scrap of shared code is still little.
 * Where the class is tiny or most of it copied, the usual student is no measure of honest work. */
#define LOWEST_USUAL 0.06
#define HIGHEST_USUAL 0.12

/* The works for one problem. */
struct compared_class {
    struct fingerprint_index fingerprint_index;
    struct neighbours neighbours;
    struct same_programs same;
};

static void compared_class_release(struct compared_class *compared)
{
    same_programs_release(&compared->same);
    neighbours_release(&compared->neighbours);
    fingerprint_index_release(&compared->fingerprint_index);
}

/* Two in a large group are close only by what most of the group lacks. */
static void discount_large_groups(struct compared_class *compared)
{
    const struct profile *profiles = compared->fingerprint_index.profiles.items;
    ARRAY_EACH (pair, &compared->neighbours.pairs) {
        size_t members = same_programs_count(&compared->same, pair->a, pair->b);
        if (members >= LARGE_GROUP)
            pair->overlap = overlap_of(&compared->fingerprint_index, &profiles[pair->a],
                                       &profiles[pair->b], (members + 1) / 2);
    }
}

static int compare_descending(const void *a, const void *b)
{
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first < second) - (first > second);
}

/* How close the median student is to whoever is closest. Unlike the closeness of the median pair,
 * it rises with the size of the class, as the chance of an innocent likeness does. */
static double usual_closeness(const struct compared_class *compared)
{
    const struct profile *profiles = compared->fingerprint_index.profiles.items;
    size_t count = compared->fingerprint_index.profiles.count;
    AUTO_FREE double *closest = xcalloc(count, sizeof *closest);
    ARRAY_EACH (pair, &compared->neighbours.pairs) {
        double closeness = overlap_closeness(pair->overlap, &profiles[pair->a], &profiles[pair->b]);
        closest[pair->a] = fmax(closest[pair->a], closeness);
        closest[pair->b] = fmax(closest[pair->b], closeness);
    }
    size_t witnesses = 0;
    for (size_t i = 0; i < count; i++) {
        if (!profiles[i].work->earlier_class &&
            same_programs_count(&compared->same, i, i) < LARGE_GROUP)
            closest[witnesses++] = closest[i];
    }
    qsort(closest, witnesses, sizeof *closest, compare_descending);
    return fmin(fmax(witnesses > 0 ? closest[witnesses / 2] : 0, LOWEST_USUAL), HIGHEST_USUAL);
}

static double in_steps(double value, double steps)
{
    return round(value * steps) / steps;
}

static struct ranked_pair measure(const struct compared_class *compared,
                                  const struct neighbour_pair *pair, const struct corpus *corpus,
                                  double usual)
{
    const struct fingerprint_index *fingerprint_index = &compared->fingerprint_index;
    const struct profile *a = &fingerprint_index->profiles.items[pair->a];
    const struct profile *b = &fingerprint_index->profiles.items[pair->b];
    return (struct ranked_pair){
        .a = (size_t)(a->work - corpus->works.items),
        .b = (size_t)(b->work - corpus->works.items),
        .score = in_steps(overlap_score(pair->overlap, a, b), RANKING_SCORE_STEPS),
        .standout =
            in_steps(overlap_closeness(pair->overlap, a, b) / usual, RANKING_STANDOUT_STEPS),
        .likeness = overlap_likeness(pair->overlap, a, b),
        .shared = pair->overlap.weight,
    };
}

/* Two with the same program need not stand out, unless chance or a large group explains them. */
static bool is_plain_copy(const struct compared_class *compared, const struct neighbour_pair *pair)
{
    const struct fingerprint_index *fingerprint_index = &compared->fingerprint_index;
    const struct profile *a = &fingerprint_index->profiles.items[pair->a];
    const struct profile *b = &fingerprint_index->profiles.items[pair->b];
    return overlap_is_same_program(pair->overlap, a, b) &&
           !profile_is_short(a, fingerprint_index) && !profile_is_short(b, fingerprint_index) &&
           same_programs_count(&compared->same, pair->a, pair->b) < LARGE_GROUP;
}

static bool is_wanted(const struct compared_class *compared, const struct neighbour_pair *pair,
                      const struct ranked_pair *ranked, struct ranking_options options)
{
    if (options.least_score == RANKING_STANDING_OUT)
        return ranked->standout >= LEAST_STANDOUT || is_plain_copy(compared, pair);
    return ranked->shared > 0 && ranked->score >= options.least_score;
}

static int compare_scores(const void *a, const void *b)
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

static void keep_first(struct ranking *ranking, size_t count)
{
    for (; ranking->best.count > count; ranking->best.count--) {
        ARRAY_RELEASE(&ARRAY_LAST(&ranking->best)->matches);
        ARRAY_RELEASE(&ARRAY_LAST(&ranking->best)->traits);
    }
}

static void rank_problem(struct ranking *ranking, const struct corpus *corpus, const char *problem,
                         const struct hashes *base, struct ranking_options options)
{
    AUTO(compared_class) compared = {0};
    fingerprint_index_init(&compared.fingerprint_index, corpus, problem, base);
    neighbours_init(&compared.neighbours, &compared.fingerprint_index);
    same_programs_init(&compared.same, &compared.fingerprint_index, &compared.neighbours);
    same_programs_add_groups(&compared.same, corpus, ranking);
    discount_large_groups(&compared);
    double usual = usual_closeness(&compared);
    ARRAY_EACH (pair, &compared.neighbours.pairs) {
        struct ranked_pair ranked = measure(&compared, pair, corpus, usual);
        if (!is_wanted(&compared, pair, &ranked, options))
            continue;
        ARRAY_PUSH(&ranking->best, ranked);
        ranking->found++;
    }
    ARRAY_SORT(&ranking->best, compare_scores);
    keep_first(ranking, options.most_pairs);
    ARRAY_EACH (ranked, &ranking->best) {
        if (text_equal(corpus->works.items[ranked->a].problem, problem))
            shared_traits_find(ranked, corpus, &compared.fingerprint_index, base);
    }
}

static int compare_groups(const void *a, const void *b)
{
    const struct ranked_group *first = a;
    const struct ranked_group *second = b;
    if (first->is_short != second->is_short)
        return first->is_short ? 1 : -1;
    if (first->members.count != second->members.count)
        return first->members.count > second->members.count ? -1 : 1;
    return (first->example > second->example) - (first->example < second->example);
}

/* The set of the grams and the traits of starter code. */
static struct hashes hash_base(const struct work *base)
{
    const struct hashes none = {0};
    AUTO(grams) grams;
    AUTO(traits) traits;
    grams_init(&grams, base, &none);
    traits_init(&traits, base, &none);
    struct hashes hashes = {0};
    SWAP(hashes, grams.hashes);
    ARRAY_EACH (trait, &traits.all)
        ARRAY_PUSH(&hashes.all, trait->hash);
    hashes_make_set(&hashes);
    return hashes;
}

void ranking_init(struct ranking *ranking, const struct corpus *corpus,
                  struct ranking_options options)
{
    *ranking = (struct ranking){0};
    AUTO(hashes) base = hash_base(&corpus->base);
    AUTO(strlist) problems = {0};
    ARRAY_EACH (work, &corpus->works) {
        const char *key = work->problem ? work->problem : "";
        if (strlist_contains(&problems, key))
            continue;
        strlist_add(&problems, key);
        rank_problem(ranking, corpus, work->problem, &base, options);
    }
    ARRAY_SORT(&ranking->groups, compare_groups);
    ARRAY_EACH (ranked, &ranking->best)
        alignment_find(ranked, corpus, &base);
}

void ranking_release(struct ranking *ranking)
{
    keep_first(ranking, 0);
    ARRAY_RELEASE(&ranking->best);
    ARRAY_EACH (group, &ranking->groups)
        ARRAY_RELEASE(&group->members);
    ARRAY_RELEASE(&ranking->groups);
    ranking->found = 0;
}
