/* judge show: prints a problem's statement and samples. */
#include "cli/common/output.h"
#include "package/package.h"
#include "report/statement.h"
#include "report/text/overview.h"

enum {
    READABLE_COLUMNS = 80
};

static int write_text(const struct output *output, const struct package *package,
                      struct error *error)
{
    /* Prose is wrapped for a pager too. */
    AUTO(page) page = {.terminal = output->terminal};
    if (page.terminal.width == 0 || page.terminal.width > READABLE_COLUMNS)
        page.terminal.width = READABLE_COLUMNS;
    if (overview_put_problem(&page, package->problem, &package->materials, error) < 0)
        return -1;
    page_write(&page, output->stream);
    return 0;
}

static int run_show(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(package) package = {0};
    if (output_init(&output, invocation, REPORT_TEXT | REPORT_HTML, error) < 0)
        return -1;
    AUTO_FREE char *path = package_find(invocation->operands.items[0], error);
    if (!path || package_load_for(&package, path, PURPOSE_FULL, error) < 0)
        return -1;
    int status = output.format == REPORT_HTML ? statement_write_html(output.stream, package.problem,
                                                                     &package.materials, error)
                                              : write_text(&output, &package, error);
    return status < 0 || output_finish(&output, error) < 0 ? -1 : EXIT_CLEAN;
}

const struct command command_show = {
    .name = "show",
    .operands = "PROBLEM",
    .summary = "Print a problem's statement and samples",
    .description =
        "Prints the title, the limits, the statement and the samples. A statement in\n"
        "Markdown or LaTeX is shown as plain text, or with --format html as a page with\n"
        "its formulas and images. Of a PDF, the path is shown.\n",
    .example = "judge show sortcards",
    .flags = (const struct flag *const[]){&flag_format, &flag_output, NULL},
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run_show,
};
