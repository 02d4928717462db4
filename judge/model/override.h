/* What the teacher has entered for a student: for one problem, or for the grade as a whole. */
#pragma once

#include "base/array.h"
#include "model/lateness.h"
#include "model/result.h"

/* The names of its fields, which are the columns of the overrides file. */
#define FIELD_GRADE "grade"
#define FIELD_COMMENT "comment"
#define FIELD_ADJUST_BY "adjust_by"
#define FIELD_DUE_AT "due_at"
#define FIELD_USE_ATTEMPT "use_attempt"
#define FIELD_USE_FILE "use_file"
#define FIELD_SOURCE_LINE "source_line"

/* An item of a rubric has this before its name, and a comment on a line this before its place. */
#define RUBRIC_PREFIX "rubric:"
#define SOURCE_LINE_PREFIX FIELD_SOURCE_LINE ":"

struct line_comment {
    char *file;
    int line;
    char *code; /* how the line began when the comment was made, or null */
    char *text;
};

struct override {
    double score;     /* in place of the judged one, or NO_SCORE */
    double adjust_by; /* added last */
    char *comment;    /* or null */
    struct deadline due;

    /* Only a problem has these. */
    size_t attempt;       /* the one that counts, from 1; 0 leaves it to the policy */
    char *file;           /* the one that counts, as it was handed in; or null */
    ARRAY(double) rubric; /* see override_rubric_score */
    ARRAY(struct line_comment) line_comments;
};

#define NO_OVERRIDE ((struct override){.score = NO_SCORE})

/* Leaves NO_OVERRIDE. */
void override_release(struct override *override);

/* What the teacher gave for the item at INDEX of the problem's rubric, or NO_SCORE. */
double override_rubric_score(const struct override *override, size_t index);
void override_set_rubric_score(struct override *override, size_t index, double score);

/* Sets the file, the line and the code of a zeroed COMMENT from a place such as "main.c:14" or
 * "main.c:14: i++;". */
bool line_comment_parse_place(struct line_comment *comment, const char *place);
char *line_comment_place(const struct line_comment *comment);

/* Whether the LENGTH bytes of LINE are still what the comment was made on. */
bool line_comment_fits(const struct line_comment *comment, const char *line, size_t length);

void line_comment_release(struct line_comment *comment);
