/* judge bundle: prints the one file to submit. */
#include <string.h>

#include "base/text.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_target.h"
#include "cli/common/message.h"
#include "cli/common/output.h"
#include "cli/common/solver_settings.h"
#include "codec/escape.h"
#include "language/language.h"
#include "source/single_file.h"

static const struct dialect *find_dialect(const struct program *program, struct error *error)
{
    AUTO(languages) languages = {0};
    const struct language *language =
        languages_init(&languages, error) < 0 ? NULL : languages_detect(&languages, program, error);
    if (language && !language_is_c_like(language))
        error_set(error, ERROR_INPUT, "%s is in %s, and only C and C++ can be bundled",
                  program->name, language->title);
    return language && language_is_c_like(language) ? dialect_find(language->counts_as) : NULL;
}

static int check_spared(const struct single_file *file, const char *output, struct error *error)
{
    AUTO_FREE char *written = output ? realpath(output, NULL) : NULL;
    if (written && strlist_contains(&file->parts, written))
        return error_input(error, "the bundle would replace %s, which it is made of", output);
    return 0;
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(judge_target) target = {0};
    AUTO(program) program = {0};
    strlist_add_all(&target.sources, &invocation->operands);
    if (judge_target_gather(invocation, &target, &program, error) < 0 ||
        output_init(&output, invocation, REPORT_TEXT, error) < 0)
        return -1;
    if (!program.home)
        return error_input(error, "%s is a folder; name the file to submit", program.name);
    AUTO(strlist) folders = {0};
    ARRAY_EACH (flag, &program.flags) {
        if (text_starts_with(*flag, "-I"))
            strlist_add(&folders, *flag + strlen("-I"));
    }
    const struct dialect *dialect = find_dialect(&program, error);
    AUTO(single_file) file = {0};
    if (!dialect ||
        single_file_make(&file, target.sources.items[0], dialect, &folders, error) < 0 ||
        check_spared(&file, flag_text(invocation, &flag_output), error) < 0)
        return -1;

    AUTO(buffer) escaped = {0};
    if (output.terminal.width > 0) {
        escape_text(&escaped, file.text.data, file.text.length);
        SWAP(escaped, file.text);
    }
    fwrite(buffer_text(&file.text), 1, file.text.length, output.stream);
    ARRAY_EACH (name, &file.missing)
        message_note("%s is not among your headers, so the site has to have it", *name);
    return output_finish(&output, error) < 0 ? -1 : EXIT_CLEAN;
}

const struct command command_bundle = {
    .name = "bundle",
    .operands = "SOURCE",
    .summary = "Print the one file to submit, with your headers in it",
    .description =
        "Puts the text of each of your own headers in place of its #include, for C and\n"
        "C++. It finds them beside the file and in the folders of -I, as `judge run` does.\n",
    .example = "judge bundle a.cpp -o submit.cpp",
    .flags = (const struct flag *const[]){&flag_include, &flag_lang, &flag_output, NULL},
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
