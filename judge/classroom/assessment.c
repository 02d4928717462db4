/* Chooses the attempts to judge, and then the one that counts. */
#include "classroom/assessment.h"

#include "base/text.h"
#include "classroom/marking.h"
#include "codec/escape.h"

static void submit(struct entry *entry, struct job *job, const struct program *program,
                   const struct assessor *assessor)
{
    *job = (struct job){
        .problem = assessor->problems[entry->problem],
        .submission = program,
        .limits = assessor->limits[entry->problem],
        .all = true,
        .reuse_results = assessor->reuse_results,
        .diagnose = assessor->diagnose,
        .leniency = assessor->policy->leniency,
        .context = entry,
    };
    if (!entry->handin->void_main)
        job->leniency.stray_exit = LENIENCE_NONE;
    entry->assessment->running++;
    engine_submit(assessor->engine, job);
}

static struct entry *first_entry(const struct assessment *assessment, size_t problem)
{
    ARRAY_EACH (entry, &assessment->entries) {
        if (entry->problem == problem)
            return entry;
    }
    return NULL;
}

/* An attempt that has nothing for a problem does not take back an earlier one that has. */
int assessment_begin(struct assessment *assessment, const struct assessor *assessor,
                     const struct student *student, struct error *error)
{
    enum attempt_choice choice = assessor->policy->attempt;
    size_t problems = assessor->request.problems->count;
    size_t attempts = student ? student->attempts.count : 0;
    for (size_t i = 0; i < attempts; i++) {
        if (choice != ATTEMPT_BEST && assessment->entries.count == problems)
            break;
        const struct attempt *attempt =
            &student->attempts.items[choice == ATTEMPT_LAST ? attempts - 1 - i : i];
        ARRAY_PUSH(&assessment->prepared, {0});
        struct handins *handins = ARRAY_LAST(&assessment->prepared);
        if (handins_prepare(handins, assessor->intake, attempt, &assessor->request, error) < 0)
            return error_wrap(error, "%s", student->name);
        for (size_t problem = 0; problem < problems; problem++) {
            const struct handin *handin = &handins->all.items[problem];
            if (handin->state != HANDIN_MISSING &&
                (choice == ATTEMPT_BEST || !first_entry(assessment, problem)))
                ARRAY_PUSH(&assessment->entries, {assessment, problem, attempt, .handin = handin,
                                                  .bundle = handins->bundle});
        }
    }
    ARRAY_EACH (entry, &assessment->entries) {
        if (entry->handin->state == HANDIN_READY)
            submit(entry, &entry->job, &entry->handin->program, assessor);
    }
    return 0;
}

void assessment_release(struct assessment *assessment)
{
    ARRAY_EACH (entry, &assessment->entries) {
        job_release(&entry->job);
        job_release(&entry->fallback);
        mark_release(&entry->mark);
        strlist_release(&entry->notes);
    }
    ARRAY_RELEASE(&assessment->entries);
    ARRAY_EACH (handins, &assessment->prepared)
        handins_release(handins);
    ARRAY_RELEASE(&assessment->prepared);
}

void assessment_return(struct job *job, const struct assessor *assessor)
{
    struct entry *entry = job->context;
    const struct handin *handin = entry->handin;
    entry->assessment->running--;
    if (job->result.verdict == VERDICT_CE) {
        if (job == &entry->job && program_present(&handin->fallback))
            submit(entry, &entry->fallback, &handin->fallback, assessor);
    } else if (job == &entry->fallback && job->error.kind != ERROR_INPUT) {
        struct result first = entry->job.result;
        entry->job.result = job->result;
        entry->job.submission = job->submission;
        job->result = first;
        strlist_add(&entry->notes, handin->fallback_note);
    }
}

static void mark_entry(struct entry *entry, const struct student *student,
                       const struct assessor *assessor)
{
    struct mark *mark = &entry->mark;
    if (entry->handin->state == HANDIN_READY)
        marking_assess(mark, &entry->job.result, entry->job.problem, assessor->policy);
    else
        marking_withhold(mark, MARK_NEEDS_REVIEW, entry->handin->reason);
    mark->flagged = entry->handin->flagged;
    marking_doubt_program(mark, entry->handin, &entry->job.result, entry->job.problem);
    marking_doubt(mark, policy_doubt_time(assessor->policy, student, entry->attempt));
    policy_mark_lateness(assessor->policy, entry->attempt, mark);
}

static void add_notes(struct entry *entry, const struct student *student,
                      const struct policy *policy)
{
    static const char *const choices[] = {"last", "first", "best"};
    struct strlist *notes = &entry->notes;
    if (student->attempts.count > 1)
        strlist_addf(notes, "attempt %td of %zu counts, as the %s for this problem",
                     entry->attempt - student->attempts.items + 1, student->attempts.count,
                     choices[policy->attempt]);
    AUTO_FREE char *partners = strlist_join(&student->partners, ", ");
    if (*partners)
        strlist_addf(notes, "handed in together with %s", partners);
    strlist_add_all(notes, &entry->handin->notes);
    if (entry->mark.verdict == VERDICT_CE)
        strlist_add_all(notes, &entry->handin->explanations);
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

struct entry *assessment_conclude(struct assessment *assessment, const struct assessor *assessor,
                                  const struct class_marks *marks, size_t problem,
                                  struct sheet *sheet)
{
    struct entry *best = NULL;
    ARRAY_EACH (entry, &assessment->entries) {
        if (entry->problem != problem)
            continue;
        mark_entry(entry, sheet->student, assessor);
        if (!best ||
            marking_prefers(&entry->mark, &best->mark, marks->problems.items[problem].max_score))
            best = entry;
    }

    struct mark *mark = &sheet->marks.items[problem];
    if (best) {
        add_notes(best, sheet->student, assessor->policy);
        best->mark.override = mark->override;
        best->mark.comment = mark->comment;
        *mark = best->mark;
        best->mark = (struct mark){0};
    } else if (sheet->doubt) {
        marking_withhold(mark, MARK_NEEDS_REVIEW, sheet->doubt);
    } else {
        marking_withhold(mark, MARK_MISSING,
                         sheet->student ? "nothing was handed in for this problem"
                                        : "nothing was handed in");
    }
    return best;
}
