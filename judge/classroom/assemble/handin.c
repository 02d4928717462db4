/* Shares an attempt's files out among the problems, and finds where each share starts. */
#include "classroom/assemble/handin.h"

#include <strings.h>

#include "base/text.h"
#include "classroom/assemble/output_handin.h"
#include "classroom/assemble/problem_match.h"
#include "classroom/assemble/supplied_main.h"
#include "classroom/import/filename.h"

struct file_assignment {
    const struct handin_request *request;
    const struct workspace *scratch;
    const struct bundle *bundle;
    bool *used; /* for each file, whether some program has it */
};

static void file_assignment_release(struct file_assignment *assignment)
{
    free(assignment->used);
}

void handins_release(struct handins *handins)
{
    ARRAY_EACH (handin, &handins->all) {
        free(handin->reason);
        free(handin->fault);
        candidates_release(&handin->candidates);
    }
    ARRAY_RELEASE(&handins->all);
    if (handins->bundle)
        bundle_release(handins->bundle);
    free(TAKE(handins->bundle));
}

static size_t index_of(const struct file_assignment *assignment, const struct student_file *file)
{
    return (size_t)(file - assignment->bundle->files.items);
}

/* The files that are for PROBLEM, and with COMMON also those that name no problem or that lie in
 * its folder. */
static struct selection share_of(const struct file_assignment *assignment, size_t problem,
                                 bool common)
{
    struct selection share = {0};
    ARRAY_EACH (file, &assignment->bundle->files) {
        bool may_serve = file->problem == NO_PROBLEM || file->folder_problem == problem;
        if (file->problem == problem || (common && may_serve))
            ARRAY_PUSH(&share.files, file);
    }
    return share;
}

/* A picture that is too large to unpack hides no program. */
static char *find_fault(const struct selection *pool)
{
    ARRAY_EACH (file, &pool->files) {
        if ((*file)->fault && filename_kind((*file)->name) != FILE_DOCUMENT)
            return xasprintf("%s %s", (*file)->name, (*file)->fault);
    }
    return NULL;
}

/* Says why there is no program among FILES, or returns null if there may be one. */
static char *find_lack(const struct selection *files)
{
    const struct student_file *defective = NULL;
    ARRAY_EACH (file, &files->files) {
        if ((*file)->language && !(*file)->defect)
            return NULL;
        if (!defective && (*file)->defect)
            defective = *file;
    }
    if (defective)
        return xasprintf("%s %s", defective->name, defective->defect);
    AUTO_FREE char *names = selection_describe(files);
    return xasprintf("there is no source code, only %s", names);
}

/* Files without a main may be parts of a program that is named otherwise, or that did not
 * arrive. */
static char *find_other_start(const struct selection *pool)
{
    ARRAY_EACH (entry, &pool->files) {
        const struct student_file *file = *entry;
        if (file->language && file->outline.has_main)
            return xasprintf("cannot tell which problem %s is for", file->name);
        if (file->defect && (file->language || !student_file_is_code(file)))
            return xasprintf("%s %s", file->name, file->defect);
    }
    return NULL;
}

/* Where the problem brings the main, a student's own can only be for trying the rest out. Returns
 * false if the problem brings none, or if nothing else would be left. */
static bool give_way_to_supplied_main(struct candidates *candidates, const struct selection *own)
{
    AUTO(selection) rest = {0};
    AUTO(choice) choice = {0};
    ARRAY_EACH (entry, &candidates->pool.files) {
        const struct student_file *file = *entry;
        if (!file->language)
            continue;
        if (file->outline.has_main && (file->language->entry == ENTRY_NONE || choice_is_test(file)))
            ARRAY_PUSH(&choice.rivals.files, file);
        else if (selection_has(own, file))
            ARRAY_PUSH(&rest.files, file);
    }
    AUTO_FREE char *objection = NULL;
    const struct student_file *lead = assembly_find_lead(&rest, &objection);
    if (!lead || !problem_supplied_main(candidates->problem, lead->language))
        return false;
    candidates->lead = lead;
    candidates->main_is_supplied = true;
    candidates->choice = choice;
    choice = (struct choice){0};
    return true;
}

/* Without a main, as when a problem asks for a function, one file must stand out all the same. */
static char *lead_without_start(struct candidates *candidates, const struct selection *own)
{
    char *reason = find_other_start(&candidates->pool);
    const struct student_file *lead = reason ? NULL : assembly_find_lead(own, &reason);
    bool needs_start = !candidates->problem || problem_runs_programs(candidates->problem);
    ARRAY_EACH (file, &own->files) {
        if (lead && needs_start && lead->language->entry == ENTRY_FILE && *file != lead &&
            (*file)->language && (*file)->outline.has_code && !student_files_equal(*file, lead))
            return xasprintf("cannot tell whether %s or %s starts the program", lead->name,
                             (*file)->name);
    }
    candidates->lead = lead;
    return reason;
}

