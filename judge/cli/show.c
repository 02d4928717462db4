/* judge show: prints a problem's statement and samples. */
#include "cli/output.h"
#include "package/package.h"
#include "report/overview.h"

enum {
    READABLE_COLUMNS = 80
};

static int run_show(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(package) package = {0};
    if (output_init(&output, invocation, REPORT_TEXT, error) < 0)
        return -1;
    AUTO_FREE char *path = package_find(invocation->operands.items[0], error);
    if (!path || package_load_for(&package, path, PURPOSE_FULL, error) < 0)
        return -1;

    /* Prose is wrapped for a pager too. */
    AUTO(page) page = {.terminal = output.terminal};
    if (page.terminal.width == 0 || page.terminal.width > READABLE_COLUMNS)
        page.terminal.width = READABLE_COLUMNS;
    if (overview_put_problem(&page, &package.problem, &package.materials, error) < 0)
        return -1;
    page_write(&page, output.stream);
    return output_finish(&output, error) < 0 ? -1 : EXIT_CLEAN;
}

const struct command command_show = {
    .name = "show",
    .operands = "PROBLEM",
    .summary = "Print a problem's statement and samples",
    .description = "Prints the title, the limits, the statement and the samples. A statement in\n"
                   "Markdown or LaTeX is shown as plain text; of a PDF, the path is shown.\n",
    .example = "judge show sortcards",
    .flags = (const struct flag *const[]){&flag_output, NULL},
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run_show,
};
