/* judge diff: what changed between two files of records. */
#include "record/diff.h"
#include "base/text.h"
#include "cli/common/output.h"
#include "record/change.h"
#include "report/text/changes.h"

static int read_operand(const char *path, struct recorded_results *results, struct error *error)
{
    return record_read_results(text_equal(path, "-") ? "/dev/stdin" : path, results, error);
}

static int run_diff(const struct invocation *invocation, struct error *error)
{
    const char *old_path = invocation->operands.items[0];
    const char *new_path = invocation->operands.items[1];
    if (text_equal(old_path, "-") && text_equal(new_path, "-"))
        return error_input(error, "only one of OLD and NEW can be standard input");

    AUTO(output) output = {0};
    AUTO(recorded_results) before = {0};
    AUTO(recorded_results) after = {0};
    if (output_init(&output, invocation, REPORT_TEXT | REPORT_JSON, error) < 0 ||
        read_operand(old_path, &before, error) < 0 || read_operand(new_path, &after, error) < 0)
        return -1;
    if (before.count == 0 && after.count == 0)
        return error_input(error, "neither %s nor %s holds a result", old_path, new_path);

    AUTO(changes) changes = {0};
    changes_init(&changes, &before, &after);
    if (output.format == REPORT_JSON)
        record_write_changes(output.stream, &changes);
    else
        changes_write(output.stream, &changes, &output.terminal, output.verbosity);
    if (output_finish(&output, error) < 0)
        return -1;
    return changes.regressed > 0 ? EXIT_FINDING : EXIT_CLEAN;
}

const struct command command_diff = {
    .name = "diff",
    .operands = "OLD NEW",
    .summary = "Show what changed between two files of results",
    .description = "Compares two files of records, as --json writes them; - is standard input.\n"
                   "It shows changed verdicts and scores, new and vanished entries, and time or\n"
                   "memory that grew beyond noise. A regression is marked with ! and gives exit\n"
                   "status 1; other changes do not.\n",
    .example = "judge verify --json | judge diff before.jsonl -",
    .flags = (const struct flag *const[]){&flag_format, &flag_json, &flag_output, &flag_verbose,
                                          &flag_quiet, NULL},
    .fewest_operands = 2,
    .most_operands = 2,
    .run = run_diff,
};
