/* Reads the settings and files of a plain folder's cases, and its include/. */
#include "package/plain_settings.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "compare/compare.h"
#include "package/inclusions.h"
#include "package/sources.h"

#define SHARED_SETTINGS "test_group.yaml"

bool plain_settings_owns(const struct listing *listing, const char *name)
{
    static const char *const input_extensions[] = {"", ".in", ".input", ".txt", ".dat"};
    if (!text_ends_with(name, ".yaml") && !text_ends_with(name, ".files"))
        return false;
    AUTO_FREE char *stem = path_stem(name);
    for (size_t i = 0; i < COUNT_OF(input_extensions); i++) {
        if (listing_find(listing, stem, input_extensions[i]))
            return true;
    }
    return text_equal(name, SHARED_SETTINGS);
}

/* Another tool may keep its own keys in such a file, so those are only noted. */
static const struct node *read_settings(struct loader *loader, const char *name,
                                        struct document *document)
{
    static const char *const keys[] = {"args", "output_validator_args", "full_feedback",
                                       "hint", "description",           NULL};
    const struct node *map = loader_read_map(loader, SEVERITY_FATAL, name, document);
    for (size_t i = 0; map && i < map->children.count; i++)
        loader_note_key(loader, SEVERITY_WARNING, &map->children.items[i], keys);
    return map;
}

static int apply_validator_args(const struct node *node, struct test_case *test,
                                struct error *error)
{
    AUTO(strlist) args = {0};
    struct compare_options options;
    if (node_words(node, &args, error) < 0)
        return -1;
    if (args.count > 0 && compare_options_parse(&options, &args, error) < 0)
        return error_wrap(error, "%s:%d", node->file, node->line);
    strlist_add_all(&test->validator_args, &args);
    return 0;
}

static const struct node *setting(const struct node *own, const struct node *shared,
                                  const char *key)
{
    return node_get(own, key) ? node_get(own, key) : node_get(shared, key);
}

static int apply_settings(const struct node *own, const struct node *shared, struct test_case *test,
                          struct error *error)
{
    if (node_words(setting(own, shared, "args"), &test->args, error) < 0 ||
        node_bool(setting(own, shared, "full_feedback"), &test->full_feedback, error) < 0 ||
        node_text(setting(own, shared, "hint"), &test->hint, error) < 0 ||
        node_text(setting(own, shared, "description"), &test->description, error) < 0)
        return -1;
    return apply_validator_args(setting(own, shared, "output_validator_args"), test, error);
}

/* The name of the file with EXTENSION that lies beside the input of TEST, or null. It goes by the
 * name of the input, or else by that of the case: 7.in.yaml or 7.yaml for 7.in.txt. */
static char *find_companion(const struct loader *loader, const struct test_case *test,
                            const char *extension)
{
    const char *input = test->input_path + strlen(loader->problem->path);
    input += *input == '/';
    AUTO_FREE char *own_stem = path_stem(input);
    const char *const stems[] = {path_name(test->name), own_stem};
    size_t count = text_equal(stems[0], own_stem) ? 1 : COUNT_OF(stems);
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *name =
            xasprintf("%.*s%s%s", (int)(path_name(input) - input), input, stems[i], extension);
        if (!text_equal(name, input) && !text_equal(name, "judge.yaml") && loader_has(loader, name))
            return TAKE(name);
    }
    return NULL;
}

static void read_case(struct loader *loader, const struct node *shared, struct test_case *test)
{
    AUTO_FREE char *settings = find_companion(loader, test, ".yaml");
    AUTO_FREE char *files = find_companion(loader, test, ".files");
    AUTO(document) document = {0};
    const struct node *own = settings ? read_settings(loader, settings, &document) : NULL;
    loader_try(loader, SEVERITY_FATAL, apply_settings(own, shared, test, &loader->error));
    if (files) {
        AUTO_FREE char *path = loader_path(loader, files);
        loader_try(loader, SEVERITY_FATAL,
                   sources_gather_data(&test->files, path, files, &loader->error));
    }
}

static bool has_inclusion(const struct problem *problem, const char *language)
{
    ARRAY_EACH (inclusion, &problem->inclusions) {
        if (text_equal(inclusion->language, language))
            return true;
    }
    return false;
}

static bool names_a_language(struct loader *loader, const char *name)
{
    ARRAY_EACH (language, &loader_languages(loader)->all) {
        if (text_equal(language->counts_as, name))
            return true;
    }
    return text_equal(name, "default");
}

/* The folder may be a C project's own, whose headers must not replace a submission's. */
static void read_inclusions(struct loader *loader, const char *within)
{
    AUTO_FREE char *folder = path_join(within, "include");
    AUTO(listing) listing = {0};
    loader_list(loader, SEVERITY_FATAL, folder, &listing);
    bool noted = false;
    ARRAY_EACH (entry, &listing.entries) {
        bool for_language = entry->kind == LISTED_FOLDER && names_a_language(loader, entry->name);
        if (for_language && !has_inclusion(loader->problem, entry->name)) {
            inclusions_add(loader, folder, entry->name);
        } else if (for_language) {
            loader_report(loader, SEVERITY_FATAL, folder, "there is also include/%s; keep one",
                          entry->name);
        } else if (!noted && !name_is_litter(entry->name)) {
            loader_note(loader,
                        "%s/%s is not added to submissions; what is in %s/default/ or "
                        "%s/LANGUAGE/ is",
                        folder, entry->name, folder, folder);
            noted = true;
        }
    }
}

static void note_package_parts(struct loader *loader)
{
    static const char *const parts[] = {"output_validator", "output_validators", "graders",
                                        "static_validator", "testdata.yaml"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (loader_has(loader, parts[i]))
            loader_note(loader, "%s is read only in a package with a problem.yaml", parts[i]);
    }
}

void plain_settings_read_cases(struct loader *loader, const char *within, size_t first)
{
    AUTO_FREE char *shared_name = path_join(within, SHARED_SETTINGS);
    AUTO(document) document = {0};
    const struct node *shared = read_settings(loader, shared_name, &document);
    for (size_t i = first; i < loader->problem->cases.count; i++) {
        struct test_case *test = &loader->problem->cases.items[i];
        read_case(loader, shared, test);
        if (!loader_charge_case(loader, test))
            break;
    }
}

void plain_settings_read_includes(struct loader *loader, const char *within)
{
    read_inclusions(loader, "");
    if (*within)
        read_inclusions(loader, within);
    note_package_parts(loader);
}
