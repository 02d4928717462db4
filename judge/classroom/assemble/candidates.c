/* The steps from the judge's first guess to the last alternative. */
#include "classroom/assemble/candidates.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "classroom/assemble/assembly_notes.h"
#include "classroom/assemble/portability.h"
#include "classroom/assemble/unrepaired.h"
#include "classroom/import/filename.h"

enum {
    MOST_SET_ASIDE = 4
};

/* What a step proposes. One without files proposes nothing. */
struct proposed_program {
    struct assembly_plan plan; /* without a lead in the hand-in as it is */
    struct choice choice;
    struct assembly assembly;
    bool is_way_to_build; /* later steps vary it, if it is the first to compile */
    bool is_whole;        /* all the helpers are built, but for those that were set aside */
    char *rival;
};

static void proposed_program_release(struct proposed_program *proposal)
{
    free(proposal->rival);
    choice_release(&proposal->choice);
    assembly_release(&proposal->assembly);
}

static void candidate_program_free(struct candidate_program *candidate)
{
    program_release(&candidate->program);
    facts_release(&candidate->origins);
    strlist_release(&candidate->repairs.notes);
    strlist_release(&candidate->explanations);
    selection_release(&candidate->needs);
    free(candidate->rival);
    program_doubts_release(&candidate->doubts);
    free(candidate->uncalled_function);
    free(candidate);
}

void candidates_release(struct candidates *candidates)
{
    ARRAY_EACH (candidate, &candidates->offered)
        candidate_program_free(*candidate);
    ARRAY_RELEASE(&candidates->offered);
    strlist_release(&candidates->descriptions);
    selection_release(&candidates->pool);
    choice_release(&candidates->choice);
    free(candidates->objection);
    free(candidates->complaint);
    selection_release(&candidates->set_aside);
    free(candidates->clash);
    selection_release(&candidates->wider_pool);
}

static bool has_compiled(const struct candidates *candidates)
{
    return candidates->base_verdict != VERDICT_NONE && candidates->base_verdict != VERDICT_CE;
}

static bool takes_function(const struct candidates *candidates)
{
    return candidates->problem && signature_present(&candidates->problem->signature);
}

/* Assembles the proposal's plan. NOTE says what sets it apart, should it come to count. */
static void assemble(struct proposed_program *proposal, const char *note)
{
    proposal->assembly = assembly_make(&proposal->plan);
    if (note)
        strlist_add(&proposal->assembly.repairs.notes, note);
}

static void propose_first(struct candidates *candidates, struct proposed_program *proposal)
{
    candidates->base = proposal->plan = (struct assembly_plan){
        .bundle = candidates->bundle,
        .pool = &candidates->pool,
        .choice = &candidates->choice,
        .lead = candidates->lead,
        .main_is_supplied = candidates->main_is_supplied,
        .built_by_make = candidates->problem && candidates->problem->built_by_make,
    };
    if (!candidates->lead)
        return;
    proposal->is_way_to_build = proposal->is_whole = true;
    AUTO_FREE char *own_mains = selection_describe(&candidates->choice.rivals);
    AUTO_FREE char *note = xasprintf("the problem supplies the main, so %s gave way", own_mains);
    assemble(proposal, !candidates->choice.start && *own_mains ? note : NULL);
    candidates->objection = xstrdup(proposal->assembly.objection);
    ARRAY_EACH (placed, &proposal->assembly.placed_files.all) {
        enum file_kind kind = filename_kind(placed->name);
        candidates->offers_data |= placed->role == FILE_ROLE_DATA &&
                                   (kind == FILE_OTHER || kind == FILE_DATA) &&
                                   !filename_is_prose(placed->name);
    }
}

/* Has PLAN build every source, whichever of them have a main. Returns false unless they are C. */
static bool plan_together(const struct candidates *candidates, struct assembly_plan *plan)
{
    static const struct choice no_choice;
    const struct selection *rivals = &candidates->choice.rivals;
    if (!plan->lead && rivals->files.count > 0)
        plan->lead = rivals->files.items[0];
    plan->choice = &no_choice;
    plan->extent = EXTENT_TOGETHER;
    return plan->lead && student_file_has_syntax(plan->lead, SYNTAX_C);
}

