/* Takes problems through the steps of an export. */
#include "setter/export/export.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "engine/run/prepared_problem.h"
#include "engine/time_limit.h"
#include "package/staged.h"
#include "setter/export/tidy_name.h"

void contest_export_release(struct contest_export *contest)
{
    ARRAY_EACH (exporter, &contest->problems)
        exporter_release(exporter);
    ARRAY_RELEASE(&contest->problems);
    workspace_release(&contest->stage);
}

/* Both systems take the problem's id from the name of its package. */
static int choose_destination(struct exporter *exporter, const char *given, bool is_folder,
                              struct error *error)
{
    const struct export_target *target = exporter->target;
    AUTO_FREE char *id = tidy_short_name(exporter->package.problem->name);
    AUTO_FREE char *name = xasprintf("%s%s", *id ? id : "problem", target->is_zip ? ".zip" : "");
    bool is_zip = !is_folder && path_matches(given, "*.zip *.kpp");
    is_folder |= (path_is_folder(given) && !package_is_package(given)) || !*path_name(given) ||
                 (target->is_zip && !is_zip);
    exporter->is_zip = is_zip || target->is_zip;
    exporter->destination = is_folder ? path_join(given, name) : xstrdup(given);

    const char *own_name = path_name(exporter->destination);
    AUTO_FREE char *own_id = tidy_short_name(own_name);
    if (!exporter->is_zip && !text_equal(own_id, own_name))
        return error_input(error,
                           "%s takes only lower-case letters and digits in the name of a "
                           "package's folder; try -o %s/%s",
                           target->title, given, name);
    return staged_check_path(exporter->destination, error);
}

static int read_metadata(struct exporter *exporter, struct error *error)
{
    AUTO_FREE char *path = path_join(exporter->package.problem->path, "problem.yaml");
    return path_is_file(path) ? document_read(&exporter->metadata, path, error) : 0;
}

int contest_export_add(struct contest_export *contest, const char *path, const char *destination,
                       bool is_folder, struct error *error)
{
    ARRAY_PUSH(&contest->problems, {.target = contest->target, .titles.kind = NODE_MAP});
    struct exporter *exporter = ARRAY_LAST(&contest->problems);
    if (package_load_for(&exporter->package, path, PURPOSE_FULL, error) < 0 ||
        read_metadata(exporter, error) < 0 ||
        choose_destination(exporter, destination, is_folder, error) < 0)
        return -1;
    const struct problem *problem = exporter->package.problem;
    for (const struct exporter *other = contest->problems.items; other < exporter; other++) {
        if (text_equal(other->destination, exporter->destination))
            return error_input(error, "both %s and %s would become %s",
                               other->package.problem->name, problem->name, other->destination);
    }
    exporter->limits = problem->limits;
    if (losses_find(&exporter->losses, problem, contest->target, error) < 0 ||
        data_plan_init(&exporter->plan, problem, &exporter->package.materials, contest->target,
                       &exporter->losses, error) < 0)
        return error_wrap(error, "%s cannot be exported", problem->name);
    return 0;
}

static int prepare(struct job *job, struct worker *worker, struct error *error)
{
    return prepared_problem_get(worker, job->problem, true, error) ? 0 : -1;
}

int exporter_prepare(struct engine *engine, const struct problem *problem, struct error *error)
{
    AUTO(job) job = {.problem = problem, .task = prepare};
    return engine_run(engine, &job, error);
}

static int write_validators(struct job *job, struct worker *worker, struct error *error)
{
    return export_write_validators(job->context, worker, error);
}

static int stage_package(struct exporter *exporter, struct engine *engine, struct error *error)
{
    const struct problem *problem = exporter->package.problem;
    AUTO(job) job = {.problem = problem, .task = write_validators, .context = exporter};
    if (time_limit_settle(engine, &exporter->package, &exporter->limits, error) < 0 ||
        exporter_prepare(engine, problem, error) < 0 || export_write_data(exporter, error) < 0 ||
        engine_run(engine, &job, error) < 0 || export_write_statement(exporter, error) < 0 ||
        export_write_metadata(exporter, error) < 0)
        return -1;
    return export_write_examples(exporter, engine, error);
}

int contest_export_stage(struct contest_export *contest, struct engine *engine, struct error *error)
{
    if (workspace_init(&contest->stage, NULL, error) < 0)
        return -1;
    ARRAY_EACH (exporter, &contest->problems) {
        exporter->folder =
            xasprintf("%s/%td", contest->stage.path, exporter - contest->problems.items);
        if (stage_package(exporter, engine, error) < 0)
            return error_wrap(error, "%s cannot be exported", exporter->package.problem->name);
    }
    return 0;
}

unsigned contest_export_open_losses(const struct contest_export *contest)
{
    unsigned kinds = 0;
    ARRAY_EACH (exporter, &contest->problems)
        kinds |= exporter->losses.kinds;
    return kinds & ~contest->accepted_losses;
}

/* Makes the folders above PATH, and adds those that were missing to MADE. */
static int make_parents(const char *path, struct strlist *made, struct error *error)
{
    AUTO_FREE char *parent = path_parent(path);
    if (path_exists(parent) || text_equal(parent, path))
        return 0;
    if (make_parents(parent, made, error) < 0)
        return -1;
    if (path_exists(parent)) /* it ends in a dot or a slash */
        return 0;
    if (mkdir(parent, 0777) < 0)
        return error_input_errno(error, "cannot create %s", parent);
    strlist_add(made, parent);
    return 0;
}

/* DOMjudge finds a submission of several files by the entry of its folder. */
static int publish(const struct exporter *exporter, struct strlist *made, struct error *error)
{
    const char *path = exporter->destination;
    if (make_parents(path, made, error) < 0 ||
        (exporter->is_zip ? staged_publish_zip(exporter->folder, path, true, error)
                          : staged_publish_folder(exporter->folder, path, error)) < 0)
        return -1;
    strlist_add(made, path);
    return 0;
}

int contest_export_publish(const struct contest_export *contest, struct error *error)
{
    AUTO(strlist) made = {0};
    ARRAY_EACH (exporter, &contest->problems) {
        if (publish(exporter, &made, error) == 0)
            continue;
        for (size_t i = made.count; i-- > 0;) {
            AUTO(error) left_over = {0};
            if (tree_remove_at(AT_FDCWD, made.items[i], &left_over) < 0)
                error_add_context(error, "%s is left over", made.items[i]);
        }
        return -1;
    }
    return 0;
}
