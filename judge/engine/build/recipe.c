/* Reads a program's files, and applies the language's and the problem's rules to them. */
#include "engine/build/recipe.h"

#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/version.h"
#include "codec/encoding.h"
#include "codec/escape.h"
#include "engine/build/function_wrapper.h"
#include "engine/build/import_name.h"
#include "engine/build/module_starter.h"
#include "engine/call/call_language.h"

enum {
    MOST_FILE_BYTES = 256 << 20,
    MOST_GROWTH_BYTES = 256 << 20, /* of all the files, as constants are replaced */
    PRECOMPILED_SECONDS = 120,
    PRECOMPILED_MIB = 2048,
};

/* Raise this when builds that are already stored must not be used again. */
#define BUILD_FORMAT "2"

/* What a package's scripts may call. The first that is installed sets their PATH. */
static const char *const script_languages[] = {"python3", "cpp", "java", "c"};

static void recipe_file_release(struct recipe_file *file)
{
    free(file->name);
    free(file->given_name);
    buffer_release(&file->contents);
}

struct recipe_file *recipe_find_file(const struct recipe *recipe, const char *name)
{
    ARRAY_EACH (file, &recipe->files) {
        if (text_equal(file->name, name))
            return file;
    }
    return NULL;
}

struct recipe_file *recipe_supply(struct recipe *recipe, const char *name, const char *text)
{
    struct recipe_file *file = recipe_find_file(recipe, name);
    if (!file) {
        ARRAY_PUSH(&recipe->files, {0});
        file = ARRAY_LAST(&recipe->files);
    }
    struct recipe_file supplied = {.name = xstrdup(name), .supplied = true};
    buffer_append_text(&supplied.contents, text);
    SWAP(*file, supplied);
    recipe_file_release(&supplied);
    return file;
}

const struct strlist *recipe_flags(const struct recipe *recipe)
{
    if (recipe->own_flags.count > 0)
        return &recipe->own_flags;
    return recipe->assignment_flags ? recipe->assignment_flags
                                    : &recipe->toolchain->language->flags;
}

char *recipe_source_folder(const struct recipe *recipe)
{
    return recipe->subfolder ? path_join(SOURCE_FOLDER, recipe->subfolder) : xstrdup(SOURCE_FOLDER);
}

char *recipe_argument(const char *name)
{
    return xasprintf("%s%s", strchr("-@+", *name) ? "./" : "", name);
}

static bool is_text(const struct buffer *contents)
{
    return strlen(buffer_text(contents)) == contents->length;
}

/* Adds the files of PROGRAM, in place of any that have the same names. */
static int add_files(struct recipe *recipe, const struct problem *problem,
                     const struct program *program, bool supplied, struct error *error)
{
    size_t room = MOST_GROWTH_BYTES;
    ARRAY_EACH (source, &program->files) {
        struct recipe_file *file = recipe_find_file(recipe, source->name);
        if (!file) {
            ARRAY_PUSH(&recipe->files, {.name = xstrdup(source->name)});
            file = ARRAY_LAST(&recipe->files);
        }
        file->supplied = supplied;
        file->uncompiled = source->uncompiled;
        buffer_release(&file->contents);
        if (file_read(source->path, MOST_FILE_BYTES, &file->contents, error) < 0)
            return error_blame(error, ERROR_INPUT);
        room += file->contents.length;
        if (program->from_package && is_text(&file->contents) &&
            problem_replace_constants(problem, &file->contents, room, error) < 0)
            return error_wrap(error, "%s", source->path);
        room -= file->contents.length;
        file->executable =
            recipe->scripted && (access(source->path, X_OK) == 0 ||
                                 text_equal(file->name, "build") || text_equal(file->name, "run"));
    }
    return 0;
}

static int use_scripts(struct recipe *recipe, struct engine_shared *shared, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(script_languages); i++) {
        const struct language *language =
            languages_find(&shared->languages, script_languages[i], error);
        const struct toolchain *toolchain =
            language ? engine_shared_toolchain(shared, language, error) : NULL;
        if (!toolchain)
            continue;
        strlist_add_all(&recipe->visible, &toolchain->visible);
        if (!recipe->toolchain)
            recipe->toolchain = toolchain;
    }
    if (!recipe->toolchain)
        return -1;
    error_release(error);
    return 0;
}