/* Only the preprocessor knows whether each main is really there. */
static void propose_together(struct candidates *candidates, struct proposed_program *proposal)
{
    if (has_compiled(candidates) || !plan_together(candidates, &proposal->plan))
        return;
    proposal->is_way_to_build = true;
    assemble(proposal, NULL);
}

/* The extension of "MAIN.C" or "main.c.txt" is weak evidence that the file is not C++. */
static void propose_fallback(struct candidates *candidates, struct proposed_program *proposal)
{
    const struct student_file *lead = proposal->plan.lead;
    const struct language *fallback =
        lead && lead->language->fallback
            ? languages_lookup(candidates->languages, lead->language->fallback)
            : NULL;
    if (has_compiled(candidates) || !fallback || text_equal(lead->name, lead->proper_name))
        return;
    proposal->plan.taken_as = fallback;
    AUTO_FREE char *note = xasprintf("%s does not compile as %s, and was taken as %s", lead->name,
                                     lead->language->title, fallback->title);
    proposal->is_way_to_build = true;
    assemble(proposal, note);
}

/* A file that the program does not use may be broken, and one that it does use may be named after
 * another problem. An interpreter misses that only when it runs. */
static void propose_alone(struct candidates *candidates, struct proposed_program *proposal)
{
    const struct student_file *lead = proposal->plan.lead;
    bool may_miss_a_file = lead && lead->language->entry == ENTRY_FILE &&
                           candidates->base_verdict == VERDICT_RTE &&
                           candidates->pool.files.count < candidates->bundle->files.count;
    if (!lead || (has_compiled(candidates) && !may_miss_a_file))
        return;
    AUTO_FREE char *note = xasprintf("built only %s and what it brings in itself, since the "
                                     "program failed otherwise",
                                     lead->name);
    proposal->plan.extent = EXTENT_ALONE;
    proposal->is_way_to_build = true;
    assemble(proposal, note);
}

/* Whether COMPLAINT, a line from the compiler or the linker, gives a place in FILE. */
static bool points_at(const char *complaint, const struct student_file *file)
{
    const char *name = path_name(file->proper_name);
    for (const char *at = complaint; (at = strstr(at, name)); at++) {
        char after = at[strlen(name)];
        if ((at == complaint || strchr(" /:", at[-1])) && (after == ':' || after == '.'))
            return true;
    }
    return false;
}

static bool failed_as_c(const struct candidates *candidates)
{
    return !has_compiled(candidates) && candidates->complaint &&
           student_file_has_syntax(candidates->lead, SYNTAX_C);
}

/* A draft or a unit test may lie among the sources. If the program links without the file that the
 * toolchain blames, that was no part of it. Of two that clash, "list_old.c" goes before "list.c".
 * The step is taken again for each such file. */
static void propose_without_blamed(struct candidates *candidates, struct proposed_program *proposal)
{
    struct selection *set_aside = &candidates->set_aside;
    if (!failed_as_c(candidates) || set_aside->files.count == MOST_SET_ASIDE)
        return;
    AUTO(selection) blamed = {0};
    const struct student_file *longest = NULL;
    ARRAY_EACH (entry, &candidates->pool.files) {
        const struct student_file *file = *entry;
        if (!file->language || file == candidates->lead || selection_has(set_aside, file) ||
            !points_at(candidates->complaint, file))
            continue;
        ARRAY_PUSH(&blamed.files, file);
        if (!longest || strlen(file->name) > strlen(longest->name))
            longest = file;
    }
    if (!longest)
        return;
    AUTO_FREE char *clashing = selection_describe(&blamed);
    if (blamed.files.count > 1 && !candidates->clash)
        candidates->clash = xasprintf("%s clash, and %s was left out", clashing, longest->name);
    ARRAY_PUSH(&set_aside->files, longest);
    candidates->step--;

    AUTO_FREE char *names = selection_describe(set_aside);
    AUTO_FREE char *note = xasprintf("built it without %s, since it failed otherwise", names);
    proposal->plan.set_aside = set_aside;
    proposal->is_way_to_build = proposal->is_whole = true;
    assemble(proposal, note);
}

