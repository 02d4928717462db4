/* Asks each toolchain in its own way: objdump, the class files, or Python's syntax tree. */
#include "engine/check/own_symbols.h"

#include <fcntl.h>
#include <string.h>

#include "base/embed.h"
#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "engine/call/call_build.h"
#include "engine/call/call_code.h"
#include "engine/call/driver_files.h"
#include "engine/check/unit_framework.h"
#include "engine/check/unit_tests.h"
#include "engine/run/package_tool.h"
#include "engine/run/run_verdict.h"
#include "language/class_symbols.h"
#include "language/disassembly.h"

#define MOST_LISTING_BYTES (256 * MIB)

EMBED(python_lister, "engine/drivers/judge_symbols.py");

/* COMMAND may be null. */
static int run_lister(const struct check_run *run, const struct build *build,
                      const struct strlist *command, struct buffer *printed, struct error *error)
{
    const struct problem *problem = run->submission->problem;
    if (build->failure)
        return error_system(error, "it does not compile for a look inside: %s", build->failure);
    struct tool_call call = {.build = build,
                             .command = command,
                             .hides_own_files = true,
                             .limits = problem->validator_limits,
                             .printed = printed};
    call.limits.output_bytes = MOST_LISTING_BYTES;
    AUTO(tool_report) report = {0};
    if (tool_run(run->worker, problem, &call, &report, error) < 0)
        return -1;
    if (report.run.verdict == VERDICT_AC)
        return 0;
    AUTO_FREE char *line = message_first_line(buffer_text(&report.errors));
    return error_system(error, "the program that lists its functions %s%s%s", report.run.message,
                        line ? ": " : "", line ? line : "");
}

/* Every call stays the one that was written: none is inlined, worked out, or made a macro. The
 * program is never run, so it need not be whole. CONTEXT is the build to look into. */
static int keep_calls(struct recipe *recipe, const char *support, const void *context,
                      struct error *error)
{
    (void)support;
    (void)error;
    const struct build *build = context;
    recipe_release(recipe);
    recipe_copy(recipe, &build->recipe);
    recipe->variant = VARIANT_DEBUG;
    recipe->may_lack_main = false;
    strlist_split(&recipe->last_flags,
                  "-O0 -g1 -w -fno-builtin -fno-lto -U_FORTIFY_SOURCE -D__NO_CTYPE "
                  "-Wl,--unresolved-symbols=ignore-all,--no-gc-sections",
                  " ");
    return 0;
}

static int find_in_build(const struct check_run *run, const struct build *whole,
                         struct symbols *symbols, struct error *error)
{
    AUTO_FREE char *name = xasprintf("symbols of %s", whole->output_path);
    const struct build_change plainly = {name,       VARIANT_DEBUG, false,
                                         keep_calls, whole,         TRACING_OFF};
    AUTO(strlist) command = {0};
    AUTO(buffer) listing = {0};
    char *objdump = toolchain_search("objdump");
    if (!objdump)
        return error_system(error, "this check needs objdump; install the package binutils");
    strlist_add_take(&command, objdump);
    const struct build *build = build_derive(run->worker, whole, &plainly, error);
    if (!build)
        return -1;
    strlist_split(&command, DISASSEMBLY_FLAGS, " ");
    strlist_addf(&command, "%s/program", build->output_path);
    if (run_lister(run, build, &command, &listing, error) < 0)
        return -1;
    if (strstr(buffer_text(&listing), "\nno symbols\n"))
        return error_system(error, "its program has been stripped of its symbols");
    disassembly_read(buffer_text(&listing), symbols);
    return 0;
}

static int find_in_program(const struct check_run *run, struct symbols *symbols,
                           struct error *error)
{
    return find_in_build(run, run->submission->build, symbols, error);
}

/* SEEN has the output folders of the builds that have been looked into. */
static int find_in_tests(const struct check_run *run, const struct build *build, struct map *seen,
                         struct symbols *symbols, struct error *error)
{
    if (build->failure || map_get(seen, build->output_path, NULL))
        return 0;
    map_put(seen, build->output_path, 0);
    return find_in_build(run, build, symbols, error);
}

/* A template, or a method that is written in its class, is compiled only where it is called. That
 * may be in a test alone. */
