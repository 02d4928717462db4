/* Writes the validators and the grader, each in a form that the target can build.
 *
 * A program that the target would not build or call rightly gets the scripts `build` and `run`.
 * DOMjudge moves all the files of a validator into one folder, so they are stored side by side,
 * and `build` first puts them back in their places. */
#include <string.h>

#include "base/embed.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/escape.h"
#include "engine/build/build.h"
#include "setter/export/exporter.h"

EMBED(adapter_source, "setter/export/embedded/adapter.c");

#define SHEBANG "#!/bin/sh\n"
#define HERE "\"$(dirname \"$0\")\""

/* A program with scripts, while it is written. */
struct scripted_program {
    struct exporter *exporter;
    const char *place;
    struct buffer build; /* the commands of that script */
};

static void scripted_program_release(struct scripted_program *scripted)
{
    buffer_release(&scripted->build);
}

static bool is_in(const struct build *build, const char *language)
{
    return !build->scripted && text_equal(build->toolchain->language->counts_as, language);
}

static bool is_python(const struct build *build)
{
    return is_in(build, "python3") || is_in(build, "pypy3");
}

static bool can_be_scripted(const struct build *build)
{
    return build->scripted || is_in(build, "c") || is_in(build, "cpp") || is_python(build) ||
           is_in(build, "java");
}

/* Whether the target would make the same program of its files. */
static bool needs_no_scripts(const struct exporter *exporter, const struct build *build)
{
    const struct recipe *recipe = &build->recipe;
    if (!exporter->target->builds_programs || recipe->subfolder || recipe->own_flags.count > 0)
        return false;
    if (build->scripted)
        return recipe_find_file(recipe, "build") != NULL;
    size_t sources = 0;
    ARRAY_EACH (file, &recipe->files)
        sources += language_owns(build->toolchain->language, file->name);
    if (is_python(build))
        return sources == 1 || text_equal(build->entry, "main.py");
    return (is_in(build, "c") || is_in(build, "cpp")) && sources == recipe->sources.count;
}

static int write_file(struct exporter *exporter, const char *name, const struct recipe_file *file,
                      struct error *error)
{
    return exporter_write(exporter, name, buffer_text(&file->contents), file->contents.length,
                          file->executable ? 0755 : 0644, error);
}

/* The files of a build have the problem's constants filled in. */
static int write_sources(struct exporter *exporter, const char *place, const struct build *build,
                         struct error *error)
{
    ARRAY_EACH (file, &build->recipe.files) {
        AUTO_FREE char *name = path_join(place, file->name);
        if (write_file(exporter, name, file, error) < 0)
            return -1;
    }
    return 0;
}

/* Adds commands that write a script `run`, which calls START, the script's folder, and END. */
static void add_starter(struct buffer *script, const char *start, const char *end)
{
    AUTO_FREE char *line = xasprintf("exec %s " HERE "%s \"$@\"", start, end);
    buffer_append_text(script, "printf '%s\\n' '#!/bin/sh' ");
    escape_shell(script, line);
    buffer_append_text(script, " >run\nchmod +x run\n");
}

/* Adds the commands that make the program `run` in the current folder. */
static void add_compilation(struct buffer *script, const struct build *build)
{
    const struct recipe *recipe = &build->recipe;
    AUTO(buffer) sources = {0};
    AUTO(buffer) entry = {0};
    escape_shell_words(&sources, &recipe->sources);
    buffer_append_char(&entry, is_python(build) ? '/' : ' ');
    escape_shell(&entry, build->entry ? build->entry : "");
    if (build->scripted) {
        buffer_append_text(script, recipe_find_file(recipe, "build") ? "./build\n" : "");
    } else if (is_python(build)) {
        add_starter(script, "python3", entry.data);
    } else if (is_in(build, "java")) {
        buffer_printf(script, "javac -encoding UTF-8 -d . %s\n", sources.data);
        add_starter(script, "java -Xss64m -cp", entry.data);
    } else {
        buffer_printf(script, "%s -std=%s -O2 -DONLINE_JUDGE -idirafter . -o run %s -lm -pthread\n",
                      is_in(build, "c") ? "gcc" : "g++",
                      recipe->standard ? recipe->standard : build->toolchain->language->standard,
                      sources.data);
    }
}

