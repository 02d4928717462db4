/* The settings are written first, since they tell whose folder it is. So if anything fails, sending
 * the problem again completes it. */
#include "package/companion_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/yaml_writer.h"
#include "package/contest_folder.h"
#include "package/readers.h"

enum {
    MOST_TEMPLATE_BYTES = 16 * MIB
};

void companion_folder_release(struct companion_folder *folder)
{
    free(folder->path);
    free(folder->source);
}

/* Leaves whatever has this name already, even a link that leads nowhere. */
static int add_file(const char *folder, const char *name, const char *bytes, size_t length,
                    struct error *error)
{
    AUTO_FREE char *path = path_join(folder, name);
    AUTO_CLOSE int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        return errno == EEXIST ? 0 : error_errno(error, "cannot create %s", path);
    if (fd_write_all(file, bytes, length, error) == 0)
        return 0;
    unlink(path);
    return error_wrap(error, "%s", path);
}

static bool belongs_to(const char *folder, const struct sent_problem *problem)
{
    AUTO_FREE char *path = path_join(folder, "judge.yaml");
    AUTO(document) document = {0};
    AUTO(error) unreadable = {0};
    const struct node *source = document_read(&document, path, &unreadable) == 0
                                    ? node_get(&document.root, "source")
                                    : NULL;
    return source && text_equal(source->text, problem->source);
}

/* Such a folder would be taken for the tests of the programs beside it. */
static bool is_reserved(const char *name)
{
    for (const char *const *reserved = plain_tests_folders; *reserved; reserved++) {
        if (text_equal(name, *reserved))
            return true;
    }
    return false;
}

static int choose_folder(struct companion_folder *folder, const struct sent_problem *problem,
                         struct error *error)
{
    const char *contest = problem->contest ? problem->contest : "";
    if (*contest && mkdir(contest, 0777) < 0 && errno != EEXIST)
        return error_errno(error, "cannot make the folder %s", contest);
    for (size_t number = is_reserved(problem->folder) ? 2 : 1;; number++) {
        AUTO_FREE char *name =
            number == 1 ? xstrdup(problem->folder) : xasprintf("%s-%zu", problem->folder, number);
        replace_take(&folder->path, path_join(contest, name));
        if (mkdir(folder->path, 0777) == 0)
            return 0;
        if (errno != EEXIST)
            return error_errno(error, "cannot make the folder %s", folder->path);
        folder->existed = belongs_to(folder->path, problem);
        if (folder->existed)
            return 0;
    }
}

static int add_settings(const char *folder, const struct sent_problem *problem, struct error *error)
{
    AUTO(document) document = {.root.kind = NODE_MAP};
    struct node *root = &document.root;
    node_add_text(root, "source", problem->source);
    struct node *limits = node_add(root, "limits", NODE_MAP);
    if (problem->limits.cpu_ns > 0)
        node_add_number(limits, "time_limit", ns_to_seconds(problem->limits.cpu_ns));
    if (problem->limits.memory_bytes > 0)
        node_add_number(limits, "memory", (double)problem->limits.memory_bytes / (double)MIB);
    if (problem->interactive)
        node_add_text(root, "interactive", "true");
    if (problem->named_files.input)
        node_add_text(root, "input_file", problem->named_files.input);
    if (problem->named_files.output)
        node_add_text(root, "output_file", problem->named_files.output);
    AUTO(buffer) text = {0};
    if (node_write(root, &text, error) < 0)
        return -1;
    return add_file(folder, "judge.yaml", text.data, text.length, error);
}

/* The sample of an interactive problem is the two sides of one dialogue, and no test. */
static int add_sample(const char *folder, const struct sent_problem *problem, size_t index,
                      struct error *error)
{
    const char *const texts[] = {problem->answers.items[index], problem->inputs.items[index]};
    const char *const endings[][2] = {{".ans", ".in"}, {".you", ".judge"}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        AUTO_FREE char *name =
            xasprintf("sample-%zu%s", index + 1, endings[problem->interactive][i]);
        if (add_file(folder, name, texts[i], strlen(texts[i]), error) < 0)
            return -1;
    }
    return 0;
}

/* Not the whole name, which in Python could hide a module such as "queue". A class in Java has to
 * keep the name of its file. */
static char *source_name(const struct sent_problem *problem, const char *template_path)
{
    const char *extension = path_extension(template_path);
    if (text_equal(extension, ".java"))
        return xstrdup("Main.java");
    size_t length = strcspn(problem->folder, "-");
    if (length <= 2 && contest_folder_is_lettered(problem->folder))
        return xasprintf("%.*s%s", (int)length, problem->folder, extension);
    return xasprintf("main%s", extension);
}

int companion_folder_make(struct companion_folder *folder, const struct sent_problem *problem,
                          const char *template_path, struct error *error)
{
    if (choose_folder(folder, problem, error) < 0 || add_settings(folder->path, problem, error) < 0)
        return -1;
    for (size_t i = 0; i < problem->inputs.count; i++) {
        if (add_sample(folder->path, problem, i, error) < 0)
            return -1;
    }
    if (!template_path)
        return 0;
    AUTO(buffer) text = {0};
    AUTO_FREE char *name = source_name(problem, template_path);
    folder->source = path_join(folder->path, name);
    if (file_read(template_path, MOST_TEMPLATE_BYTES, &text, error) < 0)
        return -1;
    return add_file(folder->path, name, buffer_text(&text), text.length, error);
}
