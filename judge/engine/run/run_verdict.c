/* The order of precedence: a limit that was passed (memory, time, output), then a bad exit. */
#include "engine/run/run_verdict.h"

#include <signal.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/tree.h"
#include "codec/escape.h"
#include "diagnose/exception.h"

#define STACK_ADVICE "the stack ran out; look for endless recursion or a huge local array"

enum {
    MOST_MESSAGE_BYTES = 300
};

static const struct {
    int number;
    const char *words;
} signal_words[] = {
    {SIGSEGV, "crashed with a segmentation fault (SIGSEGV): it used memory that is not its own"},
    {SIGABRT, "aborted (SIGABRT): a failed assertion, an uncaught exception or a damaged heap"},
    {SIGFPE, "crashed with an arithmetic error (SIGFPE), such as a division by zero"},
    {SIGBUS, "crashed with a bus error (SIGBUS): it used memory that is not there"},
    {SIGILL, "crashed on an illegal instruction (SIGILL), often put where behaviour is undefined"},
    {SIGTRAP, "crashed on a trap (SIGTRAP), often put where behaviour is undefined"},
    {SIGSYS, "was killed for a system call of another architecture (SIGSYS)"},
};

void run_verdict_set(struct case_result *result, enum verdict verdict, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *message = xvasprintf(format, arguments);
    va_end(arguments);
    result->verdict = verdict;
    replace_take(&result->message, escaped_line(message));
}

bool messages_hold_any(const struct buffer *text, const struct strlist *signs)
{
    ARRAY_EACH (sign, signs) {
        if (memmem(buffer_text(text), text->length, *sign, strlen(*sign)))
            return true;
    }
    return false;
}

char *message_first_line(const char *text)
{
    text += strspn(text, TEXT_BLANKS);
    size_t length = strcspn(text, "\r\n");
    if (length == 0)
        return NULL;
    size_t kept =
        length > MOST_MESSAGE_BYTES ? text_character_start(text, MOST_MESSAGE_BYTES) : length;
    struct buffer line = {0};
    escape_data_line(&line, text, kept);
    buffer_append_text(&line, kept < length ? "..." : "");
    return buffer_take(&line);
}

char *message_of_tool(const char *errors)
{
    AUTO(strlist) lines = {0};
    strlist_split(&lines, errors, "\n");
    AUTO_FREE char *summary = exception_summary(&lines);
    return message_first_line(summary ? summary : errors);
}

static double in_mib(int64_t bytes)
{
    return (double)bytes / (double)MIB;
}

static void describe_bad_exit(struct case_result *result, bool stack_ran_out)
{
    if (stack_ran_out) {
        run_verdict_set(result, VERDICT_RTE, "crashed: " STACK_ADVICE);
        return;
    }
    if (result->signal == 0) {
        run_verdict_set(result, VERDICT_RTE, "exited with code %d", result->exit_code);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(signal_words); i++) {
        if (signal_words[i].number == result->signal) {
            run_verdict_set(result, VERDICT_RTE, "%s", signal_words[i].words);
            return;
        }
    }
    const char *name = sigabbrev_np(result->signal);
    if (name)
        run_verdict_set(result, VERDICT_RTE, "was killed by SIG%s (%s)", name,
                        sigdescr_np(result->signal));
    else
        run_verdict_set(result, VERDICT_RTE, "was killed by signal %d", result->signal);
}

static void describe_wall_clock(struct case_result *result, const struct sandbox_usage *usage)
{
    AUTO_FREE char *cause = usage->starved ? xasprintf("and %.2f s of waiting on a busy machine",
                                                       ns_to_seconds(usage->waited_ns))
                                           : xstrdup("so it slept or was blocked");
    run_verdict_set(result, VERDICT_TLE,
                    "passed the wall-clock time limit: %.2f s elapsed with %.2f s of CPU time, %s",
                    ns_to_seconds(usage->wall_ns), ns_to_seconds(usage->cpu_ns), cause);
}

void run_verdict_classify(struct case_result *result, const struct sandbox_usage *usage,
                          int64_t output_bytes, const struct buffer *errors,
                          const struct allowance *allowance)
{
    const struct limits *limits = &allowance->limits;
    const struct language *language = allowance->language;
    result->cpu_ns = usage->cpu_ns;
    result->wall_ns = usage->wall_ns;
    result->memory_bytes = usage->memory_bytes;
    result->exit_code = usage->exit_code;
    result->signal = usage->signal;
    result->process_denied = usage->process_denied;

    bool bad_exit = usage->signal != 0 || usage->exit_code != 0;
    bool signs_count = bad_exit && language && usage->ending != ENDED_ON_REQUEST;
    bool stack_ran_out = usage->stack_bytes > limits->memory_bytes / 2 ||
                         (signs_count && messages_hold_any(errors, &language->stack_overflow));
    bool memory_counts = !allowance_was_overrun(allowance, usage->cpu_ns);

    result->stack_ran_out = stack_ran_out;

    if (memory_counts && usage->memory_bytes > allowance_memory_bytes(allowance)) {
        run_verdict_set(result, VERDICT_MLE, "passed the memory limit of %g MiB%s",
                        in_mib(limits->memory_bytes), stack_ran_out ? ": " STACK_ADVICE : "");
    } else if (usage->refused_bytes > limits->memory_bytes) {
        run_verdict_set(result, VERDICT_MLE,
                        "has global arrays larger than the memory limit of %g MiB",
                        in_mib(limits->memory_bytes));
    } else if (memory_counts && signs_count &&
               messages_hold_any(errors, &language->out_of_memory)) {
        run_verdict_set(result, VERDICT_MLE, "asked for more than the memory limit of %g MiB",
                        in_mib(limits->memory_bytes));
    } else if (usage->cpu_ns > limits->cpu_ns) {
        run_verdict_set(result, VERDICT_TLE, "passed the time limit of %g s of CPU time",
                        ns_to_seconds(limits->cpu_ns));
    } else if (usage->ending == ENDED_FOR_WALL) {
        result->wall_clock = true;
        describe_wall_clock(result, usage);
    } else if (usage->too_many_files) {
        run_verdict_set(result, VERDICT_OLE,
                        "made more than %d files, or folders more than %d deep", SANDBOX_MOST_FILES,
                        TREE_MAX_DEPTH);
    } else if (output_bytes + usage->written_bytes > limits->output_bytes ||
               usage->signal == SIGXFSZ) {
        run_verdict_set(result, VERDICT_OLE, "passed the output limit of %g MiB, which counts %s",
                        in_mib(limits->output_bytes),
                        usage->written_bytes > 0 || usage->signal == SIGXFSZ ? "files too"
                                                                             : "stdout and stderr");
    } else if (bad_exit) {
        describe_bad_exit(result, stack_ran_out);
    } else {
        result->verdict = VERDICT_AC;
    }
}
