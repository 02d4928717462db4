/* Reads problem.yaml. */
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "package/description.h"
#include "package/kattis.h"

#define SHARED_KEYS                                                                        \
    "problem_format_version", "type", "name", "uuid", "source", "license", "rights_owner", \
        "limits", "keywords", "languages"
#define CURRENT_KEYS "version", "credits", "embargo_until", "allow_file_writing", "constants"
#define LEGACY_KEYS "author", "source_url", "validation", "validator_flags", "grading"

#define SHARED_LIMITS                                                                     \
    "time_limit", "memory", "output", "code", "compilation_time", "compilation_memory",   \
        "validation_time", "validation_memory", "validation_output", "validation_passes", \
        "time_multipliers", "time_resolution"

enum {
    MOST_PASSES = 1000,
    MOST_CONSTANTS = 2000,
    MOST_MULTIPLIER = 10000,
};

void metadata_release(struct metadata *metadata)
{
    document_release(&metadata->document);
}

static bool read_version(struct loader *loader, const struct node *root, struct metadata *metadata)
{
    static const char *const names[] = {"2025-09", "2025-09-draft", "2023-07-draft", "2023-07",
                                        "draft",   "legacy",        "legacy-icpc",   NULL};
    static const enum problem_format formats[] = {
        FORMAT_2025_09,       FORMAT_2023_07_DRAFT, FORMAT_2023_07_DRAFT, FORMAT_2023_07_DRAFT,
        FORMAT_2023_07_DRAFT, FORMAT_LEGACY,        FORMAT_LEGACY,
    };
    int index = -1;
    int status =
        node_choice(node_get(root, "problem_format_version"), names, &index, &loader->error);
    loader->problem->format = metadata->version = index < 0 ? FORMAT_LEGACY : formats[index];
    return loader_try(loader, SEVERITY_FATAL, status);
}

/* A limit that is not indented is spelt rightly, and the nearest key would only mislead. */
static bool is_stray_limit(struct loader *loader, const struct node *value)
{
    static const char *const limits[] = {SHARED_LIMITS};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        found |= text_equal(value->key, limits[i]);
    if (found)
        loader_report_at(loader, SEVERITY_FATAL, value,
                         "unknown key \"%s\"; it belongs under limits", value->key);
    return found;
}

static void check_current_keys(struct loader *loader, const struct node *root)
{
    static const char *const keys[] = {SHARED_KEYS, CURRENT_KEYS, NULL};
    ARRAY_EACH (value, &root->children) {
        if (!is_stray_limit(loader, value))
            loader_try(loader, SEVERITY_FATAL, node_check_key(value, keys, &loader->error));
    }
}

/* Old packages carry keys for other tools. One of those is passed over with a note, unless it may
 * have been meant to change the judging. */
static void check_old_keys(struct loader *loader, const struct node *root)
{
    static const char *const keys[] = {SHARED_KEYS, LEGACY_KEYS, CURRENT_KEYS, "scoring", NULL};
    AUTO(strlist) decisive = {0};
    strlist_split(&decisive,
                  "problem_format_version type limits languages allow_file_writing constants "
                  "validation validator validator_flags output_validator_flags grading scoring "
                  "time_limit time_multiplier memory memory_limit",
                  " ");
    ARRAY_EACH (value, &root->children) {
        enum severity severity =
            strlist_nearest(&decisive, value->key) ? SEVERITY_FATAL : SEVERITY_WARNING;
        if (severity == SEVERITY_WARNING || !is_stray_limit(loader, value))
            loader_note_key(loader, severity, value, keys);
    }
}

/* Returns whether WORD is a kind of problem, which `type` and `validation` may both name. */
static bool take_kind(struct loader *loader, const char *word)
{
    if (text_equal(word, "interactive"))
        loader->problem->interactive = true;
    else if (text_equal(word, "multi-pass") || text_equal(word, "multipass"))
        loader->problem->passes = 2;
    else if (text_equal(word, "submit-answer"))
        loader->problem->output_only = true;
    else
        return false;
    return true;
}

static void read_type(struct loader *loader, const struct node *type)
{
    AUTO(strlist) words = {0};
    loader_try(loader, SEVERITY_FATAL, node_words(type, &words, &loader->error));
    ARRAY_EACH (word, &words) {
        if (text_equal(*word, "scoring"))
            loader->problem->scoring = true;
        else if (!text_equal(*word, "pass-fail") && !take_kind(loader, *word))
            loader_report_at(loader, SEVERITY_FATAL, type,
                             "the type \"%s\" is none of pass-fail, scoring, interactive, "
                             "multi-pass and submit-answer",
                             *word);
    }
    if (loader->problem->scoring && strlist_contains(&words, "pass-fail"))
        loader_report_at(loader, SEVERITY_FATAL, type, "the type is both pass-fail and scoring");
}

