/* Passes a file on as if a program had printed it. */
#include "engine/run/handed_output.h"

#include <sys/param.h>

#include "base/file.h"
#include "base/text.h"
#include "codec/digest.h"
#include "codec/escape.h"
#include "engine/run/evidence.h"
#include "engine/run/run_verdict.h"
#include "model/quantity.h"

const struct output_clash *handed_outputs_conflict(const struct handed_outputs *outputs)
{
    ARRAY_EACH (clash, &outputs->clashes) {
        bool same;
        AUTO(error) unreadable = {0};
        if (digest_compare_files(clash->kept->path, clash->other->path, &same, &unreadable) < 0 ||
            !same)
            return clash;
    }
    return NULL;
}

int handed_outputs_find(struct handed_outputs *outputs, const struct problem *problem,
                        const struct program *handed, struct error *error)
{
    handed_outputs_init(outputs, problem, handed);
    const struct output_clash *conflict = handed_outputs_conflict(outputs);
    if (conflict)
        return error_input(error, "%s: " OUTPUTS_CONFLICT, handed->name, conflict->kept->name,
                           conflict->other->name);
    if (outputs->missing < problem->cases.count)
        return 0;
    handed_outputs_release(outputs);
    if (handed->from_package)
        return 0;
    AUTO_FREE char *example = handed_outputs_name(problem->cases.items);
    return error_input(error, "%s: %s is output-only, and no file is named like its output %s",
                       handed->name, problem->name, example);
}

void handed_outputs_note(const struct handed_outputs *outputs, struct strlist *notes)
{
    if (outputs->missing == 0 || outputs->strays.count == 0)
        return;
    size_t others = outputs->strays.count - 1;
    AUTO_FREE char *name = escaped_line(outputs->strays.items[0]);
    if (others == 0)
        strlist_addf(notes, "%s is named after no case, and was not used", name);
    else
        strlist_addf(notes, "%s and %zu other file%s are named after no case, and were not used",
                     name, others, text_plural(others));
}

int handed_output_give(const struct case_run *case_run, capture_sink *sink, void *context,
                       struct case_result *result, struct error *error)
{
    const struct built_submission *submission = case_run->submission;
    const struct program_file *file =
        submission->outputs->files[case_run->test - submission->problem->cases.items];
    int64_t limit = submission->allowance.limits.output_bytes;
    result->evidence = xcalloc(1, sizeof *result->evidence);
    if (!file) {
        AUTO_FREE char *name = handed_outputs_name(case_run->test);
        run_verdict_set(result, VERDICT_WA, "%s was not handed in", name);
        result->team_message = xstrdup(result->message); /* even if the case is secret */
        return 0;
    }
    if (file_size(file->path) > limit) {
        run_verdict_set(result, VERDICT_OLE, "%s passes the output limit of %s", file->name,
                        quantity_size(limit).text);
        return 0;
    }

    /* An editor or a shell has saved it, whatever the problem's own files are like. */
    const struct test_case loose = {.loose_text = true};
    AUTO(test_file) output = NO_TEST_FILE;
    AUTO(output_tap) tap = {.most_bytes = EVIDENCE_BYTES, .sink = sink, .context = context};
    if (test_file_init_answer_take(&output, &loose, file_open(file->path, error), error) < 0 ||
        capture_pour(test_file_likely(&output), output_tap_feed, &tap, error) < 0)
        return -1;
    result->verdict = VERDICT_AC;
    SWAP(result->evidence->output, tap.sample);
    return 0;
}
