/* The notes of a result. */
#include "engine/run/result_notes.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "codec/encoding.h"
#include "codec/escape.h"

/* The cases that something is true of. */
struct noted_cases {
    const char *first;
    size_t count;
};

static void count_if(struct noted_cases *mention, bool applies, const struct case_result *item)
{
    if (applies && mention->count++ == 0)
        mention->first = item->name;
}

static char *name_cases(const struct noted_cases *mention)
{
    size_t others = mention->count - 1;
    if (others == 0)
        return xasprintf("case %s", mention->first);
    return xasprintf("case %s and %zu other%s", mention->first, others, text_plural(others));
}

static void note_cases(struct result *result)
{
    struct noted_cases converted = {0};
    struct noted_cases borderline = {0};
    struct noted_cases unended = {0};
    unsigned quirks = 0;
    ARRAY_EACH (item, &result->cases) {
        count_if(&converted, item->text_quirks != 0, item);
        count_if(&borderline, item->borderline, item);
        count_if(&unended, item->needs_last_newline, item);
        quirks |= item->text_quirks;
    }
    if (converted.count > 0) {
        AUTO_FREE char *cases = name_cases(&converted);
        AUTO_FREE char *how = quirks_describe(quirks);
        strlist_addf(&result->notes, "the files of %s have %s, and were read as plain text", cases,
                     how);
    }
    if (unended.count > 0) {
        AUTO_FREE char *cases = name_cases(&unended);
        strlist_addf(&result->notes,
                     "%s would pass if the input ended with a newline; `add_last_newline: true` "
                     "in the problem's judge.yaml adds one",
                     cases);
    }
    if (borderline.count > 0) {
        AUTO_FREE char *cases = name_cases(&borderline);
        strlist_addf(&result->notes,
                     "borderline: %s passed the time limit in one of two runs; the other counts",
                     cases);
    }
}

/* Pasting leaves them, and they trip a program that reads whole lines. But they may be data. */
static bool has_trailing_blanks(const char *path)
{
    enum {
        MOST_PASTED_BYTES = 64 * KIB
    };
    AUTO(buffer) text = {0};
    AUTO(error) ignored = {0};
    if (encoding_read_file(path, MOST_PASTED_BYTES, &text, &ignored) < 0)
        return false;
    buffer_append_char(&text, '\n');
    return strstr(text.data, " \n") || strstr(text.data, "\t\n");
}

/* A file that begins like UTF-16 or UTF-32 may be binary, or text that we cannot read. */
static void note_unconverted(struct result *result, const char *path, const char *what,
                             const char *case_name)
{
    AUTO(error) error = {0};
    AUTO_CLOSE int file = path ? file_open(path, &error) : -1;
    unsigned quirks = 0;
    if (file >= 0 && encoding_normalize_stream(file, -1, &quirks, &error) < 0)
        strlist_addf(&result->notes,
                     "the %s of case %s was taken as bytes; if it is not binary: %s", what,
                     case_name, error.message);
}

static void note_failed_files(struct result *result, const struct problem *problem)
{
    const struct case_result *failure = result_failure(result);
    ARRAY_EACH (test, &problem->cases) {
        if (!failure || !test->loose_text || !text_equal(test->name, failure->name))
            continue;
        AUTO_FREE char *name = escaped_line(test->name);
        note_unconverted(result, test->input_path, "input", name);
        note_unconverted(result, test->answer_path, "answer", name);
        if (has_trailing_blanks(test->input_path))
            strlist_addf(
                &result->notes,
                "the input of case %s has blanks at the end of a line, and the program got it so",
                name);
    }
}

void notes_add(struct result *result, const struct problem *problem,
               const struct language *language)
{
    strlist_add_all(&result->notes, &problem->notes);
    note_cases(result);
    if (language)
        note_failed_files(result, problem);
    if (problem->named_files.input && language && result_failure(result)) {
        AUTO_FREE char *name = escaped_line(problem->named_files.input);
        strlist_addf(&result->notes, "the input is in the file %s, and stdin is empty", name);
    }

    bool denied = false;
    bool used_allowance = false;
    ARRAY_EACH (item, &result->cases) {
        denied |= item->process_denied && item->verdict != VERDICT_AC;
        used_allowance |=
            item->memory_bytes > result->limits.memory_bytes && item->verdict != VERDICT_MLE;
        result->clock_unshifted |= item->runs > 0 && language->clock == CLOCK_UNSHIFTED;
    }
    ARRAY_EACH (trial, &result->trials)
        denied |= trial->process_denied && trial->verdict != VERDICT_NONE;
    if (denied)
        strlist_addf(&result->notes,
                     "the program tried to start %s (fork, system or popen), which was refused; "
                     "--processes N allows that",
                     result->limits.processes > 1 ? "too many processes" : "a process");
    if (used_allowance)
        strlist_addf(&result->notes, "%s may use %lld MiB beyond the memory limit for its runtime",
                     language->title, (long long)language->memory_allowance_mib);
}