/* A file that would take another's name keeps its own, and the compiler says what is wrong. */
static void name_for_compiler(const struct recipe *recipe, struct recipe_file *file, bool alone)
{
    AUTO_FREE char *name = language_file_name(recipe->toolchain->language, file->name,
                                              buffer_text(&file->contents), alone);
    if (recipe_find_file(recipe, name))
        return;
    file->given_name = file->name;
    file->name = TAKE(name);
}

static int prepare_source(const struct recipe *recipe, struct recipe_file *file, bool alone,
                          struct error *error)
{
    unsigned quirks = 0;
    if (encoding_normalize(&file->contents, &quirks, error) < 0)
        return error_wrap(error, "%s", file->name);
    name_for_compiler(recipe, file, alone);
    return 0;
}

static int collect_sources(struct recipe *recipe, const struct program *program,
                           struct error *error)
{
    const struct language *language = recipe->toolchain->language;
    ARRAY_EACH (file, &recipe->files) {
        /* The program's own files come before any that the problem adds. */
        bool alone = program->files.count == 1 && file == recipe->files.items;
        if (file->uncompiled || (!alone && !language_owns(language, file->name)))
            continue;
        if (prepare_source(recipe, file, alone, error) < 0)
            return -1;
        if (language_owns(language, file->name))
            strlist_add(&recipe->sources, file->name);
    }
    if (recipe->sources.count == 0)
        return error_input(error, "%s: no file is in %s", program->name, language->title);
    return 0;
}

/* INCLUSION may be null. */
static int choose_entry(struct recipe *recipe, const struct program *program,
                        const struct inclusion *inclusion, bool is_started, struct error *error)
{
    const struct language *language = recipe->toolchain->language;
    const char *supplied = inclusion ? inclusion->files.entry_point : NULL;
    if (inclusion && inclusion->imported_as &&
        import_name_apply(recipe, program, inclusion->imported_as, error) < 0)
        return -1;
    recipe->entry = xstrdup(supplied ? supplied : program->entry_point);
    if (language->entry != ENTRY_FILE)
        return 0;
    ARRAY_EACH (name, &language->entry_points) {
        if (!recipe->entry && strlist_contains(&recipe->sources, *name))
            recipe->entry = xstrdup(*name);
    }
    if (!recipe->entry && (recipe->sources.count == 1 || !is_started || program->first_is_entry))
        recipe->entry = xstrdup(recipe->sources.items[0]);
    if (recipe->entry && recipe_find_file(recipe, recipe->entry))
        return 0;
    if (recipe->entry)
        return error_input(error, "%s: the entry point %s is not among its files", program->name,
                           recipe->entry);
    AUTO_FREE char *usual = strlist_join(&language->entry_points, " or ");
    return error_input(error, "%s: cannot tell which file starts the program; name it %s",
                       program->name, usual);
}

bool recipe_has_data(const struct recipe *recipe)
{
    const struct language *language = recipe->toolchain->language;
    ARRAY_EACH (file, &recipe->files) {
        if (recipe->scripted || !language_takes(language, file->name))
            return true;
    }
    return false;
}

int64_t recipe_bytes(const struct recipe *recipe)
{
    int64_t bytes = 0;
    ARRAY_EACH (file, &recipe->files)
        bytes += (int64_t)file->contents.length;
    return bytes;
}

static char *find_objection(const struct recipe *recipe, const struct problem *problem)
{
    const struct language *language = recipe->toolchain->language;
    if (!problem_takes_language(problem, language->name, language->counts_as)) {
        AUTO_FREE char *allowed = strlist_join(&problem->languages, ", ");
        return xasprintf("this problem does not take %s; its languages are %s", language->title,
                         allowed);
    }
    if (problem_has_calls(problem) && !call_language_of(language))
        return xasprintf("this assignment calls functions, which the judge cannot do in %s",
                         language->title);
    int64_t bytes = recipe_bytes(recipe);
    if (problem->code_bytes > 0 && bytes > problem->code_bytes)
        return xasprintf("the source has %lld bytes, which passes the code limit of %lld KiB",
                         (long long)bytes, problem->code_bytes / KIB);
    return NULL;
}

static int stamp_files(void *stamps, void *program, struct error *error)
{
    (void)error;
    ARRAY_EACH (file, &(*(const struct program **)program)->files)
        stamps_get(stamps, file->path);
    return 0;
}

static void release_stamps(void *stamps)
{
    stamps_release(stamps);
}

