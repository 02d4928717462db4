/* judge mutate: finds the mistakes that a problem's tests would let through. */
#include "setter/mutate/mutate.h"

#include "base/clock.h"
#include "cli/common/interrupt.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/search_setup.h"
#include "package/sources.h"
#include "record/mutation.h"
#include "report/text/mutation.h"
#include "setter/save_case.h"

enum {
    USUAL_MUTANTS = 1000,
    MOST_MUTANTS = 100000,
    USUAL_COUNT = 300,
    MOST_COUNT = 1000000000,
    USUAL_SECONDS = 10,
};

static const struct flag flag_save = {
    .name = "save",
    .help = "Add the inputs that prove holes to the tests",
};
static const struct flag flag_ref = {
    .name = "ref",
    .kind = FLAG_TEXT,
    .value_name = "FILE",
    .help = "Mutate this solution instead of the reference",
};
static const struct flag flag_mutants = {
    .name = "mutants",
    .kind = FLAG_INTEGER,
    .value_name = "N",
    .minimum = 1,
    .maximum = MOST_MUTANTS,
    .help = "Make at most N mutants (default: 1000)",
};
static const struct flag flag_patient = {
    .name = "patient",
    .help = "Allow even endless loops the whole time limit",
};
static const struct flag flag_no_search = {
    .name = "no-search",
    .help = "List the survivors, and search for no inputs",
};
static const struct flag flag_count = {
    .name = "count",
    .kind = FLAG_INTEGER,
    .value_name = "N",
    .minimum = 1,
    .maximum = MOST_COUNT,
    .help = "Try N inputs on each survivor (default: 300)",
};
static const struct flag flag_seconds = {
    .name = "seconds",
    .kind = FLAG_NUMBER,
    .value_name = "S",
    .minimum = 0.001,
    .maximum = LIMIT_MOST_SECONDS,
    .help = "Search at most this long for each (default: 10)",
};
static const struct flag flag_seed = {
    .name = "seed",
    .kind = FLAG_INTEGER,
    .value_name = "N",
    .minimum = 0,
    .maximum = UINT32_MAX,
    .help = "Search other inputs (default: 0)",
};

static int load_package(const struct invocation *invocation, struct package *package,
                        struct error *error)
{
    AUTO_FREE char *path = package_find(invocation->operands.items[0], error);
    if (!path || package_load_for(package, path, PURPOSE_FULL, error) < 0 ||
        package_check_runs_programs(package, "`judge mutate` to change", error) < 0 ||
        judge_flags_override_checking(invocation, package, error) < 0)
        return -1;
    if (!flag_given(invocation, &flag_ref))
        return 0;
    AUTO(strlist) paths = {0};
    strlist_add(&paths, flag_text(invocation, &flag_ref));
    program_release(&package->materials.generation.reference);
    return sources_gather_own(&package->materials.generation.reference, &paths, error);
}

/* Either bound, if it is given alone, is the only one. */
static struct search search_of(const struct invocation *invocation)
{
    bool usual = !flag_given(invocation, &flag_count) && !flag_given(invocation, &flag_seconds);
    return (struct search){
        .seed = (uint64_t)flag_number(invocation, &flag_seed, 0),
        .budget.count = (size_t)flag_number(invocation, &flag_count, usual ? USUAL_COUNT : 0),
        .budget.wall_ns =
            seconds_to_ns(flag_number(invocation, &flag_seconds, usual ? USUAL_SECONDS : 0)),
    };
}

/* The report has the inputs, so it is written even if they cannot be saved. */
static int conclude(struct mutate_run *mutate, bool saves, struct output *output,
                    struct error *error)
{
    const struct mutation *mutation = &mutate->mutation;
    int saving = saves ? mutate_run_save(mutate, error) : 0;
    if (output->format == REPORT_JSON)
        record_write_mutation(output->stream, mutation);
    else
        mutation_write(output->stream, mutation, &output->terminal, output->verbosity);
    if (output_finish(output, error) < 0 || saving < 0)
        return -1;
    if (mutation->errors.count > 0)
        return error_system(error, "%s", mutation->errors.items[0]);
    return mutation_holes(mutation) > 0 ? EXIT_FINDING : EXIT_CLEAN;
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(package) package = {0};
    bool saves = flag_given(invocation, &flag_save);
    if (saves && flag_given(invocation, &flag_no_search))
        return error_input(error, "--save has nothing to save under --no-search");
    if (output_init(&output, invocation, REPORT_TEXT | REPORT_JSON, error) < 0 ||
        load_package(invocation, &package, error) < 0 || (saves && save_check(&package, error) < 0))
        return -1;

    const struct search search = search_of(invocation);
    AUTO(mutate_run) mutate = {
        .package = &package,
        .most_mutants = (size_t)flag_number(invocation, &flag_mutants, USUAL_MUTANTS),
        .patient = flag_given(invocation, &flag_patient),
        .search = flag_given(invocation, &flag_no_search) ? NULL : &search,
    };
    if (search_setup_begin(&mutate.setup, invocation, &output, &package, error) < 0)
        return -1;
    interrupt_hold(true);
    int status = mutate_run_judge(&mutate, error);
    search_setup_end(&mutate.setup);
    return status < 0 ? -1 : conclude(&mutate, saves, &output, error);
}

const struct command command_mutate = {
    .name = "mutate",
    .operands = "PROBLEM",
    .summary = "Find the mistakes that a problem's tests would let through",
    .description =
        "Makes small changes to the C or C++ reference, judges each, and lists those that\n"
        "the tests accept. For each of them it searches for a valid input that it gets\n"
        "wrong. Such an input proves a hole in the tests, and only that gives exit 1.\n"
        "Ctrl-C shows what has been found so far.\n",
    .example = "judge mutate --save problems/sortcards",
    .flags = (const struct flag *const[]){&flag_save, &flag_ref, &flag_mutants, &flag_patient,
                                          &flag_no_search, &flag_count, &flag_seconds, &flag_seed,
                                          &flag_checker, &flag_match, &flag_tolerance, LIMIT_FLAGS,
                                          ENGINE_FLAGS, &flag_format, &flag_json, &flag_output,
                                          &flag_verbose, &flag_quiet, NULL},
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
