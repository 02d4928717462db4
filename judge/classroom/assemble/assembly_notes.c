/* The notes on names, archives and files that were left out. */
#include "classroom/assemble/assembly_notes.h"

#include "base/path.h"
#include "base/text.h"

static const char *cause_of_name(const struct placed_file *placed)
{
    const struct student_file *file = placed->file;
    if (placed->role == FILE_ROLE_INCLUDED)
        return "the name under which it is included";
    if (file->outline.public_type)
        return "after its public class";
    if (student_file_has_syntax(file, SYNTAX_PYTHON) &&
        !text_equal(path_name(placed->name), path_name(file->proper_name)))
        return "so that it can be imported";
    return "as its compiler expects";
}

static void note_name(const struct placed_file *placed, struct strlist *notes)
{
    const struct student_file *file = placed->file;
    bool moved =
        !student_file_has_syntax(file, SYNTAX_JAVA) && !text_equal(placed->name, file->name);
    bool renamed = !text_equal(path_name(placed->name), path_name(file->name));
    if (renamed)
        strlist_addf(notes, "renamed %s to %s, %s", file->name, path_name(placed->name),
                     cause_of_name(placed));
    else if (moved)
        strlist_addf(notes, "copied %s to %s, where it is included from", file->name, placed->name);
    if (placed->role == FILE_ROLE_INCLUDED && file->language)
        strlist_addf(notes, "%s is included, and is not to be compiled alone", file->name);
    if (placed->role == FILE_ROLE_COMPILED && file->outline.package &&
        !text_ends_with(file->name, placed->name))
        strlist_addf(notes, "built %s as %s, to suit its line \"package %s\"", file->name,
                     placed->name, file->outline.package);
}

void assembly_note_archives(const struct placed_files *placed_files, const struct bundle *bundle,
                            struct strlist *notes)
{
    ARRAY_EACH (archive, &bundle->archives) {
        bool holds_placed_file = false;
        ARRAY_EACH (placed, &placed_files->all)
            holds_placed_file |=
                placed->role != FILE_ROLE_DATA && path_within(placed->file->name, *archive);
        if (holds_placed_file)
            strlist_addf(notes, "unpacked %s", *archive);
    }
}

void assembly_note(const struct placed_files *placed_files, const struct assembly_plan *plan,
                   struct strlist *notes)
{
    ARRAY_EACH (placed, &placed_files->all)
        note_name(placed, notes);
    assembly_note_archives(placed_files, plan->bundle, notes);

    AUTO(selection) sources = placed_files_select(placed_files, FILE_ROLE_COMPILED);
    AUTO(selection) present = placed_files_select(placed_files, FILE_ROLE_DATA);
    AUTO(selection) left_out = {0};
    ARRAY_EACH (file, &plan->pool->files) {
        if (!selection_has(&present, *file))
            ARRAY_PUSH(&left_out.files, *file);
    }
    AUTO_FREE char *built = selection_describe(&sources);
    AUTO_FREE char *unused = selection_describe(&left_out);
    if (sources.files.count > 1 && !plan->built_by_make)
        strlist_addf(notes, "built %s together", built);
    if (left_out.files.count > 0)
        strlist_addf(notes, "left out %s", unused);
}
