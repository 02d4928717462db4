/* Writes a case's files, and takes them back unless the package then reads them as it should. */
#include "setter/save_case.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "codec/yaml.h"
#include "engine/run/case_files.h"

/* Where the files of new cases go. */
struct case_folders {
    char *input_folder;
    char *answer_folder;
    const char *input_extension;
    const char *answer_extension;
    struct strlist taken; /* the paths of inputs that `judge gen` would write */
    struct strlist made;  /* to be removed on release */
};

static void case_folders_release(struct case_folders *folders)
{
    ARRAY_EACH (path, &folders->made) {
        AUTO(error) ignored = {0};
        if (tree_remove_at(AT_FDCWD, *path, &ignored) < 0)
            continue;
    }
    free(folders->input_folder);
    free(folders->answer_folder);
    strlist_release(&folders->taken);
    strlist_release(&folders->made);
}

struct new_case new_case_of(const struct counterexample *found, const char *stem)
{
    return (struct new_case){&found->input, &found->expected, found->model, stem};
}

void saved_case_release(struct saved_case *saved)
{
    free(saved->name);
    free(saved->input_path);
    *saved = (struct saved_case){0};
}

int save_check(const struct package *package, struct error *error)
{
    const char *name = package->problem->name;
    if (package->problem->unpacked.path)
        return error_input(error, "cannot save a test in %s, which is an archive", name);
    if (package->problem->rules.case_list)
        return error_input(error, "cannot save a test in %s, whose %s lists them", name,
                           package->problem->rules.case_list);
    if (access(package->problem->path, W_OK) < 0)
        return error_input_errno(error, "cannot save a test in %s", package->problem->path);
    return 0;
}

static bool holds(const char *path, const struct buffer *bytes)
{
    AUTO(buffer) contents = {0};
    AUTO(error) unreadable = {0};
    return path && file_size(path) == (int64_t)bytes->length &&
           file_read(path, bytes->length, &contents, &unreadable) == 0 &&
           memcmp(buffer_text(&contents), buffer_text(bytes), bytes->length) == 0;
}

bool save_is_a_test(const struct problem *problem, const struct buffer *input)
{
    ARRAY_EACH (test, &problem->cases) {
        if (holds(test->input_path, input))
            return true;
    }
    return false;
}

/* Fails if PATH exists, even as a link that leads nowhere. */
static int create(struct case_folders *folders, const char *path, const struct buffer *contents,
                  struct error *error)
{
    AUTO_CLOSE int claim = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (claim < 0)
        return error_input_errno(error, "cannot create %s", path);
    strlist_add(&folders->made, path);
    return file_publish(path, buffer_text(contents), contents->length, error);
}

/* Whether some file's name is STEM, with or without an extension. */
static bool is_used(const struct strlist *names, const char *stem)
{
    ARRAY_EACH (name, names) {
        const char *own = path_name(*name);
        if (text_starts_with(own, stem) && (own[strlen(stem)] == '.' || !own[strlen(stem)]))
            return true;
    }
    return false;
}

/* Sets SAVED to the first name that is free, or that has this input already. */
static int put_on_shelf(struct case_folders *folders, const struct new_case *added,
                        struct saved_case *saved, struct error *error)
{
    AUTO(strlist) inputs = {0};
    AUTO(strlist) answers = {0};
    if (tree_list(folders->input_folder, &inputs, error) < 0 ||
        tree_list(folders->answer_folder, &answers, error) < 0)
        return error_blame(error, ERROR_INPUT);
    for (size_t number = 1;; number++) {
        replace_take(&saved->name, xasprintf("%s-%zu", added->stem, number));
        replace_take(&saved->input_path, xasprintf("%s/%s%s", folders->input_folder, saved->name,
                                                   folders->input_extension));
        AUTO_FREE char *answer_path =
            xasprintf("%s/%s%s", folders->answer_folder, saved->name, folders->answer_extension);
        saved->existed =
            holds(saved->input_path, added->input) && (!added->answer || path_is_file(answer_path));
        if (saved->existed)
            return 0;
        if (is_used(&inputs, saved->name) || is_used(&answers, saved->name) ||
            is_used(&folders->taken, saved->name))
            continue;

        /* An answer without its input is only passed over, should this be cut short. */
        if (added->answer && create(folders, answer_path, added->answer, error) < 0)
            return -1;
        return create(folders, saved->input_path, added->input, error);
    }
}

int save_in_folder(const char *folder, struct new_case added, struct saved_case *saved,
                   struct error *error)
{
    AUTO(case_folders) folders = {.input_extension = ".in", .answer_extension = ".ans"};
    if (tree_make_folders_at(AT_FDCWD, folder, 0755, error) < 0 ||
        !(folders.input_folder = path_resolve(folder, error)))
        return error_blame(error, ERROR_INPUT);
    folders.answer_folder = xstrdup(folders.input_folder);
    if (put_on_shelf(&folders, &added, saved, error) < 0)
        return -1;
    strlist_release(&folders.made);
    return 0;
}

