/* What the judge asks of a tracer, and what the tracer answers. There is one for each language that
 * has any: trace.c, judge_trace.py and JudgeTrace.java. A tracer is only in the runs of a
 * diagnosis. */
#pragma once

/* Five whole numbers, with spaces between them:
 *
 *     the offset of the byte of stdout whose origin is wanted, or -1
 *     1 if the place where the user's function returns is wanted, else 0
 *     the milliseconds of CPU time, the bytes of stdout and the bytes of memory after which the
 *     program is taken to be stuck, each of them 0 for no bound
 *
 * From half of any bound on, the tracer notes the lines that run in the outermost call which does
 * anything. At the bound it reports them, and ends the program. */
#define TRACE_VARIABLE "JUDGE_TRACE"

/* The paths of the user's own files, one on a line. Only judge_trace.py reads it. */
#define TRACE_FILES_VARIABLE "JUDGE_TRACE_FILES"

/* The answer is on stderr, in order with what a sanitizer says. Each event is a line that begins
 * with the mark, and its places follow as lines of their own: "frame FILE:LINE". */
#define TRACE_MARK "judge-trace: "
#define TRACE_FRAME "frame "

/* A compiled program gives "frame PATH/program@0xOFFSET", for the judge to look up. */
#define TRACE_ADDRESS "/program@"

/* These have a stack, with the innermost call first. */
#define TRACE_PRINTED "printed"
#define TRACE_STOPPED "stopped"

/* The lines that kept running. If there are several such events, the innermost call is first. */
#define TRACE_SPUN "spun"

/* These have one place. The last two are for the first comparison with a value that looks like the
 * compiler's filling of an unset variable. */
#define TRACE_RETURNED "returned"
#define TRACE_RETURNED_NOTHING "returned nothing"
#define TRACE_COMPARED_FILL "compared fill"
#define TRACE_SCANNED_FILL "scanned fill" /* it compared a character with zero */

/* These have none. */
#define TRACE_READ_AGAIN "read again"       /* several times, after the end of the input */
#define TRACE_INPUT_ENDED "input ended"     /* before the lines that spun were noted */
#define TRACE_STILL_READING "still reading" /* after that end, and while they were noted */
