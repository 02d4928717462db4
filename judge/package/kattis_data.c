/* Walks data/, and turns its folders into groups. */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "package/generators_yaml.h"
#include "package/kattis.h"
#include "package/misnamed.h"

#define CURRENT_KEYS                                                                      \
    "max_score", "score_aggregation", "require_pass", "static_validation_score",          \
        "static_validator_args", "args", "input_validator_args", "output_validator_args", \
        "input_visualizer_args", "output_visualizer_args", "full_feedback", "description"
#define LEGACY_GRADING_KEYS \
    "on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"
#define OLD_FLAG_KEYS "input_validator_flags", "output_validator_flags"

enum {
    MOST_DEPTH = 16
};

/* The folders at the top of data/, in the order of judging. */
static const struct part {
    const char *name;
    enum validity input;
    enum validity output;
    bool judged;
} parts[] = {
    {"sample", .judged = true},
    {"secret", .judged = true},
    {"invalid_input", .input = VALIDITY_INVALID},
    {"invalid_inputs", .input = VALIDITY_INVALID},
    {"invalid_output", .input = VALIDITY_VALID, .output = VALIDITY_INVALID},
    {"invalid_outputs", .input = VALIDITY_VALID, .output = VALIDITY_INVALID},
    {"valid_output", .input = VALIDITY_VALID, .output = VALIDITY_VALID},
    {"valid_outputs", .input = VALIDITY_VALID, .output = VALIDITY_VALID},
};

struct data_walk {
    struct loader *loader;
    const struct metadata *metadata;
    const struct part *part;
    size_t visits;  /* of cases and folders; links can make a small tree seem endless */
    bool abandoned; /* it passed a cap */
};

struct folder {
    const char *name; /* "secret/small"; "" for data/ itself */
    char *place;      /* "data/secret/small" */
    struct listing listing;
    struct document settings;
    bool has_settings;
    struct layer layer;
    int depth;
    size_t group;
};

/* A case or a subfolder, by the name that gives it its place in the order. */
struct item {
    char *name;
    bool is_folder;
};

static void folder_release(struct folder *folder)
{
    free(folder->place);
    listing_release(&folder->listing);
    document_release(&folder->settings);
}

/* What lies in a planned folder now may be left over from another plan, or be broken. */
static void list_folder(struct loader *loader, const char *place, struct listing *listing)
{
    AUTO_FREE char *path = loader_path(loader, place);
    if (loader->purpose != PURPOSE_GENERATING || !loader->materials->generation.planned_folder)
        loader_list(loader, SEVERITY_FATAL, place, listing);
    if (loader->purpose == PURPOSE_GENERATING)
        planned_files_list(&loader->planned, path, listing);
}

static void read_settings(struct data_walk *walk, struct folder *folder)
{
    static const char *const current_keys[] = {CURRENT_KEYS, NULL};
    static const char *const draft_keys[] = {CURRENT_KEYS, OLD_FLAG_KEYS, "scoring", NULL};
    static const char *const legacy_keys[] = {
        LEGACY_GRADING_KEYS, OLD_FLAG_KEYS, "input_validator_args", "output_validator_args", NULL};
    struct loader *loader = walk->loader;
    const struct listed *current = listing_find(&folder->listing, "test_group.yaml", "");
    const struct listed *old = listing_find(&folder->listing, "testdata.yaml", "");
    folder->has_settings = current || old;
    if (!folder->has_settings)
        return;
    enum severity severity = walk->part && !walk->part->judged ? SEVERITY_FAULT : SEVERITY_FATAL;
    AUTO_FREE char *name = path_join(folder->place, current ? current->name : old->name);
    if (current && old)
        loader_report(loader, severity, name, "there is a testdata.yaml beside it; keep one");
    else if (current ? walk->metadata->version == FORMAT_LEGACY
                     : walk->metadata->version == FORMAT_2025_09)
        loader_report(loader, SEVERITY_WARNING, name, "in this version the file is called %s",
                      current ? "testdata.yaml" : "test_group.yaml");

    enum problem_format format = loader->problem->format;
    folder->layer.map = loader_read_map(loader, severity, name, &folder->settings);
    loader_check_keys(loader, severity, folder->layer.map,
                      format == FORMAT_LEGACY    ? legacy_keys
                      : format == FORMAT_2025_09 ? current_keys
                                                 : draft_keys);
}