/* Returns whether there were any. */
static bool drop_other_versions(struct selection *files, const struct student_file *given)
{
    size_t count = files->files.count;
    files->files.count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct student_file *file = files->files.items[i];
        bool is_version = file != given && student_file_is_code(file) &&
                          (file->language && given->language
                               ? assembly_are_versions(file, given)
                               : strcasecmp(file->original_name, given->original_name) == 0);
        if (!is_version)
            files->files.items[files->files.count++] = file;
    }
    return files->files.count < count;
}

/* The teacher's file starts the program, unless it is one copy of a part, or cannot start any. */
static void honour_given_file(struct candidates *candidates, struct selection *own,
                              const struct student_file *given)
{
    const struct problem *problem = candidates->problem;
    if (!selection_has(own, given))
        ARRAY_PUSH(&own->files, given);
    if (!selection_has(&candidates->pool, given))
        ARRAY_PUSH(&candidates->pool.files, given);
    if (!given->outline.has_main && drop_other_versions(&candidates->pool, given)) {
        drop_other_versions(own, given);
        return;
    }
    if (!given->language || given->defect)
        return;
    bool needs_no_main =
        given->language->entry == ENTRY_FILE ||
        (problem && (signature_present(&problem->signature) || !problem_runs_programs(problem))) ||
        problem_supplied_main(problem, given->language);
    candidates->lead_is_given = given->outline.has_main || needs_no_main;
    candidates->lead = candidates->lead_is_given ? given : NULL;
}

/* Sets the lead and the choice of CANDIDATES, or says why there is no first guess. */
static char *make_first_guess(struct candidates *candidates, const struct selection *own,
                              const char *problem_name)
{
    char *lack = find_lack(own);
    if (lack || (!candidates->lead_is_given && give_way_to_supplied_main(candidates, own)))
        return lack;
    const struct problem *problem = candidates->problem;
    const struct signature *signature = problem ? &problem->signature : &(struct signature){0};
    AUTO(selection) functions = choice_functions(own, &candidates->pool, signature);
    candidates->choice = candidates->lead_is_given
                             ? choice_given(candidates->bundle, own, &functions, candidates->lead)
                             : choice_make(candidates->bundle, own, &functions, problem_name);
    candidates->lead = candidates->choice.start;
    if (candidates->lead) {
        candidates->main_is_supplied =
            problem_supplied_main(problem, candidates->lead->language) != NULL;
        return NULL;
    }
    if (candidates->choice.rivals.files.count == 0)
        return lead_without_start(candidates, own);
    AUTO_FREE char *names = selection_describe(&candidates->choice.rivals);
    return xasprintf("%s each hold a program, and no rule says which counts", names);
}

static struct student_file *find_code(const struct bundle *bundle, const char *name)
{
    ARRAY_EACH (file, &bundle->files) {
        if (text_equal(file->name, name) && student_file_is_code(file) && !file->defect)
            return file;
    }
    return NULL;
}

static void mark_used(struct file_assignment *assignment, const struct handin *handin)
{
    if (handin->state != HANDIN_READY)
        return;
    ARRAY_EACH (file, &handin->first->needs.files)
        assignment->used[index_of(assignment, *file)] = true;
}

/* Outputs are not named after their problem, so they are its own if no other takes any. */
static void prepare_outputs(struct file_assignment *assignment, struct handin *handin,
                            const struct selection *own)
{
    const struct handin_request *request = assignment->request;
    size_t takers = 0;
    for (size_t i = 0; i < request->problems->count; i++)
        takers += request->definitions[i]->output_only;
    handin->fault = find_fault(&handin->candidates.pool);
    output_handin_prepare(handin, takers == 1 ? &handin->candidates.pool : own, own);
    mark_used(assignment, handin);
}

