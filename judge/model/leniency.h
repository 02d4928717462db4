/* Slips that a teacher may want told apart from wrong programs. A zeroed leniency is strict. */
#pragma once

enum lenience {
    LENIENCE_NONE,
    LENIENCE_EXPLAIN, /* the verdict stands, and the case says that the slip is its only fault */
    LENIENCE_FORGIVE,
};

struct leniency {
    enum lenience stray_exit; /* an exit code other than 0, as C's `void main` gives */
    enum lenience extra_text; /* see compare/prompts.h; for the default validator only */
};
