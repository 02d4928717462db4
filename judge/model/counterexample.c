/* Ownership of counterexamples and of the reports of searches. */
#include "model/counterexample.h"

void counterexample_release(struct counterexample *counterexample)
{
    buffer_release(&counterexample->input);
    buffer_release(&counterexample->expected);
    case_result_release(&counterexample->failure);
    free(counterexample->origin);
    *counterexample = (struct counterexample){0};
}

const char *waste_cause(enum waste waste)
{
    static const char *const causes[WASTE_COUNT] = {
        [WASTE_GENERATOR] = "the generator failed",
        [WASTE_INVALID] = "the input was invalid",
        [WASTE_REFERENCE] = "the reference failed",
    };
    return causes[waste];
}

void search_report_release(struct search_report *report)
{
    for (size_t i = 0; i < WASTE_COUNT; i++)
        free(report->wasted[i].first);
    *report = (struct search_report){0};
}
