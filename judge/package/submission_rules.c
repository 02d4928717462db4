/* The expectations that follow from an example's folder, or from a comment in it. */
#include "package/submission_rules.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "codec/encoding.h"

#define COMMENT_TAG "@EXPECTED_RESULTS@"

enum {
    FAILED = ONLY_WA | ONLY_TLE | ONLY_RTE,
    TOO_HEAVY = ONLY_TLE | ONLY_RTE,
    MOST_SOURCE_BYTES = 4 * MIB,
};

/* The spellings serve for folders and for the comment, and are in lower case with underscores. */
static const struct outcome {
    const char *name;
    const char *spellings;
    unsigned verdicts;
} outcomes[] = {
    {"accepted", "correct ac", ONLY_AC},
    {"partially_accepted", "", ONLY_AC},
    {"wrong_answer", "wa no_output presentation_error", ONLY_WA},
    {"time_limit_exceeded", "tle timelimit time_limit", ONLY_TLE},
    {"run_time_error", "rte run_error runtime_error run_time_exception runtime_exception",
     ONLY_RTE},
    {"memory_limit_exceeded", "mle memory_limit", ONLY_MLE},
    {"output_limit_exceeded", "ole output_limit", ONLY_OLE},
    {"compiler_error", "ce compile_error compilation_error", ONLY_CE},
    {"rejected", "", FAILED},
    {"brute_force", "", TOO_HEAVY},
};

static const struct outcome *find_outcome(const char *written)
{
    AUTO_FREE char *word = text_trimmed(written);
    for (char *letter = word; *letter; letter++)
        *letter = (char)(*letter == '-' || *letter == ' ' ? '_' : tolower((unsigned char)*letter));
    for (size_t i = 0; i < COUNT_OF(outcomes); i++) {
        AUTO(strlist) spellings = {0};
        strlist_split(&spellings, outcomes[i].spellings, " ");
        if (text_equal(word, outcomes[i].name) || strlist_contains(&spellings, word))
            return &outcomes[i];
    }
    return NULL;
}

const char *submission_rules_folder_name(const char *folder)
{
    const struct outcome *outcome = find_outcome(folder);
    return outcome ? outcome->name : NULL;
}

void submission_rules_infer_bounds(struct expectation *rule)
{
    rule->lower_bound = rule->permitted && !(rule->permitted & ONLY_TLE);
    rule->upper_bound = rule->required == ONLY_TLE;
}

/* The legacy format, like DOMjudge, is about the verdict of the whole, and only accepted
 * submissions bound its time limit from below. */
static struct expectation final_rule(char *origin, unsigned verdicts)
{
    return (struct expectation){.origin = origin,
                                .final = verdicts,
                                .lower_bound = verdicts == ONLY_AC,
                                .upper_bound = verdicts == ONLY_TLE};
}

/* The verdicts that the comment at TAG lists, up to the end of its line or of the comment. */
static unsigned parse_comment(struct loader *loader, const char *tag, const struct node *place)
{
    const char *start = tag + strlen(COMMENT_TAG);
    start += strspn(start, ": \t");
    AUTO_FREE char *line = xstrndup(start, strcspn(start, "\n*"));
    AUTO(strlist) words = {0};
    strlist_split(&words, line, ",");
    unsigned verdicts = 0;
    ARRAY_EACH (word, &words) {
        const struct outcome *outcome = find_outcome(*word);
        if (outcome)
            verdicts |= outcome->verdicts;
        else
            loader_report_at(loader, SEVERITY_FAULT, place,
                             COMMENT_TAG " names no verdict by \"%.40s\"",
                             *word + strspn(*word, " "));
    }
    return verdicts;
}

static bool add_comment_rule(struct loader *loader, struct example *example)
{
    ARRAY_EACH (file, &example->program.files) {
        AUTO(buffer) text = {0};
        int status = encoding_read_file(file->path, MOST_SOURCE_BYTES, &text, &loader->error);
        const char *tag = strcasestr(buffer_text(&text), COMMENT_TAG);
        if (!loader_try(loader, SEVERITY_WARNING, status) || !tag)
            continue;
        struct node place = {.file = file->path, .line = 1};
        for (const char *letter = text.data; letter < tag; letter++)
            place.line += *letter == '\n';
        unsigned verdicts = parse_comment(loader, tag, &place);
        if (verdicts) {
            ARRAY_PUSH(&example->expectations.rules, final_rule(xstrdup(COMMENT_TAG), verdicts));
            return true;
        }
    }
    return false;
}

