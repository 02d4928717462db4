/* judge show: prints a problem's statement and samples, or a booklet of several. */
#include <sys/param.h>

#include "base/path.h"
#include "base/text.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/message.h"
#include "cli/common/output.h"
#include "cli/common/verify_command.h"
#include "engine/time_limit.h"
#include "package/package.h"
#include "report/booklet.h"
#include "report/statement.h"
#include "report/text/overview.h"

enum {
    READABLE_COLUMNS = 80
};

static const struct flag flag_title = {.name = "title",
                                       .kind = FLAG_TEXT,
                                       .value_name = "TEXT",
                                       .help = "Put this on the cover of the booklet"};
static const struct flag flag_via = {.name = "via",
                                     .kind = FLAG_TEXT,
                                     .value_name = "TOOL",
                                     .help = "Make the PDF with this: browser or latex"};

struct packages {
    ARRAY(struct package) all;
};

static void packages_release(struct packages *packages)
{
    ARRAY_EACH (package, &packages->all)
        package_release(package);
    ARRAY_RELEASE(&packages->all);
}

static int load(struct packages *packages, const struct invocation *invocation, struct error *error)
{
    AUTO(strlist) paths = {0};
    if (verify_command_list_problems(invocation, false, &paths, error) < 0)
        return -1;
    ARRAY_EACH (path, &paths) {
        ARRAY_PUSH(&packages->all, {0});
        if (package_load_for(ARRAY_LAST(&packages->all), *path, PURPOSE_FULL, error) < 0)
            return -1;
    }
    return 0;
}

static int write_text(const struct output *output, const struct packages *packages,
                      struct error *error)
{
    /* Prose is wrapped for a pager too. */
    AUTO(page) page = {.terminal = output->terminal};
    if (page.terminal.width == 0 || page.terminal.width > READABLE_COLUMNS)
        page.terminal.width = READABLE_COLUMNS;
    ARRAY_EACH (package, &packages->all) {
        if (package != packages->all.items)
            page_end_line(&page);
        if (overview_put_problem(&page, package->problem, &package->materials, error) < 0)
            return -1;
    }
    page_write(&page, output->stream);
    return 0;
}

/* Contestants need the time limit as a number, so one that is not stated is derived. */
static int fill_booklet(struct booklet *booklet, const struct packages *packages,
                        const struct invocation *invocation, struct error *error)
{
    int64_t memory_bytes = 0; /* of the problems that need an engine */
    ARRAY_EACH (package, &packages->all) {
        if (package->problem->limits.cpu_ns == 0)
            memory_bytes = MAX(memory_bytes, package->problem->limits.memory_bytes);
    }
    struct engine *engine = NULL;
    if (memory_bytes > 0 && !(engine = judge_flags_start_engine(invocation, memory_bytes, error)))
        return -1;
    ARRAY_EACH (package, &packages->all) {
        struct limits limits = package->problem->limits;
        AUTO(error) failure = {0};
        if (engine && time_limit_settle(engine, package, &limits, &failure) < 0)
            message_warning("%s: no time limit is shown: %s", package->problem->name,
                            failure.message);
        ARRAY_PUSH(&booklet->entries, {package->problem, &package->materials, limits.cpu_ns});
    }
    engine_free(engine);
    return 0;
}

static int write_booklet(const struct output *output, const struct packages *packages,
                         const struct invocation *invocation, struct error *error)
{
    const char *title = flag_text(invocation, &flag_title);
    const char *via = flag_text(invocation, &flag_via);
    enum typesetter typesetter = !via                       ? TYPESETTER_ANY
                                 : text_equal(via, "latex") ? TYPESETTER_LATEX
                                                            : TYPESETTER_BROWSER;
    AUTO(booklet) booklet = {.title = title || packages->all.count == 1 ? title : "Problems"};
    if (fill_booklet(&booklet, packages, invocation, error) < 0 ||
        (output->format == REPORT_PDF
             ? booklet_write_pdf(output->stream, &booklet, typesetter, error)
             : booklet_write_html(output->stream, &booklet, error)) < 0)
        return -1;
    ARRAY_EACH (warning, &booklet.warnings)
        message_warn_of(*warning);
    return 0;
}

static int check_flags(const struct output *output, const struct invocation *invocation,
                       struct error *error)
{
    const char *via = flag_text(invocation, &flag_via);
    if (via && !text_equal(via, "browser") && !text_equal(via, "latex"))
        return error_input(error, "give --via browser or --via latex");
    if (via && output->format != REPORT_PDF)
        return error_input(error, "--via goes with --format pdf");
    if (flag_given(invocation, &flag_title) && output->format == REPORT_TEXT)
        return error_input(error, "--title goes with --format html or --format pdf");
    const char *file = flag_text(invocation, &flag_output);
    if (file && !flag_given(invocation, &flag_format) && path_matches(file, "*.pdf *.html"))
        message_warning("%s gets plain text; give --format pdf or --format html", file);
    if (output->format == REPORT_PDF && output->terminal.width > 0)
        return error_input(error, "a PDF is not for the terminal; give -o FILE");
    return 0;
}

static int write_problems(const struct output *output, const struct packages *packages,
                          const struct invocation *invocation, struct error *error)
{
    const struct package *first = packages->all.items;
    if (output->format == REPORT_TEXT)
        return write_text(output, packages, error);
    if (output->format == REPORT_HTML && packages->all.count == 1 &&
        !flag_given(invocation, &flag_title))
        return statement_write_html(output->stream, first->problem, &first->materials, error);
    return write_booklet(output, packages, invocation, error);
}

static int run_show(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(packages) packages = {0};
    if (output_init(&output, invocation, REPORT_TEXT | REPORT_HTML | REPORT_PDF, error) < 0 ||
        check_flags(&output, invocation, error) < 0 || load(&packages, invocation, error) < 0 ||
        write_problems(&output, &packages, invocation, error) < 0)
        return -1;
    return output_finish(&output, error) < 0 ? -1 : EXIT_CLEAN;
}

const struct command command_show = {
    .name = "show",
    .operands = "PROBLEM...",
    .summary = "Print a problem's statement and samples",
    .description =
        "Prints the title, the limits, the statement and the samples. A statement in\n"
        "Markdown or LaTeX is shown as plain text, or with --format html as a page with\n"
        "its formulas and images. Of a PDF, the path is shown.\n"
        "\n"
        "Several problems, or a folder of them, make a booklet with a cover. For\n"
        "--format pdf, Chromium, Chrome or pdflatex must be installed.\n",
    .example = "judge show sortcards",
    .flags = (const struct flag *const[]){&flag_format, &flag_output, &flag_title, &flag_via,
                                          &flag_sandbox, NULL},
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run_show,
};
