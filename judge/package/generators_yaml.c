/* Walks the tree of a generators.yaml, and gives its cases and folders their names.
 *
 * The entries of a list are numbered: its folders among themselves, but its cases across the whole
 * file. So the order of the walk, which is BAPCtools' own, decides every name. */
#include "package/generators_yaml.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "base/path.h"
#include "base/text.h"
#include "package/generators_yaml_count.h"
#include "package/kattis.h"

#define SETTINGS_KEYS "test_group.yaml", "testdata.yaml"
#define FOLDER_KEYS INHERITED_KEYS, SETTINGS_KEYS, "data", "include"

static const char *const top_folders[] = {"sample",
                                          "secret",
                                          "invalid_output",
                                          "invalid_outputs",
                                          "invalid_answer",
                                          "invalid_answers",
                                          "invalid_input",
                                          "invalid_inputs",
                                          "valid_output",
                                          "valid_outputs",
                                          "testing_tool_test",
                                          "fuzz",
                                          NULL};

/* A case as it lies in a folder. */
struct member {
    char *name;     /* without the folder */
    size_t planned; /* the case that has its files */
};

struct members {
    ARRAY(struct member) list;
};

/* What a key stands for in an `include`. */
struct member_range {
    size_t first;
    size_t end; /* SIZE_MAX while it is a folder that is being read */
    bool is_ambiguous;
};

struct yaml_walk {
    struct loader *loader;
    enum severity severity;
    bool may_be_old; /* the file may be for a BAPCtools that numbered cases in another way */
    const struct node *dependencies;
    size_t numbered_cases; /* in all */
    size_t last_number;
    struct members members; /* in the order of the walk, so that a folder's lie together */
    struct map owners;      /* of each case's name, the planned case that has its files */
    ARRAY(struct member_range) ranges;
    struct map keys; /* their indexes in those */
};

struct yaml_folder {
    const char *name; /* "secret/1-small"; "" for the root */
    struct inherited inherited;
    bool is_numbered;
    size_t subfolders;
    size_t last_number;
};

static void members_release(struct members *members)
{
    ARRAY_EACH (member, &members->list)
        free(member->name);
    ARRAY_RELEASE(&members->list);
}

static void yaml_walk_release(struct yaml_walk *walk)
{
    members_release(&walk->members);
    map_release(&walk->owners);
    ARRAY_RELEASE(&walk->ranges);
    map_release(&walk->keys);
}

static bool is_case(const struct node *node)
{
    static const char *const keys[] = {CASE_KEYS};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (node_get(node, keys[i]))
            return true;
    }
    return node->kind != NODE_MAP;
}

/* The entry in an item of a numbered list, or null if the item is malformed. */
static const struct node *entry_in(const struct node *item)
{
    return item->kind == NODE_MAP && item->children.count == 1 ? item->children.items : NULL;
}

static size_t count_numbered_cases(const struct node *folder)
{
    const struct node *data = node_get(folder, "data");
    size_t total = 0;
    for (size_t i = 0; data && i < data->children.count; i++) {
        bool is_numbered = data->kind == NODE_SEQUENCE;
        const struct node *entry =
            is_numbered ? entry_in(&data->children.items[i]) : &data->children.items[i];
        AUTO(counts) counts = {0};
        AUTO(error) reported_later = {0};
        if (entry && !is_case(entry))
            total += count_numbered_cases(entry);
        else if (entry && is_numbered && counts_read(&counts, entry, &reported_later) == 0)
            total += counts.values.count;
    }
    return total;
}

static char *numbered_name(const char *key, size_t number, size_t count)
{
    return xasprintf("%0*zu%s%s", digits_of((int64_t)count), number, *key ? "-" : "", key);
}

/* The name becomes a path that is written to. */
static bool check_name(struct yaml_walk *walk, const struct node *entry, const char *name)
{
    bool is_good = *name && *name != '.' && kattis_allows_name(name) &&
                   !text_equal(name, "test_group") && !text_ends_with(name, ".in");
    if (!is_good)
        loader_report_at(walk->loader, walk->severity, entry,
                         "\"%s\" cannot be the name of a case or a group", name);
    return is_good;
}

