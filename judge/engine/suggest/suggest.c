/* Searches each of a submission's sources in turn, or finds the outcome in the cache. */
#include "engine/suggest/suggest.h"

#include "base/file.h"
#include "base/text.h"
#include "codec/encoding.h"
#include "codec/escape.h"
#include "engine/run/case_batch.h"
#include "engine/suggest/fix_search.h"
#include "repair/description.h"

enum {
    MOST_FILES = 4,
    MOST_SOURCE_BYTES = 32 << 10,
};

/* Each language gets a few seconds' worth, where a build and a run cost what they usually do. */
static const struct {
    const char *language;
    struct effort effort;
} efforts[] = {
    {"c",
     {.runs = 3000, .builds = 20, .first_batch = 60, .later_batch = 300, .steps_in_a_run = 100000}},
    {"cpp",
     {.runs = 3000,
      .builds = 14,
      .first_batch = 200,
      .later_batch = 400,
      .steps_in_a_run = 100000}},
    {"python3",
     {.runs = 400, .builds = 30, .first_batch = 30, .later_batch = 60, .steps_in_a_run = 100000}},
    {"java",
     {.runs = 200,
      .builds = 10,
      .first_batch = 50,
      .later_batch = 100,
      .steps_in_a_run = 10000000}},
};

bool suggest_applies_to(const struct result *result)
{
    const struct case_result *failure = result_failure(result);
    return failure && result->language && failure->verdict != VERDICT_JE &&
           result->verdict != VERDICT_JE;
}

static void fix_search_release(struct fix_search *search)
{
    sample_release(search);
    patch_release(&search->fix);
    buffer_release(&search->source);
    workspace_release(&search->workspace);
}

/* The user's own sources that are short enough. */
static void list_files(const struct built_submission *submission, struct program *files)
{
    ARRAY_EACH (file, &submission->program->files) {
        const struct recipe_file *built = recipe_find_file(&submission->build->recipe, file->name);
        bool is_source = submission->program->files.count == 1 ||
                         language_owns(submission->allowance.language, file->name);
        if (is_source && !file->uncompiled && !(built && built->supplied) &&
            files->files.count < MOST_FILES && file_size(file->path) <= MOST_SOURCE_BYTES)
            program_add_file(files, file->name, file->path);
    }
}

static int search_file(struct fix_search *search, const struct program_file *file,
                       struct error *error)
{
    unsigned quirks = 0;
    search->file = file->name;
    buffer_release(&search->source);
    if (file_read(file->path, MOST_SOURCE_BYTES, &search->source, error) < 0 ||
        encoding_normalize(&search->source, &quirks, error) < 0)
        return -1;
    return encoding_is_binary(&search->source) ? 0 : fix_search_run(search, error);
}

static int search_files(struct fix_search *search, const struct program *files,
                        struct effort effort, struct suggestion *suggestion, struct error *error)
{
    if (workspace_init(&search->workspace, NULL, error) < 0 || sample_choose(search, error) < 0)
        return -1;
    if (search->sample.count == 0) {
        suggestion->text =
            xstrdup("none was looked for, since the failing cases are not single runs");
        return 0;
    }
    for (size_t i = 0; i < files->files.count && search->fix.changes.count == 0; i++) {
        search->left = effort;
        if (search_file(search, &files->files.items[i], error) < 0)
            return -1;
    }
    const struct proof proof = {search->request->judged->result.chosen_cases,
                                search->request->generated->all.count};
    if (search->fix.changes.count > 0)
        suggestion_describe(suggestion, &search->fix, search->file, &search->source, proof);
    else if (search->tried_edits == 0)
        suggestion->text = xstrdup("none was found, and no small edit could be tried");
    else
        suggestion->text = xasprintf("none was found among %zu small edit%s", search->tried_edits,
                                     text_plural(search->tried_edits));
    return 0;
}

