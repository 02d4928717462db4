/* What the errands of verifying and generating have in common. */
#pragma once

#include "audit/agenda.h"
#include "engine/tool.h"
#include "model/review.h"
#include "package/package.h"

/* An errand about one case. Its job's error becomes a finding when it is reported. */
struct inspection {
    struct task task;
    const struct package *package;
    struct cache *cache;
    enum topic topic;
    struct findings findings;
    struct run_count runs;
};

typedef int inspection_errand(struct job *job, struct worker *worker, struct error *error);

struct inspection inspection_of(const struct agenda *agenda, const struct package *package,
                                enum topic topic, inspection_errand *errand);

/* A tool's stderr as the end of a message: ": " and its first line, or nothing. */
char *inspection_remark(const char *errors);

/* Inspections that need the same programs. The first goes ahead and builds those, so that the
 * others do not hold workers while they wait. */
struct convoy {
    struct agenda *agenda;
    ARRAY(struct inspection *) members; /* each is the start of an allocation that it owns */
};

void convoy_start(struct convoy *convoy);
void convoy_release(struct convoy *convoy);

/* Adds what the members found to REVIEW. If there are some and all passed, adds this message. */
void convoy_report(struct convoy *convoy, struct review *review, const char *format, ...)
    PRINTF_LIKE(3);
