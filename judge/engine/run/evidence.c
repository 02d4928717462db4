/* Adds to the evidence of a run what the case gave the program. */
#include "engine/run/evidence.h"

#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "codec/escape.h"

enum {
    SHOWN_FILES = 4
};

void sample_read(struct sample *sample, int fd)
{
    buffer_release(&sample->start);
    ssize_t count = pread(fd, buffer_reserve(&sample->start, EVIDENCE_BYTES), EVIDENCE_BYTES, 0);
    buffer_set_length(&sample->start, count > 0 ? (size_t)count : 0);
    sample->total_bytes = count > 0 ? lseek(fd, 0, SEEK_END) : 0;
}

int output_tap_feed(void *context, const void *bytes, size_t length, struct error *error)
{
    struct output_tap *tap = context;
    buffer_append_within(&tap->sample.start, bytes, length, tap->most_bytes);
    tap->sample.total_bytes += (int64_t)length;
    return tap->sink(tap->context, bytes, length, error);
}

int output_tap_feed_errors(void *context, const void *bytes, size_t length, struct error *error)
{
    struct output_tap *tap = context;
    return tap->error_sink ? tap->error_sink(tap->context, bytes, length, error) : 0;
}

void output_tap_release(struct output_tap *tap)
{
    buffer_release(&tap->sample.start);
}

static void add_files(struct evidence *evidence, const struct program *files)
{
    for (size_t i = 0; i < files->files.count && i < SHOWN_FILES; i++) {
        AUTO(error) unreadable = {0};
        AUTO_CLOSE int fd = file_open(files->files.items[i].path, &unreadable);
        ARRAY_PUSH(&evidence->files, {.name = escaped_line(files->files.items[i].name)});
        sample_read(&ARRAY_LAST(&evidence->files)->contents, fd);
    }
}

/* Whole lines, where there are any. */
static void keep_errors(struct buffer *kept, const struct buffer *errors)
{
    size_t start = errors->length > EVIDENCE_BYTES ? errors->length - EVIDENCE_BYTES : 0;
    const char *newline = start > 0 ? memchr(errors->data + start, '\n', EVIDENCE_BYTES - 1) : NULL;
    if (newline)
        start = (size_t)(newline + 1 - errors->data);
    buffer_append(kept, buffer_text(errors) + start, errors->length - start);
}

void evidence_settle(const struct case_run *case_run, struct case_result *result)
{
    const struct test_case *test = case_run->test;
    result->text_quirks = case_run->files.quirks;
    if (result->evidence && case_run->submission->keeps_errors)
        keep_errors(&result->errors, &result->evidence->errors);
    if (result->verdict == VERDICT_AC)
        evidence_free(TAKE(result->evidence));
    struct evidence *evidence = result->evidence;
    if (!evidence)
        return;
    evidence->call = test->call ? escaped_text(test->call) : NULL;
    strlist_add_all(&evidence->args, &test->args);
    add_files(evidence, &test->files);
    sample_read(&evidence->input, case_run->files.input);
}
