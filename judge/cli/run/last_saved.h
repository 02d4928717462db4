/* Finds the program that a solver is working on. */
#pragma once

enum {
    LAST_SAVED_DEPTH = 2 /* as in contest/a/a.cpp */
};

/* The source file in or below FOLDER that was changed last, or null. */
char *last_saved_source(const char *folder);
