/* Gathers a program's files. Names are paths from the top of the attempt until the end, when the
 * folders that all of them share are dropped. */
#include "classroom/assembly.h"

#include <limits.h>
#include <string.h>

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/filename.h"

enum {
    MOST_NAME_BYTES = 1024,
    MOST_PART_BYTES = NAME_MAX - 15, /* compilers add to the names */
};

struct work {
    struct assembly *assembly;
    const struct bundle *bundle;
    const struct choice *choice;
    const struct piece *lead; /* the start, or else the first source */
    struct handin *handin;
    size_t bytes;
};

static void member_release(struct member *member)
{
    free(member->name);
    strlist_release(&member->disguised);
}

void assembly_release(struct assembly *assembly)
{
    ARRAY_EACH (member, &assembly->members)
        member_release(member);
    ARRAY_RELEASE(&assembly->members);
}

static bool is_full(const struct work *work)
{
    return work->assembly->members.count > BUNDLE_MOST_CODE_FILES ||
           work->bytes > 2 * BUNDLE_MOST_CODE_BYTES;
}

/* Does nothing if the name is taken. */
static void add_take(struct work *work, const struct piece *piece, char *name, bool included)
{
    AUTO_FREE char *owned = name;
    ARRAY_EACH (member, &work->assembly->members) {
        if (text_equal(member->name, name))
            return;
    }
    work->bytes += piece->text.length;
    ARRAY_PUSH(&work->assembly->members, {piece, TAKE(owned), included, {0}});
}

static char *java_name(const struct piece *piece)
{
    const struct outline *outline = &piece->outline;
    AUTO_FREE char *folder = text_replaced(outline->package ? outline->package : "", ".", "/");
    AUTO_FREE char *name = outline->public_type ? xasprintf("%s.java", outline->public_type)
                                                : xstrdup(path_name(piece->proper_name));
    return path_join(folder, name);
}

static char *source_name(const struct work *work, const struct piece *piece)
{
    if (piece_has_syntax(piece, SYNTAX_JAVA))
        return java_name(piece);
    if (language_owns(work->lead->language, piece->proper_name))
        return xstrdup(piece->proper_name);
    return xasprintf("%s%s", piece->proper_name, work->lead->language->extensions.items[0]);
}

/* g++ compiles C files too. */
static bool builds_with(const struct piece *piece, const struct piece *lead)
{
    return piece->language == lead->language ||
           (piece->language && text_equal(piece->language->counts_as, "c") &&
            text_equal(lead->language->counts_as, "cpp"));
}

/* "part-1.c" and "part-2.c" are named as copies are, but define different things. */
static bool are_versions(const struct piece *a, const struct piece *b)
{
    if (a == b || text_equal(a->proper_name, b->proper_name))
        return true;
    if (strcasecmp(a->original_name, b->original_name) != 0)
        return false;
    ARRAY_EACH (name, &a->outline.definitions) {
        if (piece_defines(b, *name))
            return true;
    }
    return pieces_equal(a, b);
}

static void add_sources(struct work *work, const struct selection *pool)
{
    const struct piece *start = work->choice->start;
    AUTO(selection) sources = {0};
    AUTO(selection) drafts = {0};
    ARRAY_EACH (entry, &pool->pieces) {
        const struct piece *piece = *entry;
        if (!builds_with(piece, work->lead) || !piece->outline.has_code ||
            piece->outline.has_main || selection_has(&work->choice->rivals, piece) ||
            choice_excludes(work->choice, piece))
            continue;
        struct selection *kind = start && are_versions(piece, start) ? &drafts : &sources;
        ARRAY_PUSH(&kind->pieces, piece);
    }
    choice_note(start, &drafts, "a copy without a main does not count", work->handin);
    ARRAY_EACH (piece, &sources.pieces) {
        AUTO(selection) versions = {0};
        ARRAY_EACH (other, &sources.pieces) {
            if (are_versions(*piece, *other))
                ARRAY_PUSH(&versions.pieces, *other);
        }
        if (choice_of_version(&versions, work->lead->name, work->handin) == *piece)
            add_take(work, *piece, source_name(work, *piece), false);
    }
}

