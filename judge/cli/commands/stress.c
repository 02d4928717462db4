/* judge stress: searches for an input on which a submission fails, and shrinks it. */
#include <inttypes.h>

#include "cli/common/interrupt.h"
#include "cli/common/invocation.h"
#include "cli/common/search_flags.h"
#include "cli/common/stress_request.h"
#include "engine/run/built_submission.h"
#include "record/stress.h"
#include "report/text/stress.h"
#include "setter/stress/save.h"

#define SAVED_STEM "stress"

/* Until the programs are built there is nothing to show, and Ctrl-C ends the process at once. */
static int stress_in(const struct stress_context_options *setting,
                     const struct stress_request *request, struct stress *stress,
                     struct error *error)
{
    progress_say(setting->progress, "compiling the programs of %s", request->package.problem->name);
    struct stress_context *stress_context = stress_context_new(setting, error);
    if (!stress_context && error->code == STRESS_CONTEXT_NO_REFERENCE)
        return error_wrap(error, "a right solution must be given with --ref");
    progress_say(setting->progress, "compiling %s", request->submission.name);
    struct built_submission *submission =
        stress_context
            ? stress_context_build(stress_context, &request->submission, setting->limits, error)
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
    struct stress_context_options setting;
    if (searching_begin(&setting, request->invocation, output, &request->package, error) < 0)
        return -1;
    int status = stress_in(&setting, request, stress, error);
    searching_end(&setting);
    return status;
}

static int save(const struct stress_request *request, struct stress *stress, struct error *error)
{
    const char *folder = request->save_folder;
    if (!counterexample_found(&stress->found) || (!folder && !request->saves_as_test))
        return 0;
    AUTO(kept) kept = {0};
    int status = folder ? keep_in_folder(folder, &stress->found, SAVED_STEM, &kept, error)
                        : keep_as_test(&request->package, &stress->found, SAVED_STEM, &kept, error);
    if (status < 0)
        return -1;
    stress->saved_path = TAKE(kept.input_path);
    stress->saved_before = kept.existed;
    return 0;
}

static void report(const struct invocation *invocation, const struct output *output,
                   const struct stress *stress)
{
    static const struct flag *const left_out[] = {&flag_stress_seed, &flag_save_to, &flag_format,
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
    .flags = stress_flags,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