static void folder_init(struct folder *folder, struct data_walk *walk, const char *name,
                        const struct folder *parent)
{
    struct loader *loader = walk->loader;
    *folder = (struct folder){
        .name = name,
        .place = *name ? path_join("data", name) : xstrdup("data"),
        .layer.parent = parent ? &parent->layer : NULL,
        .depth = parent ? parent->depth + 1 : 0,
        .group = parent ? parent->group : NO_GROUP,
    };
    list_folder(loader, folder->place, &folder->listing);
    read_settings(walk, folder);
    misnamed_check(loader, folder->place, &folder->listing,
                   (const char *const[]){"test_group.yaml", "testdata.yaml", NULL});
}

/* A case that is passed over could have changed a verdict, so the result says so. */
static void note_unused(struct data_walk *walk, const struct folder *folder, const char *name)
{
    enum {
        MOST_NOTES = 5
    };
    struct strlist *notes = &walk->loader->problem->notes;
    if (walk->part->judged && notes->count < MOST_NOTES)
        strlist_addf(notes, "%s/%s was not used; `judge verify` says why", folder->place, name);
}

static void check_stray(struct data_walk *walk, const struct folder *folder,
                        const struct listed *entry)
{
    AUTO_FREE char *stem = path_stem(entry->name);
    bool is_orphan = text_ends_with(entry->name, ".ans") &&
                     !listing_find(&folder->listing, stem, ".in") &&
                     !listing_find(&folder->listing, stem, ".interaction");
    if (!is_orphan && entry->kind != LISTED_OTHER)
        return;
    AUTO_FREE char *name = path_join(folder->place, entry->name);
    loader_report(walk->loader, SEVERITY_FAULT, name,
                  is_orphan ? "this answer has no input file" : "the link leads to no file");
    note_unused(walk, folder, entry->name);
}

/* Returns whether ENTRY is a case's input or a subfolder, and then sets *ITEM. */
static bool as_item(struct data_walk *walk, const struct folder *folder, const struct listed *entry,
                    struct item *item)
{
    bool is_folder = entry->kind == LISTED_FOLDER;
    if (name_is_litter(entry->name) || (is_folder && text_ends_with(entry->name, ".files")))
        return false;
    if (!is_folder && !text_ends_with(entry->name, ".in")) {
        check_stray(walk, folder, entry);
        return false;
    }
    if (kattis_ignores(walk->loader, folder->place, entry->name, &folder->listing)) {
        note_unused(walk, folder, entry->name);
        return false;
    }
    *item = (struct item){is_folder ? xstrdup(entry->name) : path_stem(entry->name), is_folder};
    return true;
}

static int by_name(const void *a, const void *b)
{
    const struct item *first = a;
    const struct item *second = b;
    int order = strcmp(first->name, second->name);
    return order != 0 ? order : first->is_folder - second->is_folder;
}

static void walk_folder(struct data_walk *walk, const char *name, const struct folder *parent);

static void visit(struct data_walk *walk, const struct folder *folder, const struct item *item)
{
    struct loader *loader = walk->loader;
    struct data_entry files = {folder->name, item->name, &folder->listing, &folder->layer};
    if (++walk->visits > LOADER_MOST_CASES) {
        loader_report(loader, SEVERITY_FATAL, "data", "more than %d cases", LOADER_MOST_CASES);
        walk->abandoned = true;
    } else if (!loader_charge(loader, item->name)) {
        walk->abandoned = true;
    } else if (item->is_folder && folder->depth == MOST_DEPTH) {
        loader_report(loader, SEVERITY_FATAL, folder->place,
                      "folders are nested more than %d deep, or a link leads in a circle",
                      MOST_DEPTH);
        walk->abandoned = true;
    } else if (item->is_folder) {
        AUTO_FREE char *name = path_join(folder->name, item->name);
        walk_folder(walk, name, folder);
    } else if (walk->part->judged) {
        cases_add(loader, walk->metadata, &files, folder->group);
    } else {
        cases_add_check(loader, walk->metadata, &files, walk->part->input, walk->part->output);
    }
}

static void visit_items(struct data_walk *walk, const struct folder *folder)
{
    ARRAY(struct item) items = {0};
    ARRAY_EACH (entry, &folder->listing.entries) {
        struct item item;
        if (as_item(walk, folder, entry, &item))
            ARRAY_PUSH(&items, item);
    }
    ARRAY_SORT(&items, by_name);
    ARRAY_EACH (item, &items) {
        if (!walk->abandoned)
            visit(walk, folder, item);
        free(item->name);
    }
    ARRAY_RELEASE(&items);
}

static bool is_group(const struct data_walk *walk, const struct folder *folder)
{
    enum problem_format format = walk->loader->problem->format;
    if (!walk->part->judged)
        return false;
    if (format == FORMAT_LEGACY || folder->depth == 1)
        return true;
    return folder->has_settings && text_equal(walk->part->name, "secret");
}

