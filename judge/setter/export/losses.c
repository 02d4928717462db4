/* Holds each field of a problem against what the target can do. tests/setter/export_test.c fails if
 * the model gets a field that has not been considered. */
#include "setter/export/losses.h"

#include <stdarg.h>

#include "base/map.h"
#include "base/text.h"
#include "package/package.h"

const char *const loss_names[LOSS_KIND_COUNT] = {
    [LOSS_FUNCTION] = "function",   [LOSS_REPEAT] = "repeat", [LOSS_FILES] = "files",
    [LOSS_CASES] = "cases",         [LOSS_MATCH] = "match",   [LOSS_ARGUMENTS] = "arguments",
    [LOSS_CHECKS] = "checks",       [LOSS_BUILD] = "build",   [LOSS_INCLUDE] = "include",
    [LOSS_LANGUAGES] = "languages", [LOSS_LIMITS] = "limits", [LOSS_SCORING] = "scoring",
    [LOSS_EXAMPLES] = "examples",
};

char *losses_name_kinds(unsigned kinds)
{
    AUTO(strlist) names = {0};
    for (int kind = 0; kind < LOSS_KIND_COUNT; kind++) {
        if (kinds & LOSS_BIT(kind))
            strlist_add(&names, loss_names[kind]);
    }
    return strlist_join(&names, ",");
}

void losses_release(struct losses *losses)
{
    ARRAY_EACH (loss, &losses->all)
        free(loss->text);
    ARRAY_RELEASE(&losses->all);
    losses->kinds = 0;
}

void losses_add(struct losses *losses, enum loss_kind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = xvasprintf(format, arguments);
    va_end(arguments);
    ARRAY_EACH (loss, &losses->all) {
        if (text_equal(loss->text, text))
            return;
    }
    ARRAY_PUSH(&losses->all, {kind, TAKE(text)});
    losses->kinds |= LOSS_BIT(kind);
}

const char *losses_case_obstacle(const struct test_case *test)
{
    if (test->is_static)
        return "judge the source";
    if (test->call)
        return "call a function";
    if (test->args.count > 0)
        return "give the program arguments";
    if (program_present(&test->files))
        return "give the program data files";
    if (test->output_files.count > 0)
        return "check the files that the program writes";
    if (test->exit_code != 0)
        return "expect an exit code";
    if (test->any_output)
        return "take any output";
    if (test->match != MATCH_TOKENS && test->match != MATCH_LINES && test->match != MATCH_EXACT &&
        test->match != MATCH_WHITE_DIFF)
        return "match only a pattern or a part of the output";
    return NULL;
}

/* There is one loss for each obstacle, which names the first case that has it. */
static void find_in_cases(struct losses *losses, const struct problem *problem)
{
    AUTO(map) seen = {0};
    ARRAY_EACH (test, &problem->cases) {
        const char *obstacle = losses_case_obstacle(test);
        if (obstacle && !map_get(&seen, obstacle, NULL)) {
            map_put(&seen, obstacle, 0);
            losses_add(losses, LOSS_CASES, "cases that %s, such as %s, are left out", obstacle,
                       test->name);
        }
        if (obstacle)
            continue;
        if (test->match == MATCH_LINES || test->match == MATCH_WHITE_DIFF)
            losses_add(losses, LOSS_MATCH, "output is compared word by word, not line by line");
        if (test->match == MATCH_EXACT)
            losses_add(losses, LOSS_MATCH,
                       "output that must be exact is wrong if it has Windows line ends");
        if (test->skips_validator && program_present(&problem->output_validator))
            losses_add(losses, LOSS_MATCH,
                       "the base's validator also judges the assignment's own tests");
    }
}

