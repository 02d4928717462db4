/* judge list: shows the problems that can be named, or those in a folder. */
#include "cli/common/message.h"
#include "cli/common/output.h"
#include "package/package.h"
#include "record/record.h"
#include "report/text/overview.h"

static void write_record(FILE *stream, const struct problem *problem, const char *path)
{
    AUTO(json_writer) record = {0};
    record_begin(&record, "problem");
    json_put_text(&record, "name", problem->name);
    json_put_text(&record, "title", problem->title);
    json_put_text(&record, "path", path);
    json_put_bool(&record, "scoring", problem->scoring);
    json_put_bool(&record, "interactive", problem->interactive);
    json_put_integer(&record, "passes", problem->passes);
    json_put_bool(&record, "output_only", problem->output_only);
    json_begin_object(&record, "limits");
    if (problem->limits.cpu_ns > 0)
        record_put_ms(&record, "cpu_ms", problem->limits.cpu_ns);
    else
        json_put_text(&record, "cpu_ms", NULL);
    record_put_kib(&record, "memory_kib", problem->limits.memory_bytes);
    record_put_kib(&record, "output_kib", problem->limits.output_bytes);
    json_end(&record);
    json_put_integer(&record, "cases", (int64_t)problem->cases.count);
    json_put_number(&record, "max_score", problem->groups.items->max_score);
    record_write(&record, stream);
}

static int find_paths(const struct strlist *folders, struct strlist *paths, struct error *error)
{
    if (folders->count == 0)
        package_list_named(paths);
    ARRAY_EACH (folder, folders) {
        size_t known = paths->count;
        if (package_list(*folder, paths, error) < 0)
            return -1;
        if (paths->count == known)
            return error_input(error, "%s: holds no problem", *folder);
    }
    if (paths->count == 0)
        message_warning("there is no problem in ./problems or in JUDGE_PATH");
    return 0;
}

static int run_list(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(strlist) paths = {0};
    if (output_init(&output, invocation, REPORT_TEXT | REPORT_JSON, error) < 0 ||
        find_paths(&invocation->operands, &paths, error) < 0)
        return -1;

    int status = EXIT_CLEAN;
    AUTO(overview_table) table = {0};
    ARRAY_EACH (path, &paths) {
        AUTO(package) package = {0};
        AUTO(error) fault = {0};
        if (package_load(&package, *path, &fault) < 0) {
            message_error("%s", fault.message);
            status = fault.kind == ERROR_SYSTEM ? EXIT_JUDGE_ERROR : EXIT_BAD_INPUT;
        } else if (output.format == REPORT_JSON) {
            write_record(output.stream, package.problem, *path);
        } else {
            overview_table_add(&table, package.problem);
        }
    }
    AUTO(page) page = {.terminal = output.terminal};
    overview_table_put(&page, &table);
    page_write(&page, output.stream);
    return output_finish(&output, error) < 0 ? -1 : status;
}

const struct command command_list = {
    .name = "list",
    .operands = "[FOLDER...]",
    .summary = "List problems",
    .description = "Lists the problems that can be given by name: those in ./problems, in the\n"
                   "folders of JUDGE_PATH, and those that ship with the program. With folders, it\n"
                   "lists the problems in and below them. A problem that cannot be read is named\n"
                   "on stderr, and the others are still listed.\n",
    .example = "judge list --json | jq -r .name",
    .flags = (const struct flag *const[]){&flag_json, &flag_format, &flag_output, NULL},
    .most_operands = ANY_NUMBER,
    .run = run_list,
};
