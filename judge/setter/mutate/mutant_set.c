/* A mutant is only an edit until it is needed; then its one changed file goes into a workspace. */
#include "setter/mutate/mutant_set.h"

#include <fcntl.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/encoding.h"

enum {
    MOST_SOURCE_BYTES = 1 << 20,
    MOST_LINE_BYTES = 200, /* on each side of the change */
};

bool mutant_set_can_mutate(const struct language *language)
{
    const struct dialect *dialect = dialect_find(language->counts_as);
    return dialect && dialect->syntax == SYNTAX_C;
}

static bool is_header(const char *name)
{
    static const char *const extensions[] = {".h", ".hh", ".hpp", ".hxx"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (text_equal(path_extension(name), extensions[i]))
            return true;
    }
    return false;
}

static int add_file(struct mutant_set *set, const struct problem *problem,
                    const struct program_file *source, const struct dialect *dialect,
                    struct error *error)
{
    ARRAY_PUSH(&set->files, {.name = source->name});
    struct parent_file *file = ARRAY_LAST(&set->files);
    if (encoding_read_file(source->path, MOST_SOURCE_BYTES, &file->text, error) < 0)
        return -1;
    if (set->reference->from_package &&
        problem_replace_constants(problem, &file->text, MOST_SOURCE_BYTES, error) < 0)
        return error_wrap(error, "%s", source->path);
    edits_init(&file->edits, dialect, buffer_text(&file->text), file->text.length);
    return 0;
}

static void pick_mutants(struct mutant_set *set, size_t most)
{
    size_t total = 0;
    ARRAY_EACH (file, &set->files)
        total += file->edits.all.count;
    size_t wanted = MIN(total, most);
    size_t seen = 0;
    ARRAY_EACH (file, &set->files) {
        ARRAY_EACH (edit, &file->edits.all) {
            if (++seen * wanted > set->mutants.count * total)
                ARRAY_PUSH(&set->mutants, {.file = file, .edit = edit});
        }
    }
    set->left_out = total - wanted;
}

int mutant_set_init(struct mutant_set *set, const struct problem *problem,
                    const struct program *reference, const struct language *language, size_t most,
                    struct error *error)
{
    *set = (struct mutant_set){.reference = reference};
    ARRAY_EACH (file, &reference->files) {
        bool is_code = reference->files.count == 1 || language_owns(language, file->name) ||
                       is_header(file->name);
        if (is_code && add_file(set, problem, file, dialect_find(language->counts_as), error) < 0)
            return -1;
    }
    pick_mutants(set, most);
    return workspace_init(&set->workspace, NULL, error);
}

void mutant_set_release(struct mutant_set *set)
{
    ARRAY_EACH (mutant, &set->mutants)
        program_release(&mutant->program);
    ARRAY_EACH (file, &set->files) {
        edits_release(&file->edits);
        buffer_release(&file->text);
    }
    ARRAY_RELEASE(&set->mutants);
    ARRAY_RELEASE(&set->files);
    workspace_release(&set->workspace);
}

int mutant_write(struct mutant *mutant, const struct mutant_set *set, struct error *error)
{
    if (program_present(&mutant->program))
        return 0;
    AUTO(buffer) text = {0};
    edit_apply(mutant->edit, &mutant->file->text, &text);
    AUTO_FREE char *path = xasprintf("%s/%td", set->workspace.path, mutant - set->mutants.items);
    if (file_write_at(AT_FDCWD, path, text.data, text.length, 0600, error) < 0)
        return -1;
    program_copy(&mutant->program, set->reference);
    program_add_file(&mutant->program, mutant->file->name, path);
    return 0;
}

void mutant_erase(struct mutant *mutant)
{
    const struct program_file *file = program_find_file(&mutant->program, mutant->file->name);
    if (file)
        unlink(file->path);
    program_release(&mutant->program);
}

char *mutant_line(const struct mutant *mutant)
{
    AUTO(buffer) text = {0};
    edit_apply(mutant->edit, &mutant->file->text, &text);
    size_t offset = mutant->edit->offset;
    size_t start = offset;
    while (start > 0 && offset - start < MOST_LINE_BYTES && text.data[start - 1] != '\n')
        start--;
    size_t rest = strcspn(text.data + offset, "\r\n");
    AUTO_FREE char *line = xstrndup(text.data + start, offset - start + MIN(rest, MOST_LINE_BYTES));
    return text_trimmed(line);
}
