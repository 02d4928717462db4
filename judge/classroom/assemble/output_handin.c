/* Makes the one candidate of an output-only problem. The engine pairs its files with the cases. */
#include "classroom/assemble/output_handin.h"

#include "base/path.h"
#include "classroom/import/filename.h"
#include "engine/run/handed_output.h"

/* A platform may have numbered the file, as in "output_001-1.txt". Null if it is for no case. */
static char *name_as_output(const struct problem *problem, const struct student_file *file)
{
    if (handed_outputs_takes(problem, file->name))
        return xstrdup(file->name);
    AUTO_FREE char *original = filename_original(file->name, NULL);
    return handed_outputs_takes(problem, original) ? TAKE(original) : NULL;
}

/* Two files may stand for one name, and both have to be compared. */
static void add_output(struct candidate_program *candidate, const struct student_file *file,
                       const char *name)
{
    AUTO_FREE char *unique = xstrdup(name);
    while (program_find_file(&candidate->program, unique))
        replace_take(&unique, xasprintf("%s.txt", unique));
    program_add_file(&candidate->program, unique, file->path);
    facts_add(&candidate->origins, unique, file->name);
    ARRAY_PUSH(&candidate->needs.files, file);
}

static bool may_be_output(const struct student_file *file)
{
    return !student_file_is_code(file) && filename_kind(file->name) != FILE_DOCUMENT &&
           !filename_is_prose(file->name) && !path_matches(file->name, "input* *.in");
}

static char *find_misnamed(const struct selection *pool, const struct selection *outputs)
{
    ARRAY_EACH (file, &pool->files) {
        if (!selection_has(outputs, *file) && may_be_output(*file))
            return xasprintf("%s may be one of the outputs that are missing", (*file)->name);
    }
    return NULL;
}

static void offer(struct handin *handin, struct candidate_program *candidate)
{
    AUTO(handed_outputs) outputs;
    handed_outputs_init(&outputs, handin->candidates.problem, &candidate->program);
    const struct output_clash *conflict = handed_outputs_conflict(&outputs);
    if (conflict) {
        handin->reason =
            xasprintf(OUTPUTS_CONFLICT, facts_get(&candidate->origins, conflict->kept->name),
                      facts_get(&candidate->origins, conflict->other->name));
        handin->state = HANDIN_NEEDS_REVIEW;
        return;
    }
    candidate->program.name = selection_describe(&candidate->needs);
    if (outputs.missing > 0)
        candidate->doubts.misnamed_output =
            find_misnamed(&handin->candidates.pool, &candidate->needs);
    handin->first = candidate;
    handin->state = HANDIN_READY;
}

void output_handin_prepare(struct handin *handin, const struct selection *files,
                           const struct selection *own)
{
    struct candidates *candidates = &handin->candidates;
    struct candidate_program *candidate = candidates_offer_only(candidates);
    ARRAY_EACH (file, &files->files) {
        AUTO_FREE char *name = (*file)->path ? name_as_output(candidates->problem, *file) : NULL;
        if (name)
            add_output(candidate, *file, name);
    }
    if (program_present(&candidate->program)) {
        offer(handin, candidate);
        return;
    }
    AUTO_FREE char *names = selection_describe(own);
    AUTO_FREE char *example = handed_outputs_name(candidates->problem->cases.items);
    if (handin->fault)
        handin->reason = xstrdup(handin->fault);
    else if (own->files.count > 0)
        handin->reason = xasprintf("there is no output such as %s, only %s", example, names);
    handin->state = handin->reason ? HANDIN_NEEDS_REVIEW : HANDIN_MISSING;
}
