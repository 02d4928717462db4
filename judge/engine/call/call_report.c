/* Reads the report of a call's driver; see engine/call/call_language.h. */
#include "engine/call/call_report.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "codec/compiler_log.h"
#include "codec/escape.h"
#include "compare/literal.h"
#include "compare/returned.h"
#include "engine/call/call_language.h"
#include "engine/call/driver_files.h"
#include "engine/run/run_verdict.h"

#define RETURNED "returned "
#define RAISED "raised "
#define BROKEN "broken "

enum {
    SHOWN_BYTES = 200
};

/* On one line, in backticks, and cut if it is long. */
static char *shown(const char *code)
{
    AUTO(strlist) lines = {0};
    strlist_split(&lines, code, "\n");
    AUTO_FREE char *line = strlist_join(&lines, " ");
    bool is_cut = strlen(line) > SHOWN_BYTES;
    struct buffer text = {0};
    buffer_append_char(&text, '`');
    escape_data_line(&text, line, is_cut ? text_character_start(line, SHOWN_BYTES) : strlen(line));
    buffer_append_text(&text, is_cut ? "...`" : "`");
    return buffer_take(&text);
}

static const char *after(const struct buffer *report, const char *word)
{
    return text_starts_with(buffer_text(report), word) ? report->data + strlen(word) : NULL;
}

void call_report_unbuilt(const struct test_case *test, const struct build *build,
                         struct case_result *result)
{
    AUTO_FREE char *call = shown(test->call);
    AUTO(compile_error) first = compile_error_read(build->log);
    AUTO_FREE char *cause = message_first_line(first.text ? first.text : build->failure);
    run_verdict_set(result, VERDICT_WA, "%s does not compile with this submission: %s", call,
                    cause);
}

int call_report_ending(const struct case_run *case_run, struct case_result *result,
                       struct error *error)
{
    AUTO(buffer) report = {0};
    if (result->verdict == VERDICT_AC)
        return 0;
    if (driver_read_report(case_run, &report, error) < 0)
        return -1;
    AUTO_FREE char *call = shown(case_run->test->call);
    bool exited = result->verdict == VERDICT_RTE && result->signal == 0;
    AUTO_FREE char *line = message_first_line(buffer_text(&report));
    if (exited && after(&report, BROKEN))
        run_verdict_set(result, VERDICT_JE, "%s cannot be made: %s", call, line + strlen(BROKEN));
    else
        run_verdict_set(result, result->verdict, "%s %s", call,
                        exited && after(&report, RAISED) ? line : result->message);
    return 0;
}

int call_report_value(const struct case_run *case_run, const struct output_file *file,
                      struct case_result *result, struct error *error)
{
    const struct test_case *test = case_run->test;
    const struct allowance *allowance = &case_run->submission->allowance;
    struct compare_options options;
    AUTO(buffer) report = {0};
    AUTO(buffer) reference = {0};
    if (compare_options_of_case(&options, test, error) < 0 ||
        driver_read_report(case_run, &report, error) < 0 ||
        (file->from_reference &&
         file_read(file->path, (size_t)allowance->limits.output_bytes, &reference, error) < 0))
        return -1;
    const char *expected = file->from_reference ? after(&reference, RETURNED) : test->returns;
    const char *actual = after(&report, RETURNED);
    bool types_count = call_language_of(allowance->language)->types_count;
    if (actual && returned_matches(&options, types_count, expected, actual))
        return 0;
    AUTO_FREE char *call = shown(test->call);
    AUTO_FREE char *wanted = shown(expected);
    AUTO_FREE char *given = actual ? shown(actual) : NULL;
    if (given)
        run_verdict_set(result, VERDICT_WA, "%s returned %s, expected %s", call, given, wanted);
    else
        run_verdict_set(result, VERDICT_WA, "%s ended the program, but should return %s", call,
                        wanted);
    return 0;
}

int call_report_check_reference(const struct case_run *case_run, struct case_result *result,
                                struct error *error)
{
    AUTO(buffer) report = {0};
    AUTO(literal) value = {0};
    if (driver_read_report(case_run, &report, error) < 0)
        return -1;
    const char *returned = after(&report, RETURNED);
    if (!returned)
        run_verdict_set(result, VERDICT_WA, "the call ended the program");
    else if (literal_parse(&value, returned) && literal_is_opaque(&value))
        run_verdict_set(result, VERDICT_WA,
                        "the judge cannot see into %s; write the value down with \"returns\"",
                        returned);
    return 0;
}
