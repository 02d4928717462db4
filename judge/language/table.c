/* Reads the table of languages. */
#include "language/language.h"

#include <stddef.h>
#include <string.h>
#include <sys/utsname.h>

#include "base/embed.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/yaml.h"
#include "language/template.h"
#include "model/limits.h"

EMBED(built_in_table, "language/languages.yaml");

struct language_field {
    const char *key;
    size_t offset;
};

#define FIELD(name)                                             \
    {                                                           \
        .key = #name, .offset = offsetof(struct language, name) \
    }

static const struct language_field text_fields[] = {
    FIELD(title),          FIELD(counts_as),      FIELD(shebang),      FIELD(package),
    FIELD(standard),       FIELD(trivial),        FIELD(quick_linker), FIELD(lone_file),
    FIELD(prelink_source), FIELD(prepare_source), FIELD(prepare_when), FIELD(prepared_file),
    FIELD(search_near),    FIELD(fallback),       FIELD(pypy),         FIELD(module_starter),
};

static const struct language_field list_fields[] = {
    FIELD(aliases),
    FIELD(extensions),
    FIELD(compiler),
    FIELD(runner),
    FIELD(version),
    FIELD(locate),
    FIELD(paths),
    FIELD(depends),
    FIELD(flags),
    FIELD(compile),
    FIELD(run),
    FIELD(environment),
    FIELD(entry_points),
    FIELD(out_of_memory),
    FIELD(stack_overflow),
    FIELD(crash),
    FIELD(release_flags),
    FIELD(sanitize_flags),
    FIELD(debug_flags),
    FIELD(headers),
    FIELD(look_alikes),
    FIELD(quick_linker_flags),
    FIELD(prelink),
    FIELD(prepare),
    FIELD(prepared_flags),
    FIELD(other_standards),
    FIELD(lenient_flags),
    FIELD(static_libraries),
    FIELD(dynamic_names),
    FIELD(include_folders),
    FIELD(modules),
    FIELD(search),
    FIELD(search_when),
    FIELD(search_extensions),
    FIELD(search_environment),
    FIELD(compile_environment),
    FIELD(module_files),
    FIELD(unit_test_libraries),
    FIELD(weak_extensions),
    FIELD(compiler_jar),
    FIELD(fork_server),
    FIELD(quick_run),
    FIELD(plain_start_when),
};

static const char other_keys[] =
    "like machine_flags entry clock time_factor memory_allowance ask_for_traceback exceptions "
    "buffers_output";

static char **text_field(const struct language *language, size_t index)
{
    return (void *)((char *)language + text_fields[index].offset);
}

static struct strlist *list_field(const struct language *language, size_t index)
{
    return (void *)((char *)language + list_fields[index].offset);
}

static void language_release(struct language *language)
{
    free(language->name);
    for (size_t i = 0; i < COUNT_OF(text_fields); i++)
        free(*text_field(language, i));
    for (size_t i = 0; i < COUNT_OF(list_fields); i++)
        strlist_release(list_field(language, i));
    strlist_release(&language->machine_flags);
    strlist_release(&language->own_paths);
    if (language->narrowed)
        strlist_release(&language->narrowed->extensions);
    free(language->narrowed);
}

static void unshare_list(struct strlist *list)
{
    struct strlist copy = {0};
    strlist_add_all(&copy, list);
    *list = copy;
}

/* A new language that has all of MODEL but the names by which that is chosen, and what holds only
 * for its very toolchain. */
static struct language derive(const struct language *model, const char *name)
{
    struct language language = *model;
    language.name = xstrdup(name);
    for (size_t i = 0; i < COUNT_OF(text_fields); i++)
        *text_field(&language, i) = xstrdup(*text_field(model, i));
    for (size_t i = 0; i < COUNT_OF(list_fields); i++)
        unshare_list(list_field(&language, i));
    unshare_list(&language.machine_flags);
    unshare_list(&language.own_paths);

    replace_take(&language.title, xstrdup(name));
    replace_take(&language.shebang, NULL);
    strlist_release(&language.aliases);
    replace_take(&language.fallback, NULL);
    replace_take(&language.pypy, NULL);
    strlist_release(&language.module_files);
    return language;
}

static int check_keys(const struct node *entry, struct error *error)
{
    AUTO(strlist) keys = {0};
    strlist_split(&keys, other_keys, " ");
    for (size_t i = 0; i < COUNT_OF(text_fields); i++)
        strlist_add(&keys, text_fields[i].key);
    for (size_t i = 0; i < COUNT_OF(list_fields); i++)
        strlist_add(&keys, list_fields[i].key);
    return node_check_map(entry, (const char *const *)keys.items, error);
}

