/* Completes a command line from the table of commands.
 *
 * What an operand or a flag's value may be follows from its name in the help, such as PROBLEM or
 * DIR, so a new command needs nothing here. */
#include "cli/common/completion.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "cli/common/invocation.h"
#include "codec/escape.h"
#include "language/language.h"
#include "package/archived.h"
#include "package/package.h"
#include "sandbox/host.h"

struct completion {
    const char *typed;
    const char *action; /* or null */
    struct strlist candidates;
};

/* The commands whose --format takes other than text and json. A test compares this with them. */
static const struct {
    const char *command;
    const char *formats;
} unusual_formats[] = {
    {"run", "text json junit html gradescope"},
    {"verify", "text json junit html"},
    {"gen", "text json junit"},
    {"grade", "text json gradescope"},
    {"show", "text html pdf"},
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
    const char *formats = "text json";
    for (size_t i = 0; i < COUNT_OF(unusual_formats); i++) {
        if (text_equal(unusual_formats[i].command, command->name))
            formats = unusual_formats[i].formats;
    }
    offer_words(completion, formats);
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
    ARRAY_EACH (test, &package.problem->cases)
        offer(completion, test->name);
}

/* The shell's action for a path that the help calls NAME. */
static const char *action_for_path(const char *name)
{
    return text_ends_with(name, "DIR") || text_equal(name, "FOLDER") ? "directory" : "file";
}

static void complete_value(struct completion *completion, const struct invocation *invocation,
                           const struct flag *flag)
{
    static const char *const paths[] = {"FILE", "PATH", "DIR", "FOLDER", "SOURCE", "CLASS"};
    if (text_equal(flag->name, "format")) {
        offer_formats(completion, invocation->command);
    } else if (text_equal(flag->name, "case")) {
        offer_cases(completion, &invocation->operands);
    } else if (text_equal(flag->name, "sandbox")) {
        for (enum sandbox_tier tier = TIER_NAMESPACES; tier <= TIER_LIMITS; tier++)
            offer(completion, sandbox_tier_name(tier));
    } else if (text_equal(flag->name, "lang")) {
        offer_languages(completion);
    }
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (text_equal(flag->value_name, paths[i]))
            completion->action = action_for_path(paths[i]);
    }
}

/* A word of a usage that is to be typed as it stands, such as "clear". */
static bool is_literal(const char *name)
{
    return islower((unsigned char)name[0]);
}

/* The name of the operand that follows OPERANDS in a FORM such as "PROBLEM... CLASS -o DIR". Null
 * if there is none, or if they do not fit the form. */
static char *next_operand(const char *form, const struct strlist *operands)
{
    AUTO(strlist) words = {0};
    strlist_split(&words, form, " []");
    size_t position = 0;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (word[0] == '-') {
            i += !text_equal(word, "--"); /* a flag's value is no operand */
            continue;
        }
        if (position == operands->count || text_ends_with(word, "..."))
            return xstrndup(word, strcspn(word, "."));
        if (is_literal(word) && !text_equal(word, operands->items[position]))
            return NULL;
        position++;
    }
    return NULL;
}

static void complete_named(struct completion *completion, const char *name, size_t position)
{
    if (is_literal(name))
        offer(completion, name);
    else if (text_equal(name, "LANGUAGE"))
        offer_languages(completion);
    else if (text_equal(name, "COMMAND"))
        completion->action = position == 0 ? "command" : "file";
    else if (!text_equal(name, "NAME"))
        completion->action = action_for_path(name);
    if (text_equal(name, "PROBLEM"))
        offer_problems(completion);
}

static void complete_operand(struct completion *completion, const struct invocation *invocation)
{
    AUTO(strlist) forms = {0};
    strlist_split(&forms, invocation->command->operands, "|");
    ARRAY_EACH (form, &forms) {
        AUTO_FREE char *name = next_operand(*form, &invocation->operands);
        if (name)
            complete_named(completion, name, invocation->operands.count);
    }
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
