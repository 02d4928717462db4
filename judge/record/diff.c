/* Finds what changed between two sets of results, and which of it is for the worse. */
#include "record/diff.h"

#include <string.h>

#include "base/clock.h"
#include "base/map.h"

#define NO_PARTNER SIZE_MAX
#define SCORE_TOLERANCE 1e-9

/* Growth is noise unless it passes both the factor and the margin. */
struct noise {
    double factor;
    int64_t margin;
};

static const struct noise time_noise = {2, 100 * NS_PER_MS};
static const struct noise memory_noise = {1.5, 16 * MIB};

/* Two results of one submission, being compared. */
struct result_pair {
    const struct result *before;
    const struct result *after;
    bool mended;        /* it has come to meet its expectation, so all its changes were wanted */
    bool meant_to_fail; /* and it does: where it fails is then up to the test data */
    struct changed_result *found;
};

/* A result, a group or a case, as far as all three are alike. */
struct compared_item {
    enum change_scope scope;
    const char *name;
    enum verdict verdict;
    double score;
};

static struct compared_item part_of_result(const struct result *result)
{
    return (struct compared_item){SCOPE_RESULT, NULL, result->verdict, result->score};
}

static struct compared_item part_of_group(const struct group_result *group)
{
    return (struct compared_item){SCOPE_GROUP, group->name, group->verdict, group->score};
}

static struct compared_item part_of_case(const struct case_result *item)
{
    return (struct compared_item){SCOPE_CASE, item->name, item->verdict, item->score};
}

static void add(struct changed_result *found, struct compared_item part, struct change change)
{
    change.scope = part.scope;
    change.name = part.name;
    found->regression |= change.regression;
    ARRAY_PUSH(&found->changes, change);
}

static void add_new(struct changed_result *found, struct compared_item part, bool regression)
{
    add(found, part,
        (struct change){
            .kind = CHANGE_NEW, .after.verdict = part.verdict, .regression = regression});
}

static void add_vanished(struct changed_result *found, struct compared_item part)
{
    add(found, part,
        (struct change){.kind = CHANGE_VANISHED,
                        .before.verdict = part.verdict,
                        .regression = part.scope == SCOPE_RESULT});
}

static bool scores_differ(double a, double b)
{
    if (isnan(a) || isnan(b))
        return !isnan(a) || !isnan(b);
    return fabs(a - b) > SCORE_TOLERANCE * fmax(fabs(a), fabs(b));
}

static void compare_parts(const struct result_pair *pair, struct compared_item before,
                          struct compared_item after)
{
    bool counts = !pair->mended && (after.scope == SCOPE_RESULT || !pair->meant_to_fail);

    /* A group that was left out by choice has not been lost. */
    bool left_out =
        after.scope == SCOPE_GROUP && after.verdict == VERDICT_NONE && !pair->after->complete;
    bool fell = before.verdict == VERDICT_AC && counts && !left_out;
    if (before.verdict != after.verdict)
        add(pair->found, after,
            (struct change){.kind = CHANGE_VERDICT,
                            .before.verdict = before.verdict,
                            .after.verdict = after.verdict,
                            .regression = fell || after.verdict == VERDICT_JE});
    if (scores_differ(before.score, after.score))
        add(pair->found, after,
            (struct change){.kind = CHANGE_SCORE,
                            .before.score = before.score,
                            .after.score = after.score,
                            .regression = counts && after.score < before.score});
}

static bool grew(int64_t before, int64_t after, struct noise noise)
{
    return (double)after > noise.factor * (double)before && after - before > noise.margin;
}

/* Whether noise alone can have taken a case from one side of the time limit to the other. */
static bool wavers(const struct result_pair *pair, const struct case_result *before,
                   const struct case_result *after)
{
    int64_t limit_ns = pair->after->limits.cpu_ns;
    if ((before->verdict == VERDICT_TLE) == (after->verdict == VERDICT_TLE) ||
        pair->before->verdict == VERDICT_AC || pair->after->verdict == VERDICT_AC ||
        pair->before->limits.cpu_ns != limit_ns || limit_ns == 0)
        return false;
    const struct case_result *in_time = before->verdict == VERDICT_TLE ? after : before;
    return !grew(in_time->cpu_ns, limit_ns, time_noise);
}