static void case_folders_init(struct case_folders *folders, const struct package *package,
                              const struct test_case *model)
{
    *folders = (struct case_folders){.input_extension = ".in", .answer_extension = ".ans"};
    if (package->materials.new_cases_folder) {
        folders->input_folder = xstrdup(package->materials.new_cases_folder);
        folders->answer_folder = xstrdup(package->materials.new_cases_folder);
    } else {
        const char *answer_path = model->answer_path ? model->answer_path : model->input_path;
        folders->input_folder = path_parent(model->input_path);
        folders->answer_folder = path_parent(answer_path);
        if (!text_equal(folders->input_folder, folders->answer_folder)) {
            folders->input_extension = path_extension(model->input_path);
            folders->answer_extension = path_extension(answer_path);
        }
    }
    ARRAY_EACH (planned, &package->materials.generation.cases) {
        if (planned->input_path && path_within(planned->input_path, folders->input_folder))
            strlist_add(&folders->taken, planned->input_path);
    }
}

/* The path of the file with this EXTENSION that belongs to the input at PATH. */
static char *companion(const char *path, const char *extension)
{
    return xasprintf("%.*s%s", (int)(path_extension(path) - path), path, extension);
}

/* What a case's own settings say about it in words is not true of another. */
static int copy_settings(struct case_folders *folders, const struct test_case *model,
                         const char *input_path, struct error *error)
{
    AUTO_FREE char *from = companion(model->input_path, ".yaml");
    AUTO_FREE char *to = companion(input_path, ".yaml");
    AUTO(document) document = {0};
    AUTO(buffer) text = {0};
    if (!path_is_file(from))
        return 0;
    if (document_read(&document, from, error) < 0)
        return -1;
    bool matters = false;
    ARRAY_EACH (value, &document.root.children)
        matters |= !text_equal(value->key, "hint") && !text_equal(value->key, "description");
    if (!matters)
        return 0;
    return file_read(from, DOCUMENT_MOST_BYTES, &text, error) < 0
               ? -1
               : create(folders, to, &text, error);
}

static int copy_files(struct case_folders *folders, const struct test_case *model,
                      const char *input_path, struct error *error)
{
    AUTO_FREE char *path = companion(input_path, ".files");
    if (!program_present(&model->files))
        return 0;
    if (tree_make_folders_at(AT_FDCWD, path, 0755, error) < 0)
        return -1;
    strlist_add(&folders->made, path);
    AUTO_CLOSE int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return error_errno(error, "cannot open %s", path);
    return case_files_put_files(&model->files, folder, 0644, error);
}

static bool take_name(const struct test_case *test, struct saved_case *saved)
{
    bool is_it = text_equal(test->input_path, saved->input_path);
    if (is_it)
        replace_take(&saved->name, xstrdup(test->name));
    return is_it;
}

/* Gives SAVED the name that the package has for it. */
static int read_back(const struct package *package, struct saved_case *saved, struct error *error)
{
    AUTO(package) changed = {0};
    if (package_load_for_solver(&changed, package->problem->path, PURPOSE_JUDGING, NULL, error) < 0)
        return error_wrap(error, "the test was not saved");
    bool found = false;
    ARRAY_EACH (test, &changed.problem->cases)
        found |= take_name(test, saved);
    ARRAY_EACH (test, &changed.problem->unanswered.all)
        found |= take_name(test, saved);
    return found ? 0
                 : error_input(error, "the test was not saved: %s would not take %s for a case",
                               package->problem->name, saved->input_path);
}

/* A sample is for the statement, so an input that was shrunk from one goes among the others. MODEL
 * may be null. A problem that has no input at all says where the first goes. */
static const struct test_case *choose_neighbour(const struct problem *problem,
                                                const struct test_case *model)
{
    static const struct test_case none;
    for (size_t i = problem->cases.count; (!model || model->sample) && i-- > 0;) {
        const struct test_case *test = &problem->cases.items[i];
        if (!test->is_static && (!model || !test->sample))
            model = test;
    }
    if (!model && problem->unanswered.all.count > 0)
        model = ARRAY_LAST(&problem->unanswered.all);
    return model ? model : &none;
}

int save_as_test(const struct package *package, struct new_case added, struct saved_case *saved,
                 struct error *error)
{
    const struct problem *problem = package->problem;
    const struct test_case *neighbour = choose_neighbour(problem, added.model);
    if (!added.answer && !package_is_open_ended(problem))
        return error_input(error, "a test of %s needs an answer", problem->name);
    ARRAY_EACH (test, &problem->cases) {
        if (test->group == neighbour->group && strlist_equal(&test->args, &neighbour->args) &&
            holds(test->input_path, added.input)) {
            *saved = (struct saved_case){xstrdup(test->name), xstrdup(test->input_path), true};
            return 0;
        }
    }
    AUTO_FREE char *labelled =
        package->label ? xasprintf("%s-%s", package->label, added.stem) : xstrdup(added.stem);
    added.stem = labelled;
    AUTO(case_folders) folders;
    case_folders_init(&folders, package, neighbour);
    if (save_check(package, error) < 0 || put_on_shelf(&folders, &added, saved, error) < 0)
        return -1;
    if (!saved->existed && added.model && problem->rules.has_case_settings &&
        (copy_settings(&folders, added.model, saved->input_path, error) < 0 ||
         copy_files(&folders, added.model, saved->input_path, error) < 0))
        return -1;
    if (read_back(package, saved, error) < 0)
        return -1;
    strlist_release(&folders.made);
    return 0;
}
