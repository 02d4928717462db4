/* Gathers the example submissions of a package in the ICPC/Kattis format. */
#include "base/path.h"
#include "base/text.h"
#include "package/programs.h"
#include "package/sources.h"
#include "package/submission_rules.h"

static void add_example(struct loader *loader, const char *folder, const char *entry,
                        bool folder_has_rule)
{
    AUTO_FREE char *name = path_join(folder, entry);
    AUTO_FREE char *path = xasprintf("%s/submissions/%s", loader->problem->path, name);
    struct example example = {0};
    if (!loader_try(loader, SEVERITY_FAULT,
                    sources_gather_example(&example.program, path, name, &loader->error))) {
        program_release(&example.program);
        return;
    }
    submission_rules_add_defaults(loader, folder_has_rule ? folder : NULL, &example);
    ARRAY_PUSH(&loader->materials->examples, example);
}

static void read_folder(struct loader *loader, const char *folder, const struct node *file)
{
    AUTO_FREE char *place = path_join("submissions", folder);
    AUTO_FREE char *path = loader_path(loader, place);
    const char *usual_name = submission_rules_folder_name(folder);
    bool strays = usual_name && !text_equal(usual_name, folder);

    /* What submissions.yaml says of a name is better than a guess. */
    bool has_rule = usual_name && !(strays && node_get(file, folder));
    if (has_rule && strays)
        loader_report(loader, SEVERITY_WARNING, place, "taken to mean %s", usual_name);

    AUTO(listing) listing = {0};
    loader_list(loader, SEVERITY_FAULT, place, &listing);
    ARRAY_EACH (entry, &listing.entries) {
        AUTO_FREE char *name = path_join(place, entry->name);
        if (!programs_includes(path, entry))
            loader_report(loader, SEVERITY_WARNING, name, "ignored: not a submission");
        else if (!kattis_ignores(loader, place, entry->name, NULL))
            add_example(loader, folder, entry->name, has_rule);
    }
}

/* An example that cannot be wrong would only pass for having been verified. */
static void drop_those_without_rules(struct loader *loader)
{
    struct materials *materials = loader->materials;
    size_t kept = 0;
    ARRAY_EACH (example, &materials->examples) {
        if (example->expectations.rules.count > 0) {
            materials->examples.items[kept++] = *example;
            continue;
        }
        AUTO_FREE char *name = path_join("submissions", example->program.name);
        loader_report(loader, SEVERITY_WARNING, name, "ignored: no rule says what it should get");
        program_release(&example->program);
    }
    materials->examples.count = kept;
}

void examples_read(struct loader *loader)
{
    AUTO(document) document = {0};
    const struct node *file =
        loader_read_map(loader, SEVERITY_FAULT, "submissions/submissions.yaml", &document);
    AUTO(listing) listing = {0};
    loader_list(loader, SEVERITY_FAULT, "submissions", &listing);
    ARRAY_EACH (entry, &listing.entries) {
        AUTO_FREE char *name = path_join("submissions", entry->name);
        if (entry->kind == LISTED_FOLDER && !name_is_litter(entry->name))
            read_folder(loader, entry->name, file);
        else if (!text_equal(entry->name, "submissions.yaml"))
            loader_report(loader, SEVERITY_WARNING, name,
                          "ignored: it is in no folder of examples");
    }
    if (file)
        submission_rules_apply_file(loader, file);
    drop_those_without_rules(loader);

    bool has_accepted = false;
    ARRAY_EACH (example, &loader->materials->examples) {
        AUTO_FREE char *folder = path_parent(example->program.name);
        has_accepted |= text_equal(submission_rules_folder_name(folder), "accepted");
    }
    if (!has_accepted)
        loader_report(loader, SEVERITY_FAULT, "submissions", "there is no accepted submission");
}
