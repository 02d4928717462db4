/* Chooses the attempts to judge, judges the candidates of each in turn, and finds what counts. */
#include "classroom/marks/assessment.h"

#include <string.h>

#include "base/text.h"
#include "classroom/marks/marking.h"
#include "classroom/marks/reference.h"
#include "codec/escape.h"

static void submit(struct problem_attempt *entry, const struct candidate_program *candidate,
                   const struct assessor *assessor)
{
    entry->tried = candidate;
    entry->tried_job = (struct job){
        .problem = assessor->problems[entry->problem],
        .submission = &candidate->program,
        .limits = assessor->limits[entry->problem],
        .all = true,
        .reuse_results = assessor->reuse_results,
        .diagnose = assessor->diagnose && !candidate->rival,
        .leniency = assessor->policy->leniency,
        .on_done = assessor->on_done,
        .context = entry,
    };
    if (!candidate->void_main)
        entry->tried_job.leniency.stray_exit = LENIENCE_NONE;
    entry->assessment->running++;
    engine_submit(assessor->engine, &entry->tried_job);
}

static struct problem_attempt *first_entry(const struct assessment *assessment, size_t problem)
{
    ARRAY_EACH (entry, &assessment->entries) {
        if (entry->problem == problem)
            return entry;
    }
    return NULL;
}

/* Whether the attempt with this NUMBER could count for PROBLEM, if it has anything for it. */
static bool is_wanted(const struct assessment *assessment, const struct assessor *assessor,
                      const struct mark_sheet *sheet, size_t problem, size_t number)
{
    size_t given = sheet->marks.items[problem].override.attempt;
    if (given > 0)
        return number == given;
    return assessor->policy->attempt == ATTEMPT_BEST || !first_entry(assessment, problem);
}

static int add_entries(struct assessment *assessment, const struct assessor *assessor,
                       const struct mark_sheet *sheet, size_t number, struct error *error)
{
    const struct attempt *attempt = &sheet->student->attempts.items[number - 1];
    size_t problems = sheet->marks.count;
    AUTO_FREE const char **given_files = xcalloc(problems, sizeof *given_files);
    bool wanted = false;
    for (size_t problem = 0; problem < problems; problem++) {
        given_files[problem] = sheet->marks.items[problem].override.file;
        wanted |= is_wanted(assessment, assessor, sheet, problem, number);
    }
    if (!wanted)
        return 0;
    struct handin_request request = assessor->request;
    request.given_files = given_files;
    ARRAY_PUSH(&assessment->prepared, {0});
    struct handins *handins = ARRAY_LAST(&assessment->prepared);
    if (handins_prepare(handins, assessor->download, attempt, &request, error) < 0)
        return error_wrap(error, "%s", sheet->student->name);
    for (size_t problem = 0; problem < problems; problem++) {
        struct handin *handin = &handins->all.items[problem];
        if (handin->state != HANDIN_MISSING &&
            is_wanted(assessment, assessor, sheet, problem, number))
            ARRAY_PUSH(&assessment->entries,
                       {assessment, problem, attempt, .handin = handin, .bundle = handins->bundle});
    }
    return 0;
}

/* An attempt that has nothing for a problem does not take back an earlier one that has. */
int assessment_begin(struct assessment *assessment, const struct assessor *assessor,
                     const struct mark_sheet *sheet, struct error *error)
{
    size_t attempts = sheet->student ? sheet->student->attempts.count : 0;
    for (size_t i = 0; i < attempts; i++) {
        size_t number = assessor->policy->attempt == ATTEMPT_LAST ? attempts - i : i + 1;
        if (add_entries(assessment, assessor, sheet, number, error) < 0)
            return -1;
    }
    ARRAY_EACH (entry, &assessment->entries) {
        if (entry->handin->first)
            submit(entry, entry->handin->first, assessor);
    }
    return 0;
}

void assessment_release(struct assessment *assessment)
{
    ARRAY_EACH (entry, &assessment->entries) {
        job_release(&entry->job);
        job_release(&entry->tried_job);
        job_release(&entry->fixing.task);
        free(entry->doubt);
        mark_release(&entry->mark);
        strlist_release(&entry->notes);
    }
    ARRAY_RELEASE(&assessment->entries);
    ARRAY_EACH (handins, &assessment->prepared)
        handins_release(handins);
    ARRAY_RELEASE(&assessment->prepared);
}

static double score_of(const struct job *job, const struct assessor *assessor)
{
    return marking_score(&job->result, job->problem, assessor->policy);
}

static bool has_run(const struct result *result)
{
    return !isnan(result->score) && result->verdict != VERDICT_CE;
}

