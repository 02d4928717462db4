/* The notes on names, archives and files that were left out. */
#include "classroom/assemble/assembly_notes.h"

#include "base/path.h"
#include "base/text.h"

static const char *cause_of_name(const struct program_member *member)
{
    const struct student_file *file = member->file;
    if (member->role == MEMBER_INCLUDED)
        return "the name under which it is included";
    if (file->outline.public_type)
        return "after its public class";
    if (student_file_has_syntax(file, SYNTAX_PYTHON) &&
        !text_equal(path_name(member->name), path_name(file->proper_name)))
        return "so that it can be imported";
    return "as its compiler expects";
}

static void note_name(const struct program_member *member, struct strlist *notes)
{
    const struct student_file *file = member->file;
    bool moved =
        !student_file_has_syntax(file, SYNTAX_JAVA) && !text_equal(member->name, file->name);
    bool renamed = !text_equal(path_name(member->name), path_name(file->name));
    if (renamed)
        strlist_addf(notes, "renamed %s to %s, %s", file->name, path_name(member->name),
                     cause_of_name(member));
    else if (moved)
        strlist_addf(notes, "copied %s to %s, where it is included from", file->name, member->name);
    if (member->role == MEMBER_INCLUDED && file->language)
        strlist_addf(notes, "%s is included, and is not to be compiled alone", file->name);
    if (member->role == MEMBER_COMPILED && file->outline.package &&
        !text_ends_with(file->name, member->name))
        strlist_addf(notes, "built %s as %s, to suit its line \"package %s\"", file->name,
                     member->name, file->outline.package);
}

void assembly_note_archives(const struct members *members, const struct bundle *bundle,
                            struct strlist *notes)
{
    ARRAY_EACH (archive, &bundle->archives) {
        bool holds_member = false;
        ARRAY_EACH (member, &members->all)
            holds_member |=
                member->role != MEMBER_DATA && path_within(member->file->name, *archive);
        if (holds_member)
            strlist_addf(notes, "unpacked %s", *archive);
    }
}

void assembly_note(const struct members *members, const struct bundle *bundle,
                   const struct selection *pool, struct strlist *notes)
{
    ARRAY_EACH (member, &members->all)
        note_name(member, notes);
    assembly_note_archives(members, bundle, notes);

    AUTO(selection) sources = members_student_files(members, MEMBER_COMPILED);
    AUTO(selection) present = members_student_files(members, MEMBER_DATA);
    AUTO(selection) left_out = {0};
    ARRAY_EACH (file, &pool->files) {
        if (!selection_has(&present, *file))
            ARRAY_PUSH(&left_out.files, *file);
    }
    AUTO_FREE char *built = selection_describe(&sources);
    AUTO_FREE char *unused = selection_describe(&left_out);
    if (sources.files.count > 1)
        strlist_addf(notes, "built %s together", built);
    if (left_out.files.count > 0)
        strlist_addf(notes, "left out %s", unused);
}
