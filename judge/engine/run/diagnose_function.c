/* Puts a function's wrong result in its own terms, and at the line that returned it. */
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "engine/run/inquiry.h"
#include "engine/run/run_verdict.h"
#include "engine/run/sanitized_run.h"
#include "function/call_text.h"
#include "source/token_list.h"

/* From a driver that cannot write a result down. */
#define REFUSAL_MARK "judge: "
#define WRONG_TYPE " must return "

#define WRONG_VALUE_HERE "the wrong value was returned here"
#define NO_RETURN "the function ended after this line, without returning a value"

static int read_whole(int fd, struct buffer *text, bool *is_whole, struct error *error)
{
    if (fd >= 0 &&
        (fd_rewind(fd, error) < 0 || fd_read_up_to(fd, MOST_COMPARED_BYTES + 1, text, error) < 0))
        return -1;
    *is_whole &= fd >= 0 && text->length <= MOST_COMPARED_BYTES;
    return 0;
}

/* What the driver said last, if that is why the run ended. */
static char *find_refusal(const struct case_result *failure)
{
    AUTO(strlist) lines = {0};
    stderr_split_lines(&failure->evidence->errors, &lines);
    const char *last = lines.count > 0 ? *ARRAY_LAST(&lines) : "";
    bool exited = failure->verdict == VERDICT_RTE && failure->signal == 0;
    return exited && text_starts_with(last, REFUSAL_MARK)
               ? message_first_line(last + strlen(REFUSAL_MARK))
               : NULL;
}

/* *WORDS stays null unless the two values can be shown, and look different. */
static int describe_result(const struct inquiry *inquiry, const char *refusal, char **words,
                           struct error *error)
{
    const struct case_files *files = &inquiry->case_run.files;
    const struct signature *signature = &inquiry->case_run.submission->problem->signature;
    AUTO(buffer) input = {0};
    AUTO(buffer) answer = {0};
    bool is_whole = true;
    if (read_whole(files->input, &input, &is_whole, error) < 0)
        return -1;
    AUTO_FREE char *call = is_whole ? call_text_of_input(signature, &input) : NULL;
    if (refusal) {
        const char *rest = call ? strstr(refusal, WRONG_TYPE) : NULL;
        *words = rest ? xasprintf("`%s`%s", call, rest) : xstrdup(refusal);
        return 0;
    }
    if (read_whole(files->answer, &answer, &is_whole, error) < 0)
        return -1;
    if (!call || !is_whole || !inquiry->has_output)
        return 0;
    AUTO_FREE char *actual = call_text_of_result(signature, &inquiry->output);
    AUTO_FREE char *expected = call_text_of_result(signature, &answer);
    if (actual && expected && !text_equal(actual, expected))
        *words = xasprintf("`%s` returned `%s`, expected `%s`", call, actual, expected);
    return 0;
}

/* In `sort(xs); xs` or `len(f(1))`, what is tested is not what the user's function returned. */
static bool tests_returned_value(const struct inquiry *inquiry)
{
    const char *call = inquiry->case_run.test->call;
    const struct source source = {.text = call, .length = strlen(call)};
    AUTO(token_list) tokens;
    token_list_init(&tokens, inquiry->code->dialect, &source, &(struct strlist){0});
    const struct lexeme *name = tokens.all.items;
    if (tokens.all.count < 3 || !lexeme_is(name + 1, "(") ||
        token_step(name + 1, NULL)->kind != LEXEME_END ||
        !strstr(inquiry->failure->message, "` returned `"))
        return false;
    AUTO_FREE char *definition = xasprintf("def %.*s", (int)name->length, name->text);
    ARRAY_EACH (file, &inquiry->code->files) {
        if (strstr(buffer_text(&file->text), definition))
            return true;
    }
    return false;
}

/* *PLACE stays nowhere if the language cannot tell. */
static int find_return(const struct inquiry *inquiry, struct source_location *place, bool *fell_off,
                       struct error *error)
{
    const struct case_run *case_run = &inquiry->case_run;
    if (tracer_kind_of(case_run->submission->build) != TRACER_PYTHON ||
        !(case_run->test->call ? tests_returned_value(inquiry)
                               : call_text_is_one_call(&case_run->submission->problem->signature)))
        return 0;
    AUTO(traced_run) run = {0};
    const struct tracer tracer = {.byte = -1, .wants_return = true};
    if (traced_run_init(&run, case_run, tracer, TRACING_OFF, inquiry->code, error) < 0)
        return -1;
    if (!run.report.returned.file || !inquiry_recurs(inquiry, &run))
        return 0;
    *place = run.report.returned;
    *fell_off = run.report.returned_nothing && !place_has_name(*place, "return");
    return 0;
}

int diagnose_function(struct inquiry *inquiry, struct error *error)
{
    struct diagnosis *diagnosis = inquiry->diagnosis;
    bool is_call = inquiry->case_run.test->call != NULL;
    AUTO_FREE char *refusal = is_call ? NULL : find_refusal(inquiry->failure);
    if (!refusal && inquiry->failure->verdict != VERDICT_WA)
        return 0;

    /* The message of a call has both values already. */
    AUTO_FREE char *words = NULL;
    struct source_location place = {0};
    bool fell_off = false;
    if ((!is_call && describe_result(inquiry, refusal, &words, error) < 0) ||
        find_return(inquiry, &place, &fell_off, error) < 0)
        return -1;
    if (place.file) {
        place_report_for_all(place, fell_off ? NO_RETURN : WRONG_VALUE_HERE, inquiry->code,
                             diagnosis);
        AUTO_FREE char *whole =
            words ? xasprintf("%s%s", words, fell_off ? ": " NO_RETURN : "") : NULL;
        if (whole)
            place_report(place, whole, diagnosis);
    } else if (words) {
        diagnosis->text = TAKE(words);
        diagnosis->secret_text = xstrdup(refusal ? "the function returned a value of the wrong kind"
                                                 : "the function returned a wrong value");
    }
    return 0;
}
