/* Joins works by union-find, along pairs of neighbours and along an order that puts equals side by
 * side. The order finds those whose code is too common for the search to reach. */
#include "classroom/similarity/same_programs.h"

#include <sys/param.h>

#include "base/map.h"

enum {
    LEAST_HAND_INS = 3 /* two are a pair */
};

/* A zeroed list is empty. */
struct profile_list {
    ARRAY(const struct profile *) all;
};

static void profile_list_release(struct profile_list *list)
{
    ARRAY_RELEASE(&list->all);
}

static size_t find_leader(size_t *leaders, size_t index)
{
    while (leaders[index] != index)
        index = leaders[index] = leaders[leaders[index]];
    return index;
}

static void join_if_same(struct same_programs *same, const struct neighbour_pair *pair)
{
    const struct profile *a = &same->fingerprint_index->profiles.items[pair->a];
    const struct profile *b = &same->fingerprint_index->profiles.items[pair->b];
    if (!overlap_is_same_program(pair->overlap, a, b))
        return;
    size_t first = find_leader(same->leaders, pair->a);
    size_t second = find_leader(same->leaders, pair->b);
    same->leaders[MAX(first, second)] = MIN(first, second);
}

static int compare_programs(const void *a, const void *b)
{
    const struct profile *first = *(const struct profile *const *)a;
    const struct profile *second = *(const struct profile *const *)b;
    const uint64_t keys[][2] = {
        {first->fingerprints, second->fingerprints},
        {first->shape, second->shape},
        {first->wording.literals, second->wording.literals},
        {first->wording.spelling, second->wording.spelling},
        {first->wording.layout, second->wording.layout},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    }
    return (first > second) - (first < second);
}

static void join_in_order(struct same_programs *same)
{
    const struct fingerprint_index *fingerprint_index = same->fingerprint_index;
    AUTO(profile_list) sorted = {0};
    ARRAY_EACH (profile, &fingerprint_index->profiles)
        ARRAY_PUSH(&sorted.all, profile);
    ARRAY_SORT(&sorted.all, compare_programs);
    for (size_t i = 1; i < sorted.all.count; i++) {
        const struct profile *a = sorted.all.items[i - 1];
        const struct profile *b = sorted.all.items[i];
        join_if_same(same,
                     &(struct neighbour_pair){(uint32_t)(a - fingerprint_index->profiles.items),
                                              (uint32_t)(b - fingerprint_index->profiles.items),
                                              overlap_of(fingerprint_index, a, b, SIZE_MAX)});
    }
}

static void measure_groups(struct same_programs *same)
{
    size_t count = same->fingerprint_index->profiles.count;
    AUTO_FREE size_t *hand_ins = xcalloc(count, sizeof *hand_ins);
    AUTO(map) counted = {0};
    for (size_t i = 0; i < count; i++) {
        const struct work *work = same->fingerprint_index->profiles.items[i].work;
        size_t leader = same->leaders[i];
        AUTO_FREE char *key = xasprintf("%zu %s", leader, work->team ? work->team : work->author);
        if (!work->earlier_class && !map_get(&counted, key, NULL)) {
            map_put(&counted, key, 0);
            hand_ins[leader]++;
        }
    }
    for (size_t i = 0; i < count; i++)
        same->sizes[same->leaders[i]] += hand_ins[same->leaders[i]] >= LEAST_HAND_INS;
}

void same_programs_init(struct same_programs *same,
                        const struct fingerprint_index *fingerprint_index,
                        const struct neighbours *neighbours)
{
    size_t count = fingerprint_index->profiles.count;
    *same = (struct same_programs){fingerprint_index, xcalloc(count, sizeof *same->leaders),
                                   xcalloc(count, sizeof *same->sizes)};
    for (size_t i = 0; i < count; i++)
        same->leaders[i] = i;
    ARRAY_EACH (pair, &neighbours->pairs)
        join_if_same(same, pair);
    join_in_order(same);
    for (size_t i = 0; i < count; i++)
        same->leaders[i] = find_leader(same->leaders, i);
    measure_groups(same);
}

void same_programs_release(struct same_programs *same)
{
    free(same->leaders);
    free(same->sizes);
}

size_t same_programs_count(const struct same_programs *same, size_t a, size_t b)
{
    size_t leader = same->leaders[a];
    return leader == same->leaders[b] ? same->sizes[leader] : 0;
}

/* Returns a member with the spelling that most have, and sets *COUNT to how many do. */
static const struct profile *find_commonest(const struct profile_list *set, size_t *count)
{
    AUTO(profile_list) sorted = {0};
    ARRAY_EACH (member, &set->all)
        ARRAY_PUSH(&sorted.all, *member);
    ARRAY_SORT(&sorted.all, compare_programs);
    const struct profile *const *members = sorted.all.items;
    const struct profile *commonest = set->all.items[0];
    *count = 1;
    for (size_t first = 0, end = 0; first < sorted.all.count; first = end) {
        while (end < sorted.all.count &&
               members[end]->wording.spelling == members[first]->wording.spelling)
            end++;
        if (end - first > *count) {
            *count = end - first;
            commonest = members[first];
        }
    }
    return commonest;
}

/* Starter code is in the programs of those who went on from it, too. So it is not the size of a
 * group that tells, but whether most of its code is in most of the class. */
static bool may_be_starter_code(const struct fingerprint_index *fingerprint_index,
                                const struct profile *profile)
{
    size_t widespread = 0;
    ARRAY_EACH (index, &profile->shared_prints)
        widespread += fingerprint_index->shared_prints.items[*index].is_widespread_code;
    return 3 * widespread > 2 * profile->fingerprints;
}

static struct ranked_group group_of(const struct profile_list *set,
                                    const struct fingerprint_index *fingerprint_index,
                                    const struct corpus *corpus)
{
    struct ranked_group group = {0};
    const struct profile *example = find_commonest(set, &group.identical);
    group.example = (size_t)(example->work - corpus->works.items);
    group.may_be_starter_code = may_be_starter_code(fingerprint_index, example);
    group.is_short = profile_is_short(example, fingerprint_index);
    ARRAY_EACH (member, &set->all)
        ARRAY_PUSH(&group.members, (size_t)((*member)->work - corpus->works.items));
    return group;
}

void same_programs_add_groups(const struct same_programs *same, const struct corpus *corpus,
                              struct ranking *ranking)
{
    const struct fingerprint_index *fingerprint_index = same->fingerprint_index;
    size_t count = fingerprint_index->profiles.count;
    AUTO_FREE struct profile_list *sets = xcalloc(count, sizeof *sets);
    for (size_t i = 0; i < count; i++) {
        if (same->sizes[same->leaders[i]] > 0)
            ARRAY_PUSH(&sets[same->leaders[i]].all, &fingerprint_index->profiles.items[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (sets[i].all.count > 0)
            ARRAY_PUSH(&ranking->groups, group_of(&sets[i], fingerprint_index, corpus));
        profile_list_release(&sets[i]);
    }
}
