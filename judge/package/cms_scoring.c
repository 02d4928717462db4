/* Finds a CMS task's score type and subtasks: in task.yaml if it has them, and else in gen/GEN. */
#include <string.h>

#include "base/text.h"
#include "compare/regex.h"
#include "package/cms.h"

#define GEN_FILE "gen/GEN"
#define MOST_POINTS 1e9
#define USUAL_POINTS 100.0

enum {
    MOST_SUBTASKS = 1000
};

void cms_scoring_release(struct cms_scoring *scoring)
{
    ARRAY_EACH (subtask, &scoring->subtasks)
        ARRAY_RELEASE(&subtask->tests);
    ARRAY_RELEASE(&scoring->subtasks);
    ARRAY_RELEASE(&scoring->statement_tests);
}

static int open_subtask(struct cms_scoring *scoring, const char *points_text, struct error *error)
{
    AUTO_FREE char *word = text_trimmed(points_text);
    double points;
    if (!text_to_double(word, &points) || points < 0 || points > MOST_POINTS)
        return error_input(error, "ST: needs the points of the subtask, not \"%.40s\"", word);
    if (scoring->subtasks.count == 0 && scoring->test_count > 0)
        return error_input(error, "the tests above this line are in no subtask");
    if (scoring->subtasks.count == MOST_SUBTASKS)
        return error_input(error, "more than %d subtasks", MOST_SUBTASKS);
    scoring->type = CMS_GROUP_MIN;
    ARRAY_PUSH(&scoring->subtasks, {.points = points});
    return 0;
}

static bool lies_with_statement(const char *path)
{
    path += strspn(path, TEXT_BLANKS);
    return text_starts_with(path, "testo/") || text_starts_with(path, "statement/");
}

/* A line has the generator's arguments for a test, or a comment that may be a command, or both. */
static int read_gen_line(struct cms_scoring *scoring, const char *line, struct error *error)
{
    const char *mark = strchrnul(line, '#');
    bool has_arguments = line + strspn(line, TEXT_BLANKS) < mark;
    const char *comment = *mark ? mark + 1 + strspn(mark + 1, TEXT_BLANKS) : "";
    bool copies = text_starts_with(comment, "COPY:");
    bool opens = text_starts_with(comment, "ST:");
    if (has_arguments && (copies || opens))
        return error_input(error, "a line cannot have both a test and a command");
    if (opens)
        return open_subtask(scoring, comment + strlen("ST:"), error);
    if (!has_arguments && !copies)
        return 0;
    if (copies && lies_with_statement(comment + strlen("COPY:")))
        ARRAY_PUSH(&scoring->statement_tests, scoring->test_count);
    if (scoring->subtasks.count > 0)
        ARRAY_PUSH(&ARRAY_LAST(&scoring->subtasks)->tests, scoring->test_count);
    scoring->test_count++;
    return 0;
}

static int read_gen(struct cms_scoring *scoring, const char *path, char *text, struct error *error)
{
    for (int number = 1; text; number++) {
        if (read_gen_line(scoring, strsep(&text, "\n"), error) < 0)
            return error_wrap(error, "%s:%d", path, number);
    }
    ARRAY_EACH (subtask, &scoring->subtasks) {
        if (subtask->tests.count == 0)
            return error_input(error, "%s: subtask %td has no tests", path,
                               subtask - scoring->subtasks.items + 1);
    }
    return 0;
}

static void check_gen(struct loader *loader, const struct cms_scoring *scoring, const char *text)
{
    double sum = 0;
    ARRAY_EACH (subtask, &scoring->subtasks)
        sum += subtask->points;
    if (scoring->subtasks.count > 0 && sum != USUAL_POINTS)
        loader_report(loader, SEVERITY_WARNING, GEN_FILE,
                      "the subtasks are worth %g, and CMS demands %g", sum, USUAL_POINTS);
    if (strstr(text, "STDEP:"))
        loader_note(loader, "as in CMS, STDEP: in " GEN_FILE " has no effect");
}