static int read_machine_flags(struct language *language, const struct node *map,
                              struct error *error)
{
    struct utsname host;
    if (!node_given(map) || uname(&host) < 0)
        return 0;
    strlist_release(&language->machine_flags);
    if (node_check_map(map, NULL, error) < 0)
        return -1;
    ARRAY_EACH (value, &map->children) {
        /* Other machines may differ by a letter, but not by a hyphen or by case. */
        AUTO_FREE char *key = text_replaced(value->key, "-", "_");
        if (strcasecmp(key, host.machine) == 0 &&
            node_check_key(value, (const char *const[]){host.machine, NULL}, error) < 0)
            return -1;
    }
    return node_words(node_get(map, host.machine), &language->machine_flags, error);
}

static int read_choices(struct language *language, const struct node *entry, struct error *error)
{
    static const char *const entry_rules[] = {"none", "file", "class", NULL};
    static const char *const clock_methods[] = {"none", "link", "preload", NULL};
    int rule = (int)language->entry;
    int method = (int)language->clock;
    if (node_choice(node_get(entry, "entry"), entry_rules, &rule, error) < 0 ||
        node_choice(node_get(entry, "clock"), clock_methods, &method, error) < 0)
        return -1;
    language->entry = (enum entry_rule)rule;
    /* `link` is another word for `preload`. */
    language->clock = method == CLOCK_UNSHIFTED ? CLOCK_UNSHIFTED : CLOCK_PRELOADED;
    return 0;
}

static int read_fields(struct language *language, const struct node *entry, struct error *error)
{
    /* Whoever states a standard means that one. */
    if (node_get(entry, "standard"))
        strlist_release(&language->other_standards);
    for (size_t i = 0; i < COUNT_OF(text_fields); i++) {
        if (node_text(node_get(entry, text_fields[i].key), text_field(language, i), error) < 0)
            return -1;
    }
    for (size_t i = 0; i < COUNT_OF(list_fields); i++) {
        if (node_words(node_get(entry, list_fields[i].key), list_field(language, i), error) < 0)
            return -1;
    }
    /* A sanitizer's report is read in place of an exception, unless the entry asks for both. */
    if (node_get(entry, "sanitize_flags"))
        language->exceptions = language->sanitize_flags.count == 0;
    /* An inherited quick start would not start a program as this entry does. */
    if (node_get(entry, "run") && !node_get(entry, "fork_server"))
        strlist_release(&language->fork_server);
    if (node_get(entry, "run") && !node_get(entry, "quick_run"))
        strlist_release(&language->quick_run);
    if (read_machine_flags(language, node_get(entry, "machine_flags"), error) < 0 ||
        read_choices(language, entry, error) < 0 ||
        node_bool(node_get(entry, "ask_for_traceback"), &language->ask_for_traceback, error) < 0 ||
        node_bool(node_get(entry, "exceptions"), &language->exceptions, error) < 0 ||
        node_bool(node_get(entry, "buffers_output"), &language->buffers_output, error) < 0 ||
        node_number(node_get(entry, "time_factor"), 0.01, 100, &language->time_factor, error) < 0)
        return -1;
    return node_integer(node_get(entry, "memory_allowance"), 0, LIMIT_MOST_MIB,
                        &language->memory_allowance_mib, error);
}

/* The line of KEY, or of the whole entry if the language has its value from elsewhere. */
static const struct node *place_of(const struct node *entry, const char *key)
{
    const struct node *value = node_get(entry, key);
    return value ? value : entry;
}

static int check_template(const struct language *language, const struct strlist *template,
                          const struct node *place, struct error *error)
{
    AUTO_FREE char *unknown = template_unknown_placeholder(template);
    if (unknown)
        return node_error(place, error, "%s is no placeholder, or must be a word of its own",
                          unknown);
    ARRAY_EACH (word, template) {
        if (language->entry == ENTRY_NONE && strstr(*word, "{entry}"))
            return node_error(place, error, "{entry} needs `entry: file` or `entry: class`");
    }
    return 0;
}

static int check_variables(const struct language *language, const struct strlist *words,
                           const struct node *place, struct error *error)
{
    ARRAY_EACH (word, words) {
        if (**word == '=' || !strchr(*word, '='))
            return node_error(place, error, "\"%s\" is not NAME=VALUE", *word);
    }
    return check_template(language, words, place, error);
}

