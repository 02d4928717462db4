/* Reads a command's arguments.
 *
 * getopt_long would take any unique prefix of a flag, and a script that relied on one would break
 * when a flag is added. */
#include "cli/common/invocation.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"

const struct flag flag_help = {.name = "help", .letter = 'h', .help = "Show this help"};

/* Looks a flag up by NAME, or by LETTER if NAME is null. */
static const struct flag *find_flag(const struct command *command, const char *name, char letter)
{
    for (const struct flag *const *flag = command->flags; flag && *flag; flag++) {
        if (name ? text_equal((*flag)->name, name) : (*flag)->letter == letter)
            return *flag;
    }
    return (name ? text_equal(flag_help.name, name) : flag_help.letter == letter) ? &flag_help
                                                                                  : NULL;
}

static int unknown_flag(const struct command *command, const char *name, struct error *error)
{
    AUTO(strlist) names = {0};
    for (const struct flag *const *flag = command->flags; flag && *flag; flag++)
        strlist_add(&names, (*flag)->name);
    const char *nearest = strlist_nearest(&names, name);
    if (nearest)
        return error_input(error, "unknown option --%s; did you mean --%s?", name, nearest);
    return error_input(error, "unknown option --%s; see `judge %s --help`", name, command->name);
}

static int check_value(const struct flag *flag, const char *value, struct error *error)
{
    if (flag->kind == FLAG_SWITCH)
        return value ? error_input(error, "--%s takes no value", flag->name) : 0;
    if (!value)
        return error_input(error, "--%s needs a value: %s", flag->name, flag->value_name);
    if (flag->kind == FLAG_TEXT)
        return 0;

    int64_t integer;
    double number;
    if (text_to_double(value, &number) && number >= flag->minimum && number <= flag->maximum &&
        (flag->kind == FLAG_NUMBER || text_to_integer(value, &integer)))
        return 0;
    return error_input(error, "--%s takes a %s from %.15g to %.15g, not \"%s\"", flag->name,
                       flag->kind == FLAG_INTEGER ? "whole number" : "number", flag->minimum,
                       flag->maximum, value);
}

/* Records FLAG. Unless a VALUE was attached to it, one is taken from *REST if it needs one. */
static int use_flag(struct invocation *invocation, const struct flag *flag, const char *value,
                    char *const **rest, struct error *error)
{
    if (flag->kind != FLAG_SWITCH && !value && **rest)
        value = *(*rest)++;
    ARRAY_PUSH(&invocation->flags, {flag, value});
    return check_value(flag, value, error);
}

static int read_long_flag(struct invocation *invocation, const char *word, char *const **rest,
                          struct error *error)
{
    const char *equals = strchrnul(word, '=');
    AUTO_FREE char *name = xstrndup(word, (size_t)(equals - word));
    const struct flag *flag = find_flag(invocation->command, name, 0);
    if (!flag)
        return unknown_flag(invocation->command, name, error);
    return use_flag(invocation, flag, *equals ? equals + 1 : NULL, rest, error);
}

static int read_letters(struct invocation *invocation, const char *letters, char *const **rest,
                        struct error *error)
{
    for (; *letters; letters++) {
        const struct flag *flag = find_flag(invocation->command, NULL, *letters);
        if (!flag)
            return error_input(error, "unknown option -%c; see `judge %s --help`", *letters,
                               invocation->command->name);
        if (flag->kind != FLAG_SWITCH)
            return use_flag(invocation, flag, letters[1] ? letters + 1 : NULL, rest, error);
        ARRAY_PUSH(&invocation->flags, {flag, NULL});
    }
    return 0;
}

/* Reads the next word of *REST, and the one after it if that is its value. */
static int read_word(struct invocation *invocation, char *const **rest, bool *flags_ended,
                     struct error *error)
{
    const char *word = *(*rest)++;
    if (*flags_ended || word[0] != '-' || word[1] == '\0') {
        strlist_add(&invocation->operands, word);
        *flags_ended |= invocation->command->flags_first;
        return 0;
    }
    if (text_equal(word, "--")) {
        *flags_ended = true;
        return 0;
    }
    if (text_starts_with(word, "-std=")) /* as a compiler has it */
        return read_long_flag(invocation, word + 1, rest, error);
    return word[1] == '-' ? read_long_flag(invocation, word + 2, rest, error)
                          : read_letters(invocation, word + 1, rest, error);
}

int invocation_init(struct invocation *invocation, const struct command *command,
                    char *const *arguments, struct error *error)
{
    *invocation = (struct invocation){.command = command};
    bool flags_ended = false;
    while (*arguments) {
        if (read_word(invocation, &arguments, &flags_ended, error) < 0)
            return -1;
    }

    size_t count = invocation->operands.count;
    if (flag_given(invocation, &flag_help) ||
        (count >= command->fewest_operands && count <= command->most_operands))
        return 0;
    return error_input(error, "too %s arguments; usage: judge %s %s",
                       count < command->fewest_operands ? "few" : "many", command->name,
                       command->operands);
}

struct next_word invocation_init_unfinished(struct invocation *invocation,
                                            const struct command *command, char *const *arguments)
{
    *invocation = (struct invocation){.command = command};
    struct next_word next = {0};
    while (*arguments) {
        AUTO(error) fault = {0};
        (void)read_word(invocation, &arguments, &next.flags_ended, &fault);
    }
    if (invocation->flags.count > 0) {
        const struct flag_use *last = ARRAY_LAST(&invocation->flags);
        if (last->flag->kind != FLAG_SWITCH && !last->value)
            next.value_of = last->flag;
    }
    return next;
}

void invocation_release(struct invocation *invocation)
{
    strlist_release(&invocation->operands);
    ARRAY_RELEASE(&invocation->flags);
}

void invocation_spell(const struct invocation *invocation, const struct flag *const *left_out,
                      struct strlist *words)
{
    strlist_add(words, program_invocation_name);
    strlist_add(words, invocation->command->name);
    ARRAY_EACH (operand, &invocation->operands)
        strlist_addf(words, "%s%s", **operand == '-' ? "./" : "", *operand);
    ARRAY_EACH (use, &invocation->flags) {
        const struct flag *const *other = left_out;
        while (*other && *other != use->flag)
            other++;
        if (!use->value || *other)
            continue;
        if (use->flag->letter)
            strlist_addf(words, "-%c", use->flag->letter);
        else
            strlist_addf(words, "--%s", use->flag->name);
        strlist_add(words, use->value);
    }
}

static const struct flag_use *last_use(const struct invocation *invocation, const struct flag *flag)
{
    const struct flag_use *last = NULL;
    ARRAY_EACH (use, &invocation->flags) {
        if (use->flag == flag)
            last = use;
    }
    return last;
}

bool flag_given(const struct invocation *invocation, const struct flag *flag)
{
    return last_use(invocation, flag) != NULL;
}

const char *flag_text(const struct invocation *invocation, const struct flag *flag)
{
    const struct flag_use *use = last_use(invocation, flag);
    return use ? use->value : NULL;
}

double flag_number(const struct invocation *invocation, const struct flag *flag, double fallback)
{
    const char *text = flag_text(invocation, flag);
    double number;
    return text && text_to_double(text, &number) ? number : fallback;
}

void flag_texts(const struct invocation *invocation, const struct flag *flag,
                struct strlist *values)
{
    ARRAY_EACH (use, &invocation->flags) {
        if (use->flag == flag)
            strlist_add(values, use->value);
    }
}
