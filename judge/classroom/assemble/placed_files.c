/* Checks a program's names, and makes its files. */
#include "classroom/assemble/placed_files.h"

#include <limits.h>
#include <string.h>

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/assemble/portability.h"
#include "classroom/import/filename.h"
#include "classroom/import/inventory.h"
#include "codec/encoding.h"

enum {
    MOST_NAME_BYTES = 1024,
    MOST_PART_BYTES = NAME_MAX - 15, /* compilers add to the names */
};

void placed_files_release(struct placed_files *placed_files)
{
    ARRAY_EACH (placed, &placed_files->all)
        free(placed->name);
    ARRAY_RELEASE(&placed_files->all);
    replace_take(&placed_files->entry_point, NULL);
}

struct selection placed_files_select(const struct placed_files *placed_files, enum file_role last)
{
    struct selection selection = {0};
    ARRAY_EACH (placed, &placed_files->all) {
        if (placed->role <= last)
            ARRAY_PUSH(&selection.files, placed->file);
    }
    return selection;
}

size_t placed_files_shared_length(const char *a, const char *b, size_t most)
{
    size_t length = 0;
    for (size_t i = 0; i < most && a[i] && a[i] == b[i]; i++)
        length = a[i] == '/' ? i + 1 : length;
    return length;
}

/* PLACES tells of each name that is taken whether it is a folder's. */
static bool take_place(struct map *places, const char *name)
{
    if (strlen(name) > MOST_NAME_BYTES || map_get(places, name, NULL))
        return false;
    for (const char *part = name;;) {
        const char *end = strchrnul(part, '/');
        AUTO_FREE char *path = xstrndup(name, (size_t)(end - name));
        size_t is_folder = true;
        map_get(places, path, &is_folder);
        if (!is_folder || end - part > MOST_PART_BYTES)
            return false;
        map_put(places, path, *end == '/');
        if (!*end)
            return true;
        part = end + 1;
    }
}

const struct student_file *placed_files_drop_unstorable(struct placed_files *placed_files)
{
    AUTO(map) places = {0};
    const struct student_file *lost = NULL;
    size_t kept = 0;
    ARRAY_EACH (placed, &placed_files->all) {
        if (take_place(&places, placed->name)) {
            placed_files->all.items[kept++] = *placed;
            continue;
        }
        if (!lost && (placed->role == FILE_ROLE_COMPILED || placed->role == FILE_ROLE_INCLUDED))
            lost = placed->file;
        free(placed->name);
    }
    placed_files->all.count = kept;
    return lost;
}

static bool is_compiled(const struct placed_file *placed)
{
    return placed->role == FILE_ROLE_COMPILED;
}

/* The engine converts what it compiles. Compilers take a byte-order mark, but for javac. */
static bool needs_copy(const struct placed_file *placed)
{
    const struct student_file *file = placed->file;
    unsigned fatal = QUIRK_UTF16 | (student_file_has_syntax(file, SYNTAX_JAVA) ? QUIRK_BOM : 0);
    return !placed->as_is && (placed->recoded || (!is_compiled(placed) && (file->quirks & fatal)));
}

/* Folders that hold all the files matter only to a program that opens some. Of a lone source or a
 * Java class only the extension matters, since the engine names those itself. */
char *placed_files_describe(const struct placed_files *placed_files)
{
    size_t shared = SIZE_MAX;
    ARRAY_EACH (placed, &placed_files->all) {
        shared =
            placed->role == FILE_ROLE_DATA
                ? 0
                : placed_files_shared_length(placed->name, placed_files->all.items[0].name, shared);
    }
    AUTO(strlist) lines = {0};
    ARRAY_EACH (placed, &placed_files->all) {
        bool is_class = is_compiled(placed) && student_file_has_syntax(placed->file, SYNTAX_JAVA);
        const char *name = placed_files->all.count == 1 || is_class ? path_extension(placed->name)
                                                                    : placed->name + shared;
        strlist_addf(&lines, "%s %d %d %s", placed->file->path, is_compiled(placed),
                     needs_copy(placed), name);
    }
    strlist_sort(&lines);
    strlist_add(&lines, placed_files->entry_point ? placed_files->entry_point : "");
    return strlist_join(&lines, "\n");
}

static int add_written(const struct workspace *scratch, struct program *program, const char *name,
                       bool compiled, const char *text, size_t length, struct error *error)
{
    AUTO_FREE char *path = NULL;
    AUTO_CLOSE int fd = scratch_file_create(scratch, &path, error);
    if (fd < 0)
        return -1;
    if (fd_write_all(fd, text, length, error) < 0)
        return error_wrap(error, "%s", path);
    ARRAY_PUSH(&program->files, {xstrdup(name), TAKE(path), !compiled});
    return 0;
}

static void note_encoding(const struct placed_file *placed, struct strlist *notes)
{
    const struct student_file *file = placed->file;
    AUTO_FREE char *quirks = quirks_describe(file->quirks);
    if (placed->recoded)
        strlist_addf(notes, "converted %s from %s", file->name, file->code_page);
    if (file->quirks && (is_compiled(placed) || needs_copy(placed)))
        strlist_addf(notes, "converted %s, which was saved with %s", file->name, quirks);
}

static int write_placed_file(const struct placed_file *placed, const struct workspace *scratch,
                             bool stand_ins, struct program *program, struct strlist *notes,
                             struct error *error)
{
    const struct student_file *file = placed->file;
    const struct buffer *text =
        student_file_is_legacy(file) && !placed->recoded ? &file->legacy_text : &file->text;
    AUTO(rewriting) rewriting = {0};
    note_encoding(placed, notes);
    if (stand_ins && !placed->as_is)
        rewriting_init(&rewriting, file, text, notes);
    if (rewriting.stand_ins.count > 0) {
        text = &rewriting.text;
    } else if (!needs_copy(placed)) {
        ARRAY_PUSH(&program->files,
                   {xstrdup(placed->name), xstrdup(file->path), !is_compiled(placed)});
        return 0;
    }
    if (add_written(scratch, program, placed->name, is_compiled(placed), buffer_text(text),
                    text->length, error) < 0)
        return -1;
    ARRAY_EACH (stand_in, &rewriting.stand_ins) {
        AUTO_FREE char *name = filename_beside(placed->name, (*stand_in)->name);
        const char *header = (*stand_in)->text;
        if (!program_find_file(program, name) &&
            add_written(scratch, program, name, false, header, strlen(header), error) < 0)
            return -1;
    }
    return 0;
}

int placed_files_write(const struct placed_files *placed_files, const struct workspace *scratch,
                       bool stand_ins, struct program *program, struct strlist *notes,
                       struct error *error)
{
    program->entry_point = xstrdup(placed_files->entry_point);
    ARRAY_EACH (placed, &placed_files->all) {
        if (write_placed_file(placed, scratch, stand_ins, program, notes, error) < 0)
            return -1;
    }
    return 0;
}