/* Stores the files of BUILD, and has the script make the program ROLE/run of them. */
static int add_part(struct scripted_program *scripted, const char *role, const struct build *build,
                    struct error *error)
{
    if (!can_be_scripted(build))
        return error_input(error,
                           "its %s is in %s, but only C, C++, Java and Python 3 can be exported",
                           role, build->toolchain->language->title);
    struct buffer *script = &scripted->build;
    const char *subfolder = build->recipe.subfolder; /* deep enough for the names that climb */
    AUTO_FREE char *folder = subfolder ? path_join(role, subfolder) : xstrdup(role);
    ARRAY_EACH (file, &build->recipe.files) {
        AUTO_FREE char *name = path_join(folder, file->name);
        AUTO_FREE char *flat = xasprintf("%s-%s", role, path_name(file->name));
        AUTO_FREE char *stored = exporter_free_place(scripted->exporter, scripted->place, flat);
        if (write_file(scripted->exporter, stored, file, error) < 0)
            return -1;
        buffer_printf(script, "place %s ", path_name(stored));
        escape_shell(script, name);
        buffer_printf(script, " %s\n", file->executable ? "755" : "644");
    }
    buffer_append_text(script, "cd ");
    escape_shell(script, folder);
    buffer_append_char(script, '\n');
    add_compilation(script, build);
    if (subfolder) {
        AUTO(buffer) inner = {0};
        buffer_append_char(&inner, '/');
        escape_shell(&inner, subfolder);
        buffer_append_text(&inner, "/run");
        buffer_printf(script, "cd \"$top/%s\"\n", role);
        add_starter(script, "", inner.data);
    }
    buffer_append_text(script, "cd \"$top\"\n\n");
    return 0;
}

static int write_script(const struct scripted_program *scripted, const char *name,
                        const char *start, const char *commands, struct error *error)
{
    AUTO_FREE char *place = path_join(scripted->place, name);
    AUTO_FREE char *text = xasprintf(SHEBANG "%s%s", start, commands);
    return exporter_write(scripted->exporter, place, text, strlen(text), 0755, error);
}

static int write_scripts(const struct scripted_program *scripted, const char *run,
                         struct error *error)
{
    static const char start[] = "set -e\ncd " HERE "\ntop=$PWD\n\n"
                                "place() {\n"
                                "    mkdir -p \"$(dirname \"$2\")\"\n"
                                "    cp \"$1\" \"$2\"\n"
                                "    chmod \"$3\" \"$2\"\n"
                                "}\n\n";
    if (write_script(scripted, "build", start, buffer_text(&scripted->build), error) < 0)
        return -1;
    return write_script(scripted, "run", "here=" HERE "\n", run, error);
}

/* For a program that is called as it is here, but with ARGS after its arguments. */
static int write_program(struct exporter *exporter, const char *place, const char *role,
                         const struct build *build, const char *args, struct error *error)
{
    if (!*args && needs_no_scripts(exporter, build))
        return write_sources(exporter, place, build, error);
    AUTO(scripted_program) scripted = {.exporter = exporter, .place = place};
    AUTO_FREE char *run = xasprintf("exec \"$here/%s/run\" \"$@\"%s\n", role, args);
    return add_part(&scripted, role, build, error) < 0 ? -1 : write_scripts(&scripted, run, error);
}

static const char *adapter_mode(const struct problem *problem)
{
    if (problem->protocol != PROTOCOL_TESTLIB)
        return "icpc";
    return !problem->scoring ? "testlib" : problem->points_are_percent ? "percent" : "points";
}

static int write_adapted(struct exporter *exporter, struct worker *worker, const char *place,
                         const char *args, struct error *error)
{
    const struct problem *problem = exporter->package.problem;
    const struct {
        const char *role;
        const struct program *program;
    } parts[] = {{"validator", &problem->output_validator}, {"interactor", &problem->interactor}};
    AUTO(scripted_program) scripted = {.exporter = exporter, .place = place};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!program_present(parts[i].program))
            continue;
        const struct build *build =
            build_shared(worker, problem, parts[i].program, ROLE_TOOL, error);
        if (!build || add_part(&scripted, parts[i].role, build, error) < 0)
            return -1;
    }
    buffer_append_text(&scripted.build, "gcc -O2 -o adapter adapter.c -lm\n");
    AUTO_FREE char *name = path_join(place, "adapter.c");
    AUTO_FREE char *run =
        xasprintf("exec \"$here/adapter\" %s \"$here\" \"$@\"%s\n", adapter_mode(problem), args);
    if (exporter_write_text(exporter, name, adapter_source, error) < 0)
        return -1;
    return write_scripts(&scripted, run, error);
}

