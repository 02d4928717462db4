/* Traces a version, and ranks its slots by which cases ran them. */
#include "engine/suggest/version.h"

#include <math.h>
#include <sys/param.h>

enum {
    TRACED_STEPS = 1 << 20, /* a run that takes more counts as endless */
    ENDING_STEPS = 1 << 25, /* unless the case is known to fail in another way */
    SPARE_STEPS = 1 << 13,
    STEPS_FOR_A_BYTE = 200,
    EDITED_STEPS_FACTOR = 8,
};

static int64_t steps_for_size(const struct sample_case *item)
{
    return STEPS_FOR_A_BYTE * (item->input_bytes + (int64_t)item->answer.length);
}

static bool ends_wrongly(const struct sample_case *item)
{
    return item->verdict == VERDICT_WA || item->verdict == VERDICT_RTE;
}

static int64_t most_traced_steps(const struct sample_case *item)
{
    return (ends_wrongly(item) ? ENDING_STEPS : TRACED_STEPS) + steps_for_size(item);
}

static int trace_case(struct version *version, struct fix_search *search,
                      const struct switched_build *build, struct sample_case *item,
                      struct error *error)
{
    size_t slot_count = version->structure.slots.count;
    ARRAY_PUSH(&version->cases, {.ran = xcalloc(slot_count + 1, sizeof(bool))});
    struct traced_case *traced = ARRAY_LAST(&version->cases);
    AUTO(buffer) setting = {0};
    struct switched_run run = {item,       most_traced_steps(item),  &setting, traced->ran,
                               slot_count, .output = &traced->output};
    switched_setting_init(&setting, run.most_steps, true);
    if (switched_build_run(build, search, &run, error) < 0)
        return -1;
    if (run.is_endless && version->steps == search->initial_values &&
        (item->verdict == VERDICT_AC || item->verdict == VERDICT_NONE)) {
        item->is_left_out = true;
        return 0;
    }
    traced->distance = run.distance;
    traced->most_steps = SPARE_STEPS + steps_for_size(item) +
                         (run.steps < run.most_steps ? EDITED_STEPS_FACTOR * run.steps : 0);
    version->distance += run.distance;
    version->crashes |= run.crashed;
    version->never_ends |= run.is_endless;
    return 0;
}

int version_open(struct version *version, struct fix_search *search, struct error *error)
{
    version->is_open = true;
    patch_apply(&version->patch, &search->source, &version->text);
    structure_init(&version->structure, search->dialect, &version->text);
    version->frozen = xcalloc(version->structure.slots.count + 1, sizeof *version->frozen);
    struct switched_build build;
    int status =
        switched_build_init(&build, search, &version->structure, NULL, 0, version->frozen, error);
    version->is_spent = !build.is_usable;
    version->distance = 0;
    for (size_t i = 0; i < search->sample.count && status == 0 && build.is_usable; i++)
        status = trace_case(version, search, &build, &search->sample.items[i], error);
    switched_build_finish(&build, search);
    return status;
}

static bool case_ran(const struct version *version, const struct traced_case *traced, int witness)
{
    return witness < 0 || version->frozen[witness] || traced->ran[witness];
}

int version_lead_case(const struct version *version, int slot)
{
    int witness = slot_witness(&version->structure, slot);
    ARRAY_EACH (traced, &version->cases) {
        if (traced->distance > 0 && case_ran(version, traced, witness))
            return (int)(traced - version->cases.items);
    }
    return -1;
}

/* Ochiai's measure: highest for a slot that all failing cases run, and no passing one. */
static double suspicion_of(const struct version *version, int slot)
{
    int witness = slot_witness(&version->structure, slot);
    double failing = 0;
    double running = 0;
    double both = 0;
    ARRAY_EACH (traced, &version->cases) {
        bool ran = case_ran(version, traced, witness);
        failing += traced->distance > 0;
        running += ran;
        both += ran && traced->distance > 0;
    }
    return both == 0 || version->frozen[slot] ? 0 : both / sqrt(failing * running);
}

static bool is_secret(const struct sample_case *item)
{
    return item->generated || !item->test->full_feedback;
}

void version_propose(struct version *version, const struct fix_search *search)
{
    size_t slot_count = version->structure.slots.count;
    AUTO_FREE double *suspicion = xcalloc(slot_count + 1, sizeof *suspicion);
    for (size_t i = 0; i < slot_count; i++)
        suspicion[i] = suspicion_of(version, (int)i);

    /* What passes here and fails when it is judged has probably written outside an array. */
    struct symptoms symptoms = {suspicion, .never_ends = version->never_ends,
                                .crashes = version->crashes || version->distance == 0};
    ARRAY_EACH (item, &search->sample)
        ARRAY_PUSH(&symptoms.answers, buffer_text(&item->answer));
    for (int secret = 0; secret <= 1; secret++) {
        for (size_t i = 0; i < version->cases.count; i++) {
            const struct sample_case *item = &search->sample.items[i];
            if (version->cases.items[i].distance == 0 || is_secret(item) != secret)
                continue;
            symptoms.has_large_numbers |= item->has_large_numbers;
            ARRAY_PUSH(&symptoms.outputs, {buffer_text(&version->cases.items[i].output),
                                           buffer_text(&item->answer), secret});
        }
    }
    proposals_init(&version->proposals, &version->structure, &symptoms);
    ARRAY_RELEASE(&symptoms.outputs);
    ARRAY_RELEASE(&symptoms.answers);
}

int64_t version_most_steps(const struct version *version, const struct fix_search *search,
                           size_t index)
{
    return index < version->cases.count ? version->cases.items[index].most_steps
                                        : most_traced_steps(&search->sample.items[index]);
}

void version_free(struct version *version)
{
    ARRAY_EACH (traced, &version->cases) {
        free(traced->ran);
        buffer_release(&traced->output);
    }
    ARRAY_RELEASE(&version->cases);
    proposals_release(&version->proposals);
    structure_release(&version->structure);
    free(version->frozen);
    buffer_release(&version->text);
    patch_release(&version->patch);
    free(version);
}
