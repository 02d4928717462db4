/* Starts every check of every problem, and reports them in a fixed order once all are done. */
#include "setter/verify/verifier.h"

#include <string.h>

#include "setter/generate/generate.h"
#include "setter/verify/examples.h"
#include "setter/verify/inputs.h"
#include "setter/verify/outputs.h"
#include "setter/verify/sanity.h"
#include "setter/verify/solutions.h"

struct verified_problem {
    struct package package;
    bool loaded;
    bool checked; /* the shard has the checks of the package and its data */
    struct gen_run gen;
    struct verify_tasks inputs;
    struct verify_tasks outputs;
    struct verify_tasks input_sanity;
    struct verify_tasks output_sanity;
    struct example_checks examples;
};

static void report_package(const struct package *package, struct verification *verification)
{
    struct findings *findings = &verification->findings;
    ARRAY_EACH (fault, &package->faults)
        findings_add(findings, TOPIC_PACKAGE, LEVEL_FAULT, "%s", *fault);
    ARRAY_EACH (warning, &package->warnings)
        findings_add(findings, TOPIC_PACKAGE, LEVEL_WARNING, "%s", *warning);
}

/* A misspelt key may be why a case is not made. */
static void report_plan(const struct package *package, struct verification *verification)
{
    ARRAY_EACH (warning, &package->warnings) {
        if (strstr(*warning, "/judge.yaml:") || strstr(*warning, "/generators.yaml:"))
            findings_add(&verification->findings, TOPIC_PACKAGE, LEVEL_WARNING, "%s", *warning);
    }
}

static bool has_example(struct shard shard, const struct package *package)
{
    for (size_t i = 0; i < package->materials.examples.count; i++) {
        if (example_checks_takes(shard, package, i))
            return true;
    }
    return false;
}

struct package *verifier_add(struct verifier *verifier, const char *path)
{
    struct verified_problem *subject = xcalloc(1, sizeof *subject);
    struct package *package = &subject->package;
    bool verifies = verifier->goal == GOAL_VERIFY;
    AUTO(error) error = {0};
    subject->loaded =
        package_load_for(package, path, verifies ? PURPOSE_FULL : PURPOSE_GENERATING, &error) == 0;
    if (subject->loaded && verifies)
        solutions_add(package, path);
    subject->checked = shard_is_dealt(verifier->shard, package->problem->name, 0);
    if (!subject->checked && !(subject->loaded && has_example(verifier->shard, package))) {
        package_release(package);
        free(subject);
        return NULL;
    }
    struct verification verification = {.problem = package->problem, .path = xstrdup(path)};
    if (subject->checked && (!subject->loaded || verifies))
        report_package(package, &verification);
    else if (subject->checked)
        report_plan(package, &verification);
    if (subject->loaded && verifier->goal == GOAL_WRITE_DATA && package->problem->unpacked.path) {
        findings_add(&verification.findings, TOPIC_PACKAGE, LEVEL_FAULT,
                     "%s: cases cannot be written into an archive; unpack it", path);
        subject->loaded = false;
    }
    ARRAY_PUSH(&verifier->subjects, subject);
    ARRAY_PUSH(&verifier->verifications, verification);
    return subject->loaded ? package : NULL;
}

static void start(struct verified_problem *subject, const struct verifier *verifier,
                  struct engine *engine, const struct workspace *staging)
{
    struct package *package = &subject->package;
    enum verifier_goal goal = verifier->goal;
    if (goal == GOAL_VERIFY) {
        subject->examples =
            (struct example_checks){.engine = engine, .package = package, .shard = verifier->shard};
        example_checks_start(&subject->examples);
    }
    if (!subject->checked)
        return;
    if (goal == GOAL_VERIFY) {
        subject->inputs =
            (struct verify_tasks){.engine = engine, .package = package, .topic = TOPIC_INPUTS};
        subject->outputs =
            (struct verify_tasks){.engine = engine, .package = package, .topic = TOPIC_OUTPUTS};
        subject->input_sanity = subject->inputs;
        subject->output_sanity = subject->outputs;
        inputs_start(&subject->inputs);
        outputs_start(&subject->outputs);
        sanity_start_inputs(&subject->input_sanity);
        sanity_start_outputs(&subject->output_sanity);
    }
    subject->gen =
        (struct gen_run){.tasks = {.engine = engine, .package = package, .topic = TOPIC_GENERATOR},
                         .staging = staging,
                         .validates = goal != GOAL_VERIFY,
                         .insists = goal != GOAL_VERIFY,
                         .prunes = verifier->prunes};
    gen_run_start(&subject->gen);
}

static void report(struct verified_problem *subject, enum verifier_goal goal,
                   struct verification *verification)
{
    if (goal == GOAL_WRITE_DATA)
        gen_run_publish(&subject->gen, verification);
    else if (subject->checked)
        gen_run_report(&subject->gen, verification);
    if (goal != GOAL_VERIFY)
        return;
    if (subject->checked) {
        inputs_report(&subject->inputs, verification);
        verify_tasks_collect(&subject->input_sanity, verification);
        outputs_report(&subject->outputs, verification);
        verify_tasks_collect(&subject->output_sanity, verification);
    }
    example_checks_report(&subject->examples, verification);
}

int verifier_run(struct verifier *verifier, struct engine *engine, struct progress *progress,
                 struct error *error)
{
    AUTO(workspace) staging = {0};
    if (workspace_init(&staging, NULL, error) < 0)
        return -1;
    ARRAY_EACH (subject, &verifier->subjects) {
        if ((*subject)->loaded)
            start(*subject, verifier, engine, &staging);
    }
    const char *label = verifier->goal == GOAL_VERIFY ? "verifying" : "generating";
    do {
        const struct job_counts jobs = engine_job_counts(engine);
        progress_count(progress, label, jobs.returned, jobs.submitted, 0);
    } while (engine_step(engine));
    for (size_t i = 0; i < verifier->subjects.count; i++) {
        if (verifier->subjects.items[i]->loaded)
            report(verifier->subjects.items[i], verifier->goal, &verifier->verifications.items[i]);
    }
    return 0;
}

void verifier_release(struct verifier *verifier)
{
    ARRAY_EACH (verification, &verifier->verifications)
        verification_release(verification);
    ARRAY_EACH (slot, &verifier->subjects) {
        struct verified_problem *subject = *slot;
        gen_run_release(&subject->gen);
        verify_tasks_release(&subject->inputs);
        verify_tasks_release(&subject->outputs);
        verify_tasks_release(&subject->input_sanity);
        verify_tasks_release(&subject->output_sanity);
        example_checks_release(&subject->examples);
        package_release(&subject->package);
        free(subject);
    }
    ARRAY_RELEASE(&verifier->verifications);
    ARRAY_RELEASE(&verifier->subjects);
}
