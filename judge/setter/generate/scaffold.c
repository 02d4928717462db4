/* Writes out the embedded template. */
#include "setter/generate/scaffold.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>

#include "base/embed.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"

#define EACH_FILE(DO)                                     \
    DO(metadata, "problem.yaml")                          \
    DO(extension, "judge.yaml")                           \
    DO(statement, "statement/problem.en.md")              \
    DO(sample_input, "data/sample/01.in")                 \
    DO(sample_answer, "data/sample/01.ans")               \
    DO(small_input, "data/secret/01-one.in")              \
    DO(small_answer, "data/secret/01-one.ans")            \
    DO(large_input, "data/secret/02-many.in")             \
    DO(large_answer, "data/secret/02-many.ans")           \
    DO(invalid_input, "data/invalid_input/01-too-few.in") \
    DO(validator, "input_validators/validate.c")          \
    DO(generator, "generators/generate.c")                \
    DO(reference, "submissions/accepted/reference.c")     \
    DO(wrong_answer, "submissions/wrong_answer/overflows.c")

#define EMBED_FILE(symbol, name) EMBED(scaffold_##symbol, "setter/generate/template/" name);
#define FILE_ROW(symbol, name) {name, scaffold_##symbol},

EACH_FILE(EMBED_FILE)

EMBED(assignment_yaml, "setter/generate/assignment_template/judge.yaml");
EMBED(assignment_solution, "setter/generate/assignment_template/solution.c");
EMBED(assignment_statement, "setter/generate/assignment_template/README.md");

struct template_file {
    const char *name;
    const char *text;
};

static const struct template_file *const templates[] = {
    [SCAFFOLD_PACKAGE] = (const struct template_file[]){EACH_FILE(FILE_ROW){0}},
    [SCAFFOLD_ASSIGNMENT] = (const struct template_file[]){{"judge.yaml", assignment_yaml},
                                                           {"solution.c", assignment_solution},
                                                           {"README.md", assignment_statement},
                                                           {0}},
};

/* Of version 4, which is random. */
static char *new_uuid(struct error *error)
{
    unsigned short parts[8];
    if (getrandom(parts, sizeof parts, 0) < 0) {
        error_set_errno(error, ERROR_SYSTEM, "cannot get random bytes");
        return NULL;
    }
    return xasprintf("%04x%04x-%04x-4%03x-%04x-%04x%04x%04x", parts[0], parts[1], parts[2],
                     parts[3] & 0xfff, 0x8000 | (parts[4] & 0x3fff), parts[5], parts[6], parts[7]);
}

static int write_files(const char *path, const struct template_file *files, struct error *error)
{
    AUTO_FREE char *uuid = new_uuid(error);
    if (!uuid)
        return -1;
    for (size_t i = 0; files[i].name; i++) {
        AUTO_FREE char *named = text_replaced(files[i].text, "{{name}}", path_name(path));
        AUTO_FREE char *text = text_replaced(named, "{{uuid}}", uuid);
        AUTO_FREE char *file = path_join(path, files[i].name);
        if (file_write_at(AT_FDCWD, file, text, strlen(text), 0644, error) < 0)
            return -1;
    }
    return 0;
}

int scaffold_create(const char *path, enum scaffold_kind kind, struct error *error)
{
    const char *name = path_name(path);
    if (kind == SCAFFOLD_PACKAGE && !text_made_of(name, "abcdefghijklmnopqrstuvwxyz" TEXT_DIGITS))
        return error_input(error, "\"%s\": a problem's name has only lower-case letters and digits",
                           name);
    AUTO_FREE char *parent = path_parent(path);
    if (tree_make_folders_at(AT_FDCWD, parent, 0755, error) < 0)
        return error_blame(error, ERROR_INPUT);
    if (mkdir(path, 0777) < 0)
        return errno == EEXIST ? error_input(error, "%s already exists", path)
                               : error_input_errno(error, "cannot create %s", path);
    if (write_files(path, templates[kind], error) == 0)
        return 0;
    AUTO(error) left_over = {0};
    return tree_remove_at(AT_FDCWD, path, &left_over) < 0
               ? error_wrap(error, "%s is incomplete", path)
               : -1;
}
