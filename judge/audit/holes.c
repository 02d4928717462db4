/* A search that found nothing leaves its count of inputs in the cache. One that found an input
 * leaves that, shrunk, and the next run judges it again: a hole is never taken on trust. */
#include "audit/holes.h"

#include <string.h>
#include <sys/param.h>

#include "audit/shrink.h"
#include "audit/summit.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "cache/discard.h"
#include "codec/json.h"
#include "engine/entrant.h"
#include "engine/fingerprint.h"

#define INPUT_FILE "input"
#define STORY_FILE "story.json"
#define MOST_STORY_BYTES MIB

enum {
    SMALL_INPUTS_FOR_EACH_LARGE = 10
};

static const struct budget shrinking_budget = {.wall_ns = 10 * NS_PER_SECOND};

static void add_validation(struct fingerprint *print, const struct materials *materials)
{
    ARRAY_EACH (validator, &materials->input_validators)
        fingerprint_program(print, &validator->program, false);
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

static int find_setting(struct job *job, struct worker *worker, struct error *error)
{
    struct chase *chase = job->context;
    const struct generation *generation = &chase->package->materials.generation;
    struct fingerprint print = fingerprint_begin(worker, &chase->package->problem, "search");
    hasher_add_text(print.hasher, chase->gauntlet->dossier.setting.hex);
    fingerprint_program(&print, &generation->generator, false);
    hasher_add_integer(print.hasher, generation->empty_answers);
    ARRAY_EACH (call, &generation->calls) {
        hasher_add_text(print.hasher, call->name);
        hasher_add_list(print.hasher, &call->args);
    }
    hasher_add_list(print.hasher, &generation->stress_calls);
    add_validation(&print, &chase->package->materials);
    hasher_add_integer(print.hasher, (int64_t)chase->search->seed);
    hasher_add_integer(print.hasher, (int64_t)chase->search->budget.count);
    hasher_add_integer(print.hasher, chase->search->budget.wall_ns);
    return fingerprint_finish(&print, &chase->setting, error);
}

static struct arena *open_arena(const struct chase *chase, const struct package *package,
                                struct error *error)
{
    const struct arena_options options = {
        .engine = chase->gauntlet->engine, .package = package, .limits = chase->gauntlet->limits};
    return arena_new(&options, error);
}

int chase_start(struct chase *chase, struct error *error)
{
    const struct gauntlet *gauntlet = chase->gauntlet;
    struct strlist *calls = &chase->summit.materials.generation.stress_calls;
    chase->summit = *chase->package;
    *calls = (struct strlist){0};
    if (!(chase->arena = open_arena(chase, chase->package, error)) ||
        summit_list_calls(chase->package, calls, error) < 0)
        return -1;
    if (calls->count > 0 && !(chase->summit_arena = open_arena(chase, &chase->summit, error)))
        return -1;
    AUTO(job) job = {.errand = find_setting, .context = chase};
    engine_submit(gauntlet->engine, &job);
    engine_collect(gauntlet->engine);
    return job.error.kind == ERROR_NONE ? 0 : error_copy(error, &job.error);
}

void chase_release(struct chase *chase)
{
    arena_free(TAKE(chase->arena));
    arena_free(TAKE(chase->summit_arena));
    strlist_release(&chase->summit.materials.generation.stress_calls);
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

static const struct test_case *find_case(const struct problem *problem, const char *name)
{
    ARRAY_EACH (test, &problem->cases) {
        if (text_equal(test->name, name))
            return test;
    }
    return NULL;
}

/* Judges the input that an earlier run left in FOLDER. */
static int replay(struct chase *chase, const struct entrant *entrant, const char *folder,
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
        .model =
            find_case(&chase->package->problem, json_as_text(json_member(story.root, "model"))),
    };
    const struct search search = {.given = &given, .given_count = 1};
    AUTO(search_report) report = {0};
    if (search_run(chase->arena, entrant, &search, found, &report, error) < 0)
        return -1;
    found->original_bytes = (int64_t)json_as_number(json_member(story.root, "original_bytes"));
    return 0;
}

static bool recall(struct chase *chase, const struct entrant *entrant, const struct digest *key,
                   struct counterexample *found)
{
    struct cache *cache = engine_cache(chase->gauntlet->engine);
    AUTO(cached_folder) folder = {0};
    AUTO(error) ignored = {0};
    if (!cache_find_folder(cache, key, &folder))
        return false;
    if (replay(chase, entrant, folder.path, found, &ignored) == 0 && counterexample_found(found))
        return true;
    counterexample_release(found);
    cached_folder_release(&folder);
    cache_discard_folder(cache, key);
    return false;
}

/* From the smallest sizes up, and then at the largest. */
static int search_both_ends(struct chase *chase, const struct entrant *entrant,
                            struct survivor *survivor, struct error *error)
{
    struct counterexample *found = &survivor->counterexample;
    struct search search = *chase->search;
    AUTO(search_report) report = {0};
    if (chase->summit_arena)
        search.budget.wall_ns /= 2;
    int status = search_run(chase->arena, entrant, &search, found, &report, error);
    survivor->inputs = report.judged;
    if (status < 0 || counterexample_found(found) || !chase->summit_arena)
        return status;

    search.budget.count = howmany(search.budget.count, SMALL_INPUTS_FOR_EACH_LARGE);
    search_report_release(&report);
    status = search_run(chase->summit_arena, entrant, &search, found, &report, error);
    survivor->inputs += report.judged;
    if (status == 0 || report.judged > 0 || report.inputs == 0)
        return status;
    error_release(error); /* sizes that were raised need not be legal */
    return 0;
}

static int search_afresh(struct chase *chase, const struct entrant *entrant,
                         const struct digest *key, struct survivor *survivor, struct error *error)
{
    struct cache *cache = engine_cache(chase->gauntlet->engine);
    struct counterexample *found = &survivor->counterexample;
    if (search_both_ends(chase, entrant, survivor, error) < 0)
        return -1;
    if (!counterexample_found(found)) {
        cache_store_number(cache, key, (int64_t)survivor->inputs);
        return 0;
    }
    /* Unchecked, a shrunk input is all but sure to be illegal; the generator's may well not be. */
    struct shrink_report shrinking = {0};
    if (found->validated &&
        shrink_run(chase->arena, entrant, &shrinking_budget, found, &shrinking, error) < 0)
        return -1;
    AUTO(cached_folder) stored = {0};
    return found->flaky ? 0 : cache_store_folder(cache, key, store_find, found, &stored, error);
}

static bool is_a_test(const struct problem *problem, const struct buffer *input)
{
    ARRAY_EACH (test, &problem->cases) {
        AUTO(buffer) known = {0};
        AUTO(error) ignored = {0};
        if (test->input_path && file_size(test->input_path) == (int64_t)input->length &&
            file_read(test->input_path, input->length, &known, &ignored) == 0 &&
            known.length == input->length &&
            memcmp(buffer_text(&known), buffer_text(input), input->length) == 0)
            return true;
    }
    return false;
}

static const char *find_doubt(const struct problem *problem, const struct counterexample *found)
{
    if (!found->validated)
        return "no input validator has checked this input";
    if (found->flaky)
        return "the mutant does not fail on this input every time";
    if (found->failure.wall_clock || found->failure.borderline)
        return "the mutant may have been too slow only because the machine was busy";
    if (is_a_test(problem, &found->input))
        return "this input is already a test, which the mutant has passed";
    return NULL;
}

int chase_survivor(struct chase *chase, const struct runner *runner, struct survivor *survivor,
                   struct error *error)
{
    const struct gauntlet *gauntlet = chase->gauntlet;
    struct cache *cache = engine_cache(gauntlet->engine);
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, chase->setting.hex);
    hasher_add_integer(hasher, runner->program);
    const struct digest key = hasher_finish(hasher);
    int64_t inputs;
    if (cache_find_number(cache, &key, &inputs)) {
        survivor->inputs = (size_t)inputs;
        return 0;
    }

    if (mutant_write(runner->mutant, gauntlet->brood, error) < 0)
        return -1;
    struct entrant *entrant =
        arena_enter(chase->arena, &runner->mutant->program, gauntlet->limits, error);
    if (!entrant)
        return -1;
    int status = 0;
    if (entrant->build.failure)
        status = error_system(error, "it no longer compiles: %s", entrant->build.failure);
    else if (!recall(chase, entrant, &key, &survivor->counterexample))
        status = search_afresh(chase, entrant, &key, survivor, error);
    if (counterexample_found(&survivor->counterexample))
        survivor->doubt = find_doubt(&chase->package->problem, &survivor->counterexample);

    const struct digest build_key = entrant->build.key;
    entrant_free(entrant);
    cache_discard_folder(cache, &build_key);
    return status;
}
