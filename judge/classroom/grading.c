/* The loop over a class. Students enter the engine a little ahead, and leave it in order. */
#include "classroom/grading.h"

#include <string.h>
#include <sys/sysinfo.h>

#include "base/clock.h"
#include "base/text.h"
#include "classroom/showcase.h"
#include "codec/folding.h"
#include "record/mark.h"
#include "record/work.h"
#include "report/feedback.h"
#include "report/grades.h"

enum {
    AHEAD_FOR_EACH_CORE = 16,
    MOST_NAME_BYTES = 80,
};

/* It comes from the download alone, so that a roster or a gradebook does not change it. */
static char *feedback_stem(const struct sheet *sheet)
{
    AUTO_FREE char *name =
        folded_words(sheet->student ? sheet->student->name : sheet->name, MOST_NAME_BYTES);
    AUTO_FREE char *id = folded_words(sheet->id, MOST_NAME_BYTES);
    if (!*name || !*id || text_equal(name, id))
        return *id ? TAKE(id) : *name ? TAKE(name) : xstrdup("student");
    return xasprintf("%s-%s", name, id);
}

/* Stems that a file system might take for one all get a part of their id's digest. */
static void name_feedback(struct class_marks *marks)
{
    AUTO(map) uses = {0};
    ARRAY_EACH (sheet, &marks->sheets) {
        sheet->feedback_path = feedback_stem(sheet);
        AUTO_FREE char *key = folded(sheet->feedback_path);
        map_put(&uses, key, map_get(&uses, key, NULL) ? 2 : 1);
    }
    ARRAY_EACH (sheet, &marks->sheets) {
        AUTO_FREE char *stem = TAKE(sheet->feedback_path);
        AUTO_FREE char *key = folded(stem);
        size_t count = 0;
        if (map_get(&uses, key, &count) && count > 1) {
            struct hasher *hasher = hasher_new();
            hasher_add_text(hasher, sheet->id);
            replace_take(&stem, xasprintf("%s.%.12s", stem, hasher_finish(hasher).hex));
        }
        sheet->feedback_path = xasprintf(FEEDBACK_FILES "/%s.txt", stem);
    }
}

int grading_plan(struct class_marks *marks, const struct outbox *outbox, struct error *error)
{
    name_feedback(marks);
    if (outbox_check(outbox, RESULTS_FILE, error) < 0 ||
        outbox_check(outbox, WORKS_FILE, error) < 0 || outbox_check(outbox, GRADES_FILE, error) < 0)
        return -1;
    ARRAY_EACH (sheet, &marks->sheets) {
        if (outbox_check(outbox, sheet->feedback_path, error) < 0)
            return -1;
    }
    return 0;
}

static void count_effort(struct effort *effort, const struct result *result)
{
    effort->judge_errors += result->verdict == VERDICT_JE;
    effort->cases += result->cases.count;
    ARRAY_EACH (item, &result->cases)
        effort->cached_cases += item->cached;
}

static int finish_student(struct grading *grading, size_t index, struct error *error)
{
    const struct class_marks *marks = grading->marks;
    struct sheet *sheet = &marks->sheets.items[index];
    AUTO_FREE struct shown_work *works = xcalloc(marks->problems.count, sizeof *works);
    for (size_t i = 0; i < marks->problems.count; i++) {
        const struct entry *entry =
            assessment_conclude(&grading->assessments[index], &grading->assessor, marks, i, sheet);
        works[i] = (struct shown_work){
            .problem = grading->assessor.problems[i],
            .result = entry ? &entry->job.result : NULL,
            .notes = entry ? &entry->notes : NULL,
            .show_secret = grading->assessor.policy->show_secret,
        };
        record_write_student_work(grading->works, sheet->id, marks->problems.items[i].name,
                                  works[i].result, entry ? entry->job.submission : NULL);
    }
    sheet_add_up(sheet, marks);
    for (size_t i = 0; i < marks->problems.count; i++)
        record_write_mark(grading->results, marks, sheet, i, works[i].result);
    if (ferror(grading->results) || ferror(grading->works))
        return error_errno(error, "cannot write %s in %s",
                           ferror(grading->results) ? RESULTS_FILE : WORKS_FILE,
                           grading->outbox->folder);
    AUTO_FREE char *feedback = feedback_text(marks, sheet, works);
    assessment_release(&grading->assessments[index]);
    return outbox_put(grading->outbox, sheet->feedback_path, feedback, strlen(feedback), error);
}

/* What came from the cache took no time, and says nothing of the rest. */
struct pace {
    int64_t start_ns;
    size_t done;
    size_t worked; /* those of them that were not all in the cache */
};

static void collect(struct grading *grading, struct pace *pace)
{
    struct job *job = engine_collect(grading->assessor.engine);
    const struct assessment *assessment = ((const struct entry *)job->context)->assessment;
    const struct effort before = grading->effort;
    count_effort(&grading->effort, &job->result);
    bool worked = !job->result.build_cached ||
                  grading->effort.cached_cases - before.cached_cases < job->result.cases.count;
    assessment_return(job, &grading->assessor);
    if (assessment->running > 0)
        return;
    pace->done++;
    pace->worked += worked;
}

static void show_pace(const struct grading *grading, const struct pace *pace)
{
    size_t total = grading->marks->sheets.count;
    progress_count(grading->progress, "grading", pace->done, total, 0);
    if (pace->worked > 1)
        progress_expect(grading->progress, (clock_now_ns() - pace->start_ns) /
                                               (int64_t)pace->worked *
                                               (int64_t)(total - pace->done));
}

static int grade_all(struct grading *grading, struct error *error)
{
    const struct class_marks *marks = grading->marks;
    size_t most_ahead = AHEAD_FOR_EACH_CORE * (size_t)get_nprocs();
    struct pace pace = {.start_ns = clock_now_ns()};
    for (size_t begun = 0, finished = 0; finished < marks->sheets.count;) {
        show_pace(grading, &pace);
        if (finished < begun && grading->assessments[finished].running == 0) {
            if (finish_student(grading, finished++, error) < 0)
                return -1;
        } else if (begun < marks->sheets.count && begun - finished < most_ahead) {
            if (assessment_begin(&grading->assessments[begun], &grading->assessor,
                                 marks->sheets.items[begun].student, error) < 0)
                return -1;
            pace.done += grading->assessments[begun++].running == 0;
        } else {
            collect(grading, &pace);
        }
    }
    return 0;
}

int grading_run(struct grading *grading, struct error *error)
{
    struct outbox *outbox = grading->outbox;
    if (!(grading->results = outbox_open(outbox, RESULTS_FILE, error)) ||
        !(grading->works = outbox_open(outbox, WORKS_FILE, error)))
        return -1;
    grading->assessments = xcalloc(grading->marks->sheets.count, sizeof *grading->assessments);
    if (grade_all(grading, error) < 0 ||
        outbox_close_take(outbox, RESULTS_FILE, TAKE(grading->results), error) < 0 ||
        outbox_close_take(outbox, WORKS_FILE, TAKE(grading->works), error) < 0)
        return -1;
    AUTO_FREE char *table = grades_csv(grading->marks);
    return outbox_put(outbox, GRADES_FILE, table, strlen(table), error);
}

void grading_release(struct grading *grading)
{
    for (size_t i = 0; grading->assessments && i < grading->marks->sheets.count; i++)
        assessment_release(&grading->assessments[i]);
    free(TAKE(grading->assessments));
    if (grading->results)
        fclose(TAKE(grading->results));
    if (grading->works)
        fclose(TAKE(grading->works));
}
