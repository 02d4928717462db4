/* Shares an attempt's files out among the problems, and makes a program of each share. */
#include "classroom/handin.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/filename.h"
#include "classroom/inventory.h"
#include "classroom/matching.h"
#include "classroom/portability.h"
#include "codec/encoding.h"

struct sharing {
    const struct handin_request *request;
    const struct workspace *scratch;
    const struct bundle *bundle;
    bool *used; /* for each piece, whether some program has it */
};

static void sharing_release(struct sharing *sharing)
{
    free(sharing->used);
}

void handins_release(struct handins *handins)
{
    ARRAY_EACH (handin, &handins->all) {
        free(handin->reason);
        program_release(&handin->program);
        strlist_release(&handin->notes);
        program_release(&handin->fallback);
        free(handin->fallback_note);
        free(handin->uncalled_function);
        strlist_release(&handin->explanations);
    }
    ARRAY_RELEASE(&handins->all);
    if (handins->bundle)
        bundle_release(handins->bundle);
    free(TAKE(handins->bundle));
}

static size_t index_of(const struct sharing *sharing, const struct piece *piece)
{
    return (size_t)(piece - sharing->bundle->pieces.items);
}

/* The pieces that are for PROBLEM, and with COMMON also those that name no problem. */
static struct selection share_of(const struct sharing *sharing, size_t problem, bool common)
{
    struct selection share = {0};
    ARRAY_EACH (piece, &sharing->bundle->pieces) {
        if (piece->problem == problem || (common && piece->problem == NO_PROBLEM))
            ARRAY_PUSH(&share.pieces, piece);
    }
    return share;
}

static int add_written(const struct sharing *sharing, struct program *program, const char *name,
                       const char *text, size_t length, struct error *error)
{
    AUTO_FREE char *path = NULL;
    AUTO_CLOSE int fd = scratch_file_create(sharing->scratch, &path, error);
    if (fd < 0)
        return -1;
    if (fd_write_all(fd, text, length, error) < 0)
        return error_wrap(error, "%s", path);
    program_add_file(program, name, path);
    return 0;
}

static void note_encoding(const struct piece *piece, struct strlist *notes)
{
    AUTO_FREE char *quirks = quirks_describe(piece->quirks);
    if (piece->legacy)
        strlist_addf(notes, "converted %s from Windows-1252", piece->name);
    if (piece->quirks)
        strlist_addf(notes, "converted %s, which was saved with %s", piece->name, quirks);
}

static int add_member(const struct sharing *sharing, const struct member *member,
                      struct handin *handin, struct error *error)
{
    const struct piece *piece = member->piece;
    AUTO(rewriting) rewriting;
    note_encoding(piece, &handin->notes);
    rewriting_init(&rewriting, member, sharing->request->stand_ins, handin);
    /* Line ends need no copy: the engine converts a source's, and a header's do no harm. */
    if (!piece->legacy && !(piece->quirks & ~(unsigned)QUIRK_CRLF) &&
        rewriting.stand_ins.count == 0 && member->disguised.count == 0) {
        program_add_file(&handin->program, member->name, piece->path);
        return 0;
    }
    if (add_written(sharing, &handin->program, member->name, buffer_text(&rewriting.text),
                    rewriting.text.length, error) < 0)
        return -1;
    ARRAY_EACH (stand_in, &rewriting.stand_ins) {
        AUTO_FREE char *name = filename_beside(member->name, (*stand_in)->name);
        const char *text = (*stand_in)->text;
        if (add_written(sharing, &handin->program, name, text, strlen(text), error) < 0)
            return -1;
    }
    return 0;
}

/* The extension of "MAIN.C" or "main.c.txt" is weak evidence that the file is not C++. */
static void add_fallback(const struct piece *lead, struct handin *handin)
{
    if (!lead->language || !text_equal(lead->language->name, "c") ||
        text_equal(lead->name, lead->proper_name))
        return;
    program_copy(&handin->fallback, &handin->program);
    ARRAY_EACH (file, &handin->fallback.files) {
        if (text_ends_with(file->name, ".c"))
            replace_take(&file->name, xasprintf("%spp", file->name));
    }
    handin->fallback_note = xasprintf("%s does not compile as C, and was taken as C++", lead->name);
}