/* The program for "calc" may use "stack.c", though "stack" is a problem too. */
static void propose_with_other_problems(struct candidates *candidates,
                                        struct proposed_program *proposal)
{
    if (!failed_as_c(candidates) || !strstr(candidates->complaint, "undefined reference"))
        return;
    ARRAY_EACH (file, &candidates->bundle->files) {
        if (selection_has(&candidates->pool, file) ||
            (student_file_is_code(file) && !file->outline.has_main))
            ARRAY_PUSH(&candidates->wider_pool.files, file);
    }
    proposal->plan.pool = &candidates->wider_pool;
    proposal->is_way_to_build = true;
    assemble(proposal, NULL);
}

static void propose_unrepaired(struct candidates *candidates, struct proposed_program *proposal)
{
    struct assembly *assembly = &proposal->assembly;
    if (candidates->lead_is_given)
        return;
    proposal->plan.lead = NULL;
    unrepaired_assemble(&assembly->placed_files, candidates->bundle, &candidates->pool,
                        candidates->languages);
    assembly_note_archives(&assembly->placed_files, candidates->bundle, &assembly->repairs.notes);
    strlist_add(&assembly->repairs.notes,
                "judged the files just as they were handed in, since that gave the best result");

    size_t mains = 0;
    ARRAY_EACH (placed, &assembly->placed_files.all) {
        const struct student_file *file = placed->file;
        mains += file->language && file->language->entry != ENTRY_NONE && file->outline.has_main;
    }
    bool overrules_choice =
        has_compiled(candidates) && candidates->offered.items[0]->repairs.flagged;
    assembly->repairs.flagged = mains > 1 || overrules_choice;
}

static void propose_recoded(struct candidates *candidates, struct proposed_program *proposal)
{
    bool has_legacy_text = false;
    ARRAY_EACH (file, &candidates->bundle->files)
        has_legacy_text |= student_file_is_legacy(file);
    proposal->plan.recodes = true;
    if (proposal->plan.lead && has_legacy_text)
        assemble(proposal, NULL);
}

/* Many programs read input.txt if it is there, and their standard input if not. Data also counts
 * towards a limit on the code, and is searched for a main where the problem takes a function. */
static void propose_without_data(struct candidates *candidates, struct proposed_program *proposal)
{
    bool limits_code = candidates->problem && candidates->problem->code_bytes > 0;
    proposal->plan.without_data = true;
    if (proposal->plan.lead && ((has_compiled(candidates) && candidates->offers_data) ||
                                limits_code || takes_function(candidates)))
        assemble(proposal, "the program does better without the files that were left out");
}

static void propose_recoded_without_data(struct candidates *candidates,
                                         struct proposed_program *proposal)
{
    proposal->plan.recodes = true;
    propose_without_data(candidates, proposal);
}

/* A program may link without a file that it needs, if the library has a function of that name. */
static void propose_together_without_data(struct candidates *candidates,
                                          struct proposed_program *proposal)
{
    if (candidates->choice.rivals.files.count > 0 && plan_together(candidates, &proposal->plan))
        propose_without_data(candidates, proposal);
}

/* Makes START the start, and the others that there are its rivals. */
static void choose(const struct candidates *candidates, struct proposed_program *proposal,
                   const struct student_file *start, const char *rule)
{
    proposal->choice = (struct choice){.start = start, .rule = rule};
    ARRAY_EACH (file, &candidates->pool.files) {
        if (*file != start &&
            (*file == candidates->choice.start || selection_has(&candidates->choice.rivals, *file)))
            ARRAY_PUSH(&proposal->choice.rivals.files, *file);
    }
    proposal->plan.choice = &proposal->choice;
    proposal->plan.lead = start;
    proposal->plan.taken_as = NULL;
    if (proposal->plan.extent == EXTENT_TOGETHER)
        proposal->plan.extent = EXTENT_USUAL;
}

