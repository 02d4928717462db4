/* Reads to the end, within a limit. */
#include "cli/common/typed_text.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/common/message.h"

enum {
    MOST_TYPED_BYTES = 256 * MIB,
    TERMINAL_LINE_BYTES = 4095, /* Linux drops the rest of a line, and does not say so */
};

const struct flag flag_input = {
    .name = "input",
    .letter = 'i',
    .kind = FLAG_TEXT,
    .value_name = "FILE",
    .help = "Take the input from this file, not from stdin",
};

static bool has_cut_line(const char *text)
{
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        if (length == TERMINAL_LINE_BYTES)
            return true;
    }
    return false;
}

int typed_text_read(const char *path, const char *what, struct buffer *text, struct error *error)
{
    AUTO_CLOSE int file = path ? open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC) : -1;
    if (path && file < 0)
        return error_input_errno(error, "%s", path);
    bool is_typed = !path && isatty(STDIN_FILENO);
    if (is_typed)
        message_note("type or paste %s, and press Ctrl-D on an empty line", what);
    if (fd_read_up_to(path ? file : STDIN_FILENO, MOST_TYPED_BYTES + 1, text, error) < 0) {
        error_set_kind(error, ERROR_INPUT);
        return error_wrap(error, "%s", path ? path : "stdin");
    }
    if (text->length > MOST_TYPED_BYTES)
        return error_input(error, "%s: more than %lld MiB", path ? path : "stdin",
                           MOST_TYPED_BYTES / MIB);
    if (is_typed && has_cut_line(buffer_text(text)))
        return error_input(error, "the terminal cut a line at %d characters; give it in a file",
                           TERMINAL_LINE_BYTES);
    return 0;
}
