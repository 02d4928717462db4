/* How the judge and runtime/clock.c meet. */
#pragma once

#define CLOCK_SHIFT_VARIABLE "JUDGE_CLOCK_SHIFT" /* seconds */
#define CLOCK_PID_VARIABLE "JUDGE_PID"

#define CLOCK_LINKER_FLAG                                                           \
    "-Wl,--wrap=clock_gettime,--wrap=gettimeofday,--wrap=time,--wrap=timespec_get," \
    "--wrap=getpid,--wrap=kill,--wrap=syscall,--wrap=clock_nanosleep,"              \
    "--wrap=pthread_cond_clockwait"
