/* Tells the problem from the sources. */
#include "cli/common/judge_target.h"

#include "base/path.h"
#include "base/text.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/output.h"
#include "cli/common/solver_settings.h"
#include "codec/escape.h"
#include "language/language.h"
#include "package/archived.h"
#include "package/sources.h"

const struct flag flag_self_contained = {
    .name = "self-contained",
    .help = "Take no header or module from beside the files",
};
const struct flag flag_lang = {
    .name = "lang",
    .kind = FLAG_TEXT,
    .value_name = "NAME",
    .help = "Set the language, whatever the extension is",
};
const struct flag flag_input_file = {
    .name = "input-file",
    .kind = FLAG_TEXT,
    .value_name = "NAME",
    .help = "The program reads this file, not stdin",
};
const struct flag flag_output_file = {
    .name = "output-file",
    .kind = FLAG_TEXT,
    .value_name = "NAME",
    .help = "The program writes this file, not stdout",
};
const struct flag flag_interactor = {
    .name = "interactor",
    .kind = FLAG_TEXT,
    .value_name = "FILE",
    .help = "Talk to this interactor or testing tool",
};
const struct flag flag_interactor_args = {
    .name = "interactor-args",
    .kind = FLAG_TEXT,
    .value_name = "WORDS",
    .help = "Call it like '0' or '-f {input} {program}'",
};

/* Being a file is not enough: in `run sortcards sortcards.c` one may be the compiled program. */
static int find_whether_source(const char *word, bool alone, bool *is_source, struct error *error)
{
    *is_source = false;
    if (path_is_folder(word) || archived_is_archive(word))
        return 0;
    if (alone && path_is_file(word)) {
        *is_source = true;
        return 0;
    }
    if (!*path_extension(word))
        return 0;
    AUTO(languages) languages = {0};
    if (languages_init(&languages, error) < 0)
        return -1;
    *is_source = languages_own(&languages, word);
    return 0;
}

static bool names_problem(const char *word)
{
    AUTO(error) unknown = {0};
    AUTO_FREE char *path = package_find(word, &unknown);
    return path && package_is_problem(path);
}

/* For operands whose first is no problem. */
static int check_order(const struct invocation *invocation, struct error *error)
{
    const struct strlist *operands = &invocation->operands;
    const char *last = *ARRAY_LAST(operands);
    bool last_is_source = false;
    if (operands->count < 2 || !path_exists(operands->items[0]))
        return 0;
    if (find_whether_source(last, false, &last_is_source, error) < 0)
        return -1;
    if (last_is_source || !names_problem(last))
        return 0;
    AUTO(buffer) command = {0};
    escape_operand(&command, last);
    for (size_t i = 0; i + 1 < operands->count; i++) {
        buffer_append_char(&command, ' ');
        escape_operand(&command, operands->items[i]);
    }
    return error_input(error, "the problem comes first: judge %s %s", invocation->command->name,
                       command.data);
}

static int find_nearby(struct judge_target *target, const struct invocation *invocation,
                       bool needed, struct error *error)
{
    const struct strlist *operands = &invocation->operands;
    if (check_order(invocation, error) < 0)
        return -1;
    if (!path_exists(operands->items[0]))
        return error_input_errno(error, "%s", operands->items[0]);
    AUTO(error) none = {0};
    target->problem = package_find_nearby(operands->items[0], needed ? error : &none);
    return target->problem || !needed ? 0 : -1;
}

static int find_named(struct judge_target *target, const struct invocation *invocation,
                      struct error *error)
{
    const struct strlist *operands = &invocation->operands;
    const char *first = operands->items[0];
    target->problem = package_find(first, error);
    if (!target->problem)
        return -1;
    if (operands->count == 1)
        return error_input(error,
                           "too few arguments; usage: judge %s [PROBLEM] SOURCE..., and "
                           "only a source file can stand alone",
                           invocation->command->name);
    return package_is_problem(target->problem) ? 0 : check_order(invocation, error);
}