/* Without a first guess, a candidate counts only if it leaves no question of what was meant. */
static bool tried_is_better(const struct problem_attempt *entry, const struct assessor *assessor)
{
    const struct result *result = &entry->tried_job.result;
    if (entry->best)
        return has_run(result) &&
               (!has_run(&entry->job.result) ||
                score_of(&entry->tried_job, assessor) > score_of(&entry->job, assessor));
    return entry->handin->state == HANDIN_READY || marking_is_full(result) ||
           (entry->tried->linked && has_run(result));
}

static void raise_doubt_take(struct problem_attempt *entry, char *doubt)
{
    if (entry->doubt)
        free(doubt);
    else
        entry->doubt = doubt;
}

static void weigh_tried(struct problem_attempt *entry, const struct assessor *assessor)
{
    struct job *tried_job = &entry->tried_job;
    const char *message = tried_job->result.message ? tried_job->result.message : "";
    if (tried_job->result.verdict == VERDICT_JE)
        raise_doubt_take(entry, xasprintf("the judge failed on another way to take %s",
                                          tried_job->submission->name));
    entry->mains_clash |= tried_job->result.verdict == VERDICT_CE &&
                          strstr(message, "multiple definition of") && strstr(message, "main'");
    if (!tried_is_better(entry, assessor))
        return;
    if (!entry->tried->rival) {
        job_release(&entry->job);
        entry->job = *tried_job;
        entry->best = entry->tried;
        *tried_job = (struct job){0};
    } else if (score_of(tried_job, assessor) > 0) {
        raise_doubt_take(entry,
                         xasprintf("%s, which was not chosen, scores %g", entry->tried->rival,
                                   score_rounded(score_of(tried_job, assessor), 2)));
    }
}

static void look_for_fix(struct problem_attempt *entry, const struct assessor *assessor)
{
    if (!assessor->generated || !suggest_applies_to(&entry->job.result))
        return;
    suggest_request_init(&entry->fixing, &entry->job, &assessor->generated[entry->problem]);
    entry->fixing.task.on_done = assessor->on_done;
    entry->fixing.task.context = entry;
    entry->assessment->running++;
    engine_submit(assessor->engine, &entry->fixing.task);
}

void assessment_return(struct job *job, const struct assessor *assessor)
{
    struct problem_attempt *entry = job->context;
    entry->assessment->running--;
    if (job->task)
        return;
    AUTO(result) last = {.verdict = job->result.verdict, .message = xstrdup(job->result.message)};
    weigh_tried(entry, assessor);
    job_release(job);
    *job = (struct job){0};
    if (marking_is_full(&entry->job.result) && !isinf(entry->job.result.max_score))
        return;

    const struct candidate_program *next;
    AUTO(error) error = {0};
    if (candidates_next(&entry->handin->candidates, &last, &next, &error) < 0)
        raise_doubt_take(entry,
                         xasprintf("the judge could not try it another way: %s", error.message));
    else if (next)
        submit(entry, next, assessor);
    else
        look_for_fix(entry, assessor);
}

static void doubt_lost_points(struct problem_attempt *entry)
{
    struct mark *mark = &entry->mark;
    const struct candidates *candidates = &entry->handin->candidates;
    const struct student_file *untried = candidates_untried(candidates);
    AUTO_FREE char *too_many =
        untried ? xasprintf("there are too many programs to try, such as %s", untried->name) : NULL;
    marking_doubt(mark, entry->handin->fault);
    marking_doubt(mark, entry->doubt);
    if (mark->score <= 0)
        marking_doubt(mark, too_many);
    if (mark->verdict == VERDICT_CE && entry->mains_clash && candidates->main_is_supplied)
        marking_doubt(mark, "its own main clashes with the one that the problem supplies");
    marking_doubt_program(mark, entry->best, &entry->job.result, entry->job.problem);
}

static void doubt_assignment(struct problem_attempt *entry, const struct assessor *assessor)
{
    AUTO_FREE char *failure = reference_find_shared_failure(
        &assessor->references[entry->problem].result, &entry->job.result, entry->job.problem);
    AUTO_FREE char *doubt =
        failure ? xasprintf("the reference %s too; `judge verify` tells the teacher why", failure)
                : NULL;
    marking_doubt(&entry->mark, doubt);
}

