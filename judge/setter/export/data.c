/* Writes data/ as it was planned. */
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "codec/yaml_writer.h"
#include "engine/run/case_files.h"
#include "setter/export/exporter.h"
#include "setter/export/tidy_name.h"

struct data_writer {
    struct exporter *exporter;
    struct map sources;     /* from a file of the problem to the place of its first copy */
    struct strlist written; /* the names of those copies */
    bool has_converted;
};

static void data_writer_release(struct data_writer *writer)
{
    map_release(&writer->sources);
    strlist_release(&writer->written);
}

static int link_to(const struct data_writer *writer, const char *name, const char *first,
                   struct error *error)
{
    AUTO(buffer) target = {0};
    for (const char *slash = strchr(name, '/'); (slash = strchr(slash + 1, '/'));)
        buffer_append_text(&target, "../");
    buffer_append_text(&target, first + strlen("data/"));
    AUTO_FREE char *path = path_join(writer->exporter->folder, name);
    AUTO_FREE char *folder = path_parent(path);
    if (tree_make_folders_at(AT_FDCWD, folder, 0755, error) < 0)
        return -1;
    return symlink(target.data, path) < 0 ? error_errno(error, "cannot make the link %s", name) : 0;
}

/* FD has the form of the file at SOURCE that is judged. In a folder, a second copy is a link. */
static int write_file(struct data_writer *writer, const char *stem, const char *extension,
                      const char *source, int fd, struct error *error)
{
    AUTO_FREE char *name = xasprintf("%s%s", stem, extension);
    if (source && !writer->exporter->is_zip) {
        AUTO_FREE char *resolved = path_resolve(source, error);
        if (!resolved)
            return -1;
        AUTO_FREE char *key = xasprintf("%s%s", resolved, extension);
        size_t index;
        if (writer->written.items && map_get(&writer->sources, key, &index))
            return link_to(writer, name, writer->written.items[index], error);
        map_put(&writer->sources, key, writer->written.count);
        strlist_add(&writer->written, name);
    }
    return exporter_write_fd(writer->exporter, name, fd, error);
}

static int write_remark(struct data_writer *writer, const char *stem, const char *extension,
                        const char *text, struct error *error)
{
    if (!text)
        return 0;
    AUTO_FREE char *name = xasprintf("%s%s", stem, extension);
    AUTO_FREE char *line = xasprintf("%s%s", text, text_ends_with(text, "\n") ? "" : "\n");
    return exporter_write_text(writer->exporter, name, line, error);
}

static int write_case(struct data_writer *writer, const char *stem, const struct test_case *test,
                      struct error *error)
{
    AUTO(case_files) files = NO_CASE_FILES;
    if (case_files_open(&files, test, error) < 0)
        return error_wrap(error, "%s", test->name);
    writer->has_converted |= files.input != files.input_file.bytes;
    if (write_file(writer, stem, ".in", test->input_path, files.input, error) < 0 ||
        write_file(writer, stem, ".ans", test->answer_path, files.answer, error) < 0 ||
        write_remark(writer, stem, ".hint", test->hint, error) < 0)
        return -1;
    return write_remark(writer, stem, ".desc", test->description, error);
}

static void add_words(struct node *settings, const char *key, const struct strlist *words)
{
    AUTO_FREE char *line = strlist_join(words, " ");
    node_add_quoted(settings, key, line);
}

static void add_grader(struct node *settings, const struct data_item *folder,
                       const struct exporter *exporter)
{
    static const char *const aggregations[] = {[AGGREGATE_SUM] = "sum",
                                               [AGGREGATE_MIN] = "min",
                                               [AGGREGATE_MAX] = "max",
                                               [AGGREGATE_AVERAGE] = "avg"};
    static const char *const modes[] = {[LEGACY_WORST_ERROR] = "worst_error",
                                        [LEGACY_FIRST_ERROR] = "first_error",
                                        [LEGACY_ALWAYS_ACCEPT] = "always_accept"};
    const struct legacy_grading *legacy = &folder->legacy;
    bool has_graders = exporter->target->has_graders;
    bool is_custom = folder->aggregation == AGGREGATE_CUSTOM;
    if (has_graders && program_present(&exporter->package.problem->grader))
        node_add_text(settings, "grading", is_custom ? "custom" : "default");
    if (is_custom) {
        add_words(settings, "grader_flags", &legacy->grader_args);
        return;
    }
    AUTO(strlist) flags = {0};
    strlist_add(&flags, aggregations[folder->aggregation]);
    if (has_graders || legacy->verdict_mode == LEGACY_ALWAYS_ACCEPT)
        strlist_add(&flags, modes[legacy->verdict_mode]);
    if (legacy->accept_if_any_accepted)
        strlist_add(&flags, "accept_if_any_accepted");
    if (legacy->ignore_sample)
        strlist_add(&flags, "ignore_sample");
    add_words(settings, "grader_flags", &flags);
}