static int check_paths(const struct strlist *paths, const struct node *place, struct error *error)
{
    ARRAY_EACH (path, paths) {
        if (**path != '/' && !text_starts_with(*path, "{prefix}/"))
            return node_error(place, error, "the path \"%s\" must begin with / or {prefix}/",
                              *path);
    }
    return 0;
}

static int check_words(const struct language *language, const struct node *entry,
                       struct error *error)
{
    ARRAY_EACH (word, &language->extensions) {
        if (**word != '.' || strpbrk(*word + 1, "./,"))
            return node_error(place_of(entry, "extensions"), error,
                              "\"%s\" is not an extension such as .c", *word);
    }
    if (check_variables(language, &language->environment, place_of(entry, "environment"), error) <
            0 ||
        check_variables(language, &language->search_environment,
                        place_of(entry, "search_environment"), error) < 0 ||
        check_variables(language, &language->compile_environment,
                        place_of(entry, "compile_environment"), error) < 0 ||
        check_paths(&language->paths, place_of(entry, "paths"), error) < 0 ||
        check_paths(&language->modules, place_of(entry, "modules"), error) < 0)
        return -1;
    const char *lone_file = language->lone_file;
    if (lone_file && (strchr(lone_file, '/') || !language_owns(language, lone_file)))
        return node_error(place_of(entry, "lone_file"), error,
                          "lone_file must be a file name with an extension of %s", language->name);
    return 0;
}

static int check_preparing(const struct language *language, const struct node *entry,
                           struct error *error)
{
    const struct node *place = place_of(entry, "prepare");
    const char *file = language->prepared_file;
    if (language->prepare.count > 0 && !file)
        return node_error(place, error, "`prepare` needs `prepared_file`");
    if (file && (!*file || *file == '/' || strstr(file, "..")))
        return node_error(place_of(entry, "prepared_file"), error,
                          "prepared_file must be a path within {output}");
    if (check_template(language, &language->prepare, place, error) < 0 ||
        check_template(language, &language->prelink, place_of(entry, "prelink"), error) < 0)
        return -1;
    return check_template(language, &language->prepared_flags, place_of(entry, "prepared_flags"),
                          error);
}

static int check_language(const struct language *language, const struct node *entry,
                          struct error *error)
{
    const char *missing = language->extensions.count == 0 ? "extensions"
                          : language->compiler.count == 0 ? "compiler"
                          : language->run.count == 0      ? "run"
                                                          : NULL;
    if (missing && node_get(entry, missing))
        return node_error(node_get(entry, missing), error, "%s must not be empty", missing);
    if (missing)
        return node_error(entry, error, "%s is a new language, so it needs `%s` or `like`",
                          language->name, missing);
    if (check_words(language, entry, error) < 0 || check_preparing(language, entry, error) < 0 ||
        check_template(language, &language->compile, place_of(entry, "compile"), error) < 0 ||
        check_template(language, &language->run, place_of(entry, "run"), error) < 0 ||
        check_template(language, &language->quick_run, place_of(entry, "quick_run"), error) < 0 ||
        check_template(language, &language->fork_server, place_of(entry, "fork_server"), error) < 0)
        return -1;
    return check_template(language, &language->search, place_of(entry, "search"), error);
}

/* An entry that says too little for a new language may be meant for one that exists. */
static int check_for_misspelling(const struct languages *languages, const struct node *entry,
                                 struct error *error)
{
    AUTO(strlist) names = {0};
    ARRAY_EACH (language, &languages->all) {
        strlist_add(&names, language->name);
        strlist_add_all(&names, &language->aliases);
    }
    if (node_get(entry, "like") || node_get(entry, "extensions") ||
        !strlist_nearest(&names, entry->key))
        return 0;
    return node_check_key(entry, (const char *const *)names.items, error);
}

static int read_entry(struct languages *languages, const struct node *entry, struct error *error)
{
    static const struct language blank = {.time_factor = 1, .exceptions = true};
    const struct node *like = node_get(entry, "like");
    AUTO_FREE char *model_name = NULL;
    if (check_keys(entry, error) < 0 || node_text(like, &model_name, error) < 0)
        return -1;

    const struct language *model = model_name ? languages_lookup(languages, model_name) : &blank;
    struct language *language = (struct language *)languages_lookup(languages, entry->key);
    if (!model)
        return node_error(like, error, "there is no language %s to be like", model_name);
    if (language && model_name)
        return node_error(like, error, "%s exists already, so it cannot be `like` another",
                          entry->key);
    if (!language) {
        if (check_for_misspelling(languages, entry, error) < 0)
            return -1;
        ARRAY_PUSH(&languages->all, derive(model, entry->key));
        language = ARRAY_LAST(&languages->all);

        /* One that reads the same files as its model is only a dialect. */
        if (node_get(entry, "extensions")) {
            replace_take(&language->counts_as, xstrdup(entry->key));
            replace_take(&language->lone_file, NULL);
            strlist_release(&language->weak_extensions);
            strlist_release(&language->prepare);
            strlist_release(&language->prelink);
            strlist_release(&language->search);
            strlist_release(&language->lenient_flags);
        }
    }
    return read_fields(language, entry, error) < 0 ? -1 : check_language(language, entry, error);
}

