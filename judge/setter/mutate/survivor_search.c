/* A search that found nothing leaves its count of inputs in the cache. One that found an input
 * leaves that, shrunk, and the next run judges it again: a hole is never taken on trust. */
#include "setter/mutate/survivor_search.h"

#include <sys/param.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "cache/cache.h"
#include "codec/json.h"
#include "engine/fingerprint.h"
#include "engine/run/built_submission.h"
#include "setter/save_case.h"
#include "setter/stress/shrinking.h"

#define INPUT_FILE "input"
#define STORY_FILE "story.json"
#define MOST_STORY_BYTES MIB

enum {
    SMALL_INPUTS_FOR_EACH_LARGE = 10
};

static const struct budget shrinking_budget = {.wall_ns = 10 * NS_PER_SECOND};

static bool is_stopped(const struct survivor_search *survivor_search)
{
    return stop_requested(survivor_search->judging->setup->stop);
}

static void add_validation(struct fingerprint *print, const struct materials *materials)
{
    ARRAY_EACH (validator, &materials->input_validators)
        fingerprint_program(print, &validator->program, ROLE_TOOL);
    AUTO(map) seen = {0};
    ARRAY_EACH (check, &materials->checks) {
        struct hasher *hasher = hasher_new();
        hasher_add_list(hasher, &check->test.args);
        hasher_add_list(hasher, &check->test.validator_args);
        ARRAY_EACH (args, &check->input_args)
            hasher_add_list(hasher, args);
        const struct digest settings = hasher_finish(hasher);
        if (!map_get(&seen, settings.hex, NULL))
            hasher_add_text(print->hasher, settings.hex);
        map_put(&seen, settings.hex, 0);
    }
}

static int digest_setup(struct job *job, struct worker *worker, struct error *error)
{
    struct survivor_search *survivor_search = job->context;
    const struct generation *generation = &survivor_search->package->materials.generation;
    struct fingerprint print =
        fingerprint_begin(worker, survivor_search->package->problem, "search");
    hasher_add_text(print.hasher, survivor_search->judging->statuses.setup.hex);
    ARRAY_EACH (generator, &generation->generators) {
        fingerprint_program(&print, &generator->program, ROLE_TOOL);
        hasher_add_integer(print.hasher, generator->seeding);
    }
    hasher_add_integer(print.hasher, generation->empty_answers);
    ARRAY_EACH (call, &generation->calls) {
        hasher_add_text(print.hasher, call->name);
        hasher_add_integer(print.hasher, (int64_t)call->generator);
        hasher_add_list(print.hasher, &call->args);
    }
    ARRAY_EACH (call, &generation->stress_calls) {
        hasher_add_integer(print.hasher, (int64_t)call->generator);
        hasher_add_text(print.hasher, call->args);
    }
    add_validation(&print, &survivor_search->package->materials);
    hasher_add_integer(print.hasher, (int64_t)survivor_search->search->seed);
    hasher_add_integer(print.hasher, (int64_t)survivor_search->search->budget.count);
    hasher_add_integer(print.hasher, survivor_search->search->budget.wall_ns);
    return fingerprint_finish(&print, &survivor_search->setup, error);
}

int survivor_search_start(struct survivor_search *survivor_search, struct error *error)
{
    struct stress_context_options options = *survivor_search->judging->setup;
    options.progress = NULL; /* the line counts survivors */
    survivor_search->package = options.package;
    AUTO(generator_calls) calls = {0};
    if (!(survivor_search->stress_context = stress_context_new(&options, error)) ||
        generator_calls_init(&calls, survivor_search->package, error) < 0)
        return -1;
    generator_calls_init_largest(&survivor_search->largest_calls, &calls,
                                 survivor_search->package->problem);
    return stress_context_do(survivor_search->stress_context, digest_setup, survivor_search, error);
}

void survivor_search_release(struct survivor_search *survivor_search)
{
    stress_context_free(TAKE(survivor_search->stress_context));
    generator_calls_release(&survivor_search->largest_calls);
    input_store_release(&survivor_search->small_inputs);
    input_store_release(&survivor_search->large_inputs);
}

static int store_find(int folder, void *context, struct error *error)
{
    const struct counterexample *found = context;
    AUTO(json_writer) story = {0};
    json_begin_object(&story, NULL);
    json_put_text(&story, "model", found->model->name);
    json_put_text(&story, "origin", found->origin);
    json_put_integer(&story, "original_bytes", found->original_bytes);
    json_end(&story);
    if (file_write_at(folder, STORY_FILE, story.text.data, story.text.length, 0644, error) < 0)
        return -1;
    return file_write_at(folder, INPUT_FILE, buffer_text(&found->input), found->input.length, 0644,
                         error);
}

/* Judges the input that an earlier run left in FOLDER. */
static int replay(struct survivor_search *survivor_search,
                  const struct built_submission *submission, const char *folder,
                  struct counterexample *found, struct error *error)
{
    AUTO_FREE char *input_path = path_join(folder, INPUT_FILE);
    AUTO_FREE char *story_path = path_join(folder, STORY_FILE);
    AUTO(buffer) text = {0};
    AUTO(json_tree) story = {0};
    if (file_read(story_path, MOST_STORY_BYTES, &text, error) < 0 ||
        json_tree_init(&story, buffer_text(&text), text.length, error) < 0)
        return -1;
    const struct given_input given = {
        .name = json_as_text(json_member(story.root, "origin")),
        .path = input_path,
        .model = problem_find_case(survivor_search->package->problem,
                                   json_as_text(json_member(story.root, "model"))),
    };
    const struct search search = {.given = &given, .given_count = 1};
    AUTO(search_report) report = {0};
    if (search_run(survivor_search->stress_context, submission, &search, found, &report, error) < 0)
        return -1;
    found->original_bytes = (int64_t)json_as_number(json_member(story.root, "original_bytes"));
    return 0;
}

