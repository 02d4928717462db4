/* judge export: writes an assignment for students, or for Gradescope. */
#include "classroom/export/export.h"

#include <stdio.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "codec/escape.h"
#include "package/assignment_writer.h"

static const struct flag flag_to = {
    .name = "to", .kind = FLAG_TEXT, .value_name = "TARGET", .help = "students or gradescope"};
static const struct flag flag_path = {.name = "output",
                                      .letter = 'o',
                                      .kind = FLAG_TEXT,
                                      .value_name = "PATH",
                                      .help = "Write it here, and not to NAME-TARGET"};
static const struct flag flag_policy = {.name = "policy",
                                        .kind = FLAG_TEXT,
                                        .value_name = "FILE",
                                        .help = "Have Gradescope grade with this policy"};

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

static int run(const struct invocation *invocation, struct error *error)
{
    const char *target = flag_text(invocation, &flag_to);
    bool for_students = text_equal(target, "students");
    if (!for_students && !text_equal(target, "gradescope"))
        return error_input(error, "give --to students or --to gradescope");
    if (for_students && flag_given(invocation, &flag_policy))
        return error_input(error, "--policy goes with --to gradescope");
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

const struct command command_export = {
    .name = "export",
    .operands = "ASSIGNMENT",
    .summary = "Write an assignment for students or for Gradescope",
    .description =
        "--to students writes a copy with nothing hidden in it, with which students can\n"
        "check their work. It is a folder, or a zip if PATH ends in .zip. --to gradescope\n"
        "writes the zip of an autograder. Nothing is ever overwritten.\n",
    .example = "judge export hw1 --to students",
    .flags = (const struct flag *const[]){&flag_to, &flag_path, &flag_policy, &flag_sandbox,
                                          &flag_no_cache, NULL},
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
