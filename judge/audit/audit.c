/* Starts every check of every problem, and reports them in a fixed order once all are done. */
#include "audit/audit.h"

#include "audit/examples.h"
#include "audit/generate.h"
#include "audit/inputs.h"
#include "audit/outputs.h"
#include "audit/solutions.h"

struct subject {
    struct package package;
    bool loaded;
    bool checked; /* the shard has the checks of the package and its data */
    struct generating generating;
    struct convoy inputs;
    struct convoy outputs;
    struct examining examining;
};

static void report_package(const struct package *package, struct review *review)
{
    struct findings *findings = &review->findings;
    ARRAY_EACH (fault, &package->faults)
        findings_add(findings, TOPIC_PACKAGE, LEVEL_FAULT, "%s", *fault);
    ARRAY_EACH (warning, &package->warnings)
        findings_add(findings, TOPIC_PACKAGE, LEVEL_WARNING, "%s", *warning);
}

static bool has_example(struct shard shard, const struct package *package)
{
    for (size_t i = 0; i < package->materials.examples.count; i++) {
        if (examining_takes(shard, package, i))
            return true;
    }
    return false;
}

struct package *audit_add(struct audit *audit, const char *path)
{
    struct subject *subject = xcalloc(1, sizeof *subject);
    struct package *package = &subject->package;
    bool verifies = audit->goal == GOAL_VERIFY;
    AUTO(error) error = {0};
    subject->loaded =
        package_load_for(package, path, verifies ? PURPOSE_FULL : PURPOSE_GENERATING, &error) == 0;
    if (subject->loaded && verifies)
        solutions_add(package, path);
    subject->checked = shard_is_dealt(audit->shard, package->problem.name, 0);
    if (!subject->checked && !(subject->loaded && has_example(audit->shard, package))) {
        package_release(package);
        free(subject);
        return NULL;
    }
    struct review review = {.problem = &package->problem, .path = xstrdup(path)};
    if (subject->checked && (!subject->loaded || verifies))
        report_package(package, &review);
    if (subject->loaded && audit->goal == GOAL_WRITE_DATA && package->unpacked.path) {
        findings_add(&review.findings, TOPIC_PACKAGE, LEVEL_FAULT,
                     "%s: cases cannot be written into an archive; unpack it", path);
        subject->loaded = false;
    }
    ARRAY_PUSH(&audit->subjects, subject);
    ARRAY_PUSH(&audit->reviews, review);
    return subject->loaded ? package : NULL;
}

static void start(struct subject *subject, const struct audit *audit, struct agenda *agenda,
                  const struct workspace *staging)
{
    struct package *package = &subject->package;
    enum audit_goal goal = audit->goal;
    if (goal == GOAL_VERIFY) {
        subject->examining =
            (struct examining){.agenda = agenda, .package = package, .shard = audit->shard};
        examining_start(&subject->examining);
    }
    if (!subject->checked)
        return;
    if (goal == GOAL_VERIFY) {
        subject->inputs.agenda = subject->outputs.agenda = agenda;
        inputs_start(&subject->inputs, package);
        outputs_start(&subject->outputs, package);
    }
    subject->generating = (struct generating){.convoy.agenda = agenda,
                                              .staging = staging,
                                              .validates = goal != GOAL_VERIFY,
                                              .insists = goal != GOAL_VERIFY};
    generating_start(&subject->generating, package);
}

static void report(struct subject *subject, enum audit_goal goal, struct review *review)
{
    if (goal == GOAL_WRITE_DATA)
        generating_publish(&subject->generating, review);
    else if (subject->checked)
        generating_report(&subject->generating, review);
    if (goal != GOAL_VERIFY)
        return;
    if (subject->checked) {
        inputs_report(&subject->inputs, review);
        outputs_report(&subject->outputs, review);
    }
    examining_report(&subject->examining, review);
}

int audit_run(struct audit *audit, struct agenda *agenda, struct error *error)
{
    AUTO(workspace) staging = {0};
    if (workspace_init(&staging, NULL, error) < 0)
        return -1;
    ARRAY_EACH (subject, &audit->subjects) {
        if ((*subject)->loaded)
            start(*subject, audit, agenda, &staging);
    }
    agenda_finish(agenda, audit->goal == GOAL_VERIFY ? "verifying" : "generating");
    for (size_t i = 0; i < audit->subjects.count; i++) {
        if (audit->subjects.items[i]->loaded)
            report(audit->subjects.items[i], audit->goal, &audit->reviews.items[i]);
    }
    return 0;
}

void audit_release(struct audit *audit)
{
    ARRAY_EACH (review, &audit->reviews)
        review_release(review);
    ARRAY_EACH (slot, &audit->subjects) {
        struct subject *subject = *slot;
        generating_release(&subject->generating);
        convoy_release(&subject->inputs);
        convoy_release(&subject->outputs);
        examining_release(&subject->examining);
        package_release(&subject->package);
        free(subject);
    }
    ARRAY_RELEASE(&audit->reviews);
    ARRAY_RELEASE(&audit->subjects);
}