/* Returns false if there is no such file. */
static bool take_gen(struct loader *loader, enum severity severity, struct cms_scoring *scoring)
{
    AUTO_FREE char *text = loader_read_text(loader, severity, GEN_FILE);
    AUTO_FREE char *lines = xstrdup(text);
    AUTO_FREE char *path = loader_path(loader, GEN_FILE);
    if (text && loader_try(loader, severity, read_gen(scoring, path, lines, &loader->error)) &&
        severity == SEVERITY_FATAL)
        check_gen(loader, scoring, text);
    return text != NULL;
}

/* The subtasks that score_type_parameters lists. */
struct subtask_reader {
    struct cms_scoring *scoring;
    size_t next_test; /* for a subtask that is given by a count */
    size_t members;   /* of all the subtasks together */
};

static int take_count(struct subtask_reader *reader, struct cms_subtask *subtask,
                      const struct node *node, struct error *error)
{
    int64_t count = 0;
    if (node_integer(node, 1, LOADER_MOST_CASES, &count, error) < 0)
        return -1;
    if (reader->next_test + (size_t)count > reader->scoring->test_count)
        return node_error(node, error, "the subtasks have more tests than the %zu of n_input",
                          reader->scoring->test_count);
    while (count-- > 0)
        ARRAY_PUSH(&subtask->tests, reader->next_test++);
    return 0;
}

/* CMS calls test 7 "007", and matches a pattern from the start of that. */
static int take_pattern(const struct subtask_reader *reader, struct cms_subtask *subtask,
                        const struct node *node, struct error *error)
{
    AUTO(buffer) pattern = {0};
    buffer_printf(&pattern, "^(?:%s)", node->text);
    for (size_t test = 0; test < reader->scoring->test_count; test++) {
        AUTO(buffer) name = {0};
        buffer_printf(&name, "%03zu", test);
        bool matches;
        if (regex_search(&pattern, false, &name, &matches, error) < 0) {
            error_add_context(error, "%s:%d", node->file, node->line);
            return error_blame(error, ERROR_INPUT);
        }
        if (matches)
            ARRAY_PUSH(&subtask->tests, test);
    }
    return 0;
}

static int take_names(const struct subtask_reader *reader, struct cms_subtask *subtask,
                      const struct node *node, struct error *error)
{
    size_t count = reader->scoring->test_count;
    AUTO_FREE bool *taken = xcalloc(count, sizeof *taken);
    ARRAY_EACH (name, &node->children) {
        int64_t test;
        if (!name->text || !text_to_integer(name->text, &test) || test < 0 || (size_t)test >= count)
            return node_error(name, error, "a test is named by a number from 000 to %03zu",
                              count - 1);
        if (!taken[test])
            ARRAY_PUSH(&subtask->tests, (size_t)test);
        taken[test] = true;
    }
    return 0;
}

static int take_tests(struct subtask_reader *reader, struct cms_subtask *subtask,
                      const struct node *node, struct error *error)
{
    int status;
    if (node->kind != NODE_SCALAR)
        status = take_names(reader, subtask, node, error);
    else if (node->is_quoted || !text_made_of(node->text, TEXT_DIGITS))
        status = take_pattern(reader, subtask, node, error);
    else
        status = take_count(reader, subtask, node, error);
    if (status < 0)
        return -1;
    reader->members += subtask->tests.count;
    if (reader->members > LOADER_MOST_CASES)
        return node_error(node, error, "more than %d cases", LOADER_MOST_CASES);
    return subtask->tests.count > 0 ? 0 : node_error(node, error, "this subtask has no tests");
}

/* A subtask is a list, or a map with the same values under their keys. */
static const struct node *get_value(const struct node *subtask, size_t index, const char *key)
{
    if (subtask->kind != NODE_SEQUENCE)
        return node_get(subtask, key);
    return index < subtask->children.count ? &subtask->children.items[index] : NULL;
}

static int read_subtask(struct subtask_reader *reader, const struct node *node, struct error *error)
{
    bool has_threshold = reader->scoring->type == CMS_GROUP_THRESHOLD;
    const struct node *points = get_value(node, 0, "max_score");
    const struct node *tests = get_value(node, 1, "testcases");
    const struct node *threshold = has_threshold ? get_value(node, 2, "threshold") : NULL;
    if (!node_given(points) || !node_given(tests) || (has_threshold && !node_given(threshold)))
        return node_error(node, error, "a subtask is written as [points, tests%s]",
                          has_threshold ? ", threshold" : "");
    ARRAY_PUSH(&reader->scoring->subtasks, {0});
    struct cms_subtask *subtask = ARRAY_LAST(&reader->scoring->subtasks);
    if (node_number(points, 0, MOST_POINTS, &subtask->points, error) < 0 ||
        node_number(threshold, 0, MOST_POINTS, &subtask->threshold, error) < 0)
        return -1;
    if (has_threshold && subtask->threshold == 0)
        return node_error(threshold, error, "no outcome passes a threshold of 0");
    return take_tests(reader, subtask, tests, error);
}

