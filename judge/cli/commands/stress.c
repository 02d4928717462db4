/* judge stress: searches for an input on which a submission fails, and shrinks it. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/clock.h"
#include "base/path.h"
#include "cli/common/interrupt.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/judge_target.h"
#include "cli/common/output.h"
#include "cli/common/search_setup.h"
#include "cli/common/solver_settings.h"
#include "engine/run/built_submission.h"
#include "model/args_template.h"
#include "model/case_patterns.h"
#include "package/contest_folder.h"
#include "record/stress.h"
#include "report/text/stress.h"
#include "setter/save_case.h"
#include "setter/stress/stress.h"

#define SAVED_STEM "stress"

enum {
    USUAL_SECONDS = 10,
    USUAL_SHRINK_SECONDS = 30,
    MOST_SECONDS = 365 * 86400,
    FRESH_SEEDS = 1000000, /* few enough to be typed */
};

static const struct flag flag_gen = {
    .name = "gen",
    .kind = FLAG_TEXT,
    .value_name = "FILE",
    .help = "Make inputs with this program, given a seed",
};
static const struct flag flag_args = {
    .name = "args",
    .kind = FLAG_TEXT,
    .value_name = "WORDS",
    .help = "Call it like '{1..50} {seed}'; may be repeated",
};
static const struct flag flag_ref = {
    .name = "ref",
    .kind = FLAG_TEXT,
    .value_name = "FILE",
    .help = "Take the right answers from this solution",
};
static const struct flag flag_given_case = {
    .name = "case",
    .kind = FLAG_TEXT,
    .value_name = "GLOB",
    .help = "Start from these cases, or from this input file",
};
static const struct flag flag_seconds = {
    .name = "seconds",
    .kind = FLAG_NUMBER,
    .value_name = "S",
    .minimum = 0.001,
    .maximum = MOST_SECONDS,
    .help = "Search for this long (default: 10)",
};
static const struct flag flag_count = {
    .name = "count",
    .kind = FLAG_INTEGER,
    .value_name = "N",
    .minimum = 1,
    .maximum = UINT32_MAX,
    .help = "Search through N inputs",
};
static const struct flag flag_seed = {
    .name = "seed",
    .kind = FLAG_INTEGER,
    .value_name = "N",
    .maximum = 999999999999999, /* a reader of JSON holds it exactly */
    .help = "Repeat the search that had this seed",
};
static const struct flag flag_shrink_seconds = {
    .name = "shrink-seconds",
    .kind = FLAG_NUMBER,
    .value_name = "S",
    .maximum = MOST_SECONDS,
    .help = "Shrink for at most this long (default: 30)",
};
static const struct flag flag_save = {.name = "save",
                                      .help = "Add the input to the problem's tests"};
static const struct flag flag_save_to = {
    .name = "save-to",
    .kind = FLAG_TEXT,
    .value_name = "FOLDER",
    .help = "Write the input and its answer there",
};

/* It must not be moved once it is set up. A zeroed one may be released. */
struct stress_request {
    const struct invocation *invocation;
    struct judge_target target;
    struct package package;
    struct program submission;
    ARRAY(struct given_input) given;
    struct budget shrinking;
    struct stress_options options;
    struct package nearby;        /* where a case is saved if no problem is in use */
    const struct package *keeper; /* that a case is saved in, or null */
    const char *save_folder;      /* or null */
};

static void stress_request_release(struct stress_request *request)
{
    judge_target_release(&request->target);
    package_release(&request->package);
    package_release(&request->nearby);
    program_release(&request->submission);
    ARRAY_RELEASE(&request->given);
}

static bool names_a_file(const struct invocation *invocation)
{
    const char *value = flag_text(invocation, &flag_given_case);
    return value && path_is_file(value);
}

static int use_own_programs(const struct invocation *invocation, struct package *package,
                            struct error *error)
{
    const char *generator = flag_text(invocation, &flag_gen);
    const char *reference = flag_text(invocation, &flag_ref);
    struct generation *generation = &package->materials.generation;
    if (generator &&
        (package_use_generator(package, generator, error) < 0 ||
         judge_target_add_flags(invocation, &generation->generators.items->program, error) < 0))
        return -1;
    AUTO(strlist) calls = {0};
    flag_texts(invocation, &flag_args, &calls);
    generation->calls_from_user = calls.count > 0;
    if (generation->calls_from_user)
        generation_clear_stress_calls(generation);
    ARRAY_EACH (call, &calls) {
        if (package_add_stress_call(package, *call, error) < 0)
            return error_wrap(error, "--args");
    }
    if (reference && (package_use_reference(package, reference, error) < 0 ||
                      judge_target_add_flags(invocation, &generation->reference, error) < 0))
        return -1;
    return 0;
}

