/* Gathers a program's files. Names are paths from the top of the attempt until the end, when the
 * folders that all of them share are dropped.
 *
 * No file is here because another was seen to need it. Includes are read only to give a file the
 * name by which it is wanted, and to keep an included source from being compiled a second time. */
#include "classroom/assemble/assembly.h"

#include <string.h>

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/assemble/assembly_notes.h"
#include "classroom/assemble/unrepaired.h"
#include "classroom/import/filename.h"

struct assembler {
    const struct assembly_plan *plan;
    struct assembly *assembly;
    struct placed_files *placed_files;
    struct map names;
    size_t bytes;
};

void assembly_release(struct assembly *assembly)
{
    placed_files_release(&assembly->placed_files);
    strlist_release(&assembly->repairs.notes);
    free(assembly->objection);
    free(assembly->data_loss);
}

static bool is_full(const struct assembler *assembler)
{
    return assembler->placed_files->all.count > BUNDLE_MOST_CODE_FILES ||
           assembler->bytes > 2 * BUNDLE_MOST_CODE_BYTES;
}

static bool leads_in(const struct assembler *assembler, enum syntax syntax)
{
    return student_file_has_syntax(assembler->plan->lead, syntax);
}

/* Does nothing if the name is taken. */
static void add_take(struct assembler *assembler, const struct student_file *file, char *name,
                     enum file_role role)
{
    AUTO_FREE char *owned = name;
    if (map_get(&assembler->names, name, NULL))
        return;
    map_put(&assembler->names, name, 0);
    assembler->bytes += file->text.length;
    bool recoded = student_file_is_legacy(file) &&
                   (assembler->plan->recodes || !leads_in(assembler, SYNTAX_C));
    ARRAY_PUSH(&assembler->placed_files->all, {file, TAKE(owned), role, recoded, false});
}

static char *java_name(const struct student_file *file)
{
    const struct outline *outline = &file->outline;
    AUTO_FREE char *folder = text_replaced(outline->package ? outline->package : "", ".", "/");
    AUTO_FREE char *name = outline->public_type ? xasprintf("%s.java", outline->public_type)
                                                : xstrdup(path_name(file->proper_name));
    return path_join(folder, name);
}

static char *source_name(const struct assembler *assembler, const struct student_file *file)
{
    const struct language *language = assembler->plan->lead->language;
    if (student_file_has_syntax(file, SYNTAX_JAVA))
        return java_name(file);
    if (assembler->plan->taken_as)
        return xasprintf("%.*s%s", (int)(path_extension(file->proper_name) - file->proper_name),
                         file->proper_name, assembler->plan->taken_as->extensions.items[0]);
    if (language_owns(language, file->proper_name))
        return xstrdup(file->proper_name);
    return xasprintf("%s%s", file->proper_name, language->extensions.items[0]);
}

/* Python cannot import a name that has the suffix of a copy. */
static char *helper_name(const struct assembler *assembler, const struct student_file *file)
{
    return leads_in(assembler, SYNTAX_PYTHON) ? filename_beside(file->name, file->original_name)
                                              : source_name(assembler, file);
}

static bool builds_with(const struct student_file *file, const struct student_file *lead)
{
    return file->language == lead->language ||
           (file->language && lead->dialect &&
            text_equal(file->language->counts_as, lead->dialect->also_compiles));
}

/* "OldUtil.java" may still hold the class Util. */
static bool hold_one_class(const struct student_file *a, const struct student_file *b)
{
    if (!student_file_has_syntax(a, SYNTAX_JAVA) ||
        !text_equal(a->outline.package, b->outline.package))
        return false;
    AUTO_FREE char *a_stem = path_stem(a->original_name);
    AUTO_FREE char *b_stem = path_stem(b->original_name);
    const char *public_type = a->outline.public_type;
    return (student_file_defines(a, a_stem) && student_file_defines(b, a_stem)) ||
           (student_file_defines(a, b_stem) && student_file_defines(b, b_stem)) ||
           (public_type && text_equal(public_type, b->outline.public_type));
}

/* "part-1.c" and "part-2.c" are named as copies are, but define different things. Each package may
 * have a class or a module of one name. */
