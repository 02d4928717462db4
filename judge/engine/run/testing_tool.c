/* For a tool that starts the program, our two pipes are joined to two FIFOs, which the script that
 * it starts joins to the tool's own pipes. */
#include "engine/run/testing_tool.h"

#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/escape.h"
#include "engine/run/run_verdict.h"
#include "engine/run/validator_output.h"

#define PROGRAM_FILE "program"
#define RESTARTED_FILE "restarted"

/* The shell gives a command in the background no stdin, unless it is redirected. The tool itself
 * reads the input on its stdin, and what it prints joins its stderr. */
static const char tool_script[] =
    "mkfifo ../said ../heard || exit 3; exec 3<&0; cat <&3 >../said & cat <../heard & "
    "exec \"$@\" <../" VALIDATION_INPUT_FILE " >&2 3<&-";
static const char program_script[] =
    "#!/bin/sh\n"
    "cd \"${0%/*}\"; mkdir started 2>&- || { : >" RESTARTED_FILE "; exit 1; }\n"
    "exec 3<&0; cat <&3 >heard 2>&- & exec cat said\n";

static bool starts_program(const struct validation *validation)
{
    ARRAY_EACH (word, &validation->case_run->test->validator_args) {
        if (strstr(*word, "{program}"))
            return true;
    }
    return false;
}

int testing_tool_prepare(const struct validation *validation, struct error *error)
{
    if (!starts_program(validation))
        return 0;
    return file_write_at(sandbox_scratch(validation->sandbox), PROGRAM_FILE, program_script,
                         strlen(program_script), 0755, error);
}

void testing_tool_launch(const struct validation *validation, struct launch *launch)
{
    static const char *const files[][2] = {{"{input}", VALIDATION_INPUT_FILE},
                                           {"{answer}", VALIDATION_ANSWER_FILE},
                                           {"{feedback}", FEEDBACK_FOLDER "/"},
                                           {"{program}", PROGRAM_FILE}};
    AUTO(strlist) argv = {0};
    if (starts_program(validation)) {
        const char *const shell[] = {"/bin/sh", "-c", tool_script, "sh"};
        for (size_t i = 0; i < COUNT_OF(shell); i++)
            strlist_add(&argv, shell[i]);
    }
    strlist_add_all(&argv, &launch->argv);
    ARRAY_EACH (pattern, &validation->case_run->test->validator_args) {
        char *word = xstrdup(*pattern);
        for (size_t i = 0; i < COUNT_OF(files); i++) {
            AUTO_FREE char *path =
                path_join(sandbox_scratch_path(validation->sandbox), files[i][1]);
            replace_take(&word, text_replaced(word, files[i][0], path));
        }
        strlist_add_take(&argv, word);
    }
    SWAP(argv, launch->argv);
}

/* A tool may log the dialogue before its reason, and count the queries after it. */
char *testing_tool_find_reason(const char *log)
{
    AUTO(strlist) lines = {0};
    strlist_split(&lines, log, "\n");
    for (size_t i = lines.count; i-- > 0;) {
        const char *line = lines.items[i];
        if (strcasestr(line, "error") || strcasestr(line, "wrong") || strcasestr(line, "fail"))
            return message_first_line(line);
    }
    return lines.count > 0 ? message_first_line(*ARRAY_LAST(&lines)) : NULL;
}

/* An uncaught exception, and in many tools a wrong argument, exit with the code of a rejection. */
static bool has_failed_itself(const struct buffer *errors, const struct language *language)
{
    return (language && messages_hold_any(errors, &language->crash)) ||
           strncasecmp(buffer_text(errors), "usage", strlen("usage")) == 0;
}

void testing_tool_read_opinion(const struct validation *validation, int exit_code,
                               const struct buffer *errors, struct case_result *result)
{
    const struct language *language = validation->allowance.language;
    AUTO_FREE char *reason = testing_tool_find_reason(buffer_text(errors));
    replace_take(&result->judge_message, errors->length ? escaped_text(errors->data) : NULL);
    if (faccessat(sandbox_scratch(validation->sandbox), RESTARTED_FILE, F_OK, 0) == 0) {
        run_verdict_set(result, VERDICT_JE,
                        "the tool starts the program more than once, which the judge cannot do");
        return;
    }
    bool may_reject = exit_code == 1 || exit_code == UINT8_MAX; /* the second is exit(-1) */
    if (exit_code != 0 && (!may_reject || has_failed_itself(errors, language))) {
        run_verdict_set(result, VERDICT_JE,
                        "the interactor failed with exit code %d, perhaps at something that the "
                        "program did, or for want of --interactor-args: %s",
                        exit_code, reason ? reason : "it said nothing");
        return;
    }
    result->verdict = exit_code == 0 ? VERDICT_AC : VERDICT_WA;
    replace_take(&result->message, exit_code == 0 ? NULL : TAKE(reason));
    if (exit_code != 0 && !result->message)
        result->message = xstrdup("the interactor rejected the program, and gave no reason");
}