static bool recall(struct survivor_search *survivor_search,
                   const struct built_submission *submission, const struct digest *key,
                   struct counterexample *found)
{
    struct cache *cache = engine_cache(survivor_search->judging->setup->engine);
    AUTO(cached_folder) folder = {0};
    AUTO(error) ignored = {0};
    if (!cache_find_folder(cache, key, &folder))
        return false;
    if (replay(survivor_search, submission, folder.path, found, &ignored) == 0 &&
        counterexample_found(found))
        return true;
    counterexample_release(found);
    cached_folder_release(&folder);
    if (!is_stopped(survivor_search))
        cache_discard_folder(cache, key);
    return false;
}

/* From the smallest sizes up, and then at the largest. */
static int search_both_ends(struct survivor_search *survivor_search,
                            const struct built_submission *submission, struct survivor *survivor,
                            struct error *error)
{
    struct counterexample *found = &survivor->counterexample;
    struct search search = *survivor_search->search;
    AUTO(search_report) report = {0};
    bool has_sizes = survivor_search->largest_calls.list.count > 0;
    search.store = &survivor_search->small_inputs;
    if (has_sizes)
        search.budget.wall_ns /= 2;
    int status =
        search_run(survivor_search->stress_context, submission, &search, found, &report, error);
    survivor->inputs = report.judged;
    if (status < 0 || counterexample_found(found) || !has_sizes)
        return status;

    search.calls = &survivor_search->largest_calls;
    search.store = &survivor_search->large_inputs;
    search.budget.count = howmany(search.budget.count, SMALL_INPUTS_FOR_EACH_LARGE);
    search_report_release(&report);
    status =
        search_run(survivor_search->stress_context, submission, &search, found, &report, error);
    survivor->inputs += report.judged;
    if (status == 0 || report.judged > 0 || report.inputs == 0)
        return status;
    error_release(error); /* sizes that were raised need not be legal */
    return 0;
}

static int search_afresh(struct survivor_search *survivor_search,
                         const struct built_submission *submission, const struct digest *key,
                         struct survivor *survivor, struct error *error)
{
    struct cache *cache = engine_cache(survivor_search->judging->setup->engine);
    struct counterexample *found = &survivor->counterexample;
    if (search_both_ends(survivor_search, submission, survivor, error) < 0)
        return -1;
    if (is_stopped(survivor_search))
        return 0;
    if (!counterexample_found(found)) {
        cache_store_number(cache, key, (int64_t)survivor->inputs);
        return 0;
    }
    /* Unchecked, a shrunk input is all but sure to be illegal; the generator's may well not be. */
    struct shrink_report shrinking = {0};
    if (found->validated && shrink_run(survivor_search->stress_context, submission,
                                       &shrinking_budget, found, &shrinking, error) < 0)
        return -1;
    if (found->flaky || is_stopped(survivor_search))
        return 0;
    AUTO(cached_folder) stored = {0};
    return cache_store_folder(cache, key, store_find, found, &stored, error);
}

static const char *find_doubt(const struct survivor_search *survivor_search,
                              const struct counterexample *found)
{
    if (!found->validated)
        return "no input validator has checked this input";
    if (is_stopped(survivor_search))
        return "it was interrupted before the mutant was run on this input again";
    if (found->flaky)
        return "the mutant does not fail on this input every time";
    if (found->failure.wall_clock || found->failure.borderline)
        return "the mutant may have been too slow only because the machine was busy";
    if (save_is_a_test(survivor_search->package->problem, &found->input))
        return "this input is already a test, which the mutant has passed";
    return NULL;
}

int survivor_search_run(struct survivor_search *survivor_search, const struct mutant_run *run,
                        struct survivor *survivor, struct error *error)
{
    const struct mutant_judging *judging = survivor_search->judging;
    struct cache *cache = engine_cache(judging->setup->engine);
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, survivor_search->setup.hex);
    hasher_add_integer(hasher, run->program);
    const struct digest key = hasher_finish(hasher);
    int64_t inputs;
    if (cache_find_number(cache, &key, &inputs)) {
        survivor->inputs = (size_t)inputs;
        return 0;
    }

    if (mutant_write(run->mutant, judging->set, error) < 0)
        return -1;
    struct built_submission *submission = stress_context_build(
        survivor_search->stress_context, &run->mutant->program, judging->setup->limits, error);
    if (!submission)
        return -1;
    int status = 0;
    if (submission->build->failure)
        status = error_system(error, "it no longer compiles: %s", submission->build->failure);
    else if (!recall(survivor_search, submission, &key, &survivor->counterexample))
        status = search_afresh(survivor_search, submission, &key, survivor, error);
    if (counterexample_found(&survivor->counterexample))
        survivor->doubt = find_doubt(survivor_search, &survivor->counterexample);

    const struct digest build_key = submission->build->key;
    built_submission_free(submission);
    cache_discard_folder(cache, &build_key);
    return status;
}