static struct selection pieces_of(const struct assembly *assembly)
{
    struct selection pieces = {0};
    ARRAY_EACH (member, &assembly->members)
        ARRAY_PUSH(&pieces.pieces, member->piece);
    return pieces;
}

static void note_extent(struct sharing *sharing, const struct assembly *assembly,
                        const struct selection *pool, struct strlist *notes)
{
    AUTO(selection) members = pieces_of(assembly);
    AUTO(selection) sources = {0};
    AUTO(selection) left_out = {0};
    ARRAY_EACH (member, &assembly->members) {
        sharing->used[index_of(sharing, member->piece)] = true;
        if (!member->included)
            ARRAY_PUSH(&sources.pieces, member->piece);
    }
    ARRAY_EACH (archive, &sharing->bundle->archives) {
        bool holds_member = false;
        ARRAY_EACH (piece, &members.pieces)
            holds_member |= path_within((*piece)->name, *archive);
        if (holds_member)
            strlist_addf(notes, "unpacked %s", *archive);
    }
    ARRAY_EACH (piece, &pool->pieces) {
        if (!selection_has(&members, *piece))
            ARRAY_PUSH(&left_out.pieces, *piece);
    }
    AUTO_FREE char *built = selection_describe(&sources);
    AUTO_FREE char *unused = selection_describe(&left_out);
    if (sources.pieces.count > 1)
        strlist_addf(notes, "built %s together", built);
    if (left_out.pieces.count > 0)
        strlist_addf(notes, "left out %s", unused);
}

/* Null unless there is a choice, so that a driver which the problem adds can take the lead. */
static const char *entry_point_of(const struct assembly *assembly)
{
    const struct member *first = &assembly->members.items[0];
    const struct language *language = first->piece->language;
    if (language && language->entry == ENTRY_FILE)
        return assembly->members.count > 1 ? first->name : NULL;
    size_t mains = 0;
    ARRAY_EACH (member, &assembly->members)
        mains += member->piece->outline.has_main;
    return mains > 1 ? first->piece->outline.main_type : NULL;
}

static int make_program(const struct sharing *sharing, const struct assembly *assembly,
                        struct handin *handin, struct error *error)
{
    ARRAY_EACH (member, &assembly->members) {
        if (add_member(sharing, member, handin, error) < 0)
            return -1;
    }
    const struct piece *lead = assembly->members.items[0].piece;
    handin->state = HANDIN_READY;
    handin->program.name = xstrdup(lead->name);
    handin->program.entry_point = xstrdup(entry_point_of(assembly));
    handin->void_main = lead->outline.void_main;
    add_fallback(lead, handin);
    return 0;
}

static char *find_fault(const struct selection *pool)
{
    ARRAY_EACH (piece, &pool->pieces) {
        if ((*piece)->fault)
            return xasprintf("%s %s", (*piece)->name, (*piece)->fault);
    }
    return NULL;
}

/* Says why there is no program among FILES, or returns null if there may be one. */
static char *find_lack(const struct selection *files)
{
    const struct piece *defective = NULL;
    ARRAY_EACH (piece, &files->pieces) {
        if ((*piece)->language && !(*piece)->defect)
            return NULL;
        if (!defective && (*piece)->defect)
            defective = *piece;
    }
    if (defective)
        return xasprintf("%s %s", defective->name, defective->defect);
    AUTO_FREE char *names = selection_describe(files);
    return xasprintf("there is no source code, only %s", names);
}

/* Files without a main may be parts of a program that is named otherwise, or that did not arrive.
 */
static char *find_other_start(const struct selection *pool)
{
    ARRAY_EACH (entry, &pool->pieces) {
        const struct piece *piece = *entry;
        if (piece->language && piece->outline.has_main)
            return xasprintf("cannot tell which problem %s is for", piece->name);
        if (piece->defect && (piece->language || !piece_is_code(piece)))
            return xasprintf("%s %s", piece->name, piece->defect);
    }
    return NULL;
}

