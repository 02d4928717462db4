/* The loop over a class. Students enter the engine a little ahead, and leave it in order. */
#include "classroom/marks/grading.h"

#include <sys/sysinfo.h>

#include "base/clock.h"
#include "base/map.h"
#include "classroom/marks/reference.h"
#include "classroom/marks/shown_sources.h"
#include "classroom/similarity/class_code.h"
#include "engine/job_window.h"
#include "record/mark.h"
#include "record/work.h"
#include "report/text/feedback.h"

enum {
    AHEAD_FOR_EACH_CORE = 16
};

/* A rival may be in a language that the class does not use, and that is not installed. */
static void add_to_totals(struct grading_totals *totals, const struct problem_attempt *entry)
{
    const struct result *result = &entry->tried_job.result;
    totals->judge_errors += result->verdict == VERDICT_JE && !entry->tried->rival;
    totals->cases += result->cases.count;
    ARRAY_EACH (item, &result->cases)
        totals->cached_cases += item->cached;
}

static void keep_code(struct grading *grading, const struct mark_sheet *sheet,
                      const struct problem_attempt *entry)
{
    struct work work;
    class_code_make_work(&work, sheet->student, entry->bundle, grading->assessor.request.problems,
                         entry->problem);
    class_code_add_result(&work, &entry->job.result);
    replace_take(&work.name, xstrdup(sheet->name));
    corpus_add_take(grading->corpus, &work);
}

static struct rendered_result conclude(struct grading *grading, size_t index, size_t problem)
{
    const struct class_marks *marks = grading->files->marks;
    struct mark_sheet *sheet = &marks->sheets.items[index];
    const struct problem_attempt *entry = assessment_conclude(
        &grading->assessments[index], &grading->assessor, marks, problem, sheet);
    const struct shown_work work = {
        .problem = grading->assessor.problems[problem],
        .result = entry ? &entry->job.result : NULL,
        .notes = entry ? &entry->notes : NULL,
        .disclosure = {grading->assessor.policy->show_secret, grading->assessor.policy->show_fixes},
    };
    struct source_files sources = {0};
    shown_sources_add(&sources, &grading->assessments[index], entry, &sheet->marks.items[problem]);
    shown_sources_sign(&sources, &sheet->marks.items[problem]);
    if (entry)
        keep_code(grading, sheet, entry);
    if (work.result && work.result->language)
        strlist_add_unique(&grading->languages, work.result->language);
    return (struct rendered_result){
        .record = record_start_mark(marks, sheet, problem, work.result),
        .feedback = feedback_details(&sheet->marks.items[problem], &work),
        .work = record_student_work(&(struct student_work){
            sheet, work.problem->name, entry ? entry->attempt : NULL, work.result, &sources}),
        .sources = sources,
    };
}

static int finish_student(struct grading *grading, size_t index, struct error *error)
{
    const struct class_marks *marks = grading->files->marks;
    AUTO(rendered_results) rendered = {0};
    for (size_t problem = 0; problem < marks->problems.count; problem++)
        ARRAY_PUSH(&rendered.all, conclude(grading, index, problem));
    assessment_release(&grading->assessments[index]);
    return student_output_enter(grading->files, &marks->sheets.items[index], &rendered, error);
}

/* How far the class has come. */
struct class_loop {
    struct grading *grading;
    size_t begun;
    size_t finished;
    struct error error; /* of beginning a student who had to wait */

    /* The members of a group wait for the first of them, and then find its results in the cache. So
     * a program that varies from run to run still gives them all one mark. */
    struct map firsts;           /* from groups to sheets */
    struct assessment **awaited; /* for each sheet, or null */

    /* What came from the cache took no time, and says nothing of the pace. */
    int64_t start_ns;
    size_t judged;
    size_t worked; /* those of them that were not all in the cache */

    ARRAY(struct job) references; /* for each problem */
};

static void class_loop_release(struct class_loop *loop)
{
    error_release(&loop->error);
    map_release(&loop->firsts);
    free(loop->awaited);
    ARRAY_EACH (job, &loop->references)
        job_release(job);
    ARRAY_RELEASE(&loop->references);
}

static int judge_references(struct class_loop *loop, struct error *error)
{
    struct assessor *assessor = &loop->grading->assessor;
    for (size_t i = 0; i < assessor->request.problems->count; i++) {
        ARRAY_PUSH(&loop->references, {.problem = assessor->problems[i],
                                       .limits = assessor->limits[i],
                                       .reuse_results = assessor->reuse_results,
                                       .leniency = assessor->policy->leniency});
        if (reference_judge(assessor->engine, ARRAY_LAST(&loop->references), error) < 0)
            return -1;
    }
    assessor->references = loop->references.items;
    return 0;
}

