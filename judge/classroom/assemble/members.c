/* Checks a program's names, and makes its files. */
#include "classroom/assemble/members.h"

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

void members_release(struct members *members)
{
    ARRAY_EACH (member, &members->all)
        free(member->name);
    ARRAY_RELEASE(&members->all);
    replace_take(&members->entry_point, NULL);
}

struct selection members_student_files(const struct members *members, enum member_role last)
{
    struct selection selection = {0};
    ARRAY_EACH (member, &members->all) {
        if (member->role <= last)
            ARRAY_PUSH(&selection.files, member->file);
    }
    return selection;
}

size_t members_shared_length(const char *a, const char *b, size_t most)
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

const struct student_file *members_drop_unstorable(struct members *members)
{
    AUTO(map) places = {0};
    const struct student_file *lost = NULL;
    size_t kept = 0;
    ARRAY_EACH (member, &members->all) {
        if (take_place(&places, member->name)) {
            members->all.items[kept++] = *member;
            continue;
        }
        if (!lost && (member->role == MEMBER_COMPILED || member->role == MEMBER_INCLUDED))
            lost = member->file;
        free(member->name);
    }
    members->all.count = kept;
    return lost;
}

static bool is_compiled(const struct program_member *member)
{
    return member->role == MEMBER_COMPILED;
}

/* The engine converts what it compiles. Compilers take a byte-order mark, but for javac. */
static bool needs_copy(const struct program_member *member)
{
    const struct student_file *file = member->file;
    unsigned fatal = QUIRK_UTF16 | (student_file_has_syntax(file, SYNTAX_JAVA) ? QUIRK_BOM : 0);
    return !member->as_is && (member->recoded || (!is_compiled(member) && (file->quirks & fatal)));
}

/* Folders that hold all the files matter only to a program that opens some. Of a lone source or a
 * Java class only the extension matters, since the engine names those itself. */
char *members_describe(const struct members *members)
{
    size_t shared = SIZE_MAX;
    ARRAY_EACH (member, &members->all) {
        shared = member->role == MEMBER_DATA
                     ? 0
                     : members_shared_length(member->name, members->all.items[0].name, shared);
    }
    AUTO(strlist) lines = {0};
    ARRAY_EACH (member, &members->all) {
        bool is_class = is_compiled(member) && student_file_has_syntax(member->file, SYNTAX_JAVA);
        const char *name = members->all.count == 1 || is_class ? path_extension(member->name)
                                                               : member->name + shared;
        strlist_addf(&lines, "%s %d %d %s", member->file->path, is_compiled(member),
                     needs_copy(member), name);
    }
    strlist_sort(&lines);
    strlist_add(&lines, members->entry_point ? members->entry_point : "");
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

static void note_encoding(const struct program_member *member, struct strlist *notes)
{
    const struct student_file *file = member->file;
    AUTO_FREE char *quirks = quirks_describe(file->quirks);
    if (member->recoded)
        strlist_addf(notes, "converted %s from %s", file->name, file->code_page);
    if (file->quirks && (is_compiled(member) || needs_copy(member)))
        strlist_addf(notes, "converted %s, which was saved with %s", file->name, quirks);
}

static int write_member(const struct program_member *member, const struct workspace *scratch,
                        bool stand_ins, struct program *program, struct strlist *notes,
                        struct error *error)
{
    const struct student_file *file = member->file;
    const struct buffer *text =
        student_file_is_legacy(file) && !member->recoded ? &file->legacy_text : &file->text;
    AUTO(rewriting) rewriting = {0};
    note_encoding(member, notes);
    if (stand_ins && !member->as_is)
        rewriting_init(&rewriting, file, text, notes);
    if (rewriting.stand_ins.count > 0) {
        text = &rewriting.text;
    } else if (!needs_copy(member)) {
        ARRAY_PUSH(&program->files,
                   {xstrdup(member->name), xstrdup(file->path), !is_compiled(member)});
        return 0;
    }
    if (add_written(scratch, program, member->name, is_compiled(member), buffer_text(text),
                    text->length, error) < 0)
        return -1;
    ARRAY_EACH (stand_in, &rewriting.stand_ins) {
        AUTO_FREE char *name = filename_beside(member->name, (*stand_in)->name);
        const char *header = (*stand_in)->text;
        if (!program_find_file(program, name) &&
            add_written(scratch, program, name, false, header, strlen(header), error) < 0)
            return -1;
    }
    return 0;
}

int members_write(const struct members *members, const struct workspace *scratch, bool stand_ins,
                  struct program *program, struct strlist *notes, struct error *error)
{
    program->entry_point = xstrdup(members->entry_point);
    ARRAY_EACH (member, &members->all) {
        if (write_member(member, scratch, stand_ins, program, notes, error) < 0)
            return -1;
    }
    return 0;
}