/* Leaves HANDIN missing, and without a reason, if no file is for PROBLEM. */
static int prepare(struct file_assignment *assignment, size_t problem, struct handin *handin,
                   struct error *error)
{
    const struct handin_request *request = assignment->request;
    struct candidates *candidates = &handin->candidates;
    AUTO(selection) own = share_of(assignment, problem, false);
    *candidates = (struct candidates){
        .languages = request->languages,
        .scratch = assignment->scratch,
        .problem = request->definitions ? request->definitions[problem] : NULL,
        .stand_ins = request->stand_ins,
        .bundle = assignment->bundle,
        .pool = share_of(assignment, problem, true),
    };
    if (candidates->problem && candidates->problem->output_only) {
        prepare_outputs(assignment, handin, &own);
        return 0;
    }
    const char *given_name = request->given_files ? request->given_files[problem] : NULL;
    struct student_file *given = given_name ? find_code(assignment->bundle, given_name) : NULL;
    if (given_name && !given) {
        handin->state = HANDIN_MISSING;
        handin->reason = xasprintf("there is no source file %s", given_name);
        return 0;
    }
    if (given) {
        given->is_given = true;
        honour_given_file(candidates, &own, given);
    }
    handin->fault = find_fault(&candidates->pool);
    if (own.files.count == 0) {
        handin->reason = xstrdup(handin->fault);
        handin->state = handin->fault ? HANDIN_NEEDS_REVIEW : HANDIN_MISSING;
        return 0;
    }
    handin->reason = make_first_guess(candidates, &own, request->problems->items[problem]);
    if (candidates_next(candidates, NULL, &handin->first, error) < 0)
        return -1;
    if (!handin->reason)
        handin->reason = xstrdup(candidates->objection);
    if (handin->reason && handin->fault)
        replace_take(&handin->reason, xstrdup(handin->fault));
    handin->state = handin->reason ? HANDIN_NEEDS_REVIEW : HANDIN_READY;
    mark_used(assignment, handin);
    return 0;
}

/* Says what might be the answer to a problem that no file is named after, or returns null. */
static char *find_loose_end(const struct file_assignment *assignment, const struct attempt *attempt)
{
    const struct bundle *bundle = assignment->bundle;
    if (bundle->files.count == 0 && bundle->ignored)
        return xasprintf("there is no source code, only files such as %s", bundle->ignored);
    if (bundle->files.count == 0 && bundle->archives.count > 0)
        return xasprintf("%s is empty", bundle->archives.items[0]);
    if (bundle->files.count == 0 && attempt->receipt)
        return xstrdup("there is a receipt, but no file");

    AUTO(selection) common = share_of(assignment, NO_PROBLEM, false);
    AUTO(selection) loose = {0};
    bool nothing_matched = common.files.count == bundle->files.count;
    ARRAY_EACH (file, &common.files) {
        if (!assignment->used[index_of(assignment, *file)] &&
            (nothing_matched || filename_kind((*file)->name) != FILE_DATA))
            ARRAY_PUSH(&loose.files, *file);
    }
    if (loose.files.count == 0)
        return NULL;
    AUTO_FREE char *names = selection_describe(&loose);
    return xasprintf("cannot tell which problem %s %s for", names,
                     loose.files.count == 1 ? "is" : "are");
}

static void explain_absences(const struct file_assignment *assignment,
                             const struct attempt *attempt, struct handins *handins)
{
    ARRAY_EACH (handin, &handins->all) {
        if (handin->state != HANDIN_MISSING || handin->reason)
            continue;
        handin->reason = find_loose_end(assignment, attempt);
        if (handin->reason)
            handin->state = HANDIN_NEEDS_REVIEW;
        else if (assignment->bundle->files.count == 0)
            handin->reason = xstrdup("nothing was handed in");
        else
            handin->reason = xstrdup("nothing was handed in for this problem");
    }
}

int handins_prepare(struct handins *handins, const struct download *download,
                    const struct attempt *attempt, const struct handin_request *request,
                    struct error *error)
{
    *handins = (struct handins){.bundle = xmalloc(sizeof *handins->bundle)};
    AUTO(file_assignment) assignment = {
        .request = request, .scratch = &download->scratch, .bundle = handins->bundle};
    if (bundle_read(handins->bundle, attempt, request->languages, assignment.scratch, error) < 0)
        return -1;
    problem_match_assign(handins->bundle, request->problems);
    bundle_read_weak(handins->bundle, request->languages, request->given_files,
                     request->problems->count);
    assignment.used = xcalloc(assignment.bundle->files.count, sizeof *assignment.used);
    /* Candidates point into themselves, so they are all given their places first. */
    while (handins->all.count < request->problems->count)
        ARRAY_PUSH(&handins->all, {0});
    for (size_t problem = 0; problem < request->problems->count; problem++) {
        if (prepare(&assignment, problem, &handins->all.items[problem], error) < 0)
            return -1;
    }
    explain_absences(&assignment, attempt, handins);
    return 0;
}
