/* Reads a class, as a course platform gives it or as a plain folder, into students and attempts.
 * The originals are never changed, and no link among them is followed. */
#pragma once

#include "base/error.h"
#include "base/workspace.h"
#include "model/student.h"

struct platform;

/* A file that belongs to no student. */
struct stray {
    char *name; /* within the class */
    char *reason;
};

struct download {
    const struct platform *platform;
    bool gives_times; /* these two say what the download, or its gradebook, tells of attempts */
    bool flags_late;
    ARRAY(struct student) students; /* by name, then by id; each has at least one attempt */
    ARRAY(struct stray) strays;
    struct workspace scratch; /* holds what was unpacked or converted */
};

/* PATH is a folder, a zip or a tar. A problem package, or a class without students, is an input
 * error. What is wrong with one student's files is not: see handin.h. The names of the PROBLEMS, of
 * which there may be none, help to tell one student's folder from one that wraps the class.
 * DOWNLOAD may be released whether or not this succeeds. */
MUST_CHECK int download_read(struct download *download, const char *path,
                             const struct strlist *problems, struct error *error);

/* The same for what one student handed in, to whom PLATFORM gives every entry. It may be empty. */
MUST_CHECK int download_read_one(struct download *download, const char *path,
                                 const struct platform *platform, struct error *error);

void download_release(struct download *download);
