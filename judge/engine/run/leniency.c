/* Stray exit codes and extra text. */
#include "engine/run/leniency.h"

#include "compare/compare.h"
#include "compare/prompts.h"
#include "engine/run/run_verdict.h"
#include "engine/run/validation.h"

int leniency_reconsider_output(const struct case_run *case_run, const struct buffer *output,
                               struct case_result *result, struct error *error)
{
    AUTO(buffer) rest = {0};
    if (result->verdict != VERDICT_WA || !prompts_remove(output, &rest))
        return 0;
    AUTO(comparing) comparing = {0};
    AUTO(case_result) second = {0};
    if (comparing_init(&comparing, case_run->test, case_run->files.answer, error) < 0 ||
        comparer_feed(comparing.comparer, buffer_text(&rest), rest.length, error) < 0 ||
        comparing_finish(&comparing, &second, error) < 0)
        return -1;
    result->extra_text = second.verdict == VERDICT_AC;
    if (result->extra_text && case_run->submission->leniency.extra_text == LENIENCE_FORGIVE)
        run_verdict_set(result, VERDICT_AC, "right apart from extra text, which was overlooked");
    else if (result->extra_text)
        run_verdict_set(result, VERDICT_WA, "right apart from extra text: %s", result->message);
    return 0;
}

void leniency_settle(const struct leniency *leniency, struct case_result *result)
{
    if (!result->stray_exit || leniency->stray_exit == LENIENCE_FORGIVE)
        return;
    result->stray_exit = result->verdict == VERDICT_AC;
    result->award = (struct award){0};
    if (result->stray_exit)
        run_verdict_set(result, VERDICT_RTE, "the output is right, but the exit code is not 0");
    else if (result->verdict == VERDICT_WA)
        run_verdict_set(result, VERDICT_RTE, "the exit code is not 0; besides, %s",
                        result->message);
}
