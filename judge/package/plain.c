/* Reads a plain folder of tests. */
#include <string.h>

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "package/assignment.h"
#include "package/contest_folder.h"
#include "package/domjudge.h"
#include "package/plain_pairs.h"
#include "package/plain_settings.h"
#include "package/readers.h"
#include "package/unsupported_formats.h"

const char *const plain_tests_folders[] = {"",     "tests",   "test", "testcases",
                                           "data", "samples", NULL};

static bool holds_tests(const char *folder, const char *name)
{
    AUTO_FREE char *path = path_join(folder, name);
    AUTO(test_folder) tests = {0};
    AUTO(error) unreadable = {0};
    return test_folder_read(&tests, path, &unreadable) == 0 && tests.answered > 0;
}

static bool holds_inputs(const char *path, bool awaits_answers)
{
    AUTO(test_folder) tests = {.awaits_answers = awaits_answers};
    AUTO(error) unreadable = {0};
    return test_folder_read(&tests, path, &unreadable) == 0 && tests.pairings.count > 0;
}

bool plain_holds_inputs(const char *folder, const char *name)
{
    AUTO_FREE char *path = path_join(folder, name);
    return holds_inputs(path, false);
}

bool package_holds_inputs(const char *folder)
{
    AUTO_FREE char *path = path_join(folder, plain_likely_tests_folder(folder));
    return holds_inputs(path, true);
}

const char *plain_tests_folder(const char *folder)
{
    for (size_t i = 0; plain_tests_folders[i]; i++) {
        if (holds_tests(folder, plain_tests_folders[i]))
            return plain_tests_folders[i];
    }
    return NULL;
}

const char *plain_likely_tests_folder(const char *folder)
{
    const char *answered = plain_tests_folder(folder);
    for (size_t i = 0; !answered && plain_tests_folders[i]; i++) {
        if (plain_holds_inputs(folder, plain_tests_folders[i]))
            return plain_tests_folders[i];
    }
    return answered ? answered : "";
}

static int by_name(const void *a, const void *b)
{
    const struct pairing *first = a;
    const struct pairing *second = b;
    int order = text_compare_natural(first->name, second->name);
    return order != 0 ? order : strcmp(first->input, second->input);
}

/* A twin has the name of the pairing before it, and so goes by that of its input. */
static struct test_case case_of(const char *folder, const struct pairing *pairing, bool is_twin)
{
    struct test_case test = {
        .name = xstrdup(is_twin ? pairing->input : pairing->name),
        .input_path = path_join(folder, pairing->input),
        .answer_path = pairing->answer ? path_join(folder, pairing->answer) : NULL,
        .sample = strncasecmp(pairing->name, "sample", strlen("sample")) == 0,
        .full_feedback = true,
        .loose_text = true,
    };
    strlist_add(&test.validator_args, "case_sensitive");
    return test;
}

/* An AC must not seem to cover tests that were passed over. */
static void note_unused(struct loader *loader, const char *within, const char *folder,
                        const struct listing *listing)
{
    enum {
        MOST_NOTES = 3
    };
    struct strlist *notes = &loader->problem->notes;
    ARRAY_EACH (entry, &listing->entries) {
        if (notes->count == MOST_NOTES)
            break;
        const char *slash = *within ? "/" : "";
        bool is_read = loader->problem->format == FORMAT_ASSIGNMENT && !*within &&
                       text_equal(entry->name, ASSIGNMENT_HIDDEN_FOLDER);
        if (is_read || plain_settings_owns(listing, entry->name))
            continue;
        if (entry->kind == LISTED_FOLDER &&
            (loader->for_solver ? plain_holds_inputs : holds_tests)(folder, entry->name)) {
            strlist_addf(notes, "the tests in %s%s%s/ were not used", within, slash, entry->name);
        } else if (text_ends_with(entry->name, ".ans")) {
            AUTO_FREE char *stem = path_stem(entry->name);
            if (!listing_find(listing, stem, ".in") && !listing_find(listing, stem, ".input"))
                strlist_addf(notes, "%s%s%s has no input file", within, slash, entry->name);
        }
    }
}

