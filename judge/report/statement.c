/* Reads a statement and its samples. */
#include "report/statement.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "codec/encoding.h"
#include "statement/markdown_source.h"

enum {
    MOST_STATEMENT_BYTES = MIB,
    SHOWN_SAMPLE_BYTES = 8 * KIB,
};

char *statement_excuse(const struct problem *problem, const char *path)
{
    if (!path)
        return xstrdup("There is no statement.");
    if (!text_ends_with(path, ".pdf"))
        return NULL;
    return xasprintf("The statement is the package's %s", path + strlen(problem->path) + 1);
}

/* Rewrites each \constant{NAME} as {{NAME}}. */
static void expose_latex_constants(const struct problem *problem, struct buffer *text)
{
    ARRAY_EACH (constant, &problem->constants) {
        int inner_length = (int)strlen(constant->sequence) - 2;
        AUTO_FREE char *command = xasprintf("\\constant%.*s", inner_length, constant->sequence + 1);
        buffer_replace(text, command, constant->sequence);
    }
}

int statement_read_source(const struct problem *problem, const char *path, struct buffer *text,
                          struct error *error)
{
    if (encoding_read_file(path, MOST_STATEMENT_BYTES, text, error) < 0)
        return -1;
    expose_latex_constants(problem, text);
    if (problem_replace_constants(problem, text, 2 * MOST_STATEMENT_BYTES, error) < 0)
        return error_wrap(error, "%s", path);
    return 0;
}

int statement_read_text(const struct problem *problem, const char *path, struct buffer *text,
                        struct error *error)
{
    if (statement_read_source(problem, path, text, error) < 0)
        return -1;

    if (text_ends_with(path, ".md")) {
        AUTO(buffer) source = {0};
        SWAP(source, *text);
        markdown_prepare(text, buffer_text(&source));
    }

    /* The samples all come at the end. */
    buffer_replace(text, "{{nextsample}}", "");
    buffer_replace(text, "{{remainingsamples}}", "");
    return 0;
}

int statement_read_sample(const char *path, struct buffer *text, int64_t *unshown_bytes,
                          struct error *error)
{
    unsigned quirks = 0;
    if (file_read_start(path, SHOWN_SAMPLE_BYTES, text, error) < 0)
        return error_blame(error, ERROR_INPUT);
    *unshown_bytes = file_size(path) - (int64_t)text->length;
    return encoding_normalize(text, &quirks, error) < 0 ? error_wrap(error, "%s", path) : 0;
}
