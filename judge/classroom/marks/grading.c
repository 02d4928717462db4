/* The loop over a class. Students enter the engine a little ahead, and leave it in order. */
#include "classroom/marks/grading.h"

#include <sys/sysinfo.h>

#include "base/clock.h"
#include "base/map.h"
#include "classroom/similarity/class_code.h"
#include "record/mark.h"
#include "record/work.h"
#include "report/text/feedback.h"

enum {
    AHEAD_FOR_EACH_CORE = 16
};

/* A rival may be in a language that the course does not use, and that is not installed. */
static void count_effort(struct effort *effort, const struct entry *entry)
{
    const struct result *result = &entry->trial.result;
    effort->judge_errors += result->verdict == VERDICT_JE && !entry->tried->rival;
    effort->cases += result->cases.count;
    ARRAY_EACH (item, &result->cases)
        effort->cached_cases += item->cached;
}

static void keep_code(struct grading *grading, const struct sheet *sheet, const struct entry *entry)
{
    struct work work;
    class_code_make_work(&work, sheet->student, entry->bundle, grading->assessor.request.problems,
                         entry->problem);
    replace_take(&work.name, xstrdup(sheet->name));
    corpus_add_take(grading->corpus, &work);
}

static struct rendered_result conclude(struct grading *grading, size_t index, size_t problem)
{
    const struct class_marks *marks = grading->files->marks;
    struct sheet *sheet = &marks->sheets.items[index];
    const struct entry *entry = assessment_conclude(&grading->assessments[index],
                                                    &grading->assessor, marks, problem, sheet);
    const struct shown_work work = {
        .problem = grading->assessor.problems[problem],
        .result = entry ? &entry->job.result : NULL,
        .notes = entry ? &entry->notes : NULL,
        .show_secret = grading->assessor.policy->show_secret,
    };
    record_write_student_work(grading->files->works, sheet->id, work.problem->name, work.result,
                              entry ? entry->job.submission : NULL);
    if (entry)
        keep_code(grading, sheet, entry);
    if (work.result && work.result->language)
        strlist_add_unique(&grading->languages, work.result->language);
    return (struct rendered_result){
        .record = record_start_mark(marks, sheet, problem, work.result),
        .feedback = feedback_details(&sheet->marks.items[problem], &work),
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

/* What came from the cache took no time, and says nothing of the rest. */
struct pace {
    int64_t start_ns;
    size_t done;
    size_t worked; /* those of them that were not all in the cache */
};

/* Returns the assessment whose last job this was, or null. */
static const struct assessment *collect(struct grading *grading, struct pace *pace)
{
    struct job *job = engine_collect(grading->assessor.engine);
    const struct assessment *assessment = ((const struct entry *)job->context)->assessment;
    const struct effort before = grading->effort;
    count_effort(&grading->effort, job->context);
    bool worked = !job->result.build_cached ||
                  grading->effort.cached_cases - before.cached_cases < job->result.cases.count;
    assessment_return(job, &grading->assessor);
    if (assessment->running > 0)
        return NULL;
    pace->done++;
    pace->worked += worked;
    return assessment;
}

static void show_pace(const struct grading *grading, const struct pace *pace)
{
    size_t total = grading->files->marks->sheets.count;
    progress_count(grading->progress, "grading", pace->done, total, 0);
    if (pace->worked > 1)
        progress_expect(grading->progress, (clock_now_ns() - pace->start_ns) /
                                               (int64_t)pace->worked *
                                               (int64_t)(total - pace->done));
}

/* The members of a group wait for the first of them, and then find its results in the cache. So a
 * program that varies from run to run still gives them all one mark. */
struct partners {
    struct map firsts;           /* from groups to sheets */
    struct assessment **awaited; /* for each sheet, or null */
};

static void partners_release(struct partners *partners)
{
    map_release(&partners->firsts);
    free(partners->awaited);
}

static int begin(struct grading *grading, size_t index, struct pace *pace, struct error *error)
{
    struct assessment *assessment = &grading->assessments[index];
    if (assessment_begin(assessment, &grading->assessor,
                         grading->files->marks->sheets.items[index].student, error) < 0)
        return -1;
    pace->done += assessment->running == 0;
    return 0;
}

/* Returns whether sheet INDEX has to wait. */
static bool await_partner(struct grading *grading, struct partners *partners, size_t index)
{
    const struct student *student = grading->files->marks->sheets.items[index].student;
    if (!student || !student->group)
        return false;
    size_t first = index;
    if (!map_get(&partners->firsts, student->group, &first))
        map_put(&partners->firsts, student->group, index);
    if (grading->assessments[first].running > 0)
        partners->awaited[index] = &grading->assessments[first];
    return partners->awaited[index] != NULL;
}

int grading_run(struct grading *grading, struct error *error)
{
    const struct class_marks *marks = grading->files->marks;
    grading->assessments = xcalloc(marks->sheets.count, sizeof *grading->assessments);
    size_t most_ahead = AHEAD_FOR_EACH_CORE * (size_t)get_nprocs();
    struct pace pace = {.start_ns = clock_now_ns()};
    AUTO(partners) partners = {.awaited =
                                   xcalloc(marks->sheets.count, sizeof(struct assessment *))};
    for (size_t begun = 0, finished = 0; finished < marks->sheets.count;) {
        show_pace(grading, &pace);
        if (finished < begun && grading->assessments[finished].running == 0) {
            if (finish_student(grading, finished++, error) < 0)
                return -1;
        } else if (begun < marks->sheets.count && begun - finished < most_ahead) {
            size_t index = begun++;
            if (!await_partner(grading, &partners, index) &&
                begin(grading, index, &pace, error) < 0)
                return -1;
        } else {
            const struct assessment *ended = collect(grading, &pace);
            for (size_t i = finished; ended && i < begun; i++) {
                if (partners.awaited[i] == ended && begin(grading, i, &pace, error) < 0)
                    return -1;
            }
        }
    }
    return 0;
}

void grading_release(struct grading *grading)
{
    for (size_t i = 0; grading->assessments && i < grading->files->marks->sheets.count; i++)
        assessment_release(&grading->assessments[i]);
    free(TAKE(grading->assessments));
    strlist_release(&grading->languages);
}