/* Each submission reads them anew, and all of one run must get the same. */
static int add_included(struct recipe *recipe, struct memos *memos, const struct problem *problem,
                        const struct program *included, struct error *error)
{
    static const struct memo_kind kind = {sizeof(struct stamps), stamp_files, release_stamps};
    const struct stamps *stamps =
        memos_get(memos, &kind, memo_name_of_program(included).hex, &included, error);
    int status = add_files(recipe, problem, included, true, error);
    const char *changed = stamps_find_change(stamps);
    return changed ? error_system(error, "%s changed during the run; judge again", changed)
                   : status;
}

/* A submission may bring its copy of the teacher's tests, which are no part of its program. */
static void set_unit_tests_aside(struct recipe *recipe, const struct problem *problem)
{
    ARRAY_EACH (check, &problem->checks) {
        for (size_t i = 0; check->kind == CHECK_UNIT_TESTS && i < check->program.files.count; i++) {
            struct recipe_file *copy = recipe_find_file(recipe, check->program.files.items[i].name);
            if (copy && recipe->files.count > 1)
                copy->uncompiled = copy->supplied = true;
        }
    }
}

static int apply_submission_rules(struct recipe *recipe, struct memos *memos,
                                  const struct problem *problem, struct error *error)
{
    const struct language *language = recipe->toolchain->language;
    recipe->objection = find_objection(recipe, problem);
    recipe->shift_clock = problem->repeat.runs > 1 && language->clock != CLOCK_UNSHIFTED;
    recipe->may_lack_main = problem_tests_functions(problem) ||
                            (problem->cases.count == 0 && problem->checks.count > 0);
    recipe->built_by_make = problem->built_by_make && language_is_c_like(language);
    recipe->executable = problem->executable;
    ARRAY_EACH (flags, &problem->flags) {
        if (text_equal(flags->language, language->name) ||
            (text_equal(flags->language, language->counts_as) && !recipe->assignment_flags))
            recipe->assignment_flags = &flags->words;
    }
    set_unit_tests_aside(recipe, problem);
    const struct program *included = problem_inclusion(problem, language->counts_as);
    return included ? add_included(recipe, memos, problem, included, error) : 0;
}

/* One line of flags serves a folder with programs in both C and C++. */
static bool fits_language(const char *standard, const struct language *language)
{
    return !strstr(standard, "++") == !strstr(language->standard, "++");
}

/* MACRO is the format's, and may be null. */
static void add_own_flags(struct recipe *recipe, const struct program *program, const char *macro)
{
    const struct language *language = recipe->toolchain->language;
    if ((program->flags.count == 0 && !macro) || !language_is_c_like(language))
        return;
    struct strlist flags = {0};
    strlist_add_all(&flags, recipe_flags(recipe));
    if (macro)
        strlist_addf(&flags, "-D%s", macro);
    ARRAY_EACH (flag, &program->flags) {
        if (text_starts_with(*flag, "-I"))
            strlist_add_unique(&recipe->include_folders, *flag + strlen("-I"));
        if (!text_starts_with(*flag, "-std="))
            strlist_add(&flags, *flag);
        else if (language->standard && fits_language(*flag, language))
            recipe->standard = *flag + strlen("-std=");
    }
    if (recipe->standard)
        strlist_addf(&flags, "-std=%s", recipe->standard);
    recipe->own_flags = flags;
    recipe->shows_include_folders = !program->home;
}

int recipe_init(struct recipe *recipe, struct engine_shared *shared, const struct problem *problem,
                const struct program *program, enum role role, struct error *error)
{
    /* This comes first, since it keeps the toolchain valid. */
    struct memos *memos = engine_shared_memos_of(shared, problem);
    *recipe = (struct recipe){
        .home = program->home,
        .limits = problem->compile_limits,
        .scripted = role == ROLE_TOOL &&
                    (program_find_file(program, "build") || program_find_file(program, "run")),
    };
    strlist_add(&recipe->visible, shared->support.path);
    if (add_files(recipe, problem, program, false, error) < 0)
        return -1;
    if (recipe->scripted)
        return use_scripts(recipe, shared, error);
    recipe->subfolder = xstrdup(program->folder_name);

    const struct language *language = languages_detect(&shared->languages, program, error);
    if (!language) {
        error->code = LANGUAGE_UNKNOWN;
        return -1;
    }
    recipe->toolchain = engine_shared_toolchain(shared, language, error);
    if (!recipe->toolchain)
        return -1;
    strlist_add_all(&recipe->visible, &recipe->toolchain->visible);
    if (role == ROLE_SUBMISSION && apply_submission_rules(recipe, memos, problem, error) < 0)
        return -1;
    add_own_flags(recipe, program, problem->rules.macro);
    if (role == ROLE_CLOCKED_TOOL)
        recipe->shift_clock = language->clock != CLOCK_UNSHIFTED;
    if (collect_sources(recipe, program, error) < 0)
        return -1;
    if (role == ROLE_SUBMISSION && !recipe->objection && !recipe->built_by_make &&
        signature_present(&problem->signature))
        wrapping_apply(recipe, &problem->signature);
    if (recipe->wrapping != WRAPPING_NONE || recipe->objection)
        return 0;
    const struct inclusion *inclusion =
        role == ROLE_SUBMISSION ? problem_find_inclusion(problem, language->counts_as) : NULL;
    if (choose_entry(recipe, program, inclusion,
                     role != ROLE_SUBMISSION || problem_runs_programs(problem) ||
                         !recipe->may_lack_main,
                     error) < 0)
        return -1;
    if (role == ROLE_TOOL)
        module_starter_apply(recipe);
    return 0;
}