static const struct student_file *find_uncalled(const struct candidates *candidates,
                                                const struct student_file *lead,
                                                const struct placed_files *placed_files)
{
    if (!takes_function(candidates) || candidates->main_is_supplied || !lead->language)
        return NULL;
    AUTO(selection) program = {0};
    ARRAY_PUSH(&program.files, lead);
    ARRAY_EACH (placed, &placed_files->all) {
        bool is_built = placed->role == FILE_ROLE_COMPILED || placed->role == FILE_ROLE_INCLUDED;
        if (is_built && placed->file != lead && student_file_is_code(placed->file))
            ARRAY_PUSH(&program.files, placed->file);
    }
    return choice_uncalled_function(&candidates->pool, &program, &candidates->problem->signature);
}

static void propose_function(struct candidates *candidates, struct proposed_program *proposal)
{
    const struct student_file *lead = proposal->plan.lead;
    if (!lead || !takes_function(candidates) || candidates->lead_is_given)
        return;
    AUTO(assembly) usual = assembly_make(&proposal->plan);
    const struct student_file *holder = find_uncalled(candidates, lead, &usual.placed_files);
    if (!holder || holder == lead || !holder->language)
        return;
    choose(candidates, proposal, holder, "the function does better on its own");
    assemble(proposal, NULL);
}

static void propose_earliest_copies(struct candidates *candidates,
                                    struct proposed_program *proposal)
{
    if (!proposal->plan.lead || candidates->offered.count == 0 ||
        !candidates->offered.items[0]->repairs.flagged)
        return;
    proposal->plan.earliest = true;
    proposal->rival =
        xasprintf("%s with the earliest copies of its other files", proposal->plan.lead->name);
    assemble(proposal, NULL);
}

const struct student_file *candidates_untried(const struct candidates *candidates)
{
    const struct choice *choice = &candidates->choice;
    if (candidates->lead_is_given)
        return NULL;
    for (size_t i = candidates->next_rival; choice->start && i < choice->rivals.files.count; i++) {
        if (!student_files_equal(choice->rivals.files.items[i], choice->start))
            return choice->rivals.files.items[i];
    }
    return NULL;
}

/* It is the last step, and is taken again for each rival. */
static void propose_rival(struct candidates *candidates, struct proposed_program *proposal)
{
    const struct student_file *rival = candidates_untried(candidates);
    if (!rival || !proposal->plan.lead || candidates->rivals_made == CANDIDATES_MOST_RIVALS)
        return;
    while (candidates->choice.rivals.files.items[candidates->next_rival++] != rival)
        continue;
    candidates->rivals_made++;
    candidates->step--;
    choose(candidates, proposal, rival, "it was tried too");
    proposal->rival = xstrdup(rival->name);
    assemble(proposal, NULL);
}

/* Each is given a copy of the base plan. Of two programs that do equally well, the earlier
 * counts. */
static void (*const steps[])(struct candidates *, struct proposed_program *) = {
    propose_first,
    propose_together,
    propose_fallback,
    propose_alone,
    propose_without_blamed,
    propose_with_other_problems,
    propose_unrepaired,
    propose_recoded,
    propose_without_data,
    propose_recoded_without_data,
    propose_together_without_data,
    propose_function,
    propose_earliest_copies,
    propose_rival,
};

static bool is_needed(const struct placed_file *placed, const struct placed_files *placed_files)
{
    const struct student_file *file = placed->file;
    if (!file->dialect || student_file_has_syntax(file, SYNTAX_C) ||
        placed == placed_files->all.items)
        return placed->role == FILE_ROLE_COMPILED || placed->role == FILE_ROLE_INCLUDED;
    ARRAY_EACH (user, &placed_files->all) {
        if (user->role != FILE_ROLE_DATA && student_file_uses(user->file, file))
            return true;
    }
    return false;
}

static void describe_code(struct candidate_program *candidate, const struct candidates *candidates,
                          const struct placed_files *placed_files)
{
    candidate->linked = true;
    ARRAY_EACH (placed, &placed_files->all) {
        const struct student_file *file = placed->file;
        if (placed->role == FILE_ROLE_DATA)
            continue;
        if (is_needed(placed, placed_files))
            ARRAY_PUSH(&candidate->needs.files, file);
        if (placed->role == FILE_ROLE_SPARE)
            continue;
        portability_explain(file, candidates->stand_ins, &candidate->explanations);
        candidate->void_main |= file->outline.void_main;
        candidate->linked &=
            placed->role != FILE_ROLE_COMPILED || student_file_has_syntax(file, SYNTAX_C);
    }
}

