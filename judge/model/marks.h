/* The marks of a class. */
#pragma once

#include "base/facts.h"
#include "model/leniency.h"
#include "model/override.h"
#include "model/source_files.h"
#include "model/student.h"

/* Shards store these numbers. */
enum mark_status {
    MARK_GRADED,
    MARK_MISSING,
    MARK_NEEDS_REVIEW,
    MARK_UNMARKED, /* it has a score so far, and waits for a part of the rubric */
};

/* "graded", "missing", "needs_review" or "unmarked". */
const char *mark_status_name(enum mark_status status);

/* One student on one problem. */
struct mark {
    enum mark_status status;
    char *reason; /* unless it is graded */
    enum verdict verdict;
    double score; /* in the problem's own points; NO_SCORE if there is none */
    struct arrival arrival;
    struct lateness lateness;
    bool flagged;             /* a rule chose among several programs */
    enum lenience stray_exit; /* how each slip was treated; LENIENCE_NONE if it was not made */
    enum lenience extra_text;
    bool needs_last_newline; /* see struct case_result */

    char *unmet_check; /* see struct result */

    char code_digest[17];   /* the start of that of the judged sources */
    char *judged_with;      /* what mark_choices gave at the time */
    bool extension_chooses; /* so it takes a regrade, as which attempt is the best may change */

    struct override override;
};

/* One student on all the problems. */
struct mark_sheet {
    char *name;
    char *id;                 /* unique in the class */
    struct student *student;  /* null if nothing was handed in */
    struct strlist known_ids; /* all that a table may know the student by */
    struct strlist known_names;
    char *group_with_id; /* a group whose number in the download is the same; or null */
    char *doubt;         /* of a student without a hand-in: why there may be one after all */
    char *feedback_path; /* within the output folder */

    struct override override;

    ARRAY(struct mark) marks; /* one for each problem */
    enum mark_status status;
    double points; /* these three are on the class's scale, and may be NO_SCORE */
    double penalty;
    double grade;
};

struct marked_problem {
    const char *name;
    double weight;
    double max_score; /* with the rubric */
    const char *title;
    ARRAY(struct marked_item {
        const char *name;
        double points;
    }) rubric;
};

double marked_problem_rubric_points(const struct marked_problem *problem);

/* A zeroed one is empty. */
struct class_marks {
    double scale;
    int decimals;
    bool missing_is_zero;
    struct late_rules late;
    ARRAY(struct marked_problem) problems;
    ARRAY(struct mark_sheet) sheets;
};

/* What the files say of one mark that no override can change. Unlike a result, it is mere text, so
 * the marks can be settled later, and elsewhere. */
struct rendered_result {
    char *record;   /* the start of the `result` record */
    char *feedback; /* what follows the score and the comment */
    char *work;     /* the `work` record */
    struct source_files sources;
};

/* A zeroed list is empty. */
struct rendered_results {
    ARRAY(struct rendered_result) all;
};

void rendered_results_release(struct rendered_results *rendered);

/* What grading a class took. */
struct grading_totals {
    size_t cases;
    size_t cached_cases;
    size_t judge_errors;
};

void class_marks_release(struct class_marks *marks);

/* Adds a sheet without marks, once the problems are there. Pointers to sheets do not survive
 * this. */
struct mark_sheet *class_marks_add(struct class_marks *marks, const char *name, const char *id);

/* Drops all but the sheets from FIRST up to END. */
void class_marks_keep(struct class_marks *marks, size_t first, size_t end);

/* Sets the status, the points, the penalty and the grade of SHEET from its marks and overrides. */
void mark_sheet_add_up(struct mark_sheet *sheet, const struct class_marks *marks);

/* The name, and the id if that says more: "Ada King (4711)". */
char *mark_sheet_title(const struct mark_sheet *sheet);

/* In place of the index of a problem. */
#define WHOLE_GRADE SIZE_MAX

/* A null NAME stands for WHOLE_GRADE in both. */
bool class_marks_find_problem(const struct class_marks *marks, const char *name, size_t *problem);
const char *class_marks_problem_name(const struct class_marks *marks, size_t problem);

struct override *mark_sheet_override(struct mark_sheet *sheet, size_t problem);

/* Adds each field that the teacher has set, in a form that is the same however it was written. */
void mark_sheet_list_fields(const struct mark_sheet *sheet, const struct class_marks *marks,
                            size_t problem, struct facts *fields);

/* The due time that the teacher gave for MARK, which is one of SHEET's. It may not be set. */
const struct deadline *mark_extension(const struct mark *mark, const struct mark_sheet *sheet);

/* Spells those of the teacher's entries that decide which program is judged; null for none. */
char *mark_choices(const struct mark *mark, const struct mark_sheet *sheet);

/* Whether they have changed since it was. */
bool mark_awaits_regrade(const struct mark *mark, const struct mark_sheet *sheet);

/* Makes MARK a copy of JUDGED, but keeps its override. */
void mark_set_judged(struct mark *mark, const struct mark *judged);

void mark_release(struct mark *mark);

/* Halves go up, also where a binary fraction falls just short of one. */
double score_rounded(double score, int decimals);

/* A deduction stops at 0. NO_SCORE stays what it is. */
double score_adjusted(double score, double adjust_by);
