/* What the command line changes in how a problem's inputs are made and its output is checked. */
#include "base/path.h"
#include "package/generators.h"
#include "package/matching.h"
#include "package/package.h"
#include "package/programs.h"
#include "package/sources.h"
#include "package/testlib.h"
#include "package/tolerance.h"

/* Replaces PROGRAM. */
static int gather(struct program *program, const char *path, struct error *error)
{
    AUTO(strlist) paths = {0};
    strlist_add(&paths, path);
    program_release(program);
    *program = (struct program){0};
    return sources_gather_own(program, &paths, error);
}

static int add_headers_beside(struct program *program, const char *path, struct error *error)
{
    AUTO_FREE char *folder = path_parent(program->files.items->path);
    return path_is_file(path) ? programs_add_headers(program, folder, error) : 0;
}

int package_use_generator(struct package *package, const char *path, struct error *error)
{
    struct generation *generation = &package->materials.generation;
    AUTO(generation) former = {.empty_answers = generation->empty_answers};
    AUTO(program) generator = {0};
    size_t index;
    generation_clear_cases(generation);
    generation_swap_generators(generation, &former);
    if (gather(&generator, path, error) < 0 || add_headers_beside(&generator, path, error) < 0)
        return -1;
    return generators_add_take(package, &generator, NULL, &index, error);
}

int package_use_reference(struct package *package, const char *path, struct error *error)
{
    ARRAY_EACH (planned, &package->materials.generation.cases)
        planned->solution = NO_INDEX;
    return gather(&package->materials.generation.reference, path, error);
}

static int gather_judging_program(struct program *program, const char *path,
                                  const struct problem *problem, enum testlib_role *role,
                                  struct error *error)
{
    if (gather(program, path, error) < 0 || add_headers_beside(program, path, error) < 0)
        return -1;
    return testlib_adopt(program, problem, role, error);
}

int package_use_checker(struct package *package, const char *path, struct error *error)
{
    struct problem *problem = package->problem;
    AUTO(program) checker = {0};
    enum testlib_role role;
    if (gather_judging_program(&checker, path, problem, &role, error) < 0)
        return -1;
    bool is_testlib = role == TESTLIB_CHECKER;
    enum validator_protocol protocol = is_testlib ? PROTOCOL_TESTLIB : PROTOCOL_KATTIS;
    bool converses = problem->interactive || problem->passes > 1 || problem->repeat.runs > 0;
    if (problem->protocol == PROTOCOL_TESTING_TOOL)
        return error_input(error, "%s: only a testlib interactor can have a checker", path);
    if (problem->communication.instances > 0)
        return error_input(error, "%s: a communication task is checked by its manager", path);
    if (converses && protocol != problem->protocol)
        return error_input(error, "%s: this problem needs a checker with the %s protocol", path,
                           is_testlib ? "Kattis" : "testlib");

    /* The arguments were meant for another kind of program. */
    if (is_testlib || !program_present(&problem->output_validator)) {
        ARRAY_EACH (test, &problem->cases) {
            if (!test->is_static)
                strlist_release(&test->validator_args);
        }
    }
    ARRAY_EACH (test, &problem->cases) {
        if (test->skips_validator)
            strlist_release(&test->validator_args);
        test->skips_validator = false;
    }
    problem->protocol = protocol;
    program_release(&problem->output_validator);
    program_copy(&problem->output_validator, &checker);
    return 0;
}

/* An interactor needs no answers, and may need no input either. */
static void make_inputs_cases(struct problem *problem)
{
    ARRAY_EACH (test, &problem->unanswered.all)
        ARRAY_PUSH(&problem->cases, *test);
    ARRAY_RELEASE(&problem->unanswered.all);
    if (problem->cases.count == 0) {
        ARRAY_PUSH(&problem->cases, {.name = xstrdup("1"), .full_feedback = true});
        strlist_add(&problem->notes, "there is no input file, so the interactor got an empty one");
    }
    problem->groups.items[0].end_case = problem->cases.count;
}

int package_use_interactor(struct package *package, const char *path, const char *args,
                           struct error *error)
{
    struct problem *problem = package->problem;
    if (!package_is_open_ended(problem) || problem->protocol == PROTOCOL_CMS ||
        problem->output_only || problem->repeat.runs > 0 || signature_present(&problem->signature))
        return error_input(error, "an interactor can be given only for a plain folder of tests");
    if (problem->named_files.input || problem->named_files.output)
        return error_input(error, "an interactive problem cannot use named files");
    enum testlib_role role;
    if (gather_judging_program(&problem->interactor, path, problem, &role, error) < 0)
        return -1;
    bool is_testlib = role == TESTLIB_INTERACTOR;
    problem->protocol = is_testlib ? PROTOCOL_TESTLIB : PROTOCOL_TESTING_TOOL;
    problem->interactive = problem->keeps_dialogue = true;
    if (is_testlib && args)
        return error_input(error, "%s is written with testlib, which sets its arguments", path);

    make_inputs_cases(problem);
    ARRAY_EACH (test, &problem->cases) {
        test->any_output = false;
        strlist_release(&test->validator_args);
        if (!is_testlib)
            strlist_split(&test->validator_args, args ? args : "{input} {answer} {feedback}", " ");
    }
    return 0;
}

int package_use_tolerance(struct package *package, double tolerance, struct error *error)
{
    struct problem *problem = package->problem;
    if (program_present(&problem->output_validator))
        return error_input(error, "a tolerance has no effect, as %s checks the output",
                           problem->output_validator.name);
    ARRAY_EACH (test, &problem->cases) {
        if (test->is_static)
            continue;
        if (!match_mode_takes_tolerance(test->match) && !test->call)
            return error_input(error, "a tolerance does not go with \"match: %s\"",
                               match_mode_names[test->match]);
        strlist_add(&test->validator_args, "float_tolerance");
        strlist_addf(&test->validator_args, "%.15g", tolerance);
        tolerance_keep_last(&test->validator_args);
    }
    return 0;
}

int package_use_match(struct package *package, const char *name, struct error *error)
{
    struct problem *problem = package->problem;
    enum match_mode match;
    if (!match_mode_find(name, &match))
        return error_input(error,
                           "--match takes tokens, lines, exact, contains, regex or numbers, "
                           "not \"%s\"",
                           name);
    if (program_present(&problem->output_validator))
        return error_input(error, "--match has no effect, as %s checks the output",
                           problem->output_validator.name);
    ARRAY_EACH (test, &problem->cases) {
        test->match = match;
        if (matching_check_patterns(test, error) < 0)
            return error_wrap(error, "the answer of %s", test->name);
    }
    return 0;
}