/* Returns the index of the range, which begins with the next member. */
static size_t add_key(struct yaml_walk *walk, const char *key, size_t end)
{
    bool is_known = map_get(&walk->keys, key, NULL);
    map_put(&walk->keys, key, walk->ranges.count);
    ARRAY_PUSH(&walk->ranges, {walk->members.list.count, end, is_known});
    return walk->ranges.count - 1;
}

/* Puts a case that has the files of PLANNED into a folder. With IS_LINK they lie elsewhere. */
static void add_member(struct yaml_walk *walk, const struct node *place, const char *name,
                       size_t planned, bool is_link)
{
    struct loader *loader = walk->loader;
    size_t owner;
    if (map_get(&walk->owners, name, &owner)) {
        if (owner != planned)
            loader_report_at(loader, walk->severity, place, "there are two cases called %s", name);
        return;
    }
    map_put(&walk->owners, name, planned);
    ARRAY_PUSH(&walk->members.list, {xstrdup(path_name(name)), planned});
    if (is_link)
        ARRAY_PUSH(&loader->materials->generation.cases.items[planned].links,
                   {xstrdup(name), xasprintf("%s/data/%s", loader->problem->path, name)});
}

static bool is_full(struct yaml_walk *walk)
{
    if (walk->members.list.count > LOADER_MOST_CASES)
        loader_report(walk->loader, walk->severity, GENERATORS_YAML, "more than %d cases",
                      LOADER_MOST_CASES);
    return walk->members.list.count > LOADER_MOST_CASES || !loader_charge(walk->loader, NULL);
}

static void read_cases(struct yaml_walk *walk, const struct yaml_folder *folder,
                       const struct node *entry)
{
    static const char *const keys[] = {CASE_KEYS, INHERITED_KEYS, NULL};
    struct loader *loader = walk->loader;
    AUTO(counts) counts = {0};
    if (entry->kind == NODE_MAP)
        loader_check_keys(loader, SEVERITY_WARNING, entry, keys);
    if (!loader_try(loader, walk->severity, counts_read(&counts, entry, &loader->error)))
        return;
    size_t first = loader->materials->generation.cases.count;
    ARRAY_EACH (count, &counts.values) {
        AUTO_FREE char *own = folder->is_numbered ? numbered_name(entry->key, ++walk->last_number,
                                                                  walk->numbered_cases)
                                                  : xstrdup(entry->key);
        if (node_given(node_get(entry, "count")))
            replace_take(&own, xasprintf("%s-%0*" PRId64, own, counts.width, *count));
        AUTO_FREE char *name = path_join(folder->name, own);
        if (!check_name(walk, entry, own) || !loader_charge(loader, name))
            return;
        const struct case_rule rule = {name, entry, inherited_in(entry, folder->inherited), *count,
                                       walk->dependencies};
        bool is_link = count > counts.values.items && !case_rule_varies(&rule);
        size_t planned = is_link ? first : loader->materials->generation.cases.count;
        if (!is_link)
            loader_try(loader, walk->severity, case_rule_plan(loader, &rule, &loader->error));
        add_key(walk, entry->key, walk->members.list.count + 1);
        add_member(walk, entry, name, planned, is_link);
    }
}

/* Only what comes earlier in the walk can be included. */
static void find_included(struct yaml_walk *walk, const struct node *node, struct members *included)
{
    struct loader *loader = walk->loader;
    AUTO(strlist) keys = {0};
    loader_try(loader, walk->severity, node_words(node, &keys, &loader->error));
    ARRAY_EACH (key, &keys) {
        size_t index;
        const struct member_range *range =
            map_get(&walk->keys, *key, &index) ? &walk->ranges.items[index] : NULL;
        if (!range || range->is_ambiguous) {
            loader_report_at(loader, walk->severity, node, "cannot include \"%s\", since %s", *key,
                             range ? "several entries have that key"
                                   : "no earlier case or group has that key");
            continue;
        }
        size_t end = MIN(range->end, walk->members.list.count);
        for (size_t i = range->first; i < end; i++) {
            const struct member *member = &walk->members.list.items[i];
            if (!loader_charge(loader, member->name))
                return;
            ARRAY_PUSH(&included->list, {xstrdup(member->name), member->planned});
        }
    }
}

