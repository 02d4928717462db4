/* The marks of a class as a table for a spreadsheet. */
#pragma once

#include "model/marks.h"

/* The first columns. The last one has the path of the feedback. */
enum {
    GRADES_NAME,
    GRADES_ID,
    GRADES_STATUS,
    GRADES_GRADE,
};

enum {
    GRADES_SCORE_DECIMALS = 4
};

char *grades_csv(const struct class_marks *marks);

/* The title of the column with a problem's scores. */
char *grades_score_title(const char *problem);
