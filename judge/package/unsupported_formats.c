/* Knows a format by its files. Judged as a plain folder it would lose its limits and checker. */
#include "package/unsupported_formats.h"

#include "base/path.h"
#include "package/cms_contest.h"
#include "package/readers.h"

#define TESTS_ALONE(step) "to judge on the tests alone, " step ", and give -t, -m and --checker"

static const struct unsupported_format {
    const char *name;
    const char *file;
    const char *signs[2]; /* one must be there too, since the file's name could be anyone's */
    const char *way_out;
} formats[] = {
    {"TPS",
     "problem.json",
     {"subtasks.json", "subtasks"},
     TESTS_ALONE("name its folder tests/ as the problem")},
    {"library-checker",
     "info.toml",
     {"checker.cpp", "task.md"},
     TESTS_ALONE("copy in/ and out/ to a folder of their own")},
    {"Terry", "task.yaml", {"managers"}, "its inputs are made anew for each attempt"},
    {"task-maker",
     "task.yaml.orig",
     {"sol", "gen"},
     "run task-maker, which writes a task.yaml for CMS"},
};

static const char *const settings_files[] = {"problem.json", "subtasks.json", "info.toml",
                                             "init.yml", "problem.conf"};

static const struct unsupported_format *find_format(const char *folder)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const struct unsupported_format *format = &formats[i];
        if (path_holds(folder, format->file) &&
            (path_holds(folder, format->signs[0]) ||
             (format->signs[1] && path_holds(folder, format->signs[1]))))
            return format;
    }
    return NULL;
}

static bool is_unsupported(const char *folder)
{
    return find_format(folder) != NULL;
}

static void refuse(struct loader *loader)
{
    const struct unsupported_format *format = find_format(loader->problem->path);
    if (format)
        loader_report(loader, SEVERITY_FATAL, format->file, "the %s format is not supported; %s",
                      format->name, format->way_out);
    else
        loader_report(loader, SEVERITY_FATAL, "", "changed while it was read");
}

const struct format_reader unsupported_reader = {is_unsupported, refuse};

void unsupported_formats_note(struct loader *loader)
{
    const char *folder = loader->problem->path;
    AUTO(strlist) tasks = {0};
    if (!plain_tests_folder(folder) && cms_contest_list(folder, &tasks))
        loader_report(loader, SEVERITY_FATAL, "",
                      "this is a CMS contest; name one of its tasks, such as %s",
                      path_name(tasks.items[0]));
    if (loader_has(loader, "task.yaml"))
        loader_note(loader, "task.yaml was not read, as this is no CMS task with input/");
    for (size_t i = 0; i < COUNT_OF(settings_files); i++) {
        if (loader_has(loader, settings_files[i]))
            loader_note(loader, "%s was not read, so any limits in it do not apply",
                        settings_files[i]);
    }
}