void plain_find_tests(struct loader *loader, const char *within, struct test_cases *found)
{
    AUTO_FREE char *folder = loader_path(loader, within);
    AUTO(test_folder) tests = {.awaits_answers =
                                   loader->purpose == PURPOSE_GENERATING &&
                                   loader->problem->format == FORMAT_PLAIN &&
                                   !node_given(node_get(loader->judge_yaml, "interactor"))};
    if (!loader_try(loader, SEVERITY_FATAL, test_folder_read(&tests, folder, &loader->error)))
        return;
    if (tests.pairings.count > LOADER_MOST_CASES) {
        loader_report(loader, SEVERITY_FATAL, within, "more than %d cases", LOADER_MOST_CASES);
        return;
    }
    ARRAY_SORT(&tests.pairings, by_name);
    ARRAY_EACH (pairing, &tests.pairings) {
        AUTO_FREE char *input = path_join(within, pairing->input);
        bool is_twin =
            pairing > tests.pairings.items && text_equal(pairing[-1].name, pairing->name);
        if (!pairing->answer && tests.awaits_answers)
            pairing->answer = test_folder_name_answer(&tests, pairing);
        if (pairing->broken)
            loader_report(loader, SEVERITY_FATAL, input, "this input or its answer is not a file");
        else
            ARRAY_PUSH(&found->all, case_of(folder, pairing, is_twin));
    }
    note_unused(loader, within, folder, &tests.listing);
}

/* Of the solver's source, which may lie in the problem's folder or elsewhere. */
static void regard_source(struct loader *loader, const char *within, struct test_cases *found)
{
    AUTO_FREE char *parent = path_parent(loader->source);
    AUTO_FREE char *folder = realpath(parent, NULL);
    bool is_beside = text_equal(folder, loader->problem->path);
    if (is_beside)
        contest_folder_keep_own(loader, found);
    if ((!is_beside || *within) && plain_holds_inputs(parent, ""))
        loader_note(loader, "the inputs beside %s were not used", path_name(loader->source));
}

/* Leaves TEST zeroed. */
static void add_case(struct loader *loader, struct test_case *test)
{
    if (test->sample && test->answer_path && loader_wants_materials(loader))
        ARRAY_PUSH(&loader->materials->samples, {.name = xstrdup(test->name),
                                                 .input_path = xstrdup(test->input_path),
                                                 .output_path = xstrdup(test->answer_path)});
    ARRAY_PUSH(&loader->problem->cases, *test);
    *test = (struct test_case){0};
}

static void set_unanswered_aside(struct problem *problem)
{
    size_t kept = 0;
    ARRAY_EACH (test, &problem->cases) {
        test->any_output = !test->answer_path;
        if (test->answer_path)
            problem->cases.items[kept++] = *test;
        else
            ARRAY_PUSH(&problem->unanswered.all, *test);
    }
    problem->cases.count = kept;
}

static void read_tests(struct loader *loader)
{
    struct problem *problem = loader->problem;
    const char *within = plain_likely_tests_folder(problem->path);
    AUTO(test_cases) found = {0};
    plain_find_tests(loader, within, &found);
    if (loader->source)
        regard_source(loader, within, &found);
    bool has_interactor = node_given(node_get(loader->judge_yaml, "interactor"));
    if (found.all.count == 0 && loader->for_solver)
        loader->materials->new_cases_folder =
            *within ? loader_path(loader, within) : xstrdup(problem->path);
    else if (found.all.count == 0 && !plain_holds_inputs(problem->path, within))
        loader_report(loader, SEVERITY_FATAL, within, PLAIN_HOLDS_NOTHING);
    ARRAY_EACH (test, &found.all) {
        if (test->answer_path || loader->for_solver || has_interactor)
            add_case(loader, test);
        else
            loader_report(loader, SEVERITY_FATAL, test->input_path + strlen(problem->path) + 1,
                          "this input has no answer file");
    }
    plain_settings_read_cases(loader, within, 0);
    plain_settings_read_includes(loader, within);
    set_unanswered_aside(problem);
}

static void read_plain(struct loader *loader)
{
    loader->problem->format = FORMAT_PLAIN;
    unsupported_formats_note(loader);
    size_t root = loader_open_group(loader, "", NO_GROUP);
    read_tests(loader);
    loader_close_group(loader, root);
    domjudge_read(loader);
    if (loader->problem->limits.cpu_ns == 0)
        loader->problem->limits.cpu_ns = PLAIN_SECONDS * NS_PER_SECOND;
}

const struct format_reader plain_reader = {.read = read_plain};
