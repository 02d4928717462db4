/* Looks for cases that test nothing new, and for input validators that check too little. */
#include <sys/stat.h>

#include "base/file.h"
#include "base/map.h"
#include "base/text.h"
#include "engine/fingerprint.h"
#include "setter/verify/inputs.h"
#include "setter/verify/junk.h"
#include "setter/verify/sanity.h"

enum {
    NAMED_TWINS = 10,
    MODELS = 3, /* inputs that are made sloppy, since the first may have no space or no number */
};

static bool has_input(const struct test_case *test)
{
    return test->input_path && !test->is_static && !test->call;
}

static int key_of(struct worker *worker, const struct problem *problem,
                  const struct test_case *test, struct digest *key, struct error *error)
{
    struct fingerprint print = fingerprint_begin(worker, problem, "identical inputs");
    fingerprint_case(&print, test, PART_INPUT);
    hasher_add_list(print.hasher, &test->validator_args);

    /* An interactor often has its secret in the answer. */
    fingerprint_file(&print, problem->interactive ? test->answer_path : NULL);
    return fingerprint_finish(&print, key, error);
}

/* A link is how a setter says that a case is meant to be there twice. */
static bool is_seen_file(struct map *files, const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0)
        return true;
    AUTO_FREE char *identity =
        xasprintf("%ju %ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    bool seen = map_get(files, identity, NULL);
    map_put(files, identity, 0);
    return seen;
}

static int find_identical(struct job *job, struct worker *worker, struct error *error)
{
    struct verify_task *task = (struct verify_task *)job;
    const struct problem *problem = task->package->problem;
    AUTO(map) files = {0};
    AUTO(map) firsts = {0};
    size_t twins = 0;
    ARRAY_EACH (test, &problem->cases) {
        struct digest key;
        size_t first;
        if (!has_input(test) || test->skips_validator || is_seen_file(&files, test->input_path))
            continue;
        if (key_of(worker, problem, test, &key, error) < 0)
            return -1;
        if (!map_get(&firsts, key.hex, &first))
            map_put(&firsts, key.hex, (size_t)(test - problem->cases.items));
        else if (twins++ < NAMED_TWINS)
            findings_add(&task->findings, TOPIC_INPUTS, LEVEL_WARNING,
                         "%s: identical to the input of %s", test->input_path,
                         problem->cases.items[first].name);
    }
    if (twins > NAMED_TWINS)
        findings_add(&task->findings, TOPIC_INPUTS, LEVEL_WARNING,
                     "%zu more inputs are identical to another", twins - NAMED_TWINS);
    return 0;
}

struct junk_trial {
    struct verify_task *task;
    struct worker *worker;
    struct strlist tried; /* the descriptions of the junk */
    struct strlist accepted;
};

static void junk_trial_release(struct junk_trial *trial)
{
    strlist_release(&trial->tried);
    strlist_release(&trial->accepted);
}

static int try_junk(struct junk_trial *trial, const struct data_check *check,
                    const struct junk_list *list, struct error *error)
{
    ARRAY_EACH (junk, &list->all) {
        bool accepted;
        if (strlist_contains(&trial->tried, junk->description))
            continue;
        strlist_add(&trial->tried, junk->description);
        if (inputs_try(trial->task, trial->worker, check, &junk->text, &accepted, error) < 0)
            return -1;
        if (accepted)
            strlist_add(&trial->accepted, junk->description);
    }
    return 0;
}

static void report_accepted(struct junk_trial *trial, const char *preamble)
{
    AUTO_FREE char *kinds = strlist_join(&trial->accepted, ", nor ");
    if (trial->accepted.count > 0)
        findings_add(&trial->task->findings, TOPIC_INPUTS, LEVEL_WARNING,
                     "no input validator rejects %s%s", preamble, kinds);
    strlist_release(&trial->accepted);
}

static int try_validators(struct job *job, struct worker *worker, struct error *error)
{
    AUTO(junk_trial) trial = {.task = (struct verify_task *)job, .worker = worker};
    const struct materials *materials = &trial.task->package->materials;
    const struct data_check *first = NULL;
    ARRAY_EACH (check, &materials->checks) {
        if (check->input != VALIDITY_VALID)
            continue;
        first = first ? first : check;
        if (file_size(check->test.input_path) == 0)
            strlist_add_unique(&trial.tried, JUNK_EMPTY_FILE);
    }
    AUTO(junk_list) noise = {0};
    junk_add_noise(&noise);
    if (first && try_junk(&trial, first, &noise, error) < 0)
        return -1;
    report_accepted(&trial, "");

    size_t models = 0;
    ARRAY_EACH (check, &materials->checks) {
        AUTO(buffer) input = {0};
        AUTO(junk_list) sloppy = {0};
        AUTO(error) too_large = {0};
        if (models == MODELS || check->input != VALIDITY_VALID ||
            file_read(check->test.input_path, JUNK_MOST_MODEL_BYTES, &input, &too_large) < 0)
            continue;
        models++;
        junk_add_sloppy_inputs(&sloppy, &input);
        if (try_junk(&trial, check, &sloppy, error) < 0)
            return -1;
    }
    report_accepted(&trial, "an input with ");
    return 0;
}

void sanity_start_inputs(struct verify_tasks *tasks)
{
    const struct package *package = tasks->package;
    if (package->problem->cases.count > 1)
        verify_tasks_add(tasks, find_identical, sizeof(struct verify_task));
    if (package->materials.input_validators.count > 0)
        verify_tasks_add(tasks, try_validators, sizeof(struct verify_task));
    verify_tasks_start(tasks);
}
