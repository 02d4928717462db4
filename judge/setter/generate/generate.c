/* Has each case made in a staging folder, and then reports or publishes them all. */
#include "setter/generate/generate.h"

#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "package/listing.h"
#include "setter/generate/case_maker.h"

enum {
    MOST_DEPTH = 16,
    NAMED_LEFTOVERS = 10,
};

const struct data_check *gen_run_find_check(const struct gen_run *gen, const char *name)
{
    size_t index;
    return name && map_get(&gen->checks, name, &index)
               ? &gen->tasks.package->materials.checks.items[index]
               : NULL;
}

static void add_maker(struct gen_run *gen, const struct planned_case *planned,
                      const struct test_case *test)
{
    const struct data_check *check = gen_run_find_check(gen, planned->name);
    struct case_maker *maker = verify_tasks_add(&gen->tasks, case_maker_run, sizeof *maker);
    maker->gen = gen;
    maker->planned = planned;
    maker->test = check ? &check->test : test;
    maker->files.staging = gen->staging;
    maker->files.minds_links = gen->tasks.package->materials.generation.planned_folder != NULL;
}

static void add_unanswered(struct gen_run *gen)
{
    const struct package *package = gen->tasks.package;
    const struct generation *generation = &package->materials.generation;
    ARRAY(const struct test_case *) tests = {0};
    AUTO(map) is_planned = {0};
    ARRAY_EACH (planned, &generation->cases)
        map_put(&is_planned, planned->name, 0);
    ARRAY_EACH (test, &package->problem->cases) {
        if (!test->input_path || !test->answer_path || test->answer_from_reference ||
            path_exists(test->answer_path) || map_get(&is_planned, test->name, NULL))
            continue;
        struct planned_case *planned = generation_add_case(&gen->unanswered, test->name);
        planned->input_path = xstrdup(test->input_path);
        planned->answer_path = xstrdup(test->answer_path);
        planned->answer_source = generation->empty_answers ? ANSWER_EMPTY : ANSWER_FROM_SOLUTION;
        ARRAY_PUSH(&tests, test);
    }
    for (size_t i = 0; i < tests.count; i++)
        add_maker(gen, &gen->unanswered.cases.items[i], tests.items[i]);
    ARRAY_RELEASE(&tests);
}

void gen_run_start(struct gen_run *gen)
{
    const struct materials *materials = &gen->tasks.package->materials;
    for (size_t i = 0; i < materials->checks.count; i++)
        map_put(&gen->checks, materials->checks.items[i].test.name, i);
    ARRAY_EACH (planned, &materials->generation.cases)
        add_maker(gen, planned, NULL);
    if (!materials->generation.planned_folder)
        add_unanswered(gen);
    verify_tasks_start(&gen->tasks);
}

void gen_run_release(struct gen_run *gen)
{
    ARRAY_EACH (task, &gen->tasks.list)
        made_files_release(&((struct case_maker *)*task)->files);
    verify_tasks_release(&gen->tasks);
    map_release(&gen->checks);
    generation_release(&gen->unanswered);
}

static bool went_wrong(const struct verify_task *task)
{
    return task->job.error.kind != ERROR_NONE || verify_task_has_fault(task);
}

static bool all_went_well(const struct gen_run *gen)
{
    ARRAY_EACH (task, &gen->tasks.list) {
        if (went_wrong(*task))
            return false;
    }
    return true;
}

/* Adds the files of data in FOLDER and below it that are not among the MADE ones. */
static void find_others(const char *folder, int depth, const struct map *made,
                        struct strlist *paths)
{
    AUTO(listing) listing = {0};
    AUTO(error) absent = {0};
    if (depth > MOST_DEPTH || listing_read(&listing, folder, &absent) < 0)
        return;
    ARRAY_EACH (entry, &listing.entries) {
        AUTO_FREE char *path = path_join(folder, entry->name);
        if (entry->kind != LISTED_FOLDER && case_extension_of(path) &&
            !case_file_is_picture(path) && !map_get(made, path, NULL))
            strlist_add(paths, path);
        if (entry->kind == LISTED_FOLDER && !entry->is_link && !text_ends_with(path, ".files"))
            find_others(path, depth + 1, made, paths);
    }
}

