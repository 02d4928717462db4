/* Completes a command line from the table of commands.
 *
 * What an operand or a flag's value may be follows from its name in the help, such as PROBLEM or
 * DIR, so a new command needs nothing here. */
#include "cli/completion.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "cli/invocation.h"
#include "cli/judging.h"
#include "cli/output.h"
#include "codec/escape.h"
#include "language/language.h"
#include "package/archived.h"

struct completion {
    const char *typed;
    const char *action; /* or null */
    struct strlist candidates;
};

/* What commands with --format offer beyond text and json. A test compares it with what they take.
 */
static const struct {
    const char *command;
    const char *formats;
} more_formats[] = {
    {"run", "junit gradescope"},
    {"verify", "junit"},
    {"gen", "junit"},
};

/* A name that the terminal would not show as it is cannot be offered. */
static void offer(struct completion *completion, const char *word)
{
    AUTO_FREE char *shown = escaped_line(word);
    if (text_starts_with(word, completion->typed) && text_equal(word, shown))
        strlist_add_unique(&completion->candidates, word);
}

static void offer_words(struct completion *completion, const char *words)
{
    AUTO(strlist) list = {0};
    strlist_split(&list, words, " ");
    ARRAY_EACH (word, &list)
        offer(completion, *word);
}

static void offer_commands(struct completion *completion)
{
    for (const struct command *const *command = commands; *command; command++)
        offer(completion, (*command)->name);
}

static void offer_flags(struct completion *completion, const struct command *command)
{
    for (const struct flag *const *flag = command->flags; flag && *flag; flag++) {
        AUTO_FREE char *spelling = xasprintf("--%s", (*flag)->name);
        offer(completion, spelling);
    }
    offer(completion, "--help");
}

static void offer_formats(struct completion *completion, const struct command *command)
{
    offer_words(completion, "text json");
    for (size_t i = 0; i < COUNT_OF(more_formats); i++) {
        if (text_equal(more_formats[i].command, command->name))
            offer_words(completion, more_formats[i].formats);
    }
}

static void offer_languages(struct completion *completion)
{
    AUTO(languages) languages = {0};
    AUTO(error) fault = {0};
    if (languages_init(&languages, &fault) < 0)
        return;
    ARRAY_EACH (language, &languages.all)
        offer(completion, language->name);
}

static void offer_problems(struct completion *completion)
{
    AUTO(strlist) paths = {0};
    package_list_named(&paths);
    ARRAY_EACH (path, &paths) {
        AUTO_FREE char *name = archived_problem_name(*path);
        offer(completion, name);
    }
}

/* An archive is left alone, as unpacking it could take long. */
static void offer_cases(struct completion *completion, const struct strlist *operands)
{
    if (operands->count == 0)
        return;
    AUTO(error) fault = {0};
    AUTO(package) package = {0};
    AUTO_FREE char *path = package_find(operands->items[0], &fault);
    if (path && !package_is_problem(path))
        replace_take(&path, package_find_nearby(operands->items[0], &fault));
    if (!path || archived_is_archive(path) || package_load(&package, path, &fault) < 0)
        return;
    ARRAY_EACH (test, &package.problem.cases)
        offer(completion, test->name);
}

/* The shell's action for what the help calls NAME. */
static const char *action_for(const char *name)
{
    if (text_ends_with(name, "DIR") || text_equal(name, "FOLDER"))
        return "directory";
    if (text_equal(name, "COMMAND"))
        return "command";
    return text_equal(name, "NAME") ? NULL : "file";
}

static void complete_value(struct completion *completion, const struct invocation *invocation,
                           const struct flag *flag)
{
    static const char *const paths[] = {"FILE", "PATH", "DIR", "FOLDER", "SOURCE"};
    if (flag == &flag_format) {
        offer_formats(completion, invocation->command);
    } else if (flag == &flag_case) {
        offer_cases(completion, &invocation->operands);
    } else if (flag == &flag_sandbox) {
        for (enum sandbox_tier tier = TIER_NAMESPACES; tier <= TIER_LIMITS; tier++)
            offer(completion, sandbox_tier_name(tier));
    } else if (text_equal(flag->name, "lang")) {
        offer_languages(completion);
    }
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (text_equal(flag->value_name, paths[i]))
            completion->action = action_for(paths[i]);
    }
}

/* The name of operand number POSITION in a usage such as "PROBLEM... CLASS -o DIR", or null. */
static char *operand_name(const char *usage, size_t position)
{
    AUTO(strlist) words = {0};
    strlist_split(&words, usage, " []");
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (word[0] == '-')
            i += !text_equal(word, "--"); /* a flag's value is no operand */
        else if (position-- == 0 || text_ends_with(word, "..."))
            return xstrndup(word, strcspn(word, "."));
    }
    return NULL;
}

static void complete_operand(struct completion *completion, const struct invocation *invocation)
{
    size_t position = invocation->operands.count;
    AUTO_FREE char *name = operand_name(invocation->command->operands, position);
    if (!name)
        return;
    if (islower((unsigned char)name[0])) {
        offer(completion, name);
        return;
    }
    if (text_equal(name, "PROBLEM"))
        offer_problems(completion);
    bool is_argument = text_equal(name, "COMMAND") && position > 0;
    completion->action = is_argument ? "file" : action_for(name);
}

static void complete_arguments(struct completion *completion, const struct command *command,
                               char *const *arguments)
{
    AUTO(invocation) invocation = {0};
    struct next_word next = invocation_init_unfinished(&invocation, command, arguments);
    if (next.value_of)
        complete_value(completion, &invocation, next.value_of);
    else if (completion->typed[0] == '-' && !next.flags_ended)
        offer_flags(completion, command);
    else
        complete_operand(completion, &invocation);
}

static void complete(struct completion *completion, const struct strlist *before)
{
    if (before->count == 0) {
        offer_commands(completion);
        offer_words(completion, completion->typed[0] == '-' ? "--help --version" : "help");
        return;
    }
    if (before->count == 1 && text_equal(before->items[0], "help"))
        offer_commands(completion);
    for (const struct command *const *command = commands; *command; command++) {
        if (text_equal((*command)->name, before->items[0]))
            complete_arguments(completion, *command, before->items + 1);
    }
}

void completion_print(FILE *stream, char *const *words)
{
    AUTO(strlist) before = {0};
    for (; words[0] && words[1]; words++)
        strlist_add(&before, words[0]);
    struct completion completion = {.typed = words[0] ? words[0] : ""};
    complete(&completion, &before);

    fprintf(stream, "%s\n", completion.action ? completion.action : "");
    ARRAY_EACH (candidate, &completion.candidates)
        fprintf(stream, "%s\n", *candidate);
    strlist_release(&completion.candidates);
}
