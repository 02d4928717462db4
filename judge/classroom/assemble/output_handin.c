/* Makes the one candidate of an output-only problem. The engine pairs its files with the cases. */
#include "classroom/assemble/output_handin.h"

#include "base/path.h"
#include "classroom/import/filename.h"
#include "model/handed_outputs.h"

/* A platform may have numbered the file, as in "output_001-1.txt". Null if it is for no case. */
static char *name_as_output(const struct problem *problem, const struct student_file *file)
{
    if (handed_outputs_takes(problem, file->name))
        return xstrdup(file->name);
    AUTO_FREE char *original = filename_original(file->name, NULL);
    return handed_outputs_takes(problem, original) ? TAKE(original) : NULL;
}

/* Two files may stand for one name, and the engine must see both. */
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

static char *find_misnamed(const struct candidates *candidates,
                           const struct candidate_program *candidate)
{
    AUTO(handed_outputs) outputs;
    handed_outputs_init(&outputs, candidates->problem, &candidate->program);
    for (size_t i = 0; outputs.missing > 0 && i < candidates->pool.files.count; i++) {
        const struct student_file *file = candidates->pool.files.items[i];
        if (!selection_has(&candidate->needs, file) && may_be_output(file))
            return xasprintf("%s may be one of the outputs that are missing", file->name);
    }
    return NULL;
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
        candidate->program.name = selection_describe(&candidate->needs);
        candidate->doubts.clash = find_misnamed(candidates, candidate);
        handin->first = candidate;
        handin->state = HANDIN_READY;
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