bool assembly_are_versions(const struct student_file *a, const struct student_file *b)
{
    if (a == b || text_equal(a->proper_name, b->proper_name) || hold_one_class(a, b))
        return true;
    if (strcasecmp(a->original_name, b->original_name) != 0 ||
        !text_equal(a->outline.package, b->outline.package))
        return false;
    if (a->language->entry == ENTRY_FILE)
        return filename_alike(a->proper_name, b->proper_name) &&
               (a->dialect || student_files_equal(a, b));
    ARRAY_EACH (name, &a->outline.definitions) {
        if (student_file_defines(b, *name))
            return true;
    }
    return student_files_equal(a, b);
}

/* Where all is built together, choosing among folders would make up a program from several. */
static bool may_stand_for(const struct assembly_plan *plan, const struct student_file *a,
                          const struct student_file *b)
{
    AUTO_FREE char *folder = path_parent(a->name);
    AUTO_FREE char *other_folder = path_parent(b->name);
    return plan->extent != EXTENT_TOGETHER || text_equal(folder, other_folder);
}

static bool is_helper(const struct assembler *assembler, const struct student_file *file)
{
    const struct assembly_plan *plan = assembler->plan;
    if (!builds_with(file, plan->lead) ||
        (!file->outline.has_code && !leads_in(assembler, SYNTAX_PYTHON)))
        return false;
    if (plan->extent == EXTENT_TOGETHER)
        return true;
    return file != plan->choice->start && !selection_has(&plan->choice->rivals, file) &&
           !choice_excludes(plan->choice, file) &&
           !(file->outline.has_main && plan->lead->language->entry == ENTRY_NONE);
}

/* javac finds a class that it needs by the name of its file, and must be told of any other. */
static bool hides_a_wanted_class(const struct assembly_plan *plan, const struct student_file *file)
{
    AUTO_FREE char *name = java_name(file);
    AUTO_FREE char *stem = path_stem(name);
    if (file->outline.definitions.count == 1 && student_file_defines(file, stem))
        return false;
    ARRAY_EACH (user, &plan->pool->files) {
        if (student_file_uses(*user, file))
            return true;
    }
    return false;
}

static enum file_role role_of_helper(const struct assembler *assembler,
                                     const struct student_file *file)
{
    const struct assembly_plan *plan = assembler->plan;
    bool is_java = leads_in(assembler, SYNTAX_JAVA);
    if (file == plan->lead)
        return FILE_ROLE_COMPILED;
    if ((is_java && choice_is_test(file)) ||
        (plan->set_aside && selection_has(plan->set_aside, file)))
        return FILE_ROLE_SPARE;
    bool compiled = plan->extent != EXTENT_ALONE || (is_java && hides_a_wanted_class(plan, file));
    return compiled ? FILE_ROLE_COMPILED : FILE_ROLE_SPARE;
}

static void add_helpers(struct assembler *assembler, struct selection *superseded)
{
    const struct assembly_plan *plan = assembler->plan;
    const struct student_file *start = plan->choice->start;
    AUTO(selection) helpers = {0};
    ARRAY_EACH (file, &plan->pool->files) {
        if (!is_helper(assembler, *file))
            continue;
        struct selection *kind =
            start && assembly_are_versions(*file, start) ? superseded : &helpers;
        ARRAY_PUSH(&kind->files, *file);
    }
    choice_note(start, superseded, "a copy without a main does not count",
                &assembler->assembly->repairs);
    ARRAY_EACH (file, &helpers.files) {
        AUTO(selection) versions = {0};
        ARRAY_EACH (other, &helpers.files) {
            if (assembly_are_versions(*file, *other) && may_stand_for(plan, *file, *other))
                ARRAY_PUSH(&versions.files, *other);
        }
        const struct student_file *chosen = choice_of_version(
            &versions, plan->lead->name, plan->earliest, &assembler->assembly->repairs);
        bool stands_for_lead = selection_has(&versions, plan->lead);
        if (chosen == *file)
            add_take(assembler, chosen, helper_name(assembler, chosen),
                     stands_for_lead ? FILE_ROLE_COMPILED : role_of_helper(assembler, chosen));
        else
            ARRAY_PUSH(&superseded->files, *file);
    }
}

/* Where the compiler looks for what the file USER includes; or null if that is out of reach. */
static char *included_path(const char *user, const char *include)
{
    AUTO_FREE char *joined = filename_beside(user, include);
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
    return *include == '/' ? NULL : strlist_join(&kept, "/");
}

