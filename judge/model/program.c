/* Programs as lists of files. */
#include "model/program.h"

#include "base/text.h"

void program_release(struct program *program)
{
    ARRAY_EACH (file, &program->files) {
        free(file->name);
        free(file->path);
    }
    ARRAY_RELEASE(&program->files);
    free(program->name);
    free(program->language);
    free(program->entry_point);
    free(program->home);
    free(program->folder_name);
    strlist_release(&program->flags);
    *program = (struct program){0};
}

void program_copy(struct program *copy, const struct program *original)
{
    *copy = (struct program){
        .name = xstrdup(original->name),
        .language = xstrdup(original->language),
        .entry_point = xstrdup(original->entry_point),
        .from_package = original->from_package,
        .home = xstrdup(original->home),
        .folder_name = xstrdup(original->folder_name),
        .first_is_entry = original->first_is_entry,
    };
    strlist_add_all(&copy->flags, &original->flags);
    ARRAY_EACH (file, &original->files)
        ARRAY_PUSH(&copy->files, {xstrdup(file->name), xstrdup(file->path), file->uncompiled});
}

static struct program_file *find(const struct program *program, const char *name)
{
    ARRAY_EACH (file, &program->files) {
        if (text_equal(file->name, name))
            return file;
    }
    return NULL;
}

void program_add_file(struct program *program, const char *name, const char *path)
{
    struct program_file *known = find(program, name);
    if (known)
        replace_take(&known->path, xstrdup(path));
    else
        ARRAY_PUSH(&program->files, {.name = xstrdup(name), .path = xstrdup(path)});
}

const struct program_file *program_find_file(const struct program *program, const char *name)
{
    return find(program, name);
}
