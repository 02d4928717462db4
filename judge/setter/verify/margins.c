/* An example bounds the limit by the slowest case that a rule covers. */
#include "setter/verify/margins.h"

#include "base/text.h"
#include "model/quantity.h"

/* A run that never ended by itself is slower than any that did. */
struct pace {
    const struct case_result *item; /* null if there is none */
    int64_t cpu_ns;
    bool stopped;
};

static void keep_slower(struct pace *pace, const struct example_check *example_check,
                        const struct expectation *rule, const struct result *result)
{
    ARRAY_EACH (item, &result->cases) {
        int64_t cpu_ns = time_limit_plain_ns(item, result, example_check->examining->limit_ns);
        bool stopped = item->verdict == VERDICT_TLE && (item->wall_clock || item->signal != 0);
        bool slower = stopped == pace->stopped ? cpu_ns > pace->cpu_ns : stopped;
        if ((!pace->item || slower) && expectation_covers(rule, item->name))
            *pace = (struct pace){item, cpu_ns, stopped};
    }
}

static struct pace pace_under(const struct example_check *example_check,
                              const struct expectation *rule)
{
    struct pace pace = {0};
    keep_slower(&pace, example_check, rule, &example_check->job.result);
    keep_slower(&pace, example_check, rule, &example_check->probed);
    return pace;
}

static const struct time_rules *rules_of(const struct example_check *example_check)
{
    return &example_check->examining->package->materials.time_rules;
}

static bool is_barely_too_slow(const struct example_check *example_check, const struct pace *pace)
{
    double wanted_ns =
        (double)example_check->examining->limit_ns * rules_of(example_check)->limit_to_too_slow;
    return pace->item && pace->item->verdict == VERDICT_TLE && !pace->stopped &&
           (double)pace->cpu_ns < wanted_ns;
}

bool margins_want_case(const struct example_check *example_check, size_t index)
{
    const char *name = example_check->examining->package->problem->cases.items[index].name;
    bool wanted = false;
    ARRAY_EACH (rule, &example_check->example->expectations.rules) {
        struct pace pace = rule->upper_bound ? pace_under(example_check, rule) : (struct pace){0};
        wanted |= is_barely_too_slow(example_check, &pace) && expectation_covers(rule, name);
    }
    ARRAY_EACH (item, &example_check->job.result.cases)
        wanted = wanted && !text_equal(item->name, name);
    return wanted;
}

static void set_margin(struct margin *margin, const struct example_check *example_check,
                       const struct pace *pace, double wanted)
{
    replace_take(&margin->submission, xstrdup(example_check->example->program.name));
    replace_take(&margin->case_name, xstrdup(pace->item->name));
    margin->cpu_ns = pace->cpu_ns;
    margin->stopped = pace->stopped;
    margin->wanted = wanted;
}

static void warn(struct verification *verification, const struct example_check *example_check,
                 const struct pace *pace, const char *relation, double wanted)
{
    AUTO(findings) findings = {0};
    findings_add(&findings, TOPIC_TIMING, LEVEL_WARNING,
                 "%s took %s on %s, which is not %g times %s the limit of %s",
                 example_check->example->program.name, quantity_time(pace->cpu_ns).text,
                 pace->item->name, wanted, relation, quantity_time(verification->limit_ns).text);
    verification_adopt(verification, &findings);
}

static void report_below(const struct example_check *example_check, const struct pace *pace,
                         struct verification *verification)
{
    double wanted = rules_of(example_check)->accepted_to_limit;
    if (!verification->below.submission || pace->cpu_ns > verification->below.cpu_ns)
        set_margin(&verification->below, example_check, pace, wanted);

    /* A derived limit had this margin when it was derived, and noise must not take it away. */
    if (!verification->limit_derived &&
        (double)pace->cpu_ns * wanted > (double)verification->limit_ns)
        warn(verification, example_check, pace, "below", wanted);
}

static void report_above(const struct example_check *example_check, const struct pace *pace,
                         struct verification *verification)
{
    double wanted = rules_of(example_check)->limit_to_too_slow;
    struct margin *above = &verification->above;
    bool nearer = pace->stopped == above->stopped ? pace->cpu_ns < above->cpu_ns : above->stopped;
    if (!above->submission || nearer)
        set_margin(above, example_check, pace, wanted);
    if (is_barely_too_slow(example_check, pace))
        warn(verification, example_check, pace, "above", wanted);
}

void margins_report(const struct example_check *example_check, struct verification *verification)
{
    ARRAY_EACH (rule, &example_check->example->expectations.rules) {
        struct pace pace = pace_under(example_check, rule);
        if (pace.item && rule->lower_bound && pace.item->verdict != VERDICT_TLE)
            report_below(example_check, &pace, verification);
        if (pace.item && rule->upper_bound)
            report_above(example_check, &pace, verification);
    }
}