static int write_output_validator(struct exporter *exporter, struct worker *worker,
                                  struct error *error)
{
    const struct problem *problem = exporter->package.problem;
    const char *place = exporter->target->uses_problemtools ? "output_validator/validator"
                                                            : "output_validators/validator";
    AUTO(buffer) args = {0};
    ARRAY_EACH (arg, &exporter->plan.common_args) {
        if (export_place_of_args(exporter) != ARGS_IN_SCRIPT)
            break;
        buffer_append_char(&args, ' ');
        escape_shell(&args, *arg);
    }
    if (exporter->plan.has_adapter)
        return write_adapted(exporter, worker, place, buffer_text(&args), error);
    if (!program_present(&problem->output_validator))
        return 0;
    const struct build *build =
        build_shared(worker, problem, &problem->output_validator, ROLE_TOOL, error);
    return build ? write_program(exporter, place, "validator", build, buffer_text(&args), error)
                 : -1;
}

static int write_input_validator(struct exporter *exporter, struct worker *worker,
                                 const struct input_validator *validator, struct error *error)
{
    const struct program *program = &validator->program;
    bool is_testlib = validator->kind == VALIDATOR_TESTLIB;
    const struct build *build = NULL;
    if (is_testlib || validator->kind == VALIDATOR_KATTIS) {
        build = build_shared(worker, exporter->package.problem, program, ROLE_TOOL, error);
        if (!build && (is_testlib || !error_means_skip(error)))
            return -1;
        error_release(error);
    }
    if (!is_testlib && (!build || !can_be_scripted(build))) { /* problemtools may know it */
        bool as_file = program->files.count == 1;
        AUTO_FREE char *place = exporter_free_place(
            exporter, "input_validators", as_file ? program->files.items->name : program->name);
        return exporter_copy_program(exporter, place, program, as_file, error);
    }
    AUTO_FREE char *stem = path_stem(program->name);
    AUTO_FREE char *place = exporter_free_place(exporter, "input_validators", stem);
    if (!is_testlib)
        return write_program(exporter, place, "validator", build, "", error);
    AUTO(scripted_program) scripted = {.exporter = exporter, .place = place};
    if (add_part(&scripted, "validator", build, error) < 0)
        return -1;
    return write_scripts(
        &scripted,
        "\"$here/validator/run\" \"$@\"\ncase $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac\n",
        error);
}

static int write_input_validators(struct exporter *exporter, struct worker *worker,
                                  struct error *error)
{
    static const char stand_in[] = "# Replace this with a program that exits with 42 only if the "
                                   "input on stdin is valid.\nimport sys\n\nsys.exit(42)\n";
    const struct materials *materials = &exporter->package.materials;
    size_t written = 0;
    for (size_t i = 0; i < materials->input_validators.count; i++) {
        const struct input_validator *validator = &materials->input_validators.items[i];
        if (!data_plan_serves_validator(materials, i)) {
            strlist_addf(&exporter->notes,
                         "the input validator %s is left out, as all of them must take the same "
                         "arguments, without spaces",
                         validator->program.name);
            continue;
        }
        if (write_input_validator(exporter, worker, validator, error) < 0)
            return -1;
        written++;
    }
    if (written > 0)
        return 0;
    strlist_addf(&exporter->notes,
                 "%s demands an input validator, so the package has one that accepts anything",
                 exporter->target->title);
    return exporter_write_text(exporter, "input_validators/accepts_anything.py", stand_in, error);
}

static int write_grader(struct exporter *exporter, struct worker *worker, struct error *error)
{
    const struct problem *problem = exporter->package.problem;
    if (!program_present(&problem->grader) || !problem->scoring || !exporter->target->has_graders)
        return 0;
    const struct build *build = build_shared(worker, problem, &problem->grader, ROLE_TOOL, error);
    return build ? write_program(exporter, "graders/grader", "grader", build, "", error) : -1;
}

static int write_inclusions(struct exporter *exporter, struct error *error)
{
    ARRAY_EACH (inclusion, &exporter->package.problem->inclusions) {
        AUTO_FREE char *place = path_join("include", inclusion->language);
        if (exporter->target->has_inclusions &&
            exporter_copy_program(exporter, place, &inclusion->files, false, error) < 0)
            return -1;
    }
    return 0;
}

int export_write_validators(struct exporter *exporter, struct worker *worker, struct error *error)
{
    if (write_output_validator(exporter, worker, error) < 0 ||
        write_grader(exporter, worker, error) < 0 || write_inclusions(exporter, error) < 0)
        return -1;
    return exporter->target->uses_problemtools ? write_input_validators(exporter, worker, error)
                                               : 0;
}
