/* judge export: writes an assignment for students or for Gradescope, or problems for a contest
 * system. */
#include "classroom/export/export.h"

#include <stdio.h>
#include <sys/param.h>

#include "base/path.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/common/interrupt.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/message.h"
#include "cli/common/verify_command.h"
#include "codec/escape.h"
#include "model/quantity.h"
#include "package/assignment_writer.h"
#include "setter/export/export.h"

static const struct flag flag_to = {.name = "to",
                                    .kind = FLAG_TEXT,
                                    .value_name = "TARGET",
                                    .help = "students, gradescope, domjudge or kattis"};
static const struct flag flag_path = {.name = "output",
                                      .letter = 'o',
                                      .kind = FLAG_TEXT,
                                      .value_name = "PATH",
                                      .help = "Write it here"};
static const struct flag flag_policy = {.name = "policy",
                                        .kind = FLAG_TEXT,
                                        .value_name = "FILE",
                                        .help = "Have Gradescope grade with this policy"};
static const struct flag flag_accept_loss = {.name = "accept-loss",
                                             .kind = FLAG_TEXT,
                                             .value_name = "KINDS",
                                             .help =
                                                 "Export without these, such as function,repeat"};

static void say_done(const struct export_request *request, bool for_students)
{
    AUTO(buffer) word = {0};
    escape_operand(&word, request->path);
    AUTO_FREE char *path = escaped_line(word.data);
    AUTO_FREE char *left_out = strlist_join(&request->left_out, ", ");
    if (!for_students) {
        printf("Made %s. Upload it as the autograder, and give that %g points.\n", path,
               request->points);
        return;
    }
    printf("Made %s, with %g of the %g automatic points.\n", path, request->points,
           problem_max_score(request->package->problem));
    if (*left_out)
        printf("It leaves out %s.\n", left_out);
    printf("Students check their work with: judge run %s SOURCE...\n", path);
}

static int load(struct package *package, const char *argument, struct error *error)
{
    AUTO_FREE char *path = package_find(argument, error);
    if (!path || package_load_for(package, path, PURPOSE_FULL, error) < 0)
        return -1;
    if (!package_is_assignment(package))
        return error_input(error, "%s is no assignment; make one whose judge.yaml has \"base: %s\"",
                           argument, argument);
    return 0;
}

static int export_assignment(const struct invocation *invocation, const char *target,
                             struct error *error)
{
    bool for_students = text_equal(target, "students");
    if (invocation->operands.count > 1)
        return error_input(error, "--to %s takes one assignment", target);
    if (flag_given(invocation, &flag_accept_loss))
        return error_input(error, "--accept-loss goes with --to domjudge or --to kattis");
    AUTO(package) package = {0};
    if (load(&package, invocation->operands.items[0], error) < 0)
        return -1;

    AUTO_FREE char *usual =
        xasprintf("%s-%s%s", package.problem->name, target, for_students ? "" : ".zip");
    const char *given = flag_text(invocation, &flag_path);
    AUTO(export_request) request = {
        .engine = judge_flags_start_engine(invocation, package.problem->limits.memory_bytes, error),
        .package = &package,
        .path = given ? given : usual,
        .policy = flag_text(invocation, &flag_policy),
        .sandbox = flag_text(invocation, &flag_sandbox),
    };
    if (!request.engine)
        return -1;
    int status = (for_students ? export_for_students : export_for_gradescope)(&request, error);
    engine_free(request.engine);
    if (status < 0)
        return -1;
    say_done(&request, for_students);
    return EXIT_CLEAN;
}

static int read_accepted_losses(const struct invocation *invocation, unsigned *kinds,
                                struct error *error)
{
    AUTO(strlist) values = {0};
    AUTO(strlist) words = {0};
    flag_texts(invocation, &flag_accept_loss, &values);
    ARRAY_EACH (value, &values)
        strlist_split(&words, *value, ", ");
    ARRAY_EACH (word, &words) {
        int kind = 0;
        while (kind < LOSS_KIND_COUNT && !text_equal(loss_names[kind], *word))
            kind++;
        if (kind == LOSS_KIND_COUNT) {
            AUTO_FREE char *known = losses_name_kinds(~0U);
            return error_input(error, "--accept-loss has no \"%s\"; it has %s", *word, known);
        }
        *kinds |= LOSS_BIT(kind);
    }
    return 0;
}

static void name_losses(const struct exporter *exporter)
{
    ARRAY_EACH (loss, &exporter->losses.all)
        message_warning("%s loses \"%s\": %s", exporter->package.problem->name,
                        loss_names[loss->kind], loss->text);
}