static void show_pace(const struct class_loop *loop)
{
    struct progress *progress = loop->grading->progress;
    size_t total = loop->grading->files->marks->sheets.count;
    progress_count(progress, "grading", loop->judged, total, 0);
    if (loop->worked > 1)
        progress_expect(progress, (clock_now_ns() - loop->start_ns) / (int64_t)loop->worked *
                                      (int64_t)(total - loop->judged));
}

static int begin(struct class_loop *loop, size_t index, struct error *error)
{
    struct grading *grading = loop->grading;
    struct assessment *assessment = &grading->assessments[index];
    assessment->context = loop;
    if (assessment_begin(assessment, &grading->assessor,
                         &grading->files->marks->sheets.items[index], error) < 0)
        return -1;
    loop->judged += assessment->running == 0;
    show_pace(loop);
    return 0;
}

static void after_job(struct job *job)
{
    const struct problem_attempt *entry = job->context;
    const struct assessment *assessment = entry->assessment;
    struct class_loop *loop = assessment->context;
    struct grading_totals *totals = &loop->grading->totals;
    size_t cached_before = totals->cached_cases;
    if (!job->task)
        add_to_totals(totals, entry);
    bool worked =
        !job->result.build_cached || totals->cached_cases - cached_before < job->result.cases.count;
    assessment_return(job, &loop->grading->assessor);
    if (assessment->running > 0)
        return;
    loop->judged++;
    loop->worked += worked;
    show_pace(loop);
    for (size_t i = loop->finished; i < loop->begun && loop->error.kind == ERROR_NONE; i++) {
        if (loop->awaited[i] == assessment && begin(loop, i, &loop->error) < 0)
            break;
    }
}

/* Returns whether sheet INDEX has to wait. */
static bool await_partner(struct class_loop *loop, size_t index)
{
    struct grading *grading = loop->grading;
    const struct student *student = grading->files->marks->sheets.items[index].student;
    if (!student || !student->group)
        return false;
    size_t first = index;
    if (!map_get(&loop->firsts, student->group, &first))
        map_put(&loop->firsts, student->group, index);
    if (grading->assessments[first].running > 0)
        loop->awaited[index] = &grading->assessments[first];
    return loop->awaited[index] != NULL;
}

static enum job_window_answer start(void *context, size_t index, struct error *error)
{
    struct class_loop *loop = context;
    if (index == loop->grading->files->marks->sheets.count)
        return WINDOW_END;
    loop->begun++;
    return await_partner(loop, index) || begin(loop, index, error) == 0 ? WINDOW_GO_ON
                                                                        : WINDOW_ERROR;
}

/* A student who waits comes after the partner, and so has begun by the time that this is asked. */
static bool is_ready(void *context, size_t index)
{
    const struct class_loop *loop = context;
    return loop->error.kind != ERROR_NONE || loop->grading->assessments[index].running == 0;
}

static enum job_window_answer take(void *context, size_t index, struct error *error)
{
    struct class_loop *loop = context;
    if (loop->error.kind != ERROR_NONE)
        return error_copy(error, &loop->error);
    loop->finished++;
    return finish_student(loop->grading, index, error) < 0 ? WINDOW_ERROR : WINDOW_GO_ON;
}

int grading_run(struct grading *grading, struct error *error)
{
    size_t count = grading->files->marks->sheets.count;
    grading->assessments = xcalloc(count, sizeof *grading->assessments);
    grading->assessor.on_done = after_job;
    AUTO(class_loop) loop = {.grading = grading,
                             .awaited = xcalloc(count, sizeof(struct assessment *)),
                             .start_ns = clock_now_ns()};
    const struct job_window window = {.engine = grading->assessor.engine,
                                      .width = AHEAD_FOR_EACH_CORE * (size_t)get_nprocs(),
                                      .stop = -1,
                                      .context = &loop,
                                      .start = start,
                                      .is_ready = is_ready,
                                      .take = take};
    show_pace(&loop);
    return judge_references(&loop, error) < 0 ? -1 : job_window_run(&window, error);
}

void grading_release(struct grading *grading)
{
    for (size_t i = 0; grading->assessments && i < grading->files->marks->sheets.count; i++)
        assessment_release(&grading->assessments[i]);
    free(TAKE(grading->assessments));
    strlist_release(&grading->languages);
}
