/* Gives a problem that was sent a plain folder. No file is ever replaced. */
#pragma once

#include "package/companion.h"

/* A zeroed one may be released. */
struct companion_folder {
    char *path;   /* relative to the current folder */
    char *source; /* the path of the program in it, or null */
    bool existed; /* the problem had been sent before, and only what was missing has been added */
};

/* TEMPLATE_PATH is that of the source to start from, or null. */
MUST_CHECK int companion_folder_make(struct companion_folder *folder,
                                     const struct sent_problem *problem, const char *template_path,
                                     struct error *error);
void companion_folder_release(struct companion_folder *folder);
