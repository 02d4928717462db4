/* The report of `judge exec`. */
#include "report/text/usage.h"

#include "model/quantity.h"

void usage_write(FILE *stream, const struct case_result *run, const struct limits *limits,
                 const char *tier)
{
    if (run->verdict == VERDICT_AC)
        fputs("OK: exited with code 0\n", stream);
    else
        fprintf(stream, "%s: %s\n", verdict_code(run->verdict), run->message);
    fprintf(stream, "CPU %s of %s, wall %s, memory %s of %s, sandbox %s\n",
            quantity_time(run->cpu_ns).text, quantity_time(limits->cpu_ns).text,
            quantity_time(run->wall_ns).text, quantity_size(run->memory_bytes).text,
            quantity_size(limits->memory_bytes).text, tier);
    if (run->process_denied)
        fputs("It was refused a new process; --processes N allows more.\n", stream);
}