static void read_settings(struct yaml_walk *walk, const struct yaml_folder *folder,
                          const struct node *map)
{
    static const char *const keys[] = {SETTINGS_KEYS};
    struct loader *loader = walk->loader;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const struct node *settings = node_get(map, keys[i]);
        if (!node_given(settings) || (settings->kind == NODE_MAP && settings->children.count == 0))
            continue;
        AUTO_FREE char *own = path_join(folder->name, keys[i]);
        AUTO_FREE char *name = path_join("data", own);
        struct planned_case *planned = generation_add_case(&loader->materials->generation, NULL);
        loader_try(loader, walk->severity,
                   planned_case_add_settings(loader, planned, name, settings, &loader->error));
    }
}

static void read_folder(struct yaml_walk *walk, const char *name, const struct node *map,
                        struct inherited above);

static void read_entry(struct yaml_walk *walk, struct yaml_folder *folder, const struct node *entry)
{
    static const char *const keys[] = {FOLDER_KEYS, NULL};
    if (is_full(walk))
        return;
    if (is_case(entry)) {
        if (*folder->name)
            read_cases(walk, folder, entry);
        else if (node_given(entry))
            loader_report_at(walk->loader, walk->severity, entry, "%s must be a group", entry->key);
        return;
    }
    AUTO_FREE char *own = folder->is_numbered
                              ? numbered_name(entry->key, ++folder->last_number, folder->subfolders)
                              : xstrdup(entry->key);
    AUTO_FREE char *name = path_join(folder->name, own);
    loader_check_keys(walk->loader, SEVERITY_WARNING, entry, keys);
    if (!check_name(walk, entry, own))
        return;
    size_t range = add_key(walk, entry->key, SIZE_MAX);
    read_folder(walk, name, entry, folder->inherited);
    walk->ranges.items[range].end = walk->members.list.count;
}

static void read_numbered_entries(struct yaml_walk *walk, struct yaml_folder *folder,
                                  const struct node *list)
{
    folder->is_numbered = true;
    ARRAY_EACH (item, &list->children)
        folder->subfolders += entry_in(item) && !is_case(entry_in(item));
    ARRAY_EACH (item, &list->children) {
        if (entry_in(item))
            read_entry(walk, folder, entry_in(item));
        else
            loader_report_at(walk->loader, walk->severity, item,
                             "an item of the list must be one name with its case or group below "
                             "it; check the indentation");
    }
}

static int by_key(const void *a, const void *b)
{
    return strcmp((*(const struct node *const *)a)->key, (*(const struct node *const *)b)->key);
}

static void read_named_entries(struct yaml_walk *walk, struct yaml_folder *folder,
                               const struct node *map)
{
    ARRAY(const struct node *) entries = {0};
    if (*folder->name) {
        ARRAY_EACH (entry, &map->children)
            ARRAY_PUSH(&entries, entry);
        ARRAY_SORT(&entries, by_key);
    } else {
        loader_check_keys(walk->loader, walk->severity, map, top_folders);
        for (const char *const *key = top_folders; *key; key++) {
            if (node_get(map, *key))
                ARRAY_PUSH(&entries, node_get(map, *key));
        }
    }
    ARRAY_EACH (entry, &entries)
        read_entry(walk, folder, *entry);
    ARRAY_RELEASE(&entries);
}

static void read_folder(struct yaml_walk *walk, const char *name, const struct node *map,
                        struct inherited above)
{
    struct loader *loader = walk->loader;
    struct yaml_folder folder = {.name = name, .inherited = inherited_in(map, above)};
    const struct node *data = node_get(map, "data");
    AUTO(members) included = {0};
    read_settings(walk, &folder, map);
    find_included(walk, node_get(map, "include"), &included);
    if (data && data->kind == NODE_SEQUENCE && *name)
        read_numbered_entries(walk, &folder, data);
    else if (node_given(data) &&
             loader_try(loader, walk->severity, node_check_map(data, NULL, &loader->error)))
        read_named_entries(walk, &folder, data);
    ARRAY_EACH (member, &included.list) {
        AUTO_FREE char *link = path_join(name, member->name);
        if (!is_full(walk) && loader_charge(loader, link))
            add_member(walk, node_get(map, "include"), link, member->planned, true);
    }
}

