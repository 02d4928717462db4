/* Reads a plain folder of tests, in any of the usual namings. */
#include <ctype.h>
#include <string.h>

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "package/assignment.h"
#include "package/contest_folder.h"
#include "package/domjudge.h"
#include "package/plain_settings.h"
#include "package/readers.h"
#include "package/unsupported_formats.h"

/* In order of preference: a NAME.out beside a NAME.ans is apt to be what a program printed. */
static const char *const answer_words[] = {"ans", "answer", "expected", "out", "output",
                                           "sol", "ok",     "exp",      "a",   NULL};
static const char *const input_folders[] = {"input", "inputs", "in", NULL};
static const char *const answer_folders[] = {"answer", "answers", "ans", "expected",
                                             "output", "outputs", "out", NULL};
const char *const plain_tests_folders[] = {"",     "tests",   "test", "testcases",
                                           "data", "samples", NULL};

/* The tests in one folder. Paths are relative to it. */
struct test_folder {
    ARRAY(struct pairing {
        char *name;
        char *input;
        char *answer; /* null if it has none */
        bool broken;  /* one of them is not a file */
    }) pairings;
    size_t answered;
    struct listing listing;
};

static void test_folder_release(struct test_folder *tests)
{
    ARRAY_EACH (pairing, &tests->pairings) {
        free(pairing->name);
        free(pairing->input);
        free(pairing->answer);
    }
    ARRAY_RELEASE(&tests->pairings);
    listing_release(&tests->listing);
}

/* A word in a file's name: the "in" of "7.in", "in7.txt" or "task.in.7". */
struct name_word {
    size_t start;
    size_t length; /* 0 if there is none */
};

static struct name_word find_input_word(const char *name)
{
    struct name_word found = {0};
    for (size_t start = 0, end; name[start]; start = end + (end == start)) {
        for (end = start; isalpha((unsigned char)name[end]);)
            end++;
        size_t length = end - start;
        if ((length == 2 || length == 5) && strncasecmp(name + start, "input", length) == 0)
            found = (struct name_word){start, length};
    }
    return found;
}

/* The file in ANSWERS whose name is INPUT's with a word for an answer in place of WORD. */
static const struct listed *find_by_word(const struct listing *answers, const char *input,
                                         struct name_word word)
{
    for (const char *const *answer_word = answer_words; word.length && *answer_word;
         answer_word++) {
        AUTO_FREE char *start = xasprintf("%.*s%s", (int)word.start, input, *answer_word);
        for (char *letter = start + word.start; *letter; letter++) {
            if (isupper((unsigned char)input[word.start + (letter > start + word.start)]))
                *letter = (char)toupper(*letter);
        }
        const struct listed *answer =
            listing_find(answers, start, input + word.start + word.length);
        if (answer)
            return answer;
    }
    return NULL;
}

static bool has_input_extension(const char *name)
{
    const char *extension = path_extension(name);
    return strcasecmp(extension, ".in") == 0 || strcasecmp(extension, ".input") == 0;
}

static bool has_text_extension(const char *name)
{
    const char *extension = path_extension(name);
    return strcasecmp(extension, ".txt") == 0 || strcasecmp(extension, ".dat") == 0;
}

/* Rules out "input.c" and "read-in.py". */
static bool has_data_extension(const char *name)
{
    const char *extension = path_extension(name);
    return *extension == '\0' || has_text_extension(name) || has_input_extension(name) ||
           isdigit((unsigned char)extension[1]) || find_input_word(extension).length > 0;
}

static void add_pairing(struct test_folder *tests, const char *input_folder,
                        const struct listed *input, const char *answer_folder,
                        const struct listed *answer)
{
    char *name = xstrdup(input->name);
    if (has_text_extension(name))
        replace_take(&name, path_stem(name));
    if (has_input_extension(name))
        replace_take(&name, path_stem(name));
    ARRAY_PUSH(&tests->pairings,
               {.name = name,
                .input = path_join(input_folder, input->name),
                .answer = answer ? path_join(answer_folder, answer->name) : NULL,
                .broken = input->kind != LISTED_FILE || (answer && answer->kind != LISTED_FILE)});
    tests->answered += answer != NULL;
}