/* Leaves HANDIN missing, and without a reason, if no file is for PROBLEM. */
static int prepare(struct sharing *sharing, size_t problem, struct handin *handin,
                   struct error *error)
{
    AUTO(selection) own = share_of(sharing, problem, false);
    AUTO(selection) pool = share_of(sharing, problem, true);
    AUTO(choice) choice = {0};
    AUTO(assembly) assembly = {0};
    handin->reason = find_fault(&pool);
    handin->state = handin->reason || own.pieces.count > 0 ? HANDIN_NEEDS_REVIEW : HANDIN_MISSING;
    if (handin->reason || own.pieces.count == 0)
        return 0;
    handin->reason = find_lack(&own);
    const char *name = sharing->request->problems->items[problem];
    const struct problem *const *definitions = sharing->request->definitions;
    const struct signature *signature =
        definitions ? &definitions[problem]->signature : &(struct signature){0};
    AUTO(selection) functions = choice_functions(&own, &pool, signature);
    if (handin->reason || !choice_make(&choice, sharing->bundle, &own, &functions, name, handin))
        return 0;
    handin->reason = choice.start ? NULL : find_other_start(&pool);
    if (handin->reason ||
        !assembly_make(&assembly, sharing->bundle, choice.start ? &pool : &own, &choice, handin))
        return 0;
    AUTO(selection) members = pieces_of(&assembly);
    choice_note_uncalled(&choice, &own, &members, signature, handin);
    note_extent(sharing, &assembly, &pool, &handin->notes);
    return make_program(sharing, &assembly, handin, error);
}

/* Says what might be the answer to a problem that no file is named after, or returns null. */
static char *find_loose_end(const struct sharing *sharing, const struct attempt *attempt)
{
    const struct bundle *bundle = sharing->bundle;
    if (bundle->pieces.count == 0 && bundle->ignored)
        return xasprintf("there is no source code, only files such as %s", bundle->ignored);
    if (bundle->pieces.count == 0 && bundle->archives.count > 0)
        return xasprintf("%s is empty", bundle->archives.items[0]);
    if (bundle->pieces.count == 0 && attempt->receipt)
        return xstrdup("there is a receipt, but no file");

    AUTO(selection) common = share_of(sharing, NO_PROBLEM, false);
    AUTO(selection) loose = {0};
    bool nothing_matched = common.pieces.count == bundle->pieces.count;
    ARRAY_EACH (piece, &common.pieces) {
        if (!sharing->used[index_of(sharing, *piece)] &&
            (nothing_matched || filename_kind((*piece)->name) != FILE_DATA))
            ARRAY_PUSH(&loose.pieces, *piece);
    }
    if (loose.pieces.count == 0)
        return NULL;
    AUTO_FREE char *names = selection_describe(&loose);
    return xasprintf("cannot tell which problem %s %s for", names,
                     loose.pieces.count == 1 ? "is" : "are");
}

static void explain_absences(const struct sharing *sharing, const struct attempt *attempt,
                             struct handins *handins)
{
    ARRAY_EACH (handin, &handins->all) {
        if (handin->state != HANDIN_MISSING)
            continue;
        handin->reason = find_loose_end(sharing, attempt);
        if (handin->reason)
            handin->state = HANDIN_NEEDS_REVIEW;
        else if (sharing->bundle->pieces.count == 0)
            handin->reason = xstrdup("nothing was handed in");
        else
            handin->reason = xstrdup("nothing was handed in for this problem");
    }
}

int handins_prepare(struct handins *handins, const struct intake *intake,
                    const struct attempt *attempt, const struct handin_request *request,
                    struct error *error)
{
    *handins = (struct handins){.bundle = xmalloc(sizeof *handins->bundle)};
    AUTO(sharing) sharing = {
        .request = request, .scratch = &intake->scratch, .bundle = handins->bundle};
    if (bundle_read(handins->bundle, attempt, request->languages, sharing.scratch, error) < 0)
        return -1;
    matching_assign_problems(handins->bundle, request->problems);
    sharing.used = xcalloc(sharing.bundle->pieces.count, sizeof *sharing.used);
    for (size_t problem = 0; problem < request->problems->count; problem++) {
        ARRAY_PUSH(&handins->all, {0});
        if (prepare(&sharing, problem, ARRAY_LAST(&handins->all), error) < 0)
            return -1;
    }
    explain_absences(&sharing, attempt, handins);
    return 0;
}
