/* Runs workbook.py. */
#include "codec/workbook.h"

#include <string.h>

#include "base/embed.h"
#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/text.h"

#define PYTHON "/usr/bin/python3"

EMBED(workbook_script, "codec/workbook.py");

enum {
    MOST_REMARK_BYTES = KIB
};

bool workbook_begins(const struct buffer *bytes)
{
    return text_starts_with(buffer_text(bytes), "PK\3\4");
}

int workbook_to_csv(const struct buffer *workbook, size_t limit, struct buffer *csv, char **sheet,
                    struct error *error)
{
    if (!path_is_file(PYTHON))
        return error_input(error, "a workbook needs " PYTHON " and openpyxl; save it as CSV");
    AUTO(strlist) argv = {0};
    strlist_split(&argv, PYTHON " -I -W ignore -X utf8 -c", " ");
    strlist_add(&argv, workbook_script);
    AUTO_CLOSE int input = file_in_memory(workbook->data, workbook->length, error);
    AUTO_CLOSE int errors = input < 0 ? -1 : file_in_memory("", 0, error);
    const struct process_request request = {.argv = &argv, .input = input, .errors = errors};
    AUTO(buffer) remark = {0};
    bool succeeded = false;
    if (errors < 0 || process_capture(&request, limit + 1, csv, &succeeded, error) < 0 ||
        fd_rewind(errors, error) < 0 ||
        fd_read_up_to(errors, MOST_REMARK_BYTES, &remark, error) < 0)
        return -1;
    AUTO_FREE char *line = xstrndup(buffer_text(&remark), strcspn(buffer_text(&remark), "\n"));
    if (csv->length > limit)
        return error_input(error, "its sheet is larger than %lld MiB", (long long)limit / MIB);
    if (!succeeded)
        return error_input(error, "%s; save it as CSV", *line ? line : "it takes too long to read");
    *sheet = *line ? TAKE(line) : NULL;
    return 0;
}