/* A lone "input.txt" is someone's scratch file, but a numbered one is a test. */
static void pair_side_by_side(struct test_folder *tests)
{
    const struct listing *listing = &tests->listing;
    bool has_a_files = false;
    ARRAY_EACH (entry, &listing->entries)
        has_a_files |= text_ends_with(entry->name, ".a") && isdigit((unsigned char)*entry->name);

    ARRAY_EACH (entry, &listing->entries) {
        const char *name = entry->name;
        if (entry->kind == LISTED_FOLDER || !has_data_extension(name) || name_is_litter(name))
            continue;
        struct name_word word = find_input_word(name);
        const struct listed *answer = find_by_word(listing, name, word);
        if (!answer)
            answer = listing_find(listing, name, ".a");
        if (answer || has_input_extension(name) || (word.length && strpbrk(name, TEXT_DIGITS)) ||
            (has_a_files && text_made_of(name, TEXT_DIGITS)))
            add_pairing(tests, "", entry, "", answer);
    }
}

static const char *find_folder(const struct listing *listing, const char *const *names)
{
    for (; *names; names++) {
        ARRAY_EACH (entry, &listing->entries) {
            if (entry->kind == LISTED_FOLDER && strcasecmp(entry->name, *names) == 0)
                return entry->name;
        }
    }
    return NULL;
}

static int pair_across_folders(struct test_folder *tests, const char *folder, struct error *error)
{
    const char *input_folder = find_folder(&tests->listing, input_folders);
    const char *answer_folder = find_folder(&tests->listing, answer_folders);
    if (!input_folder || !answer_folder)
        return 0;
    AUTO_FREE char *input_path = path_join(folder, input_folder);
    AUTO_FREE char *answer_path = path_join(folder, answer_folder);
    AUTO(listing) inputs = {0};
    AUTO(listing) answers = {0};
    if (listing_read(&inputs, input_path, error) < 0 ||
        listing_read(&answers, answer_path, error) < 0)
        return -1;
    ARRAY_EACH (input, &inputs.entries) {
        if (name_is_litter(input->name))
            continue;
        const struct listed *answer =
            find_by_word(&answers, input->name, find_input_word(input->name));
        if (!answer)
            answer = listing_find(&answers, input->name, "");
        if (!answer)
            answer = listing_find(&answers, input->name, ".a");
        if (answer || !plain_settings_owns(&inputs, input->name))
            add_pairing(tests, input_folder, input, answer_folder, answer);
    }
    return 0;
}

static int test_folder_read(struct test_folder *tests, const char *folder, struct error *error)
{
    if (listing_read(&tests->listing, folder, error) < 0)
        return -1;
    pair_side_by_side(tests);
    return pair_across_folders(tests, folder, error);
}

static bool holds_tests(const char *folder, const char *name)
{
    AUTO_FREE char *path = path_join(folder, name);
    AUTO(test_folder) tests = {0};
    AUTO(error) unreadable = {0};
    return test_folder_read(&tests, path, &unreadable) == 0 && tests.answered > 0;
}

bool plain_holds_inputs(const char *folder, const char *name)
{
    AUTO_FREE char *path = path_join(folder, name);
    AUTO(test_folder) tests = {0};
    AUTO(error) unreadable = {0};
    return test_folder_read(&tests, path, &unreadable) == 0 && tests.pairings.count > 0;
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
    AUTO(test_folder) tests = {0};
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
    if (found.all.count == 0 && loader->for_solver)
        loader->materials->new_cases_folder =
            *within ? loader_path(loader, within) : xstrdup(problem->path);
    else if (found.all.count == 0 && !plain_holds_inputs(problem->path, within))
        loader_report(loader, SEVERITY_FATAL, within, PLAIN_HOLDS_NOTHING);
    ARRAY_EACH (test, &found.all) {
        if (test->answer_path || loader->for_solver)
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