static int find_in_program_and_tests(const struct check_run *run, struct symbols *symbols,
                                     struct error *error)
{
    const struct problem *problem = run->submission->problem;
    AUTO(map) seen = {0};
    ARRAY_EACH (test, &problem->cases) {
        const struct build *build =
            test->call ? call_build(run->worker, run->submission, test, error) : NULL;
        if (test->call && (!build || find_in_tests(run, build, &seen, symbols, error) < 0))
            return -1;
    }
    ARRAY_EACH (check, &problem->checks) {
        AUTO(unit_suite) suite = {0};
        if (check->kind == CHECK_UNIT_TESTS &&
            (unit_suite_init(&suite, run->worker, run->submission, check, VARIANT_RELEASE, error) <
                 0 ||
             find_in_tests(run, suite.submission.build, &seen, symbols, error) < 0))
            return -1;
    }
    return find_in_program(run, symbols, error);
}

static int find_in_classes(const struct check_run *run, struct symbols *symbols,
                           struct error *error)
{
    AUTO_CLOSE int folder = tree_open_at(AT_FDCWD, run->submission->build->output_path, error);
    return folder < 0 ? -1 : class_symbols_read_all(folder, symbols, error);
}

/* It is told what the tests of the problem, which is CONTEXT, ask for. */
static int add_python_lister(struct recipe *recipe, const char *support, const void *context,
                             struct error *error)
{
    (void)support;
    const struct problem *problem = context;
    AUTO(strlist) calls = {0};
    AUTO(strlist) tests = {0};
    AUTO(buffer) data = {0};
    ARRAY_EACH (test, &problem->cases) {
        if (test->call)
            call_code_list_names(dialect_find("python3"), test->call, &calls);
    }
    call_code_list_names(dialect_find("python3"), problem->prelude ? problem->prelude : "", &calls);
    ARRAY_EACH (check, &problem->checks) {
        if (check->kind == CHECK_UNIT_TESTS && unit_files_add(recipe, check, &tests, error) < 0)
            return -1;
    }
    driver_list_python(&data, "CALLED", &calls);
    driver_list_python(&data, "TESTS", &tests);
    driver_add_python(recipe, python_lister, data.data);
    return 0;
}

/* It prints a symbol on each line: its role, name, line and file, with tabs between them. */
static int find_in_syntax(const struct check_run *run, struct symbols *symbols, struct error *error)
{
    const struct build_change listing = {
        .name = "symbols", .adapt = add_python_lister, .context = run->submission->problem};
    const struct build *build = build_derive(run->worker, run->submission->build, &listing, error);
    AUTO(buffer) printed = {0};
    AUTO(strlist) lines = {0};
    if (!build || run_lister(run, build, NULL, &printed, error) < 0)
        return -1;
    strlist_split(&lines, buffer_text(&printed), "\n");
    ARRAY_EACH (line, &lines) {
        AUTO(strlist) fields = {0};
        int64_t number;
        strlist_split(&fields, *line, "\t");
        if (fields.count != 4 || !text_to_integer(fields.items[2], &number))
            return error_system(error, "cannot read the list of its functions");
        enum symbol_role role = text_equal(fields.items[0], "defined") ? SYMBOL_DEFINED
                                : text_equal(fields.items[0], "used")  ? SYMBOL_USED
                                                                       : SYMBOL_ALIAS;
        symbols_add(symbols, role, fields.items[1], fields.items[3], number);
    }
    return 0;
}

/* The user's name for the file that the toolchain calls NAME; null if it is not the user's. */
static const char *own_file(const struct recipe *recipe, const char *name)
{
    ARRAY_EACH (file, &recipe->files) {
        if (!file->supplied && text_equal(path_name(file->name), name))
            return file->given_name ? file->given_name : file->name;
    }
    return NULL;
}

int own_symbols_find(const struct check_run *run, struct symbols *symbols, struct error *error)
{
    static const struct {
        const char *language;
        int (*find)(const struct check_run *, struct symbols *, struct error *);
    } finders[] = {{"c", find_in_program},
                   {"cpp", find_in_program_and_tests},
                   {"java", find_in_classes},
                   {"python3", find_in_syntax}};
    const struct recipe *recipe = &run->submission->build->recipe;
    const struct language *language = recipe->toolchain->language;
    size_t i = 0;
    while (i < COUNT_OF(finders) && !text_equal(finders[i].language, language->counts_as))
        i++;
    if (i == COUNT_OF(finders))
        return error_system(error, "the judge cannot list the functions of a program in %s",
                            language->title);
    AUTO(symbols) all = {0};
    if (finders[i].find(run, &all, error) < 0)
        return -1;
    ARRAY_EACH (symbol, &all.all) {
        const char *file = symbol->file ? own_file(recipe, symbol->file) : NULL;
        if (file || !symbol->file)
            symbols_add(symbols, symbol->role, symbol->name, file, symbol->line);
    }
    return 0;
}