static int stop_at_losses(const struct contest_export *contest, struct error *error)
{
    unsigned open = contest_export_open_losses(contest);
    if (!open)
        return 0;
    ARRAY_EACH (exporter, &contest->problems)
        name_losses(exporter);
    AUTO_FREE char *kinds = losses_name_kinds(open | contest->accepted_losses);
    return error_input(error,
                       "nothing was written, as %s would judge differently; to export all the "
                       "same, give --accept-loss %s",
                       contest->target->title, kinds);
}

static void say_exported(const struct exporter *exporter)
{
    name_losses(exporter);
    ARRAY_EACH (note, &exporter->notes)
        message_warning("%s: %s", exporter->package.problem->name, *note);
    AUTO_FREE char *path = escaped_line(exporter->destination);
    size_t count = exporter->confirmed_examples;
    printf("Made %s, with a time limit of %s. ", path, quantity_time(exporter->limits.cpu_ns).text);
    if (count == 0)
        printf("No example has confirmed it.\n");
    else
        printf("%zu example%s the same result from it.\n", count, count == 1 ? " gets" : "s get");
    fflush(stdout);
}

static int add_problems(struct contest_export *contest, const struct invocation *invocation,
                        struct error *error)
{
    AUTO(strlist) paths = {0};
    if (verify_command_list_problems(invocation, false, &paths, error) < 0)
        return -1;
    const char *first = invocation->operands.items[0];
    const char *given = flag_text(invocation, &flag_path);
    if (given && !*given)
        return error_input(error, "--output needs a path");
    bool is_set = paths.count > 1 || (path_is_folder(first) && !package_is_problem(first));
    if (is_set && given && path_matches(given, "*.zip *.kpp"))
        return error_input(error, "each problem gets a package of its own, so give -o a folder");
    ARRAY_EACH (path, &paths) {
        if (contest_export_add(contest, *path, given ? given : contest->target->name,
                               is_set || !given, error) < 0)
            return -1;
    }
    return 0;
}

static int export_problems(const struct invocation *invocation, const struct export_target *target,
                           struct error *error)
{
    AUTO(contest_export) contest = {.target = target};
    if (read_accepted_losses(invocation, &contest.accepted_losses, error) < 0 ||
        add_problems(&contest, invocation, error) < 0 || stop_at_losses(&contest, error) < 0)
        return -1;
    int64_t memory_bytes = 0;
    ARRAY_EACH (exporter, &contest.problems)
        memory_bytes = MAX(memory_bytes, exporter->limits.memory_bytes);
    struct engine *engine = judge_flags_start_engine(invocation, memory_bytes, error);
    if (!engine)
        return -1;
    int status = contest_export_stage(&contest, engine, error);
    engine_free(engine);
    if (status < 0 || stop_at_losses(&contest, error) < 0)
        return -1;
    interrupt_hold(true); /* or Ctrl-C might leave half a package */
    if (contest_export_publish(&contest, error) < 0)
        return -1;
    ARRAY_EACH (exporter, &contest.problems)
        say_exported(exporter);
    return EXIT_CLEAN;
}

static int run(const struct invocation *invocation, struct error *error)
{
    const char *name = flag_text(invocation, &flag_to);
    const struct export_target *target = export_target_find(name);
    if (!target && !text_equal(name, "students") && !text_equal(name, "gradescope"))
        return error_input(error, "give --to students, gradescope, domjudge or kattis");
    if (!text_equal(name, "gradescope") && flag_given(invocation, &flag_policy))
        return error_input(error, "--policy goes with --to gradescope");
    return target ? export_problems(invocation, target, error)
                  : export_assignment(invocation, name, error);
}

const struct command command_export = {
    .name = "export",
    .operands = "PROBLEM...",
    .summary = "Write a problem for students, Gradescope, DOMjudge or Kattis",
    .description =
        "--to students writes a copy of an assignment with nothing hidden in it, with\n"
        "which students can check their work. It is a folder, or a zip if PATH ends in\n"
        ".zip. --to gradescope writes the zip of an autograder. Both go to NAME-TARGET.\n"
        "\n"
        "--to domjudge and --to kattis write a package of each problem, into a folder\n"
        "called TARGET, and try it with the example submissions. What that system cannot\n"
        "do is named, and stops the export unless you give --accept-loss.\n"
        "\n"
        "Nothing is ever overwritten.\n",
    .example = "judge export hw1 --to students",
    .flags = (const struct flag *const[]){&flag_to, &flag_path, &flag_accept_loss, &flag_policy,
                                          ENGINE_FLAGS, NULL},
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
