/* What the title of a gradebook's column says of its assignment. */
#pragma once

#include <stdbool.h>

/* A zeroed one may be released. */
struct assignment_title {
    char *name;
    char *maximum; /* as it is written, or null if the title has none */
};

void assignment_title_release(struct assignment_title *assignment);

/* Tells whether TITLE is that of an assignment with points, and if so fills in ASSIGNMENT. */
typedef bool assignment_title_reader(const char *title, struct assignment_title *assignment);

assignment_title_reader assignment_title_read_canvas;      /* Lab (4711) */
assignment_title_reader assignment_title_read_brightspace; /* Lab Points Grade <… MaxPoints:10> */
assignment_title_reader assignment_title_read_blackboard;  /* Lab [Total Pts: 10 Score] |4711 */
