/* What a student is told of their marks, whatever form the feedback takes. */
#pragma once

#include "model/marks.h"

/* It owns nothing. */
struct feedback {
    const struct class_marks *marks;
    const struct mark_sheet *sheet; /* which is settled */
    const struct rendered_results *rendered;
    const char *title; /* says whom it is for */
};

/* The subject of each fact is its label, and is "" where the one before goes on. */
void feedback_list_grade(const struct feedback *feedback, struct facts *facts);
void feedback_list_mark(const struct feedback *feedback, size_t problem, struct facts *facts);

/* The comments on lines, by file and line, and then a null. Free only the array. */
const struct line_comment **feedback_sort_comments(const struct override *override);