int judge_target_init(struct judge_target *target, const struct invocation *invocation,
                      enum problem_need need, struct error *error)
{
    const struct strlist *operands = &invocation->operands;
    bool unnamed = need != PROBLEM_NEEDED && operands->count == 1;
    if (!unnamed &&
        find_whether_source(operands->items[0], operands->count == 1, &unnamed, error) < 0)
        return -1;
    for (size_t i = unnamed ? 0 : 1; i < operands->count; i++)
        strlist_add(&target->sources, operands->items[i]);
    if (!unnamed)
        return find_named(target, invocation, error);
    target->nearby = need != PROBLEM_IF_NAMED && !path_is_folder(operands->items[0]);
    return target->nearby ? find_nearby(target, invocation, need == PROBLEM_NEEDED, error)
                          : check_order(invocation, error);
}

void judge_target_release(struct judge_target *target)
{
    free(target->problem);
    strlist_release(&target->sources);
}

int judge_target_load(const struct judge_target *target, enum package_purpose purpose,
                      struct package *package, struct error *error)
{
    const char *source = target->sources.items[0];
    if (target->problem)
        return package_load_for_solver(package, target->problem, purpose,
                                       target->nearby ? source : NULL, error);
    AUTO_FREE char *name = path_stem(source);
    package_init_empty(package, name);
    return 0;
}

/* A program that has no home may be a stranger's, and so may the files around it. */
int judge_target_add_flags(const struct invocation *invocation, struct program *program,
                           struct error *error)
{
    AUTO(solver_settings) settings = {0};
    if (solver_settings_read(&settings, invocation, program->home, error) < 0)
        return -1;
    SWAP(program->flags, settings.flags);
    return 0;
}

int judge_target_gather(const struct invocation *invocation, const struct judge_target *target,
                        struct program *submission, struct error *error)
{
    if (sources_gather_own(submission, &target->sources, error) < 0)
        return -1;

    /* For Gradescope these files are a hand-in, however they are named. */
    bool is_hand_in = text_equal(flag_text(invocation, &flag_format), "gradescope");
    if (is_hand_in || flag_given(invocation, &flag_self_contained))
        free(TAKE(submission->home));
    submission->first_is_entry &= !is_hand_in;
    submission->language = xstrdup(flag_text(invocation, &flag_lang));
    return judge_target_add_flags(invocation, submission, error);
}

static int use_interactor(const struct invocation *invocation, struct package *package,
                          struct error *error)
{
    const char *path = flag_text(invocation, &flag_interactor);
    const char *args = flag_text(invocation, &flag_interactor_args);
    if (!path)
        return args ? error_input(error, "--interactor-args needs --interactor") : 0;
    if (flag_given(invocation, &flag_match) || flag_given(invocation, &flag_tolerance))
        return error_input(error, "--match and --tolerance have no effect with an interactor");
    if (package_use_interactor(package, path, args, error) < 0)
        return -1;
    return judge_target_add_flags(invocation, &package->problem->interactor, error);
}

int judge_target_adapt_problem(const struct invocation *invocation,
                               const struct judge_target *target, struct package *package,
                               struct error *error)
{
    if (use_interactor(invocation, package, error) < 0 ||
        judge_flags_override_checking(invocation, package, error) < 0 ||
        (flag_given(invocation, &flag_checker) &&
         judge_target_add_flags(invocation, &package->problem->output_validator, error) < 0) ||
        package_use_files(package, flag_text(invocation, &flag_input_file),
                          flag_text(invocation, &flag_output_file), error) < 0)
        return -1;
    if (target->nearby && target->problem) {
        AUTO_FREE char *path = escaped_line(target->problem);
        strlist_addf(&package->problem->notes, "no problem was named, so the %s in %s %s used",
                     package->problem->format == FORMAT_PLAIN ? "tests" : "package",
                     text_equal(path, ".") ? "the current folder" : path,
                     package->problem->format == FORMAT_PLAIN ? "were" : "was");
    }
    return 0;
}