/* Where the compiler looks for what the file USER includes; or null if that is out of reach. */
static char *included_path(const char *user, const char *import)
{
    AUTO_FREE char *joined = filename_beside(user, import);
    AUTO(strlist) parts = {0};
    AUTO(strlist) kept = {0};
    strlist_split(&parts, joined, "/");
    ARRAY_EACH (part, &parts) {
        if (text_equal(*part, "..") && kept.count == 0)
            return NULL;
        if (text_equal(*part, ".."))
            replace_take(&kept.items[--kept.count], NULL);
        else if (!text_equal(*part, "."))
            strlist_add(&kept, *part);
    }
    return *import == '/' ? NULL : strlist_join(&kept, "/");
}

static void add_included(struct work *work, size_t user, const char *import,
                         const struct selection *providers)
{
    struct member *member = &work->assembly->members.items[user];
    char *name = included_path(member->name, import);
    if (!name)
        return;
    const struct piece *piece = choice_of_version(providers, name, work->handin);
    if (piece->language) {
        strlist_add(&member->disguised, import);
        replace_take(&name, xasprintf("%s" DISGUISE, name));
    }
    add_take(work, piece, name, true);
}

static char *module_name(const struct piece *piece)
{
    return piece_has_syntax(piece, SYNTAX_JAVA)
               ? java_name(piece)
               : filename_beside(piece->name, piece->original_name);
}

/* One name may stand for a class or a module in each of several packages. */
static void add_modules(struct work *work, const struct selection *providers)
{
    AUTO(strlist) names = {0};
    ARRAY_EACH (piece, &providers->pieces)
        strlist_add_take(&names, module_name(*piece));
    for (size_t i = 0; i < names.count; i++) {
        AUTO(selection) versions = {0};
        for (size_t j = 0; j < names.count; j++) {
            if (filename_alike(names.items[i], names.items[j]))
                ARRAY_PUSH(&versions.pieces, providers->pieces.items[j]);
        }
        if (choice_of_version(&versions, work->lead->name, work->handin) ==
            providers->pieces.items[i])
            add_take(work, providers->pieces.items[i], xstrdup(names.items[i]), false);
    }
}

static void add_import(struct work *work, size_t user, const char *import)
{
    const struct piece *piece = work->assembly->members.items[user].piece;
    bool is_header = piece_has_syntax(piece, SYNTAX_C);
    AUTO(selection) providers = {0};
    ARRAY_EACH (other, &work->bundle->pieces) {
        if (!piece_provides(other, piece, import))
            continue;
        /* The start is there already, and a copy of it is not wanted. */
        if (!is_header && are_versions(other, work->lead))
            return;
        ARRAY_PUSH(&providers.pieces, other);
    }
    if (providers.pieces.count > 0 && is_header)
        add_included(work, user, import, &providers);
    else
        add_modules(work, &providers);
}

static void add_imports(struct work *work)
{
    AUTO(map) modules = {0}; /* unlike a header's, their names mean the same in every file */
    for (size_t user = 0; user < work->assembly->members.count; user++) {
        const struct piece *piece = work->assembly->members.items[user].piece;
        ARRAY_EACH (import, &piece->outline.imports) {
            if (is_full(work))
                return;
            if (!map_get(&modules, *import, NULL))
                add_import(work, user, *import);
            if (!piece_has_syntax(piece, SYNTAX_C))
                map_put(&modules, *import, 0);
        }
    }
}

static void drop_included_sources(struct work *work)
{
    struct assembly *assembly = work->assembly;
    AUTO(selection) included = {0};
    ARRAY_EACH (member, &assembly->members) {
        if (member->included && member->piece != work->choice->start)
            ARRAY_PUSH(&included.pieces, member->piece);
    }
    size_t kept = 0;
    ARRAY_EACH (member, &assembly->members) {
        if (!member->included && selection_has(&included, member->piece))
            member_release(member);
        else
            assembly->members.items[kept++] = *member;
    }
    assembly->members.count = kept;
}