void recipe_copy(struct recipe *copy, const struct recipe *original)
{
    *copy = (struct recipe){.toolchain = original->toolchain,
                            .product = original->product,
                            .scripted = original->scripted,
                            .shift_clock = original->shift_clock,
                            .variant = original->variant,
                            .wrapping = original->wrapping,
                            .bypasses_main = original->bypasses_main,
                            .entry = xstrdup(original->entry),
                            .may_lack_main = original->may_lack_main,
                            .built_by_make = original->built_by_make,
                            .executable = original->executable,
                            .assignment_flags = original->assignment_flags,
                            .standard = original->standard,
                            .shows_include_folders = original->shows_include_folders,
                            .subfolder = xstrdup(original->subfolder),
                            .limits = original->limits};
    ARRAY_EACH (file, &original->files) {
        struct recipe_file twin = *file;
        twin.name = xstrdup(file->name);
        twin.given_name = xstrdup(file->given_name);
        twin.contents = (struct buffer){0};
        buffer_append(&twin.contents, file->contents.data, file->contents.length);
        ARRAY_PUSH(&copy->files, twin);
    }
    strlist_add_all(&copy->sources, &original->sources);
    strlist_add_all(&copy->own_flags, &original->own_flags);
    strlist_add_all(&copy->include_folders, &original->include_folders);
    strlist_add_all(&copy->last_flags, &original->last_flags);
    strlist_add_all(&copy->link_words, &original->link_words);
    strlist_add_all(&copy->class_path, &original->class_path);
    strlist_add_all(&copy->visible, &original->visible);
    ARRAY_EACH (file, &original->shown.files)
        stamps_put(&copy->shown, file->path, file->stamp);
}

static void add_only_source(struct recipe *recipe, const char *stem, const char *text)
{
    const struct language *language = recipe->toolchain->language;
    struct recipe_file file = {.name = xasprintf("%s%s", stem, language->extensions.items[0])};
    buffer_printf(&file.contents, "%s\n", text ? text : "");
    ARRAY_PUSH(&recipe->files, file);
    strlist_add(&recipe->sources, file.name);
    if (language->entry == ENTRY_FILE)
        recipe->entry = xstrdup(file.name);
}

void recipe_init_trivial(struct recipe *recipe, const struct recipe *model)
{
    *recipe = (struct recipe){.toolchain = model->toolchain,
                              .shift_clock = model->shift_clock,
                              .variant = model->variant,
                              .limits = model->limits};
    /* A mistake in the flags is not the submission's, but they may name one of its files. */
    if (model->assignment_flags && !strlist_contains(model->assignment_flags, "-include"))
        recipe->assignment_flags = model->assignment_flags;
    strlist_add_all(&recipe->visible, &model->visible);
    add_only_source(recipe, "trivial", model->toolchain->language->trivial);
}

static void init_own(struct recipe *recipe, const struct toolchain *toolchain, enum product product)
{
    *recipe = (struct recipe){
        .toolchain = toolchain,
        .product = product,
        .limits = {.cpu_ns = PRECOMPILED_SECONDS * NS_PER_SECOND,
                   .memory_bytes = PRECOMPILED_MIB * MIB},
    };
    strlist_add_all(&recipe->visible, &toolchain->visible);
}

void recipe_init_precompiled(struct recipe *recipe, const struct toolchain *toolchain,
                             enum variant variant)
{
    init_own(recipe, toolchain, PRODUCT_PRECOMPILED);
    recipe->variant = variant;
    add_only_source(recipe, PRECOMPILED_STEM, toolchain->language->prepare_source);
}