static int load_problem(struct stress_request *request, struct error *error)
{
    const struct invocation *invocation = request->invocation;
    struct package *package = &request->package;
    const char *reference = flag_text(invocation, &flag_ref);
    bool has_inputs = flag_given(invocation, &flag_gen) || names_a_file(invocation);
    enum problem_need need = reference && has_inputs ? PROBLEM_IF_NAMED : PROBLEM_NEEDED;
    if (judge_target_init(&request->target, invocation, need, error) < 0)
        return request->target.nearby && path_exists(invocation->operands.items[0])
                   ? error_wrap(error, "name a problem, or give both --gen and --ref")
                   : -1;
    if (!request->target.problem)
        package_init_bare(package, path_name(reference));
    else if (judge_target_load(&request->target, PURPOSE_FULL, package, error) < 0)
        return -1;
    if (package->problem->format == FORMAT_PLAIN && package->problem->cases.count == 0)
        return error_input(error, "%s: " PLAIN_HOLDS_NOTHING, request->target.problem);
    if (package_lacks_interactor(package->problem))
        return error_input(error, "%s: " PLAIN_NEEDS_INTERACTOR, package->problem->name);
    if (package_check_runs_programs(package, "`judge stress` to test", error) < 0 ||
        judge_target_adapt_problem(invocation, &request->target, package, error) < 0)
        return -1;
    return use_own_programs(invocation, package, error);
}

static int choose_inputs(struct stress_request *request, struct error *error)
{
    const struct problem *problem = request->package.problem;
    AUTO(strlist) globs = {0};
    ARRAY_EACH (use, &request->invocation->flags) {
        if (use->flag == &flag_given_case && path_is_file(use->value))
            ARRAY_PUSH(&request->given, {use->value, use->value, NULL});
        else if (use->flag == &flag_given_case)
            strlist_add(&globs, use->value);
    }
    AUTO_FREE bool *chosen = NULL;
    if (globs.count > 0 && !request->target.problem)
        return error_input(error, "%s is no file, and there is no problem that has cases",
                           globs.items[0]);
    if (case_patterns_choose(problem, &globs, false, &chosen, error) < 0)
        return -1;
    for (size_t i = 0; chosen && i < problem->cases.count; i++) {
        const struct test_case *test = &problem->cases.items[i];
        if (chosen[i] && test_case_is_plain(test))
            ARRAY_PUSH(&request->given, {test->name, test->input_path, test});
    }
    return 0;
}

/* A fault in judge.yaml does not stop a package from loading, but may be why a part is missing. */
static int check_means(const struct stress_request *request, struct error *error)
{
    const struct package *package = &request->package;
    if (request->given.count > 0 || package->materials.generation.generators.count > 0)
        return 0;
    ARRAY_EACH (fault, &package->faults) {
        if (strstr(*fault, "judge.yaml"))
            return error_input(error, "%s", *fault);
    }
    return error_input(error,
                       "%s has no generator; bring one with --gen, or start from a failing "
                       "case with --case",
                       package->problem->name);
}

static void set_options(struct stress_request *request)
{
    const struct invocation *invocation = request->invocation;
    bool bounded = flag_given(invocation, &flag_count) || request->given.count > 0;
    uint64_t fresh_seed = args_template_lot((uint64_t)clock_epoch_ns(), 0) % FRESH_SEEDS;
    request->shrinking.wall_ns =
        seconds_to_ns(flag_number(invocation, &flag_shrink_seconds, USUAL_SHRINK_SECONDS));
    request->options = (struct stress_options){
        .search.seed = (uint64_t)flag_number(invocation, &flag_seed, (double)fresh_seed),
        .search.budget.count = (size_t)flag_number(invocation, &flag_count, 0),
        .search.budget.wall_ns =
            seconds_to_ns(flag_number(invocation, &flag_seconds, bounded ? 0 : USUAL_SECONDS)),
        .search.given = request->given.items,
        .search.given_count = request->given.count,
        .shrinking = request->shrinking.wall_ns > 0 ? &request->shrinking : NULL,
        .diagnose = !flag_given(invocation, &flag_no_diagnose),
    };
}

/* A case that lay anywhere else would hide the tests that `judge run` finds, or be hidden by them.
 */
static int find_keeper(struct stress_request *request, struct error *error)
{
    if (request->target.problem) {
        request->keeper = &request->package;
        return save_check(&request->package, error);
    }
    const char *source = request->target.sources.items[0];
    AUTO(error) unfit = {0};
    AUTO_FREE char *path = path_is_file(source) ? package_find_nearby(source, &unfit) : NULL;
    if (unfit.code == ENODATA && contest_folder_is_lettered(path_name(source)))
        path = path_parent(source);
    if (path &&
        package_load_for_solver(&request->nearby, path, PURPOSE_FULL, source, &unfit) == 0 &&
        save_check(&request->nearby, &unfit) == 0)
        request->keeper = &request->nearby;
    else
        request->save_folder = ".";
    return 0;
}