static void drop_shared_folders(struct assembly *assembly)
{
    const char *first = assembly->members.items[0].name;
    size_t length = strlen(first);
    ARRAY_EACH (member, &assembly->members) {
        while (length > 0 &&
               (first[length - 1] != '/' || strncmp(first, member->name, length) != 0))
            length--;
    }
    ARRAY_EACH (member, &assembly->members)
        replace_take(&member->name, xstrdup(member->name + length));
}

static bool can_be_stored(const struct assembly *assembly, const char *name)
{
    AUTO(strlist) parts = {0};
    strlist_split(&parts, name, "/");
    ARRAY_EACH (part, &parts) {
        if (strlen(*part) > MOST_PART_BYTES)
            return false;
    }
    ARRAY_EACH (other, &assembly->members) {
        if (other->name != name && path_within(other->name, name))
            return false;
    }
    return strlen(name) <= MOST_NAME_BYTES;
}

static const char *cause_of_name(const struct member *member)
{
    const struct piece *piece = member->piece;
    if (member->included)
        return piece->language ? "as it is included and is not to be compiled alone"
                               : "the name under which it is included";
    if (piece->outline.public_type)
        return "after its public class";
    if (piece_has_syntax(piece, SYNTAX_PYTHON) &&
        !text_equal(path_name(member->name), path_name(piece->proper_name)))
        return "the name under which it is imported";
    return "as its compiler expects";
}

static void note_name(const struct member *member, struct strlist *notes)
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
    if (piece->outline.package)
        strlist_addf(notes, "built %s as %s, to suit its line \"package %s\"", piece->name,
                     member->name, piece->outline.package);
}

/* Without a main, as when a problem asks for a function, the sources must agree on a language. */
static const struct piece *find_lead(const struct selection *pool, struct handin *handin)
{
    const struct piece *lead = NULL;
    ARRAY_EACH (entry, &pool->pieces) {
        const struct piece *piece = *entry;
        if (!piece->language || !piece->outline.has_code || (lead && builds_with(piece, lead)))
            continue;
        if (lead && !builds_with(lead, piece)) {
            handin->reason = xasprintf("%s is %s but %s is %s, and neither has a main", lead->name,
                                       lead->language->title, piece->name, piece->language->title);
            return NULL;
        }
        lead = piece;
    }
    return lead;
}

static char *find_objection(const struct work *work)
{
    const struct assembly *assembly = work->assembly;
    if (is_full(work))
        return xasprintf("%s includes too many files", work->lead->name);
    if (!work->choice->start && work->lead->language->entry == ENTRY_FILE &&
        assembly->members.count > 1)
        return xasprintf("cannot tell whether %s or %s starts the program",
                         assembly->members.items[0].piece->name,
                         assembly->members.items[1].piece->name);
    ARRAY_EACH (member, &assembly->members) {
        if (!can_be_stored(assembly, member->name))
            return xasprintf("%s needs a name that is too long, or is also a folder's",
                             member->piece->name);
    }
    return NULL;
}

bool assembly_make(struct assembly *assembly, const struct bundle *bundle,
                   const struct selection *pool, const struct choice *choice, struct handin *handin)
{
    *assembly = (struct assembly){0};
    const struct piece *lead = choice->start ? choice->start : find_lead(pool, handin);
    if (!lead)
        return false;
    struct work work = {assembly, bundle, choice, lead, handin, 0};
    if (choice->start)
        add_take(&work, lead, source_name(&work, lead), false);
    /* In Java and Python the imports say all that belongs, and a file that does not may be broken.
     */
    if (!choice->start || !lead->dialect || piece_has_syntax(lead, SYNTAX_C))
        add_sources(&work, pool);
    add_imports(&work);
    drop_included_sources(&work);
    handin->reason = find_objection(&work);
    if (handin->reason)
        return false;
    ARRAY_EACH (member, &assembly->members)
        note_name(member, &handin->notes);
    if (!piece_has_syntax(lead, SYNTAX_JAVA))
        drop_shared_folders(assembly);
    return true;
}
