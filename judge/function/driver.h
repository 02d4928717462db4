/* The code that makes a program of a submitted function. Its templates are in drivers/. */
#pragma once

#include "base/buffer.h"
#include "function/survey.h"

/* With this, a C or C++ driver leaves out the usual includes, whose names may be the user's too. */
#define DRIVER_BARE_FLAG "-DJUDGE_BARE"

/* With this, a C or C++ program starts in the driver although the user has a main too. Renaming
 * that main would make the compiler complain that it returns nothing. */
#define DRIVER_BYPASS_FLAG "-Wl,--wrap=main"

/* What a Java function may use unasked. It goes into the user's file, so it is on one line. */
#define DRIVER_JAVA_IMPORTS                                                                      \
    "import java.util.*;import java.util.function.*;import java.util.stream.*;import java.io.*;" \
    "import java.math.*;import java.text.*;import java.time.*;import java.util.regex.*;"         \
    "import java.util.concurrent.*;import java.util.concurrent.atomic.*;import judge_driver.*;"

/* For a program, all is zeroed but perhaps the remark. */
struct driver {
    char *objection; /* why the submission is neither a program nor the function, or null */
    char *remark; /* why a function or a main was passed over; worth saying if the program fails */

    char *name; /* of the driver's file, or null if its text goes at the end of the host */
    struct buffer text;
    char *main_class; /* in Java */

    const struct source *host; /* the file with the function; null if there is no driver */
    bool contains_host;        /* the driver is compiled in its place, with the run-time support */
    bool bypasses_main;        /* it has to be linked with DRIVER_BYPASS_FLAG */

    /* What the host needs first, such as imports. It has no line end, so the lines keep their
     * numbers. */
    struct buffer preface;
    size_t preface_offset;

    /* Further sources, with the classes that a function may use unasked. */
    ARRAY(struct driver_helper {
        const char *name;
        const char *text;
    }) helpers;
};

/* DRIVER points into the survey's sources. */
void driver_init(struct driver *driver, const struct survey *survey);
void driver_release(struct driver *driver);

/* Takes DRIVER_JAVA_IMPORTS out of the lines that a compiler quotes in LOG. */
void driver_hide_imports(struct buffer *log);