static void place_included(struct assembler *assembler, struct placed_file user,
                           const char *include)
{
    const struct assembly_plan *plan = assembler->plan;
    AUTO(selection) providers = {0};
    ARRAY_EACH (other, &plan->bundle->files) {
        if (student_file_provides(other, user.file, include))
            ARRAY_PUSH(&providers.files, other);
    }
    char *name = providers.files.count > 0 ? included_path(user.name, include) : NULL;
    if (!name)
        return;
    const struct student_file *file =
        choice_of_version(&providers, name, plan->earliest, &assembler->assembly->repairs);
    add_take(assembler, file, name, FILE_ROLE_INCLUDED);
    if (file == plan->choice->start || plan->extent == EXTENT_TOGETHER)
        return;
    ARRAY_EACH (placed, &assembler->placed_files->all) {
        if (placed->file == file)
            placed->role = FILE_ROLE_INCLUDED;
    }
}

static void place_all_included(struct assembler *assembler)
{
    for (size_t user = 0; user < assembler->placed_files->all.count; user++) {
        const struct student_file *file = assembler->placed_files->all.items[user].file;
        ARRAY_EACH (include, &file->outline.imports) {
            if (is_full(assembler))
                return;
            place_included(assembler, assembler->placed_files->all.items[user], *include);
        }
    }
}

/* Adds the code that has no place yet, and lists all else in DATA. A module that was renamed or
 * superseded keeps its own name too. */
static void add_spare(struct assembler *assembler, const struct selection *superseded,
                      struct selection *data)
{
    const struct assembly_plan *plan = assembler->plan;
    AUTO(selection) placed = placed_files_select(assembler->placed_files, FILE_ROLE_SPARE);
    AUTO(selection) whole = {0};
    for (size_t i = 0; plan->extent == EXTENT_ALONE && i < plan->bundle->files.count; i++)
        ARRAY_PUSH(&whole.files, &plan->bundle->files.items[i]);
    AUTO(selection) files =
        selection_with_leftovers(plan->extent == EXTENT_ALONE ? &whole : plan->pool, plan->bundle);
    ARRAY_EACH (entry, &files.files) {
        const struct student_file *file = *entry;
        bool is_source = file->language && builds_with(file, plan->lead);
        bool found_by_name = is_source && plan->lead->language->entry == ENTRY_FILE;
        if (!found_by_name && (selection_has(&placed, file) || selection_has(superseded, file)))
            continue;
        bool is_header =
            student_file_is_code(file) && !file->language && leads_in(assembler, SYNTAX_C);
        if (!is_source && !is_header)
            ARRAY_PUSH(&data->files, file);
        else if (is_source && plan->lead->language->entry != ENTRY_NONE)
            add_take(assembler, file, source_name(assembler, file), FILE_ROLE_SPARE);
        else if (is_header || (plan->extent == EXTENT_ALONE && selection_has(plan->pool, file)))
            add_take(assembler, file, xstrdup(file->name), FILE_ROLE_SPARE);
    }
}

/* A Java class lies where its package says, which is from the top already. */
static bool follows_package(const struct placed_file *placed)
{
    return placed->role != FILE_ROLE_DATA && student_file_has_syntax(placed->file, SYNTAX_JAVA);
}

static void drop_shared_folders(struct placed_files *placed_files, const struct student_file *lead)
{
    size_t shared = SIZE_MAX;
    ARRAY_EACH (placed, &placed_files->all) {
        const char *place = follows_package(placed) ? placed->file->name : placed->name;
        shared = placed_files_shared_length(place, lead->name, shared);
    }
    ARRAY_EACH (placed, &placed_files->all) {
        if (!follows_package(placed))
            replace_take(&placed->name, xstrdup(placed->name + shared));
    }
}

static void add_data_name(struct placed_files *placed_files, const struct student_file *file,
                          const char *name)
{
    ARRAY_PUSH(&placed_files->all, {file, xstrdup(name), FILE_ROLE_DATA, .as_is = true});
}

/* The program may expect to be run in any folder that leads to its start, and to find a file by the
 * name that it had before a platform numbered it. Names that are taken are dropped later. */
