/* Knows a format by its files. Judged as a plain folder it would lose its limits and checker. */
#include "package/unsupported_formats.h"

static const struct {
    const char *format;
    const char *file;
    const char *other_sign; /* since the file's name alone could be anyone's */
    const char *way_out;
} formats[] = {
    {"TPS", "problem.json", "subtasks.json", "name its folder tests/ as the problem"},
    {"library-checker", "info.toml", "checker.cpp", "copy in/ and out/ to a folder of their own"},
};

static const char *const settings_files[] = {"problem.json", "subtasks.json", "info.toml",
                                             "init.yml", "problem.conf"};

void unsupported_formats_check(struct loader *loader)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (loader_has(loader, formats[i].file) && loader_has(loader, formats[i].other_sign))
            loader_report(loader, SEVERITY_FATAL, formats[i].file,
                          "the %s format is not supported; to judge on the tests alone, %s, and "
                          "give -t, -m and --checker",
                          formats[i].format, formats[i].way_out);
    }
    for (size_t i = 0; i < COUNT_OF(settings_files); i++) {
        if (loader_has(loader, settings_files[i]))
            loader_note(loader, "%s was not read, so any limits in it do not apply",
                        settings_files[i]);
    }
}