static int search_submission(const struct suggest_request *request, struct worker *worker,
                             const struct built_submission *submission,
                             struct suggestion *suggestion, struct error *error)
{
    const struct language *language = submission->allowance.language;
    AUTO(fix_search) search = {worker, request, submission,
                               .dialect = dialect_find(language->counts_as)};
    AUTO(program) files = {0};
    list_files(submission, &files);
    for (size_t i = 0; i < COUNT_OF(efforts) && files.files.count > 0; i++) {
        if (text_equal(efforts[i].language, language->counts_as))
            return search_files(&search, &files, efforts[i].effort, suggestion, error);
    }
    suggestion->text = search.dialect
                           ? xasprintf("none was looked for, since no source has at most %d KiB",
                                       MOST_SOURCE_BYTES >> 10)
                           : xstrdup("fixes are looked for only in C, C++, Java and Python");
    return 0;
}

static struct digest stored_key(const struct suggest_request *request,
                                const struct built_submission *submission)
{
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, "suggestion");
    hasher_add_text(hasher, batch_circumstances(submission).hex);
    for (size_t i = 0; i < submission->problem->cases.count; i++) {
        hasher_add_text(hasher, submission->prepared->cases[i].key.hex);
        hasher_add_integer(hasher, submission->problem->cases.items[i].full_feedback);
        hasher_add_integer(hasher, !request->judged->chosen || request->judged->chosen[i]);
    }
    ARRAY_EACH (item, &request->generated->all) {
        hasher_add(hasher, buffer_text(&item->input), item->input.length);
        hasher_add(hasher, buffer_text(&item->answer), item->answer.length);
    }
    return hasher_finish(hasher);
}

/* The cache keeps a suggestion as it keeps any diagnosis, in the result of a case. */
static int find_or_search(const struct suggest_request *request, struct worker *worker,
                          const struct built_submission *submission, struct suggestion *suggestion,
                          struct error *error)
{
    if (!request->judged->reuse_results)
        return search_submission(request, worker, submission, suggestion, error);
    struct cache *cache = worker->shared->cache;
    struct digest key = stored_key(request, submission);
    AUTO(case_result) stored = {0};
    if (!cache_find_case(cache, &key, &stored) || !stored.evidence) {
        case_result_release(&stored);
        stored = (struct case_result){.verdict = VERDICT_WA,
                                      .evidence = xcalloc(1, sizeof *stored.evidence)};
        if (search_submission(request, worker, submission, &stored.evidence->diagnosis.suggestion,
                              error) < 0)
            return -1;
        cache_store_case(cache, &key, &stored);
    }
    SWAP(*suggestion, stored.evidence->diagnosis.suggestion);
    return 0;
}

static int suggest(const struct suggest_request *request, struct worker *worker,
                   struct suggestion *suggestion, struct error *error)
{
    const struct job *judged = request->judged;
    struct built_submission *submission =
        built_submission_new(worker, judged->problem, judged->submission, judged->limits, error);
    if (!submission)
        return -1;
    submission->leniency = judged->leniency;
    submission->evidence_bytes = 0;
    submission->prepared =
        prepared_problem_get(worker, judged->problem, judged->reuse_results, error);
    int status = !submission->prepared ? -1
                 : submission->build->failure
                     ? error_system(error, "it no longer compiles")
                     : find_or_search(request, worker, submission, suggestion, error);
    built_submission_free(submission);
    return status;
}

static int run_task(struct job *task, struct worker *worker, struct error *unused)
{
    (void)unused;
    const struct suggest_request *request = (const struct suggest_request *)task;
    struct result *result = &request->judged->result;
    struct case_result *failure =
        &result->cases.items[result_failure(result) - result->cases.items];
    if (!failure->evidence)
        failure->evidence = xcalloc(1, sizeof *failure->evidence);
    struct suggestion *suggestion = &failure->evidence->diagnosis.suggestion;
    AUTO(error) error = {0};
    if (suggest(request, worker, suggestion, &error) == 0)
        return 0;
    worker_drop_sandboxes(worker);
    AUTO_FREE char *cause = escaped_line(error.message);
    suggestion_release(suggestion);
    suggestion->text = xasprintf("the search broke off: %s", cause);
    return 0;
}

void suggest_request_init(struct suggest_request *request, struct job *judged,
                          const struct generated_cases *generated)
{
    *request =
        (struct suggest_request){{.problem = judged->problem, .task = run_task}, judged, generated};
}
