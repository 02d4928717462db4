/* Writes files into the staged package. */
#include "setter/export/exporter.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "codec/yaml_writer.h"
#include "engine/run/case_files.h"
#include "setter/export/tidy_name.h"

enum {
    MOST_PROGRAM_FILE_BYTES = 256 * MIB
};

void exporter_release(struct exporter *exporter)
{
    data_plan_release(&exporter->plan);
    losses_release(&exporter->losses);
    strlist_release(&exporter->notes);
    document_release(&exporter->metadata);
    document_release(&(struct document){.root = exporter->titles});
    free(exporter->destination);
    free(exporter->folder);
    package_release(&exporter->package);
}

/* A file that a program or a statement refers to cannot be renamed. */
static char *path_for(struct exporter *exporter, const char *name)
{
    if (exporter->target->uses_problemtools && !tidy_path_is(name))
        strlist_addf(&exporter->notes, "verifyproblem will refuse the name %s; rename that file",
                     name);
    return path_join(exporter->folder, name);
}

int exporter_write(struct exporter *exporter, const char *name, const char *bytes, size_t size,
                   mode_t mode, struct error *error)
{
    AUTO_FREE char *path = path_for(exporter, name);
    return file_write_at(AT_FDCWD, path, bytes, size, mode, error);
}

int exporter_write_text(struct exporter *exporter, const char *name, const char *text,
                        struct error *error)
{
    return exporter_write(exporter, name, text, strlen(text), 0644, error);
}

int exporter_write_yaml(struct exporter *exporter, const char *name, const struct node *root,
                        struct error *error)
{
    AUTO(buffer) text = {0};
    if (node_write(root, &text, error) < 0)
        return error_wrap(error, "%s", name);
    return exporter_write_text(exporter, name, buffer_text(&text), error);
}

int exporter_write_fd(struct exporter *exporter, const char *name, int fd, struct error *error)
{
    AUTO_FREE char *path = path_for(exporter, name);
    return case_files_put(fd, AT_FDCWD, path, error);
}

static mode_t mode_of(const char *path)
{
    return access(path, X_OK) == 0 ? 0755 : 0644;
}

int exporter_copy(struct exporter *exporter, const char *name, const char *path,
                  struct error *error)
{
    AUTO_FREE char *copy = path_for(exporter, name);
    AUTO_CLOSE int from = file_open(path, error);
    if (from < 0)
        return error_blame(error, ERROR_INPUT);
    AUTO_CLOSE int to = file_create_at(AT_FDCWD, copy, mode_of(path), error);
    return to < 0 ? -1 : fd_copy(from, to, error);
}

int exporter_copy_program(struct exporter *exporter, const char *place,
                          const struct program *program, bool as_file, struct error *error)
{
    ARRAY_EACH (file, &program->files) {
        AUTO(buffer) text = {0};
        if (file_read(file->path, MOST_PROGRAM_FILE_BYTES, &text, error) < 0)
            return error_blame(error, ERROR_INPUT);
        bool has_constants = program->from_package && strlen(buffer_text(&text)) == text.length;
        if (has_constants && problem_replace_constants(exporter->package.problem, &text,
                                                       MOST_PROGRAM_FILE_BYTES, error) < 0)
            return error_wrap(error, "%s", file->path);
        AUTO_FREE char *name = as_file ? xstrdup(place) : path_join(place, file->name);
        if (exporter_write(exporter, name, buffer_text(&text), text.length, mode_of(file->path),
                           error) < 0)
            return -1;
    }
    return 0;
}

char *exporter_free_place(const struct exporter *exporter, const char *folder, const char *name)
{
    AUTO_FREE char *tidy = tidy_name(name);
    char *place = path_join(folder, tidy);
    for (int number = 2;; number++) {
        AUTO_FREE char *path = path_join(exporter->folder, place);
        if (!path_exists(path))
            return place;
        replace_take(&place, xasprintf("%s/%d-%s", folder, number, tidy));
    }
}

void node_add_quoted(struct node *parent, const char *key, const char *text)
{
    node_add_text(parent, key, text);
    ARRAY_LAST(&parent->children)->is_quoted = true;
}
