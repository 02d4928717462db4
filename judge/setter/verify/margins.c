/* An example bounds the limit by the slowest case that a rule covers. */
#include "setter/verify/margins.h"

#include "base/text.h"
#include "model/quantity.h"

/* A run that never ended by itself is slower than any that did. */
struct slowest_run {
    const struct case_result *item; /* null if there is none */
    int64_t cpu_ns;
    bool stopped;
};

static void keep_slower(struct slowest_run *slowest, const struct example_check *check,
                        const struct expectation *rule, const struct result *result)
{
    ARRAY_EACH (item, &result->cases) {
        int64_t cpu_ns = time_limit_plain_ns(item, result, check->examples->limit_ns);
        bool stopped = item->verdict == VERDICT_TLE && (item->wall_clock || item->signal != 0);
        bool slower = stopped == slowest->stopped ? cpu_ns > slowest->cpu_ns : stopped;
        if ((!slowest->item || slower) && expectation_covers(rule, item->name))
            *slowest = (struct slowest_run){item, cpu_ns, stopped};
    }
}

static struct slowest_run slowest_under(const struct example_check *check,
                                        const struct expectation *rule)
{
    struct slowest_run slowest = {0};
    keep_slower(&slowest, check, rule, &check->job.result);
    keep_slower(&slowest, check, rule, &check->probed);
    return slowest;
}

static const struct time_rules *rules_of(const struct example_check *check)
{
    return &check->examples->package->materials.time_rules;
}

static bool is_barely_too_slow(const struct example_check *check, const struct slowest_run *slowest)
{
    double wanted_ns = (double)check->examples->limit_ns * rules_of(check)->limit_to_too_slow;
    return slowest->item && slowest->item->verdict == VERDICT_TLE && !slowest->stopped &&
           (double)slowest->cpu_ns < wanted_ns;
}

bool margins_want_case(const struct example_check *check, size_t index)
{
    const char *name = check->examples->package->problem->cases.items[index].name;
    bool wanted = false;
    ARRAY_EACH (rule, &check->example->expectations.rules) {
        struct slowest_run slowest =
            rule->upper_bound ? slowest_under(check, rule) : (struct slowest_run){0};
        wanted |= is_barely_too_slow(check, &slowest) && expectation_covers(rule, name);
    }
    ARRAY_EACH (item, &check->job.result.cases)
        wanted = wanted && !text_equal(item->name, name);
    return wanted;
}

static void set_margin(struct margin *margin, const struct example_check *check,
                       const struct slowest_run *slowest, double wanted)
{
    replace_take(&margin->submission, xstrdup(check->example->program.name));
    replace_take(&margin->case_name, xstrdup(slowest->item->name));
    margin->cpu_ns = slowest->cpu_ns;
    margin->stopped = slowest->stopped;
    margin->wanted = wanted;
}

static void warn(struct verification *verification, const struct example_check *check,
                 const struct slowest_run *slowest, const char *relation, double wanted)
{
    AUTO(findings) findings = {0};
    findings_add(&findings, TOPIC_TIMING, LEVEL_WARNING,
                 "%s took %s on %s, which is not %g times %s the limit of %s",
                 check->example->program.name, quantity_time(slowest->cpu_ns).text,
                 slowest->item->name, wanted, relation, quantity_time(verification->limit_ns).text);
    verification_adopt(verification, &findings);
}

/* A solution must be in time, but it is none of the package's, and so does not bound the limit. */
static void report_below(const struct example_check *check, const struct expectation *rule,
                         const struct slowest_run *slowest, struct verification *verification)
{
    double wanted = rules_of(check)->accepted_to_limit;
    if (!verification->below.submission || slowest->cpu_ns > verification->below.cpu_ns)
        set_margin(&verification->below, check, slowest, wanted);

    /* A derived limit had this margin when it was derived, and noise must not take it away. */
    if (rule->lower_bound && !verification->limit_derived &&
        (double)slowest->cpu_ns * wanted > (double)verification->limit_ns)
        warn(verification, check, slowest, "below", wanted);
}

static void report_above(const struct example_check *check, const struct slowest_run *slowest,
                         struct verification *verification)
{
    double wanted = rules_of(check)->limit_to_too_slow;
    struct margin *above = &verification->above;
    bool nearer =
        slowest->stopped == above->stopped ? slowest->cpu_ns < above->cpu_ns : above->stopped;
    if (!above->submission || nearer)
        set_margin(above, check, slowest, wanted);
    if (is_barely_too_slow(check, slowest))
        warn(verification, check, slowest, "above", wanted);
}

void margins_report(const struct example_check *check, struct verification *verification)
{
    ARRAY_EACH (rule, &check->example->expectations.rules) {
        struct slowest_run slowest = slowest_under(check, rule);
        bool must_be_in_time = rule->lower_bound || rule->permitted == ONLY_AC;
        if (slowest.item && must_be_in_time && slowest.item->verdict != VERDICT_TLE)
            report_below(check, rule, &slowest, verification);
        if (slowest.item && rule->upper_bound)
            report_above(check, &slowest, verification);
    }
}