static void find_in_running(struct losses *losses, const struct problem *problem)
{
    if (signature_present(&problem->signature))
        losses_add(losses, LOSS_FUNCTION,
                   "only whole programs are taken, as there is no driver for the function; see "
                   "that the statement does not offer it");
    bool repeats = false;
    ARRAY_EACH (test, &problem->cases)
        repeats |= test->repeated;
    if (repeats)
        losses_add(losses, LOSS_REPEAT, "a repeated case is run once, not %d times",
                   problem->repeat.runs);
    if (problem->named_files.input)
        losses_add(losses, LOSS_FILES, "programs must read stdin, not %s",
                   problem->named_files.input);
    if (problem->named_files.output)
        losses_add(losses, LOSS_FILES, "programs must write to stdout, not to %s",
                   problem->named_files.output);
    if (problem->limits.processes > 1 && problem->inclusions.count == 0)
        losses_add(losses, LOSS_LIMITS, "the server sets the number of processes, not %d",
                   problem->limits.processes);
    if (problem->limits.memory_bytes % MIB != 0)
        losses_add(losses, LOSS_LIMITS, "the memory limit is rounded up to a whole MiB");
}

static void find_in_building(struct losses *losses, const struct problem *problem)
{
    ARRAY_EACH (check, &problem->checks)
        losses_add(losses, LOSS_CHECKS, "the check \"%s\" is left out", check->name);
    if (problem->rubric.count > 0)
        losses_add(losses, LOSS_CHECKS, "the rubric is left out");
    if (problem->flags.count > 0)
        losses_add(losses, LOSS_BUILD, "the server's compiler flags replace the assignment's");
    if (problem->rules.macro)
        losses_add(losses, LOSS_BUILD, "the macro %s is not defined", problem->rules.macro);
    if (problem->built_by_make)
        losses_add(losses, LOSS_BUILD, "a submission's Makefile is not used");
}

static void find_in_inclusions(struct losses *losses, const struct problem *problem,
                               const struct export_target *target)
{
    ARRAY_EACH (inclusion, &problem->inclusions) {
        if (!target->has_inclusions)
            losses_add(losses, LOSS_INCLUDE, "the files for %s are not added to submissions",
                       inclusion->language);
        else if (inclusion->imported_as || inclusion->files.entry_point)
            losses_add(losses, LOSS_INCLUDE, "a submission in %s is not started by the grader",
                       inclusion->language);
        else if (text_equal(inclusion->language, "default") && problem->inclusions.count > 1)
            losses_add(losses, LOSS_INCLUDE,
                       "the default files are also added in the languages that have their own");
    }
}

static bool limits_equal(struct limits a, struct limits b)
{
    return a.cpu_ns == b.cpu_ns && a.memory_bytes == b.memory_bytes &&
           a.output_bytes == b.output_bytes;
}

static void find_in_submission_rules(struct losses *losses, const struct problem *problem)
{
    AUTO(package) usual = {0};
    package_init_empty(&usual, "");
    AUTO_FREE char *languages = strlist_join(&problem->languages, ", ");
    if (*languages)
        losses_add(losses, LOSS_LANGUAGES, "every language of the contest is taken, not only %s",
                   languages);
    if (problem->file_writing == WRITING_ALLOWED)
        losses_add(losses, LOSS_FILES, "the package cannot allow programs to write files");
    if (problem->code_bytes > 0)
        losses_add(losses, LOSS_LIMITS, "the server sets the limit on the size of the source");
    if (!limits_equal(problem->compile_limits, usual.problem->compile_limits))
        losses_add(losses, LOSS_LIMITS, "the server sets the compiler's limits");
    if (!limits_equal(problem->validator_limits, usual.problem->validator_limits))
        losses_add(losses, LOSS_LIMITS, "the server sets the validator's limits");
}

int losses_find(struct losses *losses, const struct problem *problem,
                const struct export_target *target, struct error *error)
{
    if (problem->protocol != PROTOCOL_KATTIS && problem->protocol != PROTOCOL_TESTLIB)
        return error_input(error, "its checker or interactor is of a kind that %s cannot run",
                           target->title);
    if (problem->output_only)
        return error_input(error, "it is output-only, which %s does not judge", target->title);
    find_in_running(losses, problem);
    find_in_cases(losses, problem);
    find_in_building(losses, problem);
    find_in_inclusions(losses, problem, target);
    if (!target->has_submission_rules)
        find_in_submission_rules(losses, problem);
    return 0;
}