/* Early drafts write `validation` as a map of switches. */
static void read_validation_words(struct loader *loader, const struct node *validation,
                                  struct strlist *words)
{
    static const char *const keys[] = {"default",   "custom",        "score",
                                       "scoring",   "interactive",   "multi-pass",
                                       "multipass", "submit-answer", NULL};
    if (validation->kind != NODE_MAP) {
        loader_try(loader, SEVERITY_FATAL, node_words(validation, words, &loader->error));
        return;
    }
    ARRAY_EACH (value, &validation->children) {
        bool on = false;
        loader_try(loader, SEVERITY_FATAL, node_bool(value, &on, &loader->error));
        enum severity severity = on ? SEVERITY_FATAL : SEVERITY_WARNING;
        if (loader_try(loader, severity, node_check_key(value, keys, &loader->error)) && on)
            strlist_add(words, text_equal(value->key, "scoring") ? "score" : value->key);
    }
}

static void read_validation(struct loader *loader, const struct node *validation,
                            struct metadata *metadata)
{
    AUTO(strlist) words = {0};
    if (validation)
        read_validation_words(loader, validation, &words);
    ARRAY_EACH (word, &words) {
        if (text_equal(*word, "default"))
            continue;
        metadata->custom_validation = validation;
        if (!text_equal(*word, "custom") && !text_equal(*word, "score") &&
            !take_kind(loader, *word))
            loader_report_at(loader, SEVERITY_FATAL, validation,
                             "the validation \"%s\" is none of default, custom, score and "
                             "interactive",
                             *word);
    }
}

static void read_title(struct loader *loader, const struct node *name)
{
    if (name && name->kind == NODE_MAP)
        name = node_get(name, "en") ? node_get(name, "en") : name->children.items;
    loader_try(loader, SEVERITY_FAULT, node_text(name, &loader->problem->title, &loader->error));
}

static void read_size(struct loader *loader, const struct node *node, int64_t unit, int64_t *bytes)
{
    int64_t count = 0;
    loader_try(loader, SEVERITY_FATAL,
               node_integer(node, 1, LIMIT_MOST_MIB, &count, &loader->error));
    if (count > 0)
        *bytes = count * unit;
}

static void read_time(struct loader *loader, const struct node *node, int64_t *ns)
{
    double seconds = 0;
    loader_try(loader, SEVERITY_FATAL,
               node_number(node, 0.001, LIMIT_MOST_SECONDS, &seconds, &loader->error));
    if (seconds > 0)
        *ns = seconds_to_ns(seconds);
}

static void read_multiplier(struct loader *loader, const struct node *node, double *multiplier)
{
    loader_try(loader, SEVERITY_FATAL,
               node_number(node, 1, MOST_MULTIPLIER, multiplier, &loader->error));
}

static void read_time_rules(struct loader *loader, const struct node *limits)
{
    static const char *const keys[] = {"ac_to_time_limit", "time_limit_to_tle", NULL};
    struct time_rules *rules = &loader->materials->time_rules;
    if (loader->problem->format == FORMAT_LEGACY) {
        rules->accepted_to_limit = 5;
        rules->limit_to_too_slow = 2;
    }
    const struct node *multipliers = node_get(limits, "time_multipliers");
    loader_check_keys(loader, SEVERITY_FATAL, multipliers, keys);
    read_multiplier(loader, node_get(limits, "time_multiplier"), &rules->accepted_to_limit);
    read_multiplier(loader, node_get(limits, "time_safety_margin"), &rules->limit_to_too_slow);
    read_multiplier(loader, node_get(multipliers, keys[0]), &rules->accepted_to_limit);
    read_multiplier(loader, node_get(multipliers, keys[1]), &rules->limit_to_too_slow);
    read_time(loader, node_get(limits, "time_resolution"), &rules->resolution_ns);

    if (loader->problem->format == FORMAT_2025_09 &&
        loader->problem->limits.cpu_ns % rules->resolution_ns != 0)
        loader_report_at(loader, SEVERITY_WARNING, node_get(limits, "time_limit"),
                         "time_limit is not a multiple of the time_resolution, %g s",
                         ns_to_seconds(rules->resolution_ns));
}

static void read_passes(struct loader *loader, const struct node *node)
{
    int64_t passes = loader->problem->passes;
    if (passes > 1)
        loader_try(loader, SEVERITY_FATAL,
                   node_integer(node, 2, MOST_PASSES, &passes, &loader->error));
    else if (node_given(node))
        loader_report_at(loader, SEVERITY_FATAL, node,
                         "validation_passes needs the type multi-pass");
    loader->problem->passes = (int)passes;
}