static void close_group(struct data_walk *walk, const struct folder *folder)
{
    struct loader *loader = walk->loader;
    struct problem *problem = loader->problem;
    struct group *group = &problem->groups.items[folder->group];
    loader_close_group(loader, folder->group);
    if (group->first_case == group->end_case && folder->depth > 0) {
        /* Its points could not be won. */
        bool fatal = problem->scoring && folder->has_settings;
        if (folder->depth > 1)
            loader_report(loader, fatal ? SEVERITY_FATAL : SEVERITY_WARNING, folder->place,
                          "the group has no cases");
        free(group->name);
        problem->groups.count--;
    } else if (problem->format == FORMAT_LEGACY) {
        legacy_grouping_settle(loader, walk->metadata, folder->group, &folder->layer);
    } else {
        grouping_settle(loader, folder->group, &folder->layer);
    }
}

static void walk_folder(struct data_walk *walk, const char *name, const struct folder *parent)
{
    AUTO(folder) folder;
    folder_init(&folder, walk, name, parent);
    bool opens_group = is_group(walk, &folder);
    if (opens_group) {
        folder.group = loader_open_group(walk->loader, name, parent->group);
        grouping_add_static_case(walk->loader, folder.group, &folder.layer);
    }
    visit_items(walk, &folder);
    if (opens_group)
        close_group(walk, &folder);
}

static void check_top(struct loader *loader, const struct folder *top)
{
    ARRAY_EACH (entry, &top->listing.entries) {
        bool known = entry->kind != LISTED_FOLDER || name_is_litter(entry->name);
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            known |= text_equal(entry->name, parts[i].name);
        AUTO_FREE char *name = path_join(top->place, entry->name);
        if (!known)
            loader_report(loader, SEVERITY_WARNING, name, "ignored: the format has no such folder");
    }
}

/* The first drafts kept the legacy rules of grading, and only their keys tell. */
static bool grades_as_legacy(struct loader *loader, const char *folder, int depth)
{
    static const char *const keys[] = {LEGACY_GRADING_KEYS};
    AUTO_FREE char *name = path_join(folder, "testdata.yaml");
    AUTO(document) document = {0};
    const struct node *root = loader_read_map(loader, SEVERITY_FATAL, name, &document);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (node_get(root, keys[i]))
            return true;
    }
    AUTO(listing) listing = {0};
    if (depth < 2)
        list_folder(loader, folder, &listing);
    ARRAY_EACH (entry, &listing.entries) {
        AUTO_FREE char *below = path_join(folder, entry->name);
        if (entry->kind == LISTED_FOLDER && grades_as_legacy(loader, below, depth + 1))
            return true;
    }
    return false;
}

void data_read(struct loader *loader, const struct metadata *metadata)
{
    struct problem *problem = loader->problem;
    if (loader->purpose == PURPOSE_GENERATING)
        planned_files_init(&loader->planned, &loader->materials->generation);
    if (problem->format == FORMAT_2023_07_DRAFT && grades_as_legacy(loader, "data", 0))
        problem->format = FORMAT_LEGACY;

    struct data_walk walk = {.loader = loader, .metadata = metadata};
    AUTO(folder) top;
    folder_init(&top, &walk, "", NULL);
    check_top(loader, &top);
    top.group = loader_open_group(loader, "", NO_GROUP);
    for (walk.part = parts; walk.part < parts + COUNT_OF(parts); walk.part++) {
        if (listing_find(&top.listing, walk.part->name, "") &&
            (walk.part->judged || loader_wants_materials(loader)))
            walk_folder(&walk, walk.part->name, &top);
    }
    close_group(&walk, &top);

    const char *advice =
        loader->purpose != PURPOSE_GENERATING && loader_has(loader, GENERATORS_YAML)
            ? "; `judge gen` makes them from " GENERATORS_YAML
            : "";
    if (loader->purpose == PURPOSE_GENERATING && loader->materials->generation.planned_folder)
        return; /* a problem that is only begun has its samples made too */
    if (problem->cases.count == 0) {
        loader_report(loader, SEVERITY_FATAL, "data/secret", "there are no test cases%s", advice);
    } else if (ARRAY_LAST(&problem->cases)->sample) {
        loader_report(loader, problem->scoring ? SEVERITY_FATAL : SEVERITY_FAULT, "data/secret",
                      "there are no secret cases%s", advice);
        strlist_addf(&problem->notes, "the problem has no cases but its samples%s", advice);
    }
}