/* They can be told only once every case has been made. */
static struct strlist find_leftovers(const struct gen_run *gen)
{
    const char *folder = gen->tasks.package->materials.generation.planned_folder;
    struct strlist paths = {0};
    AUTO(map) made = {0};
    if (!folder || !all_went_well(gen))
        return paths;
    ARRAY_EACH (task, &gen->tasks.list) {
        ARRAY_EACH (file, &((const struct case_maker *)*task)->files.list) {
            if (file->state != FILE_LEFT_OVER)
                map_put(&made, file->path, 0);
        }
    }
    ARRAY_EACH (planned, &gen->tasks.package->materials.generation.cases) {
        ARRAY_EACH (file, &planned->files) {
            AUTO_FREE char *original =
                file->kind == PLANNED_COPY ? realpath(file->source, NULL) : NULL;
            if (original) /* which may lie among the data too */
                map_put(&made, original, 0);
        }
    }
    find_others(folder, 0, &made, &paths);
    return paths;
}

static void report_leftovers(const struct strlist *paths, struct findings *findings)
{
    for (size_t i = 0; i < paths->count && i < NAMED_LEFTOVERS; i++)
        findings_add(findings, TOPIC_GENERATOR, LEVEL_WARNING,
                     "%s: not in generators.yaml; `judge gen --prune` would delete it",
                     paths->items[i]);
    if (paths->count > NAMED_LEFTOVERS)
        findings_add(findings, TOPIC_GENERATOR, LEVEL_WARNING,
                     "%zu more files are not in generators.yaml", paths->count - NAMED_LEFTOVERS);
}

static void remove_leftovers(const struct strlist *paths, struct findings *findings)
{
    if (paths->count > 0)
        findings_add(findings, TOPIC_GENERATOR, LEVEL_PASSED, "%zu file%s to delete", paths->count,
                     text_plural(paths->count));
    ARRAY_EACH (path, paths) {
        AUTO(error) error = {0};
        if (unlink(*path) < 0) {
            error_set_errno(&error, ERROR_SYSTEM, "%s: cannot delete it", *path);
            findings_add(findings, TOPIC_GENERATOR, LEVEL_ERROR, "%s", error.message);
            continue;
        }
        findings_add(findings, TOPIC_GENERATOR, LEVEL_PASSED, "%s: deleted", *path);
        AUTO_FREE char *folder = path_parent(*path);
        while (rmdir(folder) == 0) /* which takes only an empty one */
            replace_take(&folder, path_parent(folder));
    }
}

static void report_cases(struct gen_run *gen, bool prunes, struct verification *verification)
{
    size_t count = 0;
    ARRAY_EACH (task, &gen->tasks.list) {
        const struct planned_case *planned = ((const struct case_maker *)*task)->planned;
        count += (planned->name != NULL) + planned->links.count;
    }
    AUTO(strlist) leftovers = find_leftovers(gen);
    AUTO(findings) findings = {0};
    (prunes ? remove_leftovers : report_leftovers)(&leftovers, &findings);
    if (gen->tasks.list.count == 0 && gen->insists)
        findings_add(&findings, TOPIC_GENERATOR, LEVEL_SKIPPED,
                     "nothing to generate: no judge.yaml or generators.yaml lists a case, and no "
                     "input lacks its answer");
    verification_adopt(verification, &findings); /* first, since a long list is cut short */
    verify_tasks_report(&gen->tasks, verification, "%zu case%s up to date", count,
                        text_plural(count));
}

void gen_run_report(struct gen_run *gen, struct verification *verification)
{
    ARRAY_EACH (task, &gen->tasks.list) {
        if (went_wrong(*task))
            continue;
        ARRAY_EACH (file, &((const struct case_maker *)*task)->files.list) {
            if (file->state == FILE_STALE)
                findings_add(&(*task)->findings, TOPIC_GENERATOR, LEVEL_FAULT, "%s: %s", file->path,
                             path_exists(file->path) ? "stale; `judge gen` would replace it"
                                                     : "missing; `judge gen` would make it");
        }
    }
    report_cases(gen, false, verification);
}

static int publish(struct case_maker *maker, struct error *error)
{
    ARRAY_EACH (file, &maker->files.list) {
        if (file->state != FILE_STALE)
            continue;
        if (made_file_publish(file, error) < 0)
            return -1;
        findings_add(&maker->base.findings, TOPIC_GENERATOR, LEVEL_PASSED, "%s: written",
                     file->path);
    }
    return 0;
}

void gen_run_publish(struct gen_run *gen, struct verification *verification)
{
    bool sound = all_went_well(gen);
    for (size_t i = 0; sound && i < gen->tasks.list.count; i++) {
        struct verify_task *task = gen->tasks.list.items[i];
        if (publish((struct case_maker *)task, &task->job.error) < 0)
            break;
    }
    report_cases(gen, gen->prunes, verification);
    if (!sound)
        findings_add(&verification->findings, TOPIC_GENERATOR, LEVEL_FAULT, "nothing was written");
}
