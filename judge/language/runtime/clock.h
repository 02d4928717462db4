/* How the judge and runtime/clock.c meet. */
#pragma once

#define CLOCK_SHIFT_VARIABLE "JUDGE_CLOCK_SHIFT" /* seconds */
#define CLOCK_PID_VARIABLE "JUDGE_PID"