static void compare_case(const struct result_pair *pair, const struct case_result *before,
                         const struct case_result *after)
{
    if (wavers(pair, before, after))
        return;
    compare_parts(pair, part_of_case(before), part_of_case(after));

    /* What a failed run used says only when it happened to be stopped. */
    if (before->verdict != VERDICT_AC || after->verdict != VERDICT_AC)
        return;
    if (grew(before->cpu_ns, after->cpu_ns, time_noise))
        add(pair->found, part_of_case(after),
            (struct change){.kind = CHANGE_TIME,
                            .before.cpu_ns = before->cpu_ns,
                            .after.cpu_ns = after->cpu_ns,
                            .regression = !pair->meant_to_fail});
    if (grew(before->memory_bytes, after->memory_bytes, memory_noise))
        add(pair->found, part_of_case(after),
            (struct change){.kind = CHANGE_MEMORY,
                            .before.memory_bytes = before->memory_bytes,
                            .after.memory_bytes = after->memory_bytes,
                            .regression = !pair->meant_to_fail});
}

/* Pairs up the items of two lists by their keys. Those that share a key pair up in their order. */
struct key_matcher {
    struct map first; /* from a key to the first item that has it and no partner yet */
    size_t *next;     /* for each item, the next with its key */
    bool *taken;
};

static void key_matcher_init(struct key_matcher *matcher, size_t count)
{
    *matcher = (struct key_matcher){
        .next = xcalloc(count, sizeof *matcher->next),
        .taken = xcalloc(count, sizeof *matcher->taken),
    };
}

static void key_matcher_release(struct key_matcher *matcher)
{
    map_release(&matcher->first);
    free(matcher->next);
    free(matcher->taken);
}

/* Offer the items of the earlier list from its last to its first. */
static void matcher_offer(struct key_matcher *matcher, const char *key, size_t index)
{
    matcher->next[index] = NO_PARTNER;
    map_get(&matcher->first, key, &matcher->next[index]);
    map_put(&matcher->first, key, index);
}

static bool matcher_take(struct key_matcher *matcher, const char *key, size_t *index)
{
    if (!map_get(&matcher->first, key, index) || *index == NO_PARTNER)
        return false;
    map_put(&matcher->first, key, matcher->next[*index]);
    matcher->taken[*index] = true;
    return true;
}

/* The groups of a result, and its checks, which pass or fail as a case does. */
struct named_parts {
    ARRAY(struct compared_item) all;
};

static void named_parts_release(struct named_parts *parts)
{
    ARRAY_RELEASE(&parts->all);
}

static struct named_parts named_parts_of(const struct result *result, enum change_scope scope)
{
    struct named_parts parts = {0};
    for (size_t i = 0; scope == SCOPE_GROUP && i < result->groups.count; i++)
        ARRAY_PUSH(&parts.all, part_of_group(&result->groups.items[i]));
    for (size_t i = 0; scope == SCOPE_CHECK && i < result->checks.all.count; i++) {
        const struct check_result *check = &result->checks.all.items[i];
        ARRAY_PUSH(&parts.all, {SCOPE_CHECK, check->name, check->passed ? VERDICT_AC : VERDICT_WA,
                                check->score});
    }
    return parts;
}

static void compare_named_parts(const struct result_pair *pair, enum change_scope scope)
{
    AUTO(named_parts) before = named_parts_of(pair->before, scope);
    AUTO(named_parts) after = named_parts_of(pair->after, scope);
    AUTO(key_matcher) matcher = {0};
    key_matcher_init(&matcher, before.all.count);
    for (size_t i = before.all.count; i-- > 0;)
        matcher_offer(&matcher, before.all.items[i].name, i);
    ARRAY_EACH (part, &after.all) {
        size_t partner;
        if (before.all.count > 0 && matcher_take(&matcher, part->name, &partner))
            compare_parts(pair, before.all.items[partner], *part);
        else
            add_new(pair->found, *part, false);
    }
    for (size_t i = 0; i < before.all.count; i++) {
        if (!matcher.taken[i])
            add_vanished(pair->found, before.all.items[i]);
    }
}

