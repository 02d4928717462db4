/* What the errands of verifying and generating have in common. */
#pragma once

#include "engine/run/tool.h"
#include "model/verification.h"
#include "package/package.h"
#include "setter/verify/agenda.h"

/* An errand about one case. Its job's error becomes a finding when it is reported. */
struct verify_task {
    struct task task;
    const struct package *package;
    struct cache *cache;
    enum topic topic;
    struct findings findings;
    struct run_count runs;
};

typedef int verify_task_errand(struct job *job, struct worker *worker, struct error *error);

struct verify_task verify_task_of(const struct agenda *agenda, const struct package *package,
                                  enum topic topic, verify_task_errand *errand);

/* A tool's stderr as the end of a message: ": " and its first line, or nothing. */
char *verify_task_remark(const char *errors);

/* Inspections that need the same programs. The first goes ahead and builds those, so that the
 * others do not hold workers while they wait. */
struct convoy {
    struct agenda *agenda;
    ARRAY(struct verify_task *) members; /* each is the start of an allocation that it owns */
};

void convoy_start(struct convoy *convoy);
void convoy_release(struct convoy *convoy);

/* Adds what the members found to VERIFICATION. If there are some and all passed, adds this message.
 */
void convoy_report(struct convoy *convoy, struct verification *verification, const char *format,
                   ...) PRINTF_LIKE(3);
