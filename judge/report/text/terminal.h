/* What the reader of a text view can be shown. */
#pragma once

#include <stdbool.h>

/* A zeroed terminal is a file or a pipe: no colour, symbols in ASCII, and sentences left whole. */
struct terminal {
    bool colour;
    bool unicode; /* our own symbols may go beyond ASCII; users' text always may */
    int width;    /* in columns; 0 if this is no terminal */
};

enum verbosity {
    VERBOSITY_QUIET = -1,
    VERBOSITY_NORMAL,
    VERBOSITY_VERBOSE,
};
