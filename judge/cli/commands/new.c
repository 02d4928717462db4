/* judge new: starts a problem. */
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "base/path.h"
#include "cli/command.h"
#include "cli/common/invocation.h"
#include "codec/escape.h"
#include "setter/generate/scaffold.h"

static const struct flag flag_assignment = {
    .name = "assignment", .help = "Make an assignment for a course, in one judge.yaml"};
static const struct flag flag_checker = {
    .name = "checker", .help = "Add a checker, for a problem with several right answers"};
static const struct flag flag_interactor = {.name = "interactor",
                                            .help = "Make the problem interactive"};
static const struct flag flag_subtasks = {.name = "subtasks",
                                          .help = "Score the problem in two subtasks"};

static int run(const struct invocation *invocation, struct error *error)
{
    const char *name = invocation->operands.items[0];
    bool is_assignment = flag_given(invocation, &flag_assignment);
    const struct scaffold scaffold = {is_assignment, flag_given(invocation, &flag_checker),
                                      flag_given(invocation, &flag_interactor),
                                      flag_given(invocation, &flag_subtasks)};
    if (is_assignment && (scaffold.has_checker || scaffold.has_interactor || scaffold.has_subtasks))
        return error_input(error, "--checker, --interactor and --subtasks are for a problem, on "
                                  "which an assignment can then be based");
    if (scaffold.has_checker && scaffold.has_interactor)
        return error_input(error, "an interactor gives the verdict itself, so leave out --checker");
    bool has_home = !is_assignment && !strchr(name, '/') && path_is_folder("problems");
    AUTO_FREE char *path = has_home ? path_join("problems", name) : xstrdup(name);
    if (scaffold_create(path, &scaffold, error) < 0)
        return -1;

    AUTO(buffer) word = {0};
    escape_operand(&word, path);
    AUTO_FREE char *shown = escaped_line(word.data);
    printf("Made %s, a small %s to replace with yours. After each change:\n", shown,
           is_assignment ? "assignment" : "problem");
    if (!is_assignment)
        printf("  judge gen %s\n", shown);
    printf("  judge verify %s\n", shown);
    return EXIT_CLEAN;
}

const struct command command_new = {
    .name = "new",
    .operands = "NAME",
    .summary = "Start a problem or an assignment",
    .description =
        "Makes a whole package, with a generator, a validator and two submissions, that\n"
        "passes `judge verify`. It goes in problems/ if that is here, unless NAME is a\n"
        "path. With --assignment it makes the folder NAME, with a commented judge.yaml\n"
        "and a solution. Nothing is ever overwritten.\n",
    .example = "judge new addnumbers",
    .flags = (const struct flag *const[]){&flag_checker, &flag_interactor, &flag_subtasks,
                                          &flag_assignment, NULL},
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