/* A rule about the best score that the problem gives, which asks nothing if there is none. */
static struct expectation best_score_rule(const struct problem *problem, const char *origin)
{
    const struct group *root = problem->groups.items;
    double best = problem->lower_is_better ? root->legacy.min_score : root->max_score;
    return (struct expectation){.origin = xstrdup(origin),
                                .has_score = problem->scoring && isfinite(best),
                                .min_score = best,
                                .max_score = best};
}

void submission_rules_advise_best_score(const struct problem *problem, const char *origin,
                                        struct expectations *expectations)
{
    struct expectation rule = best_score_rule(problem, origin);
    rule.advisory = true;
    ARRAY_PUSH(&expectations->rules, rule);
}

static void add_partial_rule(const struct problem *problem, const char *origin,
                             struct expectations *expectations)
{
    struct expectation rule = best_score_rule(problem, origin);
    rule.partial = true;
    if (problem->format == FORMAT_LEGACY)
        rule.final = ONLY_AC;
    ARRAY_PUSH(&expectations->rules, rule);
}

/* A grader may accept a submission that fails cases, so its verdict is not enough. Samples are
 * often ignored, and no solution to a heuristic problem gets the best score: those only warn. */
static void add_legacy_accepted_rules(const struct problem *problem, const char *origin,
                                      struct expectations *expectations)
{
    struct expectation secret = {.origin = xstrdup(origin), .permitted = ONLY_AC};
    strlist_add(&secret.scope, "secret");
    ARRAY_PUSH(&expectations->rules, secret);

    struct expectation sample = {.origin = xstrdup(origin), .permitted = ONLY_AC, .advisory = true};
    strlist_add(&sample.scope, "sample");
    ARRAY_PUSH(&expectations->rules, sample);

    submission_rules_advise_best_score(problem, origin, expectations);
}

/* problemtools goes by the final verdict, and the specification by those of the cases. Packages are
 * written to either. */
static struct expectation legacy_rule(const char *origin, unsigned verdicts)
{
    struct expectation rule = final_rule(xstrdup(origin), verdicts);
    if (verdicts == ONLY_TLE || verdicts == ONLY_RTE) {
        rule.final_suffices = true;
        rule.required = verdicts;
        rule.permitted = verdicts == ONLY_TLE ? ONLY_AC | ONLY_WA | ONLY_TLE : 0;
    }
    return rule;
}

void submission_rules_add_defaults(struct loader *loader, const char *folder,
                                   struct example *example)
{
    const struct problem *problem = loader->problem;
    struct expectations *expectations = &example->expectations;
    const struct outcome *outcome = folder ? find_outcome(folder) : NULL;
    if (add_comment_rule(loader, example) || !outcome)
        return;

    AUTO_FREE char *origin = xasprintf("the folder %s", folder);
    unsigned verdicts = outcome->verdicts;
    bool is_legacy = problem->format == FORMAT_LEGACY;
    if (text_equal(outcome->name, "partially_accepted")) {
        add_partial_rule(problem, origin, expectations);
    } else if (verdicts == ONLY_CE || (is_legacy && verdicts != FAILED && verdicts != TOO_HEAVY)) {
        ARRAY_PUSH(&expectations->rules, legacy_rule(origin, verdicts));
        if (verdicts == ONLY_AC && problem->scoring)
            add_legacy_accepted_rules(problem, origin, expectations);
    } else {
        struct expectation rule = {.origin = xstrdup(origin),
                                   .permitted = verdicts == FAILED ? 0 : ONLY_AC | verdicts,
                                   .required = verdicts == ONLY_AC ? 0 : verdicts};
        submission_rules_infer_bounds(&rule);
        ARRAY_PUSH(&expectations->rules, rule);
    }
}