static int check_reference(const struct languages *languages, const struct node *name,
                           struct error *error)
{
    if (node_given(name) && !languages_lookup(languages, name->text))
        return node_error(name, error, "there is no language %s", name->text);
    return 0;
}

static int read_table(struct languages *languages, const struct node *root, struct error *error)
{
    if (node_check_map(root, NULL, error) < 0)
        return -1;
    ARRAY_EACH (entry, &root->children) {
        if (read_entry(languages, entry, error) < 0)
            return -1;
    }
    ARRAY_EACH (entry, &root->children) {
        if (check_reference(languages, node_get(entry, "fallback"), error) < 0 ||
            check_reference(languages, node_get(entry, "pypy"), error) < 0)
            return -1;
    }
    return 0;
}

static int read_settings(struct languages *languages, const char *path, struct error *error)
{
    AUTO(strlist) usual_paths = {0};
    ARRAY_EACH (language, &languages->all)
        strlist_add_all(&usual_paths, &language->paths);
    AUTO(document) own = {0};
    if (document_read(&own, path, error) < 0 || read_table(languages, &own.root, error) < 0)
        return -1;
    ARRAY_EACH (language, &languages->all) {
        ARRAY_EACH (shown, &language->paths) {
            if (!strlist_contains(&usual_paths, *shown))
                strlist_add(&language->own_paths, *shown);
        }
    }
    return 0;
}

/* The copy borrows all but its extensions. */
static void add_narrowed(struct language *language)
{
    AUTO(strlist) strong = {0};
    ARRAY_EACH (extension, &language->extensions) {
        if (!strlist_contains(&language->weak_extensions, *extension))
            strlist_add(&strong, *extension);
    }
    if (strong.count == 0 || strong.count == language->extensions.count)
        return;
    struct language *narrowed = xmalloc(sizeof *narrowed);
    *narrowed = *language;
    narrowed->extensions = strong;
    strong = (struct strlist){0};
    language->narrowed = narrowed;
}

int languages_init(struct languages *languages, struct error *error)
{
    *languages = (struct languages){0};
    AUTO(document) built_in = {0};
    if (document_parse(&built_in, "built-in languages", built_in_table, EMBED_SIZE(built_in_table),
                       error) < 0 ||
        read_table(languages, &built_in.root, error) < 0)
        return error_blame(error, ERROR_SYSTEM);

    AUTO_FREE char *settings = path_user_folder("XDG_CONFIG_HOME", ".config");
    AUTO_FREE char *path = settings ? path_join(settings, "languages.yaml") : NULL;
    if (path && path_exists(path) && read_settings(languages, path, error) < 0)
        return -1;
    ARRAY_EACH (language, &languages->all)
        add_narrowed(language);
    return 0;
}

void languages_release(struct languages *languages)
{
    ARRAY_EACH (language, &languages->all)
        language_release(language);
    ARRAY_RELEASE(&languages->all);
}

const struct strlist *language_variant_flags(const struct language *language, enum variant variant)
{
    return variant == VARIANT_SANITIZED ? &language->sanitize_flags
           : variant == VARIANT_DEBUG   ? &language->debug_flags
                                        : &language->release_flags;
}

bool language_prefers_static(const struct language *language)
{
    return language->quick_linker && strlist_contains(&language->release_flags, STATIC_FLAG) &&
           strlist_contains(&language->compile, "{flags}");
}

bool language_is_c_like(const struct language *language)
{
    return text_equal(language->counts_as, "c") || text_equal(language->counts_as, "cpp");
}

bool language_may_be_lenient(const struct language *language, const struct strlist *flags)
{
    ARRAY_EACH (flag, flags) {
        if (text_starts_with(*flag, "-Werror") || text_equal(*flag, "-pedantic-errors"))
            return false;
    }
    return language->lenient_flags.count > 0;
}

bool language_takes(const struct language *language, const char *name)
{
    return language_owns(language, name) ||
           strlist_contains(&language->headers, path_extension(name));
}
