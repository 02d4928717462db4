/* The validators, solutions, generators and statement of a Polygon package. */
#include "base/path.h"
#include "base/text.h"
#include "package/generators.h"
#include "package/polygon.h"
#include "package/submission_rules.h"

enum {
    MOST_GENERATORS = 8 /* a package may have dozens, and a search builds all that it has */
};

static const struct tag {
    const char *name;
    unsigned permitted;
    unsigned required;
} tags[] = {
    {"main", ONLY_AC, 0},
    {"accepted", ONLY_AC, 0},
    {"wrong-answer", ONLY_AC | ONLY_WA, ONLY_WA},
    {"presentation-error", ONLY_AC | ONLY_WA, ONLY_WA},
    {"time-limit-exceeded", ONLY_AC | ONLY_TLE, ONLY_TLE},
    {"time-limit-exceeded-or-accepted", ONLY_AC | ONLY_TLE, 0},
    {"time-limit-exceeded-or-memory-limit-exceeded", ONLY_AC | ONLY_TLE | ONLY_MLE,
     ONLY_TLE | ONLY_MLE},
    {"memory-limit-exceeded", ONLY_AC | ONLY_MLE, ONLY_MLE},
    {"runtime-error", ONLY_AC | ONLY_RTE, ONLY_RTE},
    {"rejected", 0, ONLY_WA | ONLY_TLE | ONLY_RTE},
    {"failed", 0, ONLY_WA | ONLY_TLE | ONLY_RTE},
};

/* Adds the rule for the tag of ELEMENT, which is about GROUP unless that is null. */
static void add_rule(struct loader *loader, const struct node *element, const char *group,
                     struct expectations *expectations)
{
    const char *name = polygon_text(element, "tag");
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        if (!text_equal(name, tags[i].name))
            continue;
        struct expectation rule = {.origin = xasprintf("the tag %s", name),
                                   .permitted = tags[i].permitted,
                                   .required = tags[i].required};
        if (group)
            strlist_add(&rule.scope, group);
        submission_rules_infer_bounds(&rule);
        ARRAY_PUSH(&expectations->rules, rule);
        if (rule.permitted == ONLY_AC && !group && loader->problem->scoring)
            submission_rules_advise_best_score(loader->problem, rule.origin, expectations);
        return;
    }
    if (!text_equal(name, "do-not-run"))
        loader_report_at(loader, SEVERITY_FAULT, element, "unknown tag \"%s\"", name ? name : "");
}

static void add_solution(struct loader *loader, const struct node *solution)
{
    struct example example = {0};
    add_rule(loader, solution, NULL, &example.expectations);
    if (example.expectations.rules.count == 0 ||
        !polygon_read_program(loader, SEVERITY_FAULT, NULL, solution, &example.program)) {
        expectations_release(&example.expectations);
        return;
    }
    EACH_ELEMENT (extra, node_get(solution, "extra-tags"), "extra-tag") {
        if (polygon_text(extra, "group"))
            add_rule(loader, extra, polygon_text(extra, "group"), &example.expectations);
    }
    struct program *reference = &loader->materials->generation.reference;
    if (text_equal(polygon_text(solution, "tag"), "main") && !program_present(reference))
        program_copy(reference, &example.program);
    ARRAY_PUSH(&loader->materials->examples, example);
}

static void add_input_check(struct loader *loader, const struct test_case *test,
                            enum validity validity, const char *testset, const char *group)
{
    struct data_check *check = loader_add_check(loader, test, validity);
    for (size_t i = 0; i < loader->materials->input_validators.count; i++) {
        struct strlist args = {0};
        const char *const options[][2] = {{"--testset", testset}, {"--group", group}};
        for (size_t j = 0; j < COUNT_OF(options); j++) {
            if (options[j][1] && *options[j][1]) {
                strlist_add(&args, options[j][0]);
                strlist_add(&args, options[j][1]);
            }
        }
        ARRAY_PUSH(&check->input_args, args);
    }
}

static void add_validator_tests(struct loader *loader, const struct node *validator)
{
    const struct node *testset = node_get(validator, "testset");
    size_t number = 0;
    EACH_ELEMENT (element, node_get(testset, "tests"), "test") {
        AUTO(test_case) test = {.name = xasprintf("validator-tests/%02zu", ++number),
                                .loose_text = true};
        bool valid = text_equal(polygon_text(element, "verdict"), "valid");
        test.input_path =
            polygon_test_path(loader, SEVERITY_FAULT, testset, "input-path-pattern", number);
        if (test.input_path)
            add_input_check(loader, &test, valid ? VALIDITY_VALID : VALIDITY_INVALID,
                            polygon_text(element, "testset"), polygon_text(element, "group"));
    }
}

static void add_checker_tests(struct loader *loader, const struct node *checker)
{
    const struct node *testset = node_get(checker, "testset");
    size_t number = 0;
    EACH_ELEMENT (element, node_get(testset, "tests"), "test") {
        AUTO(test_case) test = {.name = xasprintf("checker-tests/%02zu", ++number),
                                .loose_text = true};
        const char *verdict = polygon_text(element, "verdict");
        if (text_equal(verdict, "crashed")) {
            loader_report_at(loader, SEVERITY_WARNING, element,
                             "ignored: a test that the checker crashes is not supported");
            continue;
        }
        test.input_path =
            polygon_test_path(loader, SEVERITY_FAULT, testset, "input-path-pattern", number);
        test.answer_path =
            polygon_test_path(loader, SEVERITY_FAULT, testset, "answer-path-pattern", number);
        AUTO_FREE char *output_path =
            polygon_test_path(loader, SEVERITY_FAULT, testset, "output-path-pattern", number);
        if (!test.input_path || !test.answer_path || !output_path)
            continue;
        struct data_check *check = loader_add_check(loader, &test, VALIDITY_UNSTATED);
        check->output = text_equal(verdict, "ok") ? VALIDITY_VALID : VALIDITY_INVALID;
        check->output_path = TAKE(output_path);
    }
}