/* The first source with a main, or else the first of all. */
static const struct student_file *likely_start(const struct placed_files *placed_files)
{
    ARRAY_EACH (placed, &placed_files->all) {
        if (placed->role == FILE_ROLE_COMPILED && placed->file->outline.has_main)
            return placed->file;
    }
    return placed_files->all.items[0].file;
}

static int offer(struct candidates *candidates, struct proposed_program *proposal,
                 struct error *error)
{
    struct assembly *assembly = &proposal->assembly;
    const struct student_file *lead =
        proposal->plan.lead ? proposal->plan.lead : likely_start(&assembly->placed_files);
    struct candidate_program *candidate = xcalloc(1, sizeof *candidate);
    ARRAY_PUSH(&candidates->offered, candidate);
    candidate->program.name = xstrdup(lead->name);
    candidate->repairs = assembly->repairs;
    assembly->repairs = (struct repairs){0};
    candidate->doubts.data_loss = TAKE(assembly->data_loss);
    program_doubts_find(&candidate->doubts, &assembly->placed_files, lead, &candidates->pool,
                        candidates->problem);
    if (proposal->plan.set_aside && candidates->clash) {
        candidate->doubts.clash = xstrdup(candidates->clash);
        candidate->repairs.flagged = true;
    }
    if (candidates->lead_is_given)
        free(TAKE(candidate->doubts.other_program));
    ARRAY_EACH (placed, &assembly->placed_files.all)
        facts_add(&candidate->origins, placed->name, placed->file->name);
    candidate->rival = TAKE(proposal->rival);
    describe_code(candidate, candidates, &assembly->placed_files);

    const struct student_file *holder = find_uncalled(candidates, lead, &assembly->placed_files);
    candidate->function_apart = holder && holder != lead;
    if (holder)
        candidate->uncalled_function =
            xasprintf("%s was run as a program, and the function%s%s was not judged on its own",
                      lead->name, holder != lead ? " in " : "", holder != lead ? holder->name : "");
    return placed_files_write(&assembly->placed_files, candidates->scratch, candidates->stand_ins,
                              &candidate->program, &candidate->repairs.notes, error);
}

struct candidate_program *candidates_offer_only(struct candidates *candidates)
{
    candidates->step = COUNT_OF(steps);
    ARRAY_PUSH(&candidates->offered, xcalloc(1, sizeof(struct candidate_program)));
    return *ARRAY_LAST(&candidates->offered);
}

static bool is_new(struct candidates *candidates, const struct assembly *assembly)
{
    if (assembly->placed_files.all.count == 0 || assembly->objection)
        return false;
    AUTO_FREE char *description = placed_files_describe(&assembly->placed_files);
    if (strlist_contains(&candidates->descriptions, description))
        return false;
    strlist_add_take(&candidates->descriptions, TAKE(description));
    return true;
}

int candidates_next(struct candidates *candidates, const struct result *last,
                    const struct candidate_program **next, struct error *error)
{
    if (candidates->last.lead && !has_compiled(candidates) && last) {
        candidates->base_verdict = last->verdict;
        if (last->verdict != VERDICT_CE)
            candidates->base = candidates->last;
        else if (candidates->last_is_whole)
            replace_take(&candidates->complaint, xstrdup(last->message));
    }
    *next = NULL;
    while (candidates->step < COUNT_OF(steps)) {
        AUTO(proposed_program) proposal = {.plan = candidates->base};
        steps[candidates->step++](candidates, &proposal);
        if (!is_new(candidates, &proposal.assembly))
            continue;
        candidates->last = proposal.is_way_to_build ? proposal.plan : (struct assembly_plan){0};
        candidates->last_is_whole = proposal.is_whole;
        if (offer(candidates, &proposal, error) < 0)
            return -1;
        *next = *ARRAY_LAST(&candidates->offered);
        break;
    }
    return 0;
}