/* Changes nothing on the disk. */
static int stress_request_init(struct stress_request *request, const struct invocation *invocation,
                               struct error *error)
{
    *request = (struct stress_request){.invocation = invocation};
    bool saves = flag_given(invocation, &flag_save);
    if (saves && flag_given(invocation, &flag_save_to))
        return error_input(error, "--save and --save-to cannot be combined");
    if (load_problem(request, error) < 0 ||
        judge_target_gather(invocation, &request->target, &request->submission, error) < 0 ||
        choose_inputs(request, error) < 0 || check_means(request, error) < 0)
        return -1;
    set_options(request);
    request->save_folder = flag_text(invocation, &flag_save_to);
    return saves ? find_keeper(request, error) : 0;
}

/* Until the programs are built there is nothing to show, and Ctrl-C ends the process at once. */
static int stress_in(const struct stress_context_options *setup,
                     const struct stress_request *request, struct stress *stress,
                     struct error *error)
{
    progress_say(setup->progress, "compiling the programs of %s", request->package.problem->name);
    struct stress_context *stress_context = stress_context_new(setup, error);
    if (!stress_context && error->code == STRESS_CONTEXT_NO_REFERENCE)
        return error_wrap(error, "a right solution must be given with --ref");
    progress_say(setup->progress, "compiling %s", request->submission.name);
    struct built_submission *submission =
        stress_context
            ? stress_context_build(stress_context, &request->submission, setup->limits, error)
            : NULL;
    interrupt_hold(true);
    int status =
        submission ? stress_run(stress_context, submission, &request->options, stress, error) : -1;
    built_submission_free(submission);
    stress_context_free(stress_context);
    return status;
}

static int carry_out(struct stress_request *request, const struct output *output,
                     struct stress *stress, struct error *error)
{
    struct stress_context_options setup;
    if (search_setup_begin(&setup, request->invocation, output, &request->package, error) < 0)
        return -1;
    int status = stress_in(&setup, request, stress, error);
    search_setup_end(&setup);
    return status;
}

static int save(const struct stress_request *request, struct stress *stress, struct error *error)
{
    const char *folder = request->save_folder;
    if (!counterexample_found(&stress->found) || (!folder && !request->keeper))
        return 0;
    struct new_case added = new_case_of(&stress->found, SAVED_STEM);
    if (request->keeper == &request->nearby)
        added.model = NULL;
    AUTO(saved_case) saved = {0};
    int status = folder ? save_in_folder(folder, added, &saved, error)
                        : save_as_test(request->keeper, added, &saved, error);
    if (status < 0)
        return -1;
    stress->saved_path = TAKE(saved.input_path);
    stress->saved_before = saved.existed;
    return 0;
}

static void report(const struct invocation *invocation, const struct output *output,
                   const struct stress *stress)
{
    static const struct flag *const left_out[] = {&flag_seed, &flag_save_to, &flag_format,
                                                  &flag_output, NULL};
    if (output->format == REPORT_JSON) {
        record_write_stress(output->stream, stress);
        return;
    }
    AUTO(strlist) command = {0};
    invocation_spell(invocation, left_out, &command);
    if (stress->generated) {
        strlist_add(&command, "--seed");
        strlist_addf(&command, "%" PRIu64, stress->seed);
    }
    const struct summary_options options = {output->terminal, output->verbosity,
                                            stress->found.unrepeatable ? NULL : &command};
    stress_write(output->stream, stress, &options);
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(stress_request) request = {0};
    AUTO(stress) stress = {0};
    if (output_init(&output, invocation, REPORT_TEXT | REPORT_JSON, error) < 0 ||
        stress_request_init(&request, invocation, error) < 0 ||
        carry_out(&request, &output, &stress, error) < 0)
        return -1;

    /* An input that cannot be saved is still shown. */
    int saving = save(&request, &stress, error);
    report(invocation, &output, &stress);
    if (output_finish(&output, error) < 0 || saving < 0)
        return -1;
    bool failed = counterexample_found(&stress.found) || stress.result.verdict == VERDICT_CE;
    return failed ? EXIT_FINDING : EXIT_CLEAN;
}

static const struct flag *const flags[] = {
    &flag_gen,     &flag_args,      &flag_ref,         &flag_given_case,
    &flag_seconds, &flag_count,     &flag_seed,        &flag_shrink_seconds,
    &flag_save,    &flag_save_to,   &flag_lang,        &flag_self_contained,
    &flag_include, &flag_define,    &flag_std,         &flag_checker,
    &flag_match,   &flag_tolerance, &flag_input_file,  &flag_output_file,
    LIMIT_FLAGS,   ENGINE_FLAGS,    &flag_no_diagnose, &flag_format,
    &flag_json,    &flag_output,    &flag_verbose,     &flag_quiet,
    NULL};

const struct command command_stress = {
    .name = "stress",
    .operands = "[PROBLEM] SOURCE...",
    .summary = "Search for a failing input, and shrink it",
    .description =
        "Runs the problem's generator with fresh seeds, small sizes first, and compares\n"
        "the submission with the reference on each input. The first input that fails is\n"
        "made as small as it can be while it stays valid and fails in the same way. With\n"
        "--gen and --ref no problem is needed. Ctrl-C shows the best input so far.\n",
    .example = "judge stress sortcards mine.c",
    .flags = flags,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