static void read_validators(struct loader *loader, const struct node *root, const char *testset)
{
    const struct problem *problem = loader->problem;
    const struct node *assets = node_get(root, "assets");
    /* Old packages have their one validator directly among the assets. */
    const struct node *parent =
        node_get(assets, "validators") ? node_get(assets, "validators") : assets;
    EACH_ELEMENT (element, parent, "validator") {
        struct input_validator validator = {.kind = VALIDATOR_TESTLIB};
        if (polygon_read_program(loader, SEVERITY_FAULT, root, element, &validator.program))
            ARRAY_PUSH(&loader->materials->input_validators, validator);
    }
    ARRAY_EACH (test, &problem->cases) {
        if (test->input_path)
            add_input_check(loader, test, VALIDITY_VALID, testset,
                            problem->groups.items[test->group].name);
    }
    EACH_ELEMENT (element, parent, "validator")
        add_validator_tests(loader, element);
    add_checker_tests(loader, node_get(assets, "checker"));
}

static const struct node *find_executable(const struct node *root, const char *word)
{
    EACH_ELEMENT (executable, node_get(node_get(root, "files"), "executables"), "executable") {
        const char *path = polygon_text(node_get(executable, "source"), "path");
        AUTO_FREE char *stem = path ? path_stem(path) : NULL;
        if (text_equal(stem, word))
            return executable;
    }
    return NULL;
}

static size_t find_generator(struct loader *loader, const struct node *root, const char *word)
{
    const struct generation *generation = &loader->materials->generation;
    size_t index = generation_find_generator(generation, word);
    if (index != NO_INDEX || generation->generators.count == MOST_GENERATORS)
        return index;
    const struct node *executable = find_executable(root, word);
    const char *name = polygon_text(node_get(executable, "source"), "path");
    AUTO(program) program = {0};
    if (name && loader_has(loader, name) &&
        polygon_read_program(loader, SEVERITY_WARNING, root, executable, &program))
        loader_try(loader, SEVERITY_WARNING,
                   generators_add_take(loader->package, &program, word, &index, &loader->error));
    return index;
}

/* The package has the tests themselves, so the calls only show `stress` how to make more. One that
 * wrote several tests into files is no use for that. */
static void read_generator_calls(struct loader *loader, const struct node *root,
                                 const struct node *testset)
{
    size_t number = 0;
    EACH_ELEMENT (test, node_get(testset, "tests"), "test") {
        const char *command = polygon_text(test, "cmd");
        AUTO(strlist) words = {0};
        AUTO_FREE char *name = polygon_case_name(polygon_text(test, "group"), ++number);
        if (!command || polygon_text(test, "from-file") || !strlist_split_quoted(&words, command))
            continue;
        AUTO_FREE char *word = strlist_take_first(&words);
        size_t generator = word ? find_generator(loader, root, word) : NO_INDEX;
        if (generator == NO_INDEX)
            continue;
        struct generation *generation = &loader->materials->generation;

        /* Nobody wrote these calls with our guess in mind, so no number may pass the one given. */
        enum seeding *seeding = &generation->generators.items[generator].seeding;
        *seeding = *seeding == SEEDING_UNKNOWN ? SEEDING_NONE : *seeding;
        ARRAY_PUSH(&generation->calls,
                   {.name = TAKE(name), .generator = generator, .tries = 1, .is_model = true});
        SWAP(ARRAY_LAST(&generation->calls)->args, words);
    }
}

static void read_statement(struct loader *loader, const struct node *root)
{
    struct materials *materials = loader->materials;
    int best_rank = 0;
    EACH_ELEMENT (statement, node_get(root, "statements"), "statement") {
        const char *name = polygon_text(statement, "path");
        if (!name || !loader_has(loader, name))
            continue;
        int rank = 2 * text_ends_with(name, ".tex") + text_ends_with(name, ".pdf");
        if (rank > 0 && text_equal(polygon_text(statement, "language"), "english"))
            rank += 2;
        if (rank > best_rank) {
            best_rank = rank;
            replace_take(&materials->statement_path, loader_path(loader, name));
        }
    }
    ARRAY_EACH (test, &loader->problem->cases) {
        if (test->full_feedback && !loader->problem->interactive)
            ARRAY_PUSH(&materials->samples, {.name = xstrdup(test->name),
                                             .input_path = xstrdup(test->input_path),
                                             .output_path = xstrdup(test->answer_path)});
    }
}

void polygon_read_materials(struct loader *loader, const struct node *root,
                            const struct node *testset)
{
    read_validators(loader, root, polygon_text(testset, "name"));
    EACH_ELEMENT (solution, node_get(node_get(root, "assets"), "solutions"), "solution")
        add_solution(loader, solution);
    read_generator_calls(loader, root, testset);
    read_statement(loader, root);
}
