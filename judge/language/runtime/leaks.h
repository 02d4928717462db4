/* How the judge and the leak finder in a sanitized program talk to each other. */
#pragma once

/* The finder does nothing unless this is in the environment. */
#define LEAKS_VARIABLE "JUDGE_FIND_LEAKS"

/* It writes these lines to stderr, and between them reports that diagnose/sanitizer.c reads. */
#define LEAKS_STARTED "judge: the memory is being watched"
#define LEAKS_FINISHED "judge: the memory has been searched"