static int read_stated(struct cms_scoring *scoring, const struct node *type,
                       const struct node *parameters, struct error *error)
{
    static const char *const types[] = {"Sum", "GroupMin", "GroupMul", "GroupThreshold", NULL};
    int choice = CMS_SUM;
    if (node_choice(type, types, &choice, error) < 0)
        return -1;
    scoring->type = (enum cms_score_type)choice;
    if (scoring->type == CMS_SUM) {
        int status = node_number(parameters, 0, MOST_POINTS, &scoring->total_points, error);
        scoring->total_points *= (double)scoring->test_count;
        return status;
    }
    size_t count = parameters->children.count;
    if (parameters->kind != NODE_SEQUENCE || count == 0 || count > MOST_SUBTASKS)
        return node_error(parameters, error, "%s needs a list of 1 to %d subtasks", type->text,
                          MOST_SUBTASKS);
    struct subtask_reader reader = {.scoring = scoring};
    ARRAY_EACH (subtask, &parameters->children) {
        if (read_subtask(&reader, subtask, error) < 0)
            return -1;
    }
    return 0;
}

/* Without what task-maker writes from such a file, the subtasks in it would be lost. */
static void refuse_other_lists(struct loader *loader)
{
    static const char *const names[] = {"gen/cases.gen", "gen/gen.toml"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (loader_has(loader, names[i]))
            loader_report(loader, SEVERITY_FATAL, names[i],
                          "this file is not read; run task-maker, which writes its subtasks down "
                          "for CMS");
    }
}

static void read_implied(struct loader *loader, const struct node *task, size_t count,
                         struct cms_scoring *scoring)
{
    const struct node *stated_count = node_get(task, "n_input");
    if (!take_gen(loader, SEVERITY_FATAL, scoring)) {
        refuse_other_lists(loader);
        scoring->test_count = count;
    } else if (node_given(stated_count) && count != scoring->test_count) {
        loader_report_at(loader, SEVERITY_FATAL, stated_count,
                         "n_input is %zu, but " GEN_FILE " has %zu test%s", count,
                         scoring->test_count, text_plural(scoring->test_count));
    }
    scoring->total_points = USUAL_POINTS;
    loader_try(loader, SEVERITY_FATAL,
               node_number(node_get(task, "total_value"), 0, MOST_POINTS, &scoring->total_points,
                           &loader->error));
}

void cms_scoring_read(struct loader *loader, const struct node *task, size_t found,
                      struct cms_scoring *scoring)
{
    const struct node *type = node_get(task, "score_type");
    const struct node *parameters = node_get(task, "score_type_parameters");
    const struct node *stated_count = node_get(task, "n_input");
    int64_t count = (int64_t)found;
    loader_try(loader, SEVERITY_FATAL,
               node_integer(stated_count, 1, LOADER_MOST_CASES, &count, &loader->error));
    if (!node_given(type) || !node_given(parameters) || !node_given(stated_count)) {
        if (node_given(type) || node_given(parameters))
            loader_note(loader, "as in CMS, score_type and score_type_parameters count only "
                                "together, and with n_input");
        read_implied(loader, task, (size_t)count, scoring);
        return;
    }
    AUTO(cms_scoring) overridden = {0};
    take_gen(loader, SEVERITY_WARNING, &overridden);
    if (overridden.test_count == (size_t)count)
        SWAP(scoring->statement_tests, overridden.statement_tests);

    /* A task that lacks tests is refused, and may claim so many that its patterns take hours. */
    scoring->test_count = (size_t)count;
    if (scoring->test_count <= found)
        loader_try(loader, SEVERITY_FATAL, read_stated(scoring, type, parameters, &loader->error));
}
