/* An example bounds the limit by the slowest case that a rule covers. */
#include "audit/margins.h"

#include "base/text.h"
#include "report/quantity.h"

/* A run that never ended by itself is slower than any that did. */
struct pace {
    const struct case_result *item; /* null if there is none */
    int64_t cpu_ns;
    bool stopped;
};

static void keep_slower(struct pace *pace, const struct hearing *hearing,
                        const struct expectation *rule, const struct result *result)
{
    ARRAY_EACH (item, &result->cases) {
        int64_t cpu_ns = timing_plain_ns(item, result, hearing->examining->limit_ns);
        bool stopped = item->verdict == VERDICT_TLE && (item->wall_clock || item->signal != 0);
        bool slower = stopped == pace->stopped ? cpu_ns > pace->cpu_ns : stopped;
        if ((!pace->item || slower) && expectation_covers(rule, item->name))
            *pace = (struct pace){item, cpu_ns, stopped};
    }
}

static struct pace pace_under(const struct hearing *hearing, const struct expectation *rule)
{
    struct pace pace = {0};
    keep_slower(&pace, hearing, rule, &hearing->task.job.result);
    keep_slower(&pace, hearing, rule, &hearing->probed);
    return pace;
}

static const struct time_rules *rules_of(const struct hearing *hearing)
{
    return &hearing->examining->package->materials.time_rules;
}

static bool is_barely_too_slow(const struct hearing *hearing, const struct pace *pace)
{
    double wanted_ns = (double)hearing->examining->limit_ns * rules_of(hearing)->limit_to_too_slow;
    return pace->item && pace->item->verdict == VERDICT_TLE && !pace->stopped &&
           (double)pace->cpu_ns < wanted_ns;
}

bool margins_want_case(const struct hearing *hearing, size_t index)
{
    const char *name = hearing->examining->package->problem.cases.items[index].name;
    bool wanted = false;
    ARRAY_EACH (rule, &hearing->example->expectations.rules) {
        struct pace pace = rule->upper_bound ? pace_under(hearing, rule) : (struct pace){0};
        wanted |= is_barely_too_slow(hearing, &pace) && expectation_covers(rule, name);
    }
    ARRAY_EACH (item, &hearing->task.job.result.cases)
        wanted = wanted && !text_equal(item->name, name);
    return wanted;
}

static void set_margin(struct margin *margin, const struct hearing *hearing,
                       const struct pace *pace, double wanted)
{
    replace_take(&margin->submission, xstrdup(hearing->example->program.name));
    replace_take(&margin->case_name, xstrdup(pace->item->name));
    margin->cpu_ns = pace->cpu_ns;
    margin->stopped = pace->stopped;
    margin->wanted = wanted;
}

static void warn(struct review *review, const struct hearing *hearing, const struct pace *pace,
                 const char *relation, double wanted)
{
    AUTO(findings) findings = {0};
    findings_add(&findings, TOPIC_TIMING, LEVEL_WARNING,
                 "%s took %s on %s, which is not %g times %s the limit of %s",
                 hearing->example->program.name, quantity_time(pace->cpu_ns).text, pace->item->name,
                 wanted, relation, quantity_time(review->limit_ns).text);
    review_adopt(review, &findings);
}

static void report_below(const struct hearing *hearing, const struct pace *pace,
                         struct review *review)
{
    double wanted = rules_of(hearing)->accepted_to_limit;
    if (!review->below.submission || pace->cpu_ns > review->below.cpu_ns)
        set_margin(&review->below, hearing, pace, wanted);

    /* A derived limit had this margin when it was derived, and noise must not take it away. */
    if (!review->limit_derived && (double)pace->cpu_ns * wanted > (double)review->limit_ns)
        warn(review, hearing, pace, "below", wanted);
}

static void report_above(const struct hearing *hearing, const struct pace *pace,
                         struct review *review)
{
    double wanted = rules_of(hearing)->limit_to_too_slow;
    struct margin *above = &review->above;
    bool nearer = pace->stopped == above->stopped ? pace->cpu_ns < above->cpu_ns : above->stopped;
    if (!above->submission || nearer)
        set_margin(above, hearing, pace, wanted);
    if (is_barely_too_slow(hearing, pace))
        warn(review, hearing, pace, "above", wanted);
}

void margins_report(const struct hearing *hearing, struct review *review)
{
    ARRAY_EACH (rule, &hearing->example->expectations.rules) {
        struct pace pace = pace_under(hearing, rule);
        if (pace.item && rule->lower_bound && pace.item->verdict != VERDICT_TLE)
            report_below(hearing, &pace, review);
        if (pace.item && rule->upper_bound)
            report_above(hearing, &pace, review);
    }
}
