/* The marks of a class. */
#pragma once

#include "model/leniency.h"
#include "model/result.h"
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
    bool late;
    int days_late;            /* begun days; 0 if that is not known */
    double penalty_percent;   /* of the score */
    bool flagged;             /* a rule chose among several programs */
    enum lenience stray_exit; /* how each slip was treated; LENIENCE_NONE if it was not made */
    enum lenience extra_text;
    bool needs_last_newline; /* see struct case_result */

    char *unmet_check; /* see struct result */

    ARRAY(double) rubric; /* what the teacher gave; see mark_rubric_score */
    double override;      /* the score that the teacher set, or NO_SCORE */
    char *comment;        /* the teacher's, or null */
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

    double override; /* the grade that the teacher set, or NO_SCORE */
    char *comment;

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

/* A column for an item of a rubric has this before its name. */
#define RUBRIC_PREFIX "rubric:"

double marked_problem_rubric_points(const struct marked_problem *problem);

/* A zeroed one is empty. */
struct class_marks {
    double scale;
    int decimals;
    bool missing_is_zero;
    ARRAY(struct marked_problem) problems;
    ARRAY(struct mark_sheet) sheets;
};

/* What the files say of one mark that no override can change. Unlike a result, it is mere text, so
 * the marks can be settled later, and elsewhere. */
struct rendered_result {
    char *record;   /* the start of the `result` record */
    char *feedback; /* what follows the score and the comment */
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

/* What the teacher gave for the item at INDEX of the problem's rubric, or NO_SCORE. */
double mark_rubric_score(const struct mark *mark, size_t index);
void mark_set_rubric_score(struct mark *mark, size_t index, double score);

void mark_release(struct mark *mark);

/* Halves go up, also where a binary fraction falls just short of one. */
double score_rounded(double score, int decimals);
