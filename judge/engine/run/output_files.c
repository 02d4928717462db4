/* Holds each output file against the expected one, as stdout is held against the answer. */
#include "engine/run/output_files.h"

#include "base/file.h"
#include "codec/escape.h"
#include "compare/compare.h"
#include "engine/call/call_report.h"
#include "engine/run/evidence.h"
#include "engine/run/named_files.h"
#include "engine/run/run_verdict.h"
#include "engine/run/validation.h"

static int feed(void *comparer, const void *bytes, size_t length, struct error *error)
{
    return comparer_feed(comparer, bytes, length, error);
}

static int check_file(const struct case_run *case_run, const struct output_file *file,
                      struct case_result *result, struct error *error)
{
    AUTO(test_file) expected = NO_TEST_FILE;
    AUTO(comparing) comparing = {0};
    AUTO_FREE char *complaint = NULL;
    AUTO(output_tap) tap = {.most_bytes = EVIDENCE_BYTES, .sink = feed};
    if (test_file_init_answer_take(&expected, case_run->test, file_open(file->path, error), error) <
            0 ||
        comparing_init(&comparing, case_run->test, test_file_likely(&expected), error) < 0)
        return -1;
    tap.context = comparing.comparer;
    if (named_files_read(sandbox_scratch(case_run->sandbox), file->name,
                         case_run->submission->allowance.limits.output_bytes, output_tap_feed, &tap,
                         &complaint, error) < 0)
        return -1;
    if (complaint) {
        run_verdict_set(result, VERDICT_WA, "%s", complaint);
        return 0;
    }
    if (comparing_finish(&comparing, result, error) < 0)
        return -1;
    if (result->verdict != VERDICT_AC) {
        struct evidence *evidence = result->evidence;
        SWAP(evidence->output, tap.sample);
        evidence->output_file = escaped_line(file->name);
        replace_take(&result->message, xasprintf("%s, %s", evidence->output_file, result->message));
    }
    return 0;
}

int output_files_check(const struct case_run *case_run, struct case_result *result,
                       struct error *error)
{
    ARRAY_EACH (file, &case_run->test->output_files) {
        if (result->verdict == VERDICT_AC &&
            (file->is_returned ? call_report_value : check_file)(case_run, file, result, error) < 0)
            return -1;
    }
    return 0;
}
