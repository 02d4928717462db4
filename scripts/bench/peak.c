/* Preloaded into the judge: at its exit, adds its peak resident memory in KiB to $PEAK_FILE.
 *
 * What wait4 reports would be the peak of the largest descendant, which is often a compiler. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((destructor)) static void report_peak(void)
{
    static const char label[] = "VmHWM:";
    const char *path = getenv("PEAK_FILE");
    FILE *status = path ? fopen("/proc/self/status", "re") : NULL;
    if (!status)
        return;
    FILE *report = fopen(path, "ae");
    for (char line[256]; report && fgets(line, sizeof line, status);) {
        if (strncmp(line, label, sizeof label - 1) == 0)
            fprintf(report, "%ld\n", strtol(line + sizeof label - 1, NULL, 10));
    }
    if (report)
        fclose(report);
    fclose(status);
}
