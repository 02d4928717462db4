/* The commands of LaTeX that are read by replacing them. */
#pragma once

/* In a replacement, #1 to #3 stand for the arguments. In one for HTML, @1 begins a link to the
 * first argument, and !1 is the image that it names. */
struct latex_command {
    const char *names; /* each between spaces */
    int arguments;
    const char *plain;
    const char *html; /* null if the plain one serves */
};

/* Null if NAME is not one of them. */
const struct latex_command *latex_command_find(const char *name);

/* The heading that a command of Polygon's stands for, such as "Input" for "InputFile"; or null. */
const char *latex_polygon_heading(const char *name);
