/* Tells the problem from the sources. */
#include "cli/common/operands.h"

#include "base/path.h"
#include "codec/escape.h"
#include "language/language.h"
#include "package/archived.h"
#include "package/package.h"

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

static int find_nearby(struct subject *subject, const struct invocation *invocation,
                       struct error *error)
{
    const struct strlist *operands = &invocation->operands;
    if (check_order(invocation, error) < 0)
        return -1;
    if (!path_exists(operands->items[0]))
        return error_input_errno(error, "%s", operands->items[0]);
    subject->problem = package_find_nearby(operands->items[0], error);
    return subject->problem ? 0 : -1;
}

static int find_named(struct subject *subject, const struct invocation *invocation,
                      struct error *error)
{
    const struct strlist *operands = &invocation->operands;
    const char *first = operands->items[0];
    subject->problem = package_find(first, error);
    if (!subject->problem)
        return -1;
    if (operands->count == 1)
        return error_input(error,
                           "too few arguments; usage: judge %s [PROBLEM] SOURCE..., and "
                           "only a source file can stand alone",
                           invocation->command->name);
    return package_is_problem(subject->problem) ? 0 : check_order(invocation, error);
}

int subject_init(struct subject *subject, const struct invocation *invocation, bool needed,
                 struct error *error)
{
    const struct strlist *operands = &invocation->operands;
    bool unnamed = !needed && operands->count == 1;
    if (!unnamed &&
        find_whether_source(operands->items[0], operands->count == 1, &unnamed, error) < 0)
        return -1;
    for (size_t i = unnamed ? 0 : 1; i < operands->count; i++)
        strlist_add(&subject->sources, operands->items[i]);
    if (!unnamed)
        return find_named(subject, invocation, error);
    subject->nearby = needed;
    return needed ? find_nearby(subject, invocation, error) : check_order(invocation, error);
}

void subject_release(struct subject *subject)
{
    free(subject->problem);
    strlist_release(&subject->sources);
}
