/* The check that is a script of the teacher's. It runs in a folder that holds the submission, gets
 * the names of the user's source files, and passes it by exiting with 0. */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "engine/check/check_run.h"
#include "engine/run/package_tool.h"
#include "engine/run/run_verdict.h"
#include "engine/run/sanitized_run.h"

enum {
    FIRST_SHELL_CODE = 126 /* from here on, a shell says that it could not run a command */
};

static void list_files(const struct built_submission *submission, struct program *files,
                       struct strlist *sources)
{
    const struct build *build = submission->build;
    const struct language *language = build->toolchain->language;
    const struct program *provided = problem_inclusion(submission->problem, language->counts_as);
    ARRAY_EACH (file, &submission->program->files) {
        if (provided && program_find_file(provided, file->name))
            continue;
        program_add_file(files, file->name, file->path);
        if (submission->program->files.count == 1 || language_takes(language, file->name))
            strlist_add_take(sources, recipe_argument(file->name));
    }
    ARRAY_EACH (name, &build->found_names) {
        AUTO_FREE char *path = path_join(build->source_path, *name);
        if (!text_starts_with(*name, "../"))
            program_add_file(files, *name, path);
    }
    for (size_t i = 0; provided && i < provided->files.count; i++)
        program_add_file(files, provided->files.items[i].name, provided->files.items[i].path);
}

/* A shell or an interpreter names the script when it complains of it. A script may then go on and
 * pass everybody, as `! typo "$@"` does. */
static bool is_broken(const struct tool_report *report, const struct build *script)
{
    const struct case_result *run = &report->run;
    bool exited = run->verdict == VERDICT_AC || (run->verdict == VERDICT_RTE && run->signal == 0);
    AUTO_FREE char *folder = xasprintf("%s/", script->source_path);
    return !exited || run->exit_code >= FIRST_SHELL_CODE ||
           strstr(buffer_text(&report->errors), folder);
}

static char *summary_of(const struct buffer *printed, const struct build *script,
                        const struct check *check)
{
    AUTO(strlist) lines = {0};
    stderr_split_lines(printed, &lines);
    AUTO_FREE char *joined = strlist_join(&lines, "; ");
    AUTO_FREE char *folder = xasprintf("%s/", script->source_path);
    AUTO_FREE char *entry = xasprintf("%srun", folder);
    replace_take(&joined, text_replaced(joined, script->scripted ? entry : folder,
                                        script->scripted ? check->program.name : ""));
    return message_first_line(joined);
}

int check_script(struct check_run *run, struct error *error)
{
    const struct problem *problem = run->submission->problem;
    const struct program *script = &run->check->program;
    AUTO(program) files = {0};
    AUTO(strlist) sources = {0};
    list_files(run->submission, &files, &sources);
    const struct tool_call call = {
        .build = build_shared(run->worker, problem, script, ROLE_TOOL, error),
        .args = &sources,
        .files = &files,
        .hides_own_files = script->files.count == 1,
        .limits = problem->validator_limits,
        .output = -1,
    };
    AUTO(tool_report) report = {0};
    if (!call.build || tool_run(run->worker, problem, &call, &report, error) < 0)
        return -1;
    bool passed = report.run.verdict == VERDICT_AC;
    AUTO_FREE char *said = summary_of(&report.errors, call.build, run->check);
    if (is_broken(&report, call.build))
        return error_system(error, "%s %s%s%s", script->name,
                            passed ? "has a fault" : report.run.message, said ? ": " : "",
                            said ? said : "");
    if (!passed && !said)
        said = xasprintf("%s %s", script->name, report.run.message);
    check_run_conclude_take(run, passed, TAKE(said));
    return 0;
}