static void read_limits(struct loader *loader, const struct node *limits)
{
    static const char *const keys[] = {SHARED_LIMITS, NULL};
    static const char *const old_keys[] = {SHARED_LIMITS, "time_multiplier", "time_safety_margin",
                                           NULL};
    struct problem *problem = loader->problem;
    struct limits *compiler = &problem->compile_limits;
    struct limits *validator = &problem->validator_limits;
    loader_check_keys(loader, SEVERITY_FATAL, limits,
                      problem->format == FORMAT_2025_09 ? keys : old_keys);
    read_time(loader, node_get(limits, "time_limit"), &problem->limits.cpu_ns);
    read_size(loader, node_get(limits, "memory"), MIB, &problem->limits.memory_bytes);
    read_size(loader, node_get(limits, "output"), MIB, &problem->limits.output_bytes);
    read_size(loader, node_get(limits, "code"), KIB, &problem->code_bytes);
    read_time(loader, node_get(limits, "compilation_time"), &compiler->cpu_ns);
    read_size(loader, node_get(limits, "compilation_memory"), MIB, &compiler->memory_bytes);
    read_time(loader, node_get(limits, "validation_time"), &validator->cpu_ns);
    read_size(loader, node_get(limits, "validation_memory"), MIB, &validator->memory_bytes);
    read_size(loader, node_get(limits, "validation_output"), MIB, &validator->output_bytes);
    read_passes(loader, node_get(limits, "validation_passes"));
    read_time_rules(loader, limits);
}

static void add_constant(struct loader *loader, const char *name, const char *variant,
                         const struct node *value)
{
    if (value->kind != NODE_SCALAR) {
        loader_report_at(loader, SEVERITY_FATAL, value,
                         "the constant %s needs a number or text as its %s", name, variant);
        return;
    }
    struct problem *problem = loader->problem;
    if (problem->constants.count >= MOST_CONSTANTS) {
        loader_report(loader, SEVERITY_FATAL, "problem.yaml",
                      "the constants have more than %d names", MOST_CONSTANTS);
        return;
    }
    ARRAY_PUSH(&problem->constants, {xasprintf("{{%s.%s}}", name, variant), xstrdup(value->text)});
    if (text_equal(variant, "value"))
        ARRAY_PUSH(&problem->constants, {xasprintf("{{%s}}", name), xstrdup(value->text)});
}

static void read_constants(struct loader *loader, const struct node *constants)
{
    if (!constants ||
        !loader_try(loader, SEVERITY_FATAL, node_check_map(constants, NULL, &loader->error)))
        return;
    ARRAY_EACH (constant, &constants->children) {
        if (constant->kind == NODE_SCALAR)
            add_constant(loader, constant->key, "value", constant);
        else if (!node_get(constant, "value"))
            loader_report_at(loader, SEVERITY_FATAL, constant,
                             "the constant %s has no value, nor a key \"value\"", constant->key);
        else
            ARRAY_EACH (variant, &constant->children)
                add_constant(loader, constant->key, variant->key, variant);
    }
}

static void read_grading(struct loader *loader, const struct node *grading,
                         struct metadata *metadata)
{
    static const char *const keys[] = {"objective", "show_test_data_groups", "on_reject",
                                       "range",     "accept_score",          "reject_score",
                                       NULL};
    static const char *const objectives[] = {"max", "min", NULL};
    int objective = 0;
    loader_check_keys(loader, SEVERITY_FATAL, grading, keys);
    loader_try(loader, SEVERITY_FATAL,
               node_choice(node_get(grading, "objective"), objectives, &objective, &loader->error));
    metadata->grading = grading;
    loader->problem->lower_is_better = objective == 1;
    if (loader->problem->lower_is_better)
        strlist_add(&loader->problem->notes, "in this problem a lower score is better");
}

static void read_submission_rules(struct loader *loader, const struct node *root)
{
    struct problem *problem = loader->problem;
    struct error *error = &loader->error;
    const struct node *writing = node_get(root, "allow_file_writing");
    bool allowed = false;
    loader_try(loader, SEVERITY_FATAL, node_bool(writing, &allowed, error));
    if (problem->format != FORMAT_LEGACY || node_given(writing))
        problem->file_writing = allowed ? WRITING_ALLOWED : WRITING_FORBIDDEN;

    loader_try(loader, SEVERITY_FATAL,
               node_words(node_get(root, "languages"), &problem->languages, error));
    if (strlist_contains(&problem->languages, "all"))
        strlist_release(&problem->languages);
}

bool metadata_read(struct loader *loader, struct metadata *metadata)
{
    size_t known_faults = loader->package->faults.count;
    const struct node *root =
        loader_read_map(loader, SEVERITY_FATAL, "problem.yaml", &metadata->document);
    if (loader->package->faults.count > known_faults || !read_version(loader, root, metadata))
        return false;
    if (!root)
        loader_report(loader, SEVERITY_WARNING, "problem.yaml", "missing; the defaults are used");
    else if (metadata->version == FORMAT_2025_09)
        check_current_keys(loader, root);
    else
        check_old_keys(loader, root);

    read_title(loader, node_get(root, "name"));
    read_type(loader, node_get(root, "type"));
    read_validation(loader, node_get(root, "validation"), metadata);
    read_limits(loader, node_get(root, "limits"));
    read_constants(loader, node_get(root, "constants"));
    read_grading(loader, layer_get(&(struct layer){.map = root}, "grading", "scoring"), metadata);
    read_submission_rules(loader, root);
    description_check(loader, root);
    metadata->validator_flags = node_get(root, "validator_flags");
    return true;
}