static void read_file(struct yaml_walk *walk)
{
    static const char *const keys[] = {FOLDER_KEYS, "generators",          "version",
                                       "parallel",  "gitignore_generated", NULL};
    struct loader *loader = walk->loader;
    AUTO(document) document = {0};
    AUTO_FREE char *path = loader_path(loader, GENERATORS_YAML);
    const struct node *root = &document.root;
    if (!loader_try(loader, walk->severity,
                    document_read_exactly(&document, path, &loader->error)) ||
        !loader_try(loader, walk->severity, node_check_map(root, NULL, &loader->error)))
        return;
    loader_check_keys(loader, SEVERITY_WARNING, root, keys);
    const struct node *solution = node_get(root, "solution");
    size_t first;
    loader->materials->generation.first_solution_is_usual =
        node_given(solution) &&
        loader_try(loader, walk->severity,
                   planned_solution_find(loader, solution, &first, &loader->error));
    walk->may_be_old = !node_get(root, "version") && loader->problem->format != FORMAT_2025_09;
    walk->dependencies = node_get(root, "generators");
    walk->numbered_cases = count_numbered_cases(root);
    read_folder(walk, "", root, (struct inherited){0});
}

static bool misses_every_secret_case(const struct generation *generation)
{
    bool plans_any = false;
    ARRAY_EACH (planned, &generation->cases) {
        if (!planned->input_path || !path_within(planned->name, "secret"))
            continue;
        if (path_exists(planned->input_path))
            return false;
        plans_any = true;
    }
    return plans_any;
}

/* The data that a package brings can be verified without the file, which may be for an older
 * BAPCtools. So only `gen` fails for it. */
static void make_faults_warnings(struct package *package, size_t first)
{
    for (size_t i = first; i < package->faults.count; i++)
        strlist_add_take(&package->warnings, TAKE(package->faults.items[i]));
    package->faults.count = first;
}

void generators_yaml_read(struct loader *loader)
{
    struct generation *generation = &loader->materials->generation;
    if (!loader_has(loader, GENERATORS_YAML))
        return;
    if (node_get(loader->judge_yaml, "cases")) {
        loader_report(loader, SEVERITY_WARNING, GENERATORS_YAML,
                      "not read, as judge.yaml lists the cases");
        return;
    }
    AUTO(yaml_walk) walk = {.loader = loader, .severity = loader_generation_severity(loader)};
    size_t faults = loader->package->faults.count;
    read_file(&walk);
    bool is_sound = loader->package->faults.count == faults;
    if (loader->purpose != PURPOSE_GENERATING && !loader->fatal.message) {
        make_faults_warnings(loader->package, faults);
        is_sound = is_sound && !(walk.may_be_old && misses_every_secret_case(generation));
        if (!is_sound)
            loader_report(loader, SEVERITY_WARNING, GENERATORS_YAML,
                          "the data was not checked against it; `judge gen --check` says why");
    }
    if (!is_sound) /* the numbers may be wrong, and then every case would seem out of place */
        generation_clear_cases(generation);
    else if (walk.members.list.count > 0)
        generation->planned_folder = loader_path(loader, "data");
}

void generators_yaml_choose_solutions(struct loader *loader)
{
    struct generation *generation = &loader->materials->generation;

    /* submissions.yaml may say how an example is built. */
    ARRAY_EACH (solution, &generation->solutions) {
        ARRAY_EACH (example, &loader->materials->examples) {
            AUTO_FREE char *name = path_join("submissions", example->program.name);
            if (!text_equal(name, solution->name))
                continue;
            program_release(solution);
            program_copy(solution, &example->program);
        }
    }
    const struct program *usual = materials_find_reference(loader->materials);
    if (!usual || !generation->planned_folder)
        return;
    ARRAY_EACH (planned, &generation->cases) {
        if (planned->solution == NO_INDEX)
            planned->solution = generation->solutions.count;
    }
    struct program copy;
    program_copy(&copy, usual);
    ARRAY_PUSH(&generation->solutions, copy);
}
