/* A search that found nothing leaves its count of inputs in the cache. One that found an input
 * leaves that, shrunk, and the next run judges it again: a hole is never taken on trust. */
#include "mutation/holes.h"

#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "cache/discard.h"
#include "codec/json.h"
#include "engine/entrant.h"
#include "engine/fingerprint.h"
#include "mutation/summit.h"
#include "stress/shrinking.h"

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
    struct hole_search *hole_search = job->context;
    const struct generation *generation = &hole_search->package->materials.generation;
    struct fingerprint print = fingerprint_begin(worker, &hole_search->package->problem, "search");
    hasher_add_text(print.hasher, hole_search->killing->fates.setting.hex);
    fingerprint_program(&print, &generation->generator, false);
    hasher_add_integer(print.hasher, generation->empty_answers);
    ARRAY_EACH (call, &generation->calls) {
        hasher_add_text(print.hasher, call->name);
        hasher_add_list(print.hasher, &call->args);
    }
    hasher_add_list(print.hasher, &generation->stress_calls);
    add_validation(&print, &hole_search->package->materials);
    hasher_add_integer(print.hasher, (int64_t)hole_search->search->seed);
    hasher_add_integer(print.hasher, (int64_t)hole_search->search->budget.count);
    hasher_add_integer(print.hasher, hole_search->search->budget.wall_ns);
    return fingerprint_finish(&print, &hole_search->setting, error);
}

static struct testbed *open_testbed(const struct hole_search *hole_search,
                                    const struct package *package, struct error *error)
{
    const struct testbed_options options = {.engine = hole_search->killing->engine,
                                            .package = package,
                                            .limits = hole_search->killing->limits};
    return testbed_new(&options, error);
}

int hole_search_start(struct hole_search *hole_search, struct error *error)
{
    const struct killing *killing = hole_search->killing;
    struct strlist *calls = &hole_search->summit.materials.generation.stress_calls;
    hole_search->summit = *hole_search->package;
    *calls = (struct strlist){0};
    if (!(hole_search->testbed = open_testbed(hole_search, hole_search->package, error)) ||
        summit_list_calls(hole_search->package, calls, error) < 0)
        return -1;
    if (calls->count > 0 &&
        !(hole_search->summit_testbed = open_testbed(hole_search, &hole_search->summit, error)))
        return -1;
    AUTO(job) job = {.errand = find_setting, .context = hole_search};
    engine_submit(killing->engine, &job);
    engine_collect(killing->engine);
    return job.error.kind == ERROR_NONE ? 0 : error_copy(error, &job.error);
}

void hole_search_release(struct hole_search *hole_search)
{
    testbed_free(TAKE(hole_search->testbed));
    testbed_free(TAKE(hole_search->summit_testbed));
    strlist_release(&hole_search->summit.materials.generation.stress_calls);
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
static int replay(struct hole_search *hole_search, const struct entrant *entrant,
                  const char *folder, struct counterexample *found, struct error *error)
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
        .model = find_case(&hole_search->package->problem,
                           json_as_text(json_member(story.root, "model"))),
    };
    const struct search search = {.given = &given, .given_count = 1};
    AUTO(search_report) report = {0};
    if (search_run(hole_search->testbed, entrant, &search, found, &report, error) < 0)
        return -1;
    found->original_bytes = (int64_t)json_as_number(json_member(story.root, "original_bytes"));
    return 0;
}

static bool recall(struct hole_search *hole_search, const struct entrant *entrant,
                   const struct digest *key, struct counterexample *found)
{
    struct cache *cache = engine_cache(hole_search->killing->engine);
    AUTO(cached_folder) folder = {0};
    AUTO(error) ignored = {0};
    if (!cache_find_folder(cache, key, &folder))
        return false;
    if (replay(hole_search, entrant, folder.path, found, &ignored) == 0 &&
        counterexample_found(found))
        return true;
    counterexample_release(found);
    cached_folder_release(&folder);
    cache_discard_folder(cache, key);
    return false;
}

/* From the smallest sizes up, and then at the largest. */
static int search_both_ends(struct hole_search *hole_search, const struct entrant *entrant,
                            struct survivor *survivor, struct error *error)
{
    struct counterexample *found = &survivor->counterexample;
    struct search search = *hole_search->search;
    AUTO(search_report) report = {0};
    if (hole_search->summit_testbed)
        search.budget.wall_ns /= 2;
    int status = search_run(hole_search->testbed, entrant, &search, found, &report, error);
    survivor->inputs = report.judged;
    if (status < 0 || counterexample_found(found) || !hole_search->summit_testbed)
        return status;

    search.budget.count = howmany(search.budget.count, SMALL_INPUTS_FOR_EACH_LARGE);
    search_report_release(&report);
    status = search_run(hole_search->summit_testbed, entrant, &search, found, &report, error);
    survivor->inputs += report.judged;
    if (status == 0 || report.judged > 0 || report.inputs == 0)
        return status;
    error_release(error); /* sizes that were raised need not be legal */
    return 0;
}

static int search_afresh(struct hole_search *hole_search, const struct entrant *entrant,
                         const struct digest *key, struct survivor *survivor, struct error *error)
{
    struct cache *cache = engine_cache(hole_search->killing->engine);
    struct counterexample *found = &survivor->counterexample;
    if (search_both_ends(hole_search, entrant, survivor, error) < 0)
        return -1;
    if (!counterexample_found(found)) {
        cache_store_number(cache, key, (int64_t)survivor->inputs);
        return 0;
    }
    /* Unchecked, a shrunk input is all but sure to be illegal; the generator's may well not be. */
    struct shrink_report shrinking = {0};
    if (found->validated &&
        shrink_run(hole_search->testbed, entrant, &shrinking_budget, found, &shrinking, error) < 0)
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

int hole_search_survivor(struct hole_search *hole_search, const struct mutant_task *mutant_task,
                         struct survivor *survivor, struct error *error)
{
    const struct killing *killing = hole_search->killing;
    struct cache *cache = engine_cache(killing->engine);
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, hole_search->setting.hex);
    hasher_add_integer(hasher, mutant_task->program);
    const struct digest key = hasher_finish(hasher);
    int64_t inputs;
    if (cache_find_number(cache, &key, &inputs)) {
        survivor->inputs = (size_t)inputs;
        return 0;
    }

    if (mutant_write(mutant_task->mutant, killing->set, error) < 0)
        return -1;
    struct entrant *entrant =
        testbed_enter(hole_search->testbed, &mutant_task->mutant->program, killing->limits, error);
    if (!entrant)
        return -1;
    int status = 0;
    if (entrant->build.failure)
        status = error_system(error, "it no longer compiles: %s", entrant->build.failure);
    else if (!recall(hole_search, entrant, &key, &survivor->counterexample))
        status = search_afresh(hole_search, entrant, &key, survivor, error);
    if (counterexample_found(&survivor->counterexample))
        survivor->doubt = find_doubt(&hole_search->package->problem, &survivor->counterexample);

    const struct digest build_key = entrant->build.key;
    entrant_free(entrant);
    cache_discard_folder(cache, &build_key);
    return status;
}