void recipe_init_prelink(struct recipe *recipe, const struct toolchain *toolchain)
{
    init_own(recipe, toolchain, PRODUCT_PRELINKED);
    add_only_source(recipe, "prelinked", toolchain->language->prelink_source);
}

const struct strlist *recipe_command(const struct recipe *recipe)
{
    const struct language *language = recipe->toolchain->language;
    const struct strlist *const commands[] = {
        [PRODUCT_PROGRAM] = &language->compile,
        [PRODUCT_PRECOMPILED] = &language->prepare,
        [PRODUCT_PRELINKED] = &language->prelink,
    };
    return commands[recipe->product];
}

void recipe_release(struct recipe *recipe)
{
    ARRAY_EACH (file, &recipe->files)
        recipe_file_release(file);
    ARRAY_RELEASE(&recipe->files);
    strlist_release(&recipe->sources);
    strlist_release(&recipe->own_flags);
    strlist_release(&recipe->include_folders);
    strlist_release(&recipe->last_flags);
    strlist_release(&recipe->link_words);
    strlist_release(&recipe->class_path);
    strlist_release(&recipe->visible);
    stamps_release(&recipe->shown);
    free(recipe->subfolder);
    free(recipe->entry);
    free(recipe->objection);
    free(recipe->remark);
}

struct digest recipe_key(const struct recipe *recipe, const struct engine_shared *shared)
{
    const struct language *language = recipe->toolchain->language;
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, "build " JUDGE_VERSION ", format " BUILD_FORMAT);
    hasher_add_text(hasher, shared->support_key.hex);

    /* In that tier a source can include any of the user's files. */
    hasher_add_integer(hasher, sandbox_host_tier(shared->host) == TIER_LIMITS);
    hasher_add_text(hasher, recipe->toolchain->identity.hex);
    hasher_add_text(hasher, language->standard);
    hasher_add_list(hasher, &language->other_standards);
    hasher_add_list(hasher, &language->lenient_flags);
    hasher_add_list(hasher, &language->dynamic_names);
    hasher_add_text(hasher, language->quick_linker);
    hasher_add_list(hasher, &language->quick_linker_flags);
    hasher_add_list(hasher, recipe_flags(recipe));
    hasher_add_integer(hasher, recipe->assignment_flags != NULL);
    hasher_add_list(hasher, &language->machine_flags);
    hasher_add_list(hasher, language_variant_flags(language, recipe->variant));
    hasher_add_integer(hasher, recipe->variant);
    hasher_add_integer(hasher, recipe->product);
    hasher_add_list(hasher, recipe_command(recipe));
    hasher_add_list(hasher, &language->prelink);
    hasher_add_text(hasher, language->prelink_source);
    hasher_add_list(hasher, &language->environment);
    hasher_add_list(hasher, &language->compile_environment);
    hasher_add_list(hasher, &language->entry_points);
    hasher_add_list(hasher, &language->paths);
    hasher_add_integer(hasher, language->entry);
    hasher_add_integer(hasher, recipe->scripted);
    hasher_add_integer(hasher, recipe->shift_clock);
    hasher_add_integer(hasher, recipe->wrapping);
    hasher_add_integer(hasher, recipe->bypasses_main);
    hasher_add_integer(hasher, recipe->limits.cpu_ns);
    hasher_add_integer(hasher, recipe->limits.memory_bytes);
    hasher_add_text(hasher, recipe->entry);
    hasher_add_list(hasher, &recipe->sources);
    hasher_add_integer(hasher, recipe->may_lack_main);
    hasher_add_integer(hasher, recipe->built_by_make);
    hasher_add_text(hasher, recipe->executable);
    hasher_add_list(hasher, &recipe->last_flags);
    hasher_add_list(hasher, &recipe->link_words);
    hasher_add_text(hasher, recipe->subfolder);
    hasher_add_list(hasher, &language->search_environment);
    ARRAY_EACH (file, &recipe->shown.files) {
        hasher_add_text(hasher, file->path);
        hasher_add(hasher, &file->stamp, sizeof file->stamp);
    }
    ARRAY_EACH (file, &recipe->files) {
        hasher_add_text(hasher, file->name);
        hasher_add_text(hasher, file->given_name);
        hasher_add_integer(hasher, file->executable);
        hasher_add_integer(hasher, file->found);
        hasher_add(hasher, file->contents.data, file->contents.length);
    }
    return hasher_finish(hasher);
}