static void add_other_data_names(struct assembler *assembler)
{
    struct placed_files *placed_files = assembler->placed_files;
    AUTO(selection) data = {0};
    AUTO(map) copies = {0};
    ARRAY_EACH (placed, &placed_files->all) {
        if (placed->role != FILE_ROLE_DATA)
            continue;
        ARRAY_PUSH(&data.files, placed->file);
        AUTO_FREE char *original = filename_original(placed->file->name, NULL);
        map_put(&copies, original, map_get(&copies, original, NULL));
    }
    ARRAY_EACH (file, &data.files) {
        const char *name = (*file)->name;
        const char *nearby =
            name + placed_files_shared_length(name, assembler->plan->lead->name, SIZE_MAX);
        add_data_name(placed_files, *file, nearby);
        AUTO_FREE char *original = filename_original(name, NULL);
        size_t is_one_of_several = false;
        map_get(&copies, original, &is_one_of_several);
        AUTO_FREE char *unnumbered = filename_beside(nearby, path_name(original));
        if (!is_one_of_several)
            add_data_name(placed_files, *file, unnumbered);
    }
}

/* Null where the language's own rule finds the lead, as it does for `judge run`. */
static char *entry_point_of(const struct assembler *assembler)
{
    const struct assembly_plan *plan = assembler->plan;
    const struct language *language = plan->lead->language;
    AUTO(strlist) sources = {0};
    const char *lead_name = NULL;
    size_t mains = 0;
    ARRAY_EACH (placed, &assembler->placed_files->all) {
        if (placed->role == FILE_ROLE_COMPILED)
            strlist_add(&sources, placed->name);
        if (placed->file == plan->lead && !lead_name)
            lead_name = placed->name;
        mains += placed->role != FILE_ROLE_DATA && placed->file->outline.has_main;
    }
    if (plan->main_is_supplied)
        return NULL;
    if (language->entry != ENTRY_FILE)
        return mains > 1 ? xstrdup(plan->lead->outline.main_type) : NULL;
    if (sources.count > 1 && language_owns_weakly(language, plan->lead->proper_name))
        return xstrdup(lead_name);
    ARRAY_EACH (usual, &language->entry_points) {
        if (strlist_contains(&sources, *usual) && !language_owns_weakly(language, *usual))
            return text_equal(*usual, lead_name) ? NULL : xstrdup(lead_name);
    }
    return sources.count > 1 ? xstrdup(lead_name) : NULL;
}

const struct student_file *assembly_find_lead(const struct selection *files, char **objection)
{
    const struct student_file *lead = NULL;
    ARRAY_EACH (entry, &files->files) {
        const struct student_file *file = *entry;
        if (!file->language || !file->outline.has_code || (lead && builds_with(file, lead)))
            continue;
        if (lead && !builds_with(lead, file)) {
            *objection = xasprintf("%s is %s but %s is %s, and neither has a main", lead->name,
                                   lead->language->title, file->name, file->language->title);
            return NULL;
        }
        lead = file;
    }
    return lead;
}

static void add_code(struct assembler *assembler, struct selection *data)
{
    const struct assembly_plan *plan = assembler->plan;
    const struct choice *choice = plan->choice;
    AUTO(selection) superseded = {0};
    if (choice->start) {
        choice_note(choice->start, &choice->rivals, choice->rule, &assembler->assembly->repairs);
        add_take(assembler, choice->start, source_name(assembler, choice->start),
                 FILE_ROLE_COMPILED);
    }
    add_helpers(assembler, &superseded);
    if (leads_in(assembler, SYNTAX_C))
        place_all_included(assembler);
    if (is_full(assembler))
        assembler->assembly->objection = xasprintf("%s includes too many files", plan->lead->name);
    add_spare(assembler, &superseded, data);
}

struct assembly assembly_make(const struct assembly_plan *plan)
{
    struct assembly assembly = {0};
    struct assembler assembler = {
        .plan = plan, .assembly = &assembly, .placed_files = &assembly.placed_files};
    AUTO(selection) data = {0};
    add_code(&assembler, &data);
    map_release(&assembler.names);
    if (!plan->without_data)
        assembly.data_loss = unrepaired_gather(&assembly.placed_files, &data, 0);
    assembly_note(&assembly.placed_files, plan, &assembly.repairs.notes);
    drop_shared_folders(&assembly.placed_files, plan->lead);
    add_other_data_names(&assembler);
    const struct student_file *lost = placed_files_drop_unstorable(&assembly.placed_files);
    if (lost && !assembly.objection)
        assembly.objection =
            xasprintf("%s needs a name that is too long, or is also a folder's", lost->name);
    assembly.placed_files.entry_point = entry_point_of(&assembler);
    return assembly;
}
