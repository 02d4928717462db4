/* judge compare: the default output validator as a program of its own. */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "cli/command.h"
#include "compare/compare.h"

enum {
    EXIT_ACCEPTED = 42,
    EXIT_WRONG_ANSWER = 43,
};

enum operand {
    OPERAND_INPUT,
    OPERAND_ANSWER,
    OPERAND_FEEDBACK,
    OPERAND_FIRST_ARG,
};

/* Reads to the end even after a difference, so that the writer of a pipe is not cut off. */
static int compare_stdin(struct comparer *comparer, struct comparison *comparison,
                         struct error *error)
{
    AUTO_FREE char *chunk = xmalloc(CHUNK_BYTES);
    ssize_t count;
    while ((count = fd_read_full(STDIN_FILENO, chunk, CHUNK_BYTES)) > 0) {
        if (comparer_feed(comparer, chunk, (size_t)count, error) < 0)
            return -1;
    }
    if (count < 0)
        return error_input_errno(error, "cannot read standard input");
    return comparer_finish(comparer, comparison, error);
}

static int write_message(const char *feedback, const char *message, struct error *error)
{
    AUTO_FREE char *path = path_join(feedback, "judgemessage.txt");
    AUTO_FREE char *line = xasprintf("%s\n", message);
    return file_write_at(AT_FDCWD, path, line, strlen(line), 0644, error);
}

static int run_compare(const struct invocation *invocation, struct error *error)
{
    char *const *operands = invocation->operands.items;
    AUTO(strlist) args = {0};
    for (size_t i = OPERAND_FIRST_ARG; i < invocation->operands.count; i++)
        strlist_add(&args, operands[i]);
    struct compare_options options;
    if (compare_options_parse(&options, &args, error) < 0)
        return -1;
    if (!path_is_folder(operands[OPERAND_FEEDBACK]))
        return error_input(error, "%s: not a folder", operands[OPERAND_FEEDBACK]);
    /* A pipe will do, as in <(./reference). */
    AUTO_CLOSE int answer = open(operands[OPERAND_ANSWER], O_RDONLY | O_CLOEXEC);
    if (answer < 0)
        return error_input_errno(error, "%s", operands[OPERAND_ANSWER]);
    if (path_is_folder(operands[OPERAND_ANSWER]))
        return error_input(error, "%s: a folder, not a file", operands[OPERAND_ANSWER]);

    struct comparer *comparer = comparer_new(&options, answer);
    AUTO(comparison) comparison = {0};
    int status = compare_stdin(comparer, &comparison, error);
    comparer_free(comparer);
    if (status < 0)
        return -1;
    if (comparison.accepted)
        return EXIT_ACCEPTED;
    if (write_message(operands[OPERAND_FEEDBACK], comparison.message, error) < 0)
        return -1;
    return EXIT_WRONG_ANSWER;
}

const struct command command_compare = {
    .name = "compare",
    .operands = "INPUT ANSWER FEEDBACK_DIR [ARG...]",
    .summary = "Compare an output with the answer, as the default validator",
    .description = "Reads the output from stdin. Exits with 42 if it is right; otherwise writes\n"
                   "the reason to FEEDBACK_DIR/judgemessage.txt and exits with 43. INPUT is not\n"
                   "read. Each ARG is one of:\n"
                   "\n"
                   "  case_sensitive\n"
                   "  space_change_sensitive\n"
                   "  float_absolute_tolerance ERROR\n"
                   "  float_relative_tolerance ERROR\n"
                   "  float_tolerance ERROR            (both of the above)\n",
    .example = "./mine <1.in | judge compare 1.in 1.ans . float_tolerance 1e-6",
    .fewest_operands = OPERAND_FIRST_ARG,
    .most_operands = ANY_NUMBER,
    .flags_first = true,
    .run = run_compare,
};
