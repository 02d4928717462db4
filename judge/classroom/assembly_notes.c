/* The notes on names, archives and files that were left out. */
#include "classroom/assembly_notes.h"

#include "base/path.h"
#include "base/text.h"

static const char *cause_of_name(const struct program_member *member)
{
    const struct piece *piece = member->piece;
    if (member->role == MEMBER_INCLUDED)
        return "the name under which it is included";
    if (piece->outline.public_type)
        return "after its public class";
    if (piece_has_syntax(piece, SYNTAX_PYTHON) &&
        !text_equal(path_name(member->name), path_name(piece->proper_name)))
        return "so that it can be imported";
    return "as its compiler expects";
}

static void note_name(const struct program_member *member, struct strlist *notes)
{
    const struct piece *piece = member->piece;
    bool moved = !piece_has_syntax(piece, SYNTAX_JAVA) && !text_equal(member->name, piece->name);
    bool renamed = !text_equal(path_name(member->name), path_name(piece->name));
    if (renamed)
        strlist_addf(notes, "renamed %s to %s, %s", piece->name, path_name(member->name),
                     cause_of_name(member));
    else if (moved)
        strlist_addf(notes, "copied %s to %s, where it is included from", piece->name,
                     member->name);
    if (member->role == MEMBER_INCLUDED && piece->language)
        strlist_addf(notes, "%s is included, and is not to be compiled alone", piece->name);
    if (member->role == MEMBER_COMPILED && piece->outline.package &&
        !text_ends_with(piece->name, member->name))
        strlist_addf(notes, "built %s as %s, to suit its line \"package %s\"", piece->name,
                     member->name, piece->outline.package);
}

void assembly_note_archives(const struct members *members, const struct bundle *bundle,
                            struct strlist *notes)
{
    ARRAY_EACH (archive, &bundle->archives) {
        bool holds_member = false;
        ARRAY_EACH (member, &members->all)
            holds_member |=
                member->role != MEMBER_DATA && path_within(member->piece->name, *archive);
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

    AUTO(selection) sources = members_pieces(members, MEMBER_COMPILED);
    AUTO(selection) present = members_pieces(members, MEMBER_DATA);
    AUTO(selection) left_out = {0};
    ARRAY_EACH (piece, &pool->pieces) {
        if (!selection_has(&present, *piece))
            ARRAY_PUSH(&left_out.pieces, *piece);
    }
    AUTO_FREE char *built = selection_describe(&sources);
    AUTO_FREE char *unused = selection_describe(&left_out);
    if (sources.pieces.count > 1)
        strlist_addf(notes, "built %s together", built);
    if (left_out.pieces.count > 0)
        strlist_addf(notes, "left out %s", unused);
}