/* Otherwise a case that is missing from RESULT may just not have been run. */
static bool has_every_case(const struct result *result)
{
    return result->complete &&
           (result->verdict == VERDICT_AC || result->cases.count == result->chosen_cases);
}

static void compare_cases(const struct result_pair *pair)
{
    const struct case_result *earlier = pair->before->cases.items;
    AUTO(key_matcher) matcher = {0};
    key_matcher_init(&matcher, pair->before->cases.count);
    for (size_t i = pair->before->cases.count; i-- > 0;)
        matcher_offer(&matcher, earlier[i].name, i);
    ARRAY_EACH (item, &pair->after->cases) {
        size_t partner;
        if (matcher_take(&matcher, item->name, &partner))
            compare_case(pair, &earlier[partner], item);
        else if (has_every_case(pair->before))
            add_new(pair->found, part_of_case(item), false);
    }
    for (size_t i = 0; i < pair->before->cases.count; i++) {
        if (!matcher.taken[i] && has_every_case(pair->after))
            add_vanished(pair->found, part_of_case(&earlier[i]));
    }
}

static bool is_unexpected(const struct recorded_result *recorded)
{
    return recorded->has_expectation && !recorded->as_expected;
}

static void compare_results(const struct recorded_result *before,
                            const struct recorded_result *after, struct changed_result *found)
{
    struct result_pair pair = {
        .before = &before->result,
        .after = &after->result,
        .mended = is_unexpected(before) && after->as_expected,
        .meant_to_fail = after->as_expected && after->result.verdict != VERDICT_AC,
        .found = found,
    };
    compare_parts(&pair, part_of_result(pair.before), part_of_result(pair.after));
    if (pair.mended || (is_unexpected(after) && !is_unexpected(before)))
        add(found, part_of_result(pair.after),
            (struct change){.kind = CHANGE_AS_EXPECTED,
                            .before.as_expected = !after->as_expected,
                            .after.as_expected = after->as_expected,
                            .regression = !after->as_expected});
    compare_named_parts(&pair, SCOPE_GROUP);
    compare_cases(&pair);
    compare_named_parts(&pair, SCOPE_CHECK);
}

static struct identity identity_of(const struct recorded_result *recorded)
{
    return (struct identity){recorded->result.problem, recorded->result.submission,
                             recorded->student_id, recorded->student_name};
}

/* Lengths, not separators, keep the parts apart: a name may hold anything. */
static char *key_of(const struct recorded_result *recorded)
{
    struct identity identity = identity_of(recorded);
    const char *parts[] = {identity.problem, identity.submission, identity.student_id,
                           identity.student_id ? NULL : identity.student_name};
    struct buffer key = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buffer_printf(&key, "%zu:%s", parts[i] ? strlen(parts[i]) : 0, parts[i] ? parts[i] : "");
    return buffer_take(&key);
}

static void keep_if_changed(struct changes *changes, const struct changed_result *found)
{
    changes->compared++;
    changes->regressed += found->regression;
    if (found->changes.count > 0)
        ARRAY_PUSH(&changes->results, *found);
}

void changes_init(struct changes *changes, const struct recorded_results *before,
                  const struct recorded_results *after)
{
    *changes = (struct changes){0};
    AUTO(key_matcher) matcher = {0};
    key_matcher_init(&matcher, before->count);
    for (size_t i = before->count; i-- > 0;) {
        AUTO_FREE char *key = key_of(&before->items[i]);
        matcher_offer(&matcher, key, i);
    }
    ARRAY_EACH (recorded, after) {
        struct changed_result found = {.identity = identity_of(recorded)};
        AUTO_FREE char *key = key_of(recorded);
        size_t partner;
        if (matcher_take(&matcher, key, &partner))
            compare_results(&before->items[partner], recorded, &found);
        else
            add_new(&found, part_of_result(&recorded->result),
                    is_unexpected(recorded) || recorded->result.verdict == VERDICT_JE);
        keep_if_changed(changes, &found);
    }
    for (size_t i = 0; i < before->count; i++) {
        if (matcher.taken[i])
            continue;
        struct changed_result found = {.identity = identity_of(&before->items[i])};
        add_vanished(&found, part_of_result(&before->items[i].result));
        keep_if_changed(changes, &found);
    }
}