/* Only a grader takes a bound that is negative or infinite. */
static void add_range(struct node *settings, const struct data_item *folder, bool has_graders)
{
    bool is_stated = !isnan(folder->max_score);
    double least = !has_graders ? 0 : is_stated ? folder->legacy.min_score : -INFINITY;
    double most = is_stated ? folder->max_score : INFINITY;
    AUTO_FREE char *range = xasprintf("%.12g %.12g", least, most);
    if (has_graders || (isfinite(most) && most >= 0))
        node_add_text(settings, "range", range);
}

/* Every folder states all that it needs, since DOMjudge lets none inherit a setting. */
static void add_grading(struct node *settings, const struct data_item *folder,
                        const struct exporter *exporter)
{
    node_add_text(settings, "on_reject", folder->stops ? "break" : "continue");
    add_grader(settings, folder, exporter);
    if (!exporter->package.problem->scoring)
        return;
    add_range(settings, folder, exporter->target->has_graders);
    if (!folder->items.items->test)
        return;
    node_add_number(settings, "accept_score", isfinite(folder->score) ? folder->score : 0);
    if (folder->legacy.reject_score != 0)
        node_add_number(settings, "reject_score", folder->legacy.reject_score);
}

static void add_arguments(struct node *settings, const struct data_item *item,
                          const struct exporter *exporter)
{
    AUTO(strlist) args = {0};
    if (export_place_of_args(exporter) == ARGS_IN_FOLDERS)
        data_plan_output_args(&exporter->plan, exporter->package.problem, item, &args);
    if (args.count > 0)
        add_words(settings, "output_validator_flags", &args);
    if (item->input_args && item->input_args->count > 0)
        add_words(settings, "input_validator_flags", item->input_args);
}

static int write_folder(struct data_writer *writer, const char *place,
                        const struct data_item *folder, struct error *error)
{
    AUTO(document) settings = {.root.kind = NODE_MAP};
    if (writer->exporter->plan.has_grading)
        add_grading(&settings.root, folder, writer->exporter);
    if (folder->items.items->test)
        add_arguments(&settings.root, folder->items.items, writer->exporter);
    AUTO_FREE char *name = path_join(place, "testdata.yaml");
    if (settings.root.children.count > 0 &&
        exporter_write_yaml(writer->exporter, name, &settings.root, error) < 0)
        return -1;
    ARRAY_EACH (item, &folder->items) {
        AUTO_FREE char *inner = path_join(place, item->name);
        if ((item->test ? write_case(writer, inner, item->test, error)
                        : write_folder(writer, inner, item, error)) < 0)
            return -1;
    }
    return 0;
}

/* The case directly in data/sample that the statement's SAMPLE stands for, or null. */
static const struct data_item *find_sample(const struct data_plan *plan,
                                           const struct shown_sample *sample)
{
    const struct data_item *first = plan->root.items.items;
    ARRAY_EACH (item, &first->items) {
        if (text_equal(first->name, "sample") && item->test &&
            text_equal(item->test->name, sample->name))
            return item;
    }
    return NULL;
}

/* problemtools makes the statement's samples of the files in data/sample. */
static int write_shown_samples(struct exporter *exporter, struct error *error)
{
    ARRAY_EACH (sample, &exporter->package.materials.samples) {
        const struct data_item *item = find_sample(&exporter->plan, sample);
        if (sample->interaction_path) {
            AUTO_FREE char *own_name = tidy_name(path_name(sample->name));
            AUTO_FREE char *name =
                xasprintf("data/sample/%s.interaction", item ? item->name : own_name);
            if (exporter_copy(exporter, name, sample->interaction_path, error) < 0)
                return -1;
        } else if (!item) {
            strlist_addf(&exporter->notes, "the statement will not show the sample %s",
                         sample->name);
        } else if (!text_equal(sample->input_path, item->test->input_path) ||
                   !text_equal(sample->output_path, item->test->answer_path)) {
            strlist_addf(&exporter->notes,
                         "the statement will show the .in and .ans of %s, and not its other files",
                         sample->name);
        }
    }
    return 0;
}

enum place_of_args export_place_of_args(const struct exporter *exporter)
{
    if (exporter->package.problem->interactive && !exporter->target->gives_interactor_args)
        return exporter->plan.has_common_args ? ARGS_IN_SCRIPT : ARGS_NOWHERE;
    bool is_shared = exporter->plan.has_common_args && !exporter->target->uses_problemtools;
    return is_shared ? ARGS_IN_METADATA : ARGS_IN_FOLDERS;
}

int export_write_data(struct exporter *exporter, struct error *error)
{
    AUTO(data_writer) writer = {.exporter = exporter};
    if (write_folder(&writer, "data", &exporter->plan.root, error) < 0)
        return -1;
    if (writer.has_converted)
        strlist_add(&exporter->notes,
                    "inputs are written as a program first gets them here, in plain UTF-8, and "
                    "there is no second try on their own bytes");
    return exporter->target->uses_problemtools ? write_shown_samples(exporter, error) : 0;
}
