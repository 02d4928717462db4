/* judge new: starts a problem. */
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "base/path.h"
#include "cli/command.h"
#include "codec/escape.h"
#include "setter/generate/scaffold.h"

static int run(const struct invocation *invocation, struct error *error)
{
    const char *name = invocation->operands.items[0];
    bool has_home = !strchr(name, '/') && path_is_folder("problems");
    AUTO_FREE char *path = has_home ? path_join("problems", name) : xstrdup(name);
    if (scaffold_create(path, error) < 0)
        return -1;
    AUTO(buffer) word = {0};
    escape_operand(&word, path);
    AUTO_FREE char *shown = escaped_line(word.data);
    printf("Made %s, a small problem to replace with yours. After each change:\n"
           "  judge gen %s\n"
           "  judge verify %s\n",
           shown, shown, shown);
    return EXIT_CLEAN;
}

const struct command command_new = {
    .name = "new",
    .operands = "NAME",
    .summary = "Start a problem",
    .description =
        "Makes a whole package, with a generator, a validator and two submissions, that\n"
        "passes `judge verify`. It goes in problems/ if that is here, unless NAME is a\n"
        "path. Nothing is ever overwritten.\n",
    .example = "judge new addnumbers",
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
