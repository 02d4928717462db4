/* judge add: saves a test that is typed or pasted. */
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/common/invocation.h"
#include "cli/common/typed_text.h"
#include "codec/escape.h"
#include "package/contest_folder.h"
#include "setter/save_case.h"

static const struct flag flag_answer = {
    .name = "answer",
    .letter = 'a',
    .kind = FLAG_TEXT,
    .value_name = "FILE",
    .help = "Take its answer from this file",
};

/* A program that has no tests yet gets them in its own folder. */
static int load(struct package *package, const char *operand, struct error *error)
{
    bool is_source = path_is_file(operand);
    if (!is_source && *path_extension(operand) && !path_exists(operand))
        return error_input_errno(error, "%s", operand);
    AUTO_FREE char *path =
        is_source ? package_find_nearby(operand, error) : package_find(operand, error);
    if (!path && is_source && error->code == ENODATA) {
        error_release(error);
        path = path_parent(operand);
    }
    if (!path ||
        package_load_for_solver(package, path, PURPOSE_FULL, is_source ? operand : NULL, error) < 0)
        return -1;
    return save_check(package, error);
}

static void end_last_line(struct buffer *text)
{
    if (text->length > 0 && text->data[text->length - 1] != '\n')
        buffer_append_char(text, '\n');
}

static int run(const struct invocation *invocation, struct error *error)
{
    const char *input_path = flag_text(invocation, &flag_input);
    const char *answer_path = flag_text(invocation, &flag_answer);
    bool is_typed = isatty(STDIN_FILENO);
    AUTO(package) package = {0};
    AUTO(buffer) input = {0};
    AUTO(buffer) answer = {0};
    if (load(&package, invocation->operands.items[0], error) < 0 ||
        typed_text_read(input_path, "the input", &input, error) < 0 ||
        ((answer_path || is_typed) &&
         typed_text_read(answer_path, "the answer, if you know it", &answer, error) < 0))
        return -1;
    bool has_answer = answer_path || answer.length > 0;
    if (input.length == 0 && !has_answer)
        return error_input(error, "there is neither an input nor an answer, so no test was added");
    if (!input_path) /* a selection that is copied from a page has none */
        end_last_line(&input);

    AUTO(saved_case) saved = {0};
    const struct new_case added = {&input, has_answer ? &answer : NULL, .stem = CONTEST_FOLDER_OWN};
    if (save_as_test(&package, added, &saved, error) < 0)
        return -1;
    if (saved.existed)
        return error_input(error, "%s has this input already, and was left as it is",
                           saved.input_path);
    AUTO_FREE char *shown = escaped_line(saved.input_path);
    printf("Added %s%s\n", shown, has_answer ? ", and its answer" : ", which has no answer");
    return EXIT_CLEAN;
}

const struct command command_add = {
    .name = "add",
    .operands = "SOURCE|PROBLEM",
    .summary = "Save a test that you type or paste",
    .description =
        "Asks for an input and its answer, and saves them among the tests that `judge run`\n"
        "uses for SOURCE. The input may also be piped in. Without an answer, `judge run`\n"
        "only shows what the program prints for it.\n",
    .example = "judge add a.cpp",
    .flags = (const struct flag *const[]){&flag_input, &flag_answer, NULL},
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