static void mark_entry(struct problem_attempt *entry, const struct mark_sheet *sheet,
                       const struct assessor *assessor)
{
    const struct mark *entered = &sheet->marks.items[entry->problem];
    const struct attempt *attempt = entry->attempt;
    struct mark *mark = &entry->mark;
    if (entry->best) {
        marking_assess(mark, &entry->job.result, entry->job.problem, assessor->policy);
        mark->flagged = entry->best->repairs.flagged && !entered->override.file;
        if (!marking_is_full(&entry->job.result)) {
            doubt_assignment(entry, assessor);
            doubt_lost_points(entry);
        }
    } else {
        marking_withhold(mark, MARK_NEEDS_REVIEW, entry->handin->reason);
    }
    marking_doubt(mark, policy_doubt_attempt(assessor->policy, sheet->student, attempt,
                                             entered->override.attempt > 0));
    mark->arrival = attempt_arrival(attempt);

    /* Any other extension is applied when the mark is settled, and so can be taken back then. */
    const struct deadline *extension =
        entered->extension_chooses ? mark_extension(entered, sheet) : &(struct deadline){0};
    mark->lateness = lateness_of(&mark->arrival, &assessor->policy->late, extension);
}

static void add_notes(struct problem_attempt *entry, const struct student *student,
                      const struct override *override, const struct policy *policy)
{
    static const char *const choices[] = {"last", "first", "best"};
    struct strlist *notes = &entry->notes;
    if (student->attempts.count > 1)
        strlist_addf(notes, "attempt %td of %zu counts, as the %s for this problem",
                     entry->attempt - student->attempts.items + 1, student->attempts.count,
                     override->attempt > 0 || override->file ? "teacher's choice"
                                                             : choices[policy->attempt]);
    AUTO_FREE char *partners = strlist_join(&student->partners, ", ");
    if (*partners)
        strlist_addf(notes, "handed in together with %s", partners);
    if (entry->best)
        strlist_add_all(notes, &entry->best->repairs.notes);
    if (entry->best && entry->handin->fault)
        strlist_add(notes, entry->handin->fault);
    if (entry->best && entry->mark.verdict == VERDICT_CE)
        strlist_add_all(notes, &entry->best->explanations);
    if (entry->mark.stray_exit != LENIENCE_NONE)
        strlist_addf(notes,
                     "main is declared void, which leaves a stray exit code%s; declare it int",
                     entry->mark.stray_exit == LENIENCE_FORGIVE ? " that was overlooked"
                                                                : " after the right output");
    if (entry->mark.extra_text != LENIENCE_NONE)
        strlist_addf(notes,
                     "the output is right apart from extra text, such as a prompt%s; print "
                     "only the answer",
                     entry->mark.extra_text == LENIENCE_FORGIVE ? ", which was overlooked" : "");
    if (entry->mark.needs_last_newline)
        strlist_add(notes, "some cases failed only because the last line of their input has no "
                           "newline; stop reading at the end of the input too");
    ARRAY_EACH (note, notes)
        strlist_add_take(&entry->job.result.notes, escaped_line(*note));
}

/* What a mark is if no attempt has anything for its problem. */
static void mark_absence(struct mark *mark, const struct mark_sheet *sheet)
{
    const struct override *override = &mark->override;
    AUTO_FREE char *attempt =
        override->attempt > 0 ? xasprintf("attempt %zu", override->attempt) : NULL;
    AUTO_FREE char *unfound =
        xasprintf("the teacher chose %s%s%s, but the hand-in has no such program",
                  override->file ? override->file : "", override->file && attempt ? " of " : "",
                  attempt ? attempt : "");
    if (override->file || attempt)
        marking_withhold(mark, MARK_NEEDS_REVIEW, unfound);
    else if (sheet->doubt)
        marking_withhold(mark, MARK_NEEDS_REVIEW, sheet->doubt);
    else
        marking_withhold(mark, MARK_MISSING,
                         sheet->student ? "nothing was handed in for this problem"
                                        : "nothing was handed in");
}

struct problem_attempt *assessment_conclude(struct assessment *assessment,
                                            const struct assessor *assessor,
                                            const struct class_marks *marks, size_t problem,
                                            struct mark_sheet *sheet)
{
    const struct marked_problem *marked = &marks->problems.items[problem];
    double automatic_points = marked->max_score - marked_problem_rubric_points(marked);
    struct mark *mark = &sheet->marks.items[problem];
    bool extension_chooses = assessor->policy->attempt == ATTEMPT_BEST && sheet->student &&
                             sheet->student->attempts.count > 1;
    mark->extension_chooses = extension_chooses;
    struct problem_attempt *best = NULL;
    ARRAY_EACH (entry, &assessment->entries) {
        if (entry->problem != problem)
            continue;
        mark_entry(entry, sheet, assessor);
        if (!best || marking_prefers(&entry->mark, &best->mark, automatic_points))
            best = entry;
    }
    if (best) {
        add_notes(best, sheet->student, &mark->override, assessor->policy);
        best->mark.extension_chooses = extension_chooses;
        mark_set_judged(mark, &best->mark);
    } else {
        mark_absence(mark, sheet);
    }
    mark->judged_with = mark_choices(mark, sheet);
    return best;
}
