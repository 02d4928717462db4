/* Plans one case of a generators.yaml: its call, its seed and its files. */
#include <inttypes.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "codec/digest.h"
#include "codec/yaml_writer.h"
#include "compare/regex.h"
#include "package/generators.h"
#include "package/generators_yaml.h"
#include "package/sources.h"

#define COUNT_MARK "{count}"
#define NAME_MARK "{name}"

enum {
    MOST_TRIES = 10000
};

struct case_planner {
    struct loader *loader;
    const struct case_rule *rule;
    struct planned_case *planned;
    const char *stem; /* the path of its files, without their extensions */
    bool is_judged;
};

struct inherited inherited_in(const struct node *map, struct inherited above)
{
    const struct node *solution = node_get(map, "solution");
    const struct node *salt = node_get(map, "random_salt");
    const struct node *retries = node_get(map, "retries");
    return (struct inherited){solution ? solution : above.solution,
                              node_given(salt) ? salt : above.salt,
                              node_given(retries) ? retries : above.retries};
}

/* An entry that is only text is a command, or else the input to copy. */
static bool is_bare_copy(const struct node *node)
{
    return node->kind == NODE_SCALAR && text_ends_with(node->text, ".in");
}

static const struct node *command_of(const struct node *node)
{
    return node->kind == NODE_SCALAR && !is_bare_copy(node) ? node : node_get(node, "generate");
}

/* Finds "{seed}" or "{seed:12}", whose number is only there to change the command. */
static const char *find_seed(const char *text, size_t *length)
{
    for (; (text = strstr(text, "{seed")); text++) {
        const char *end = text + strlen("{seed");
        size_t digits = *end == ':' ? strspn(end + 1, TEXT_DIGITS) : 0;
        end += digits > 0 ? digits + 1 : 0;
        *length = (size_t)(end + 1 - text);
        if (*end == '}')
            return text;
    }
    return NULL;
}

bool case_rule_varies(const struct case_rule *rule)
{
    const struct node *command = command_of(rule->node);
    size_t length;
    return command && command->text &&
           (strstr(command->text, COUNT_MARK) || find_seed(command->text, &length));
}

/* A generator that is listed with its files starts from the first of them. */
static int add_listed_generator(struct package *package, const struct node *list, size_t *index,
                                struct error *error)
{
    AUTO(strlist) names = {0};
    AUTO(program) program = {.name = path_join(GENERATORS_FOLDER, list->key),
                             .from_package = true,
                             .first_is_entry = true};
    if (node_words(list, &names, error) < 0)
        return -1;
    ARRAY_EACH (name, &names) {
        AUTO_FREE char *path =
            xasprintf("%s/" GENERATORS_FOLDER "/%s", package->problem->path, *name);
        if (!path_is_file(path))
            return error_input(error, "%s needs the file %s, which is missing", list->key, *name);
        program_add_file(&program, path_name(*name), path);
    }
    if (!program_present(&program))
        return error_input(error, "the generator %s is listed with no files", list->key);
    return generators_add_take(package, &program, list->key, index, error);
}

static int find_generator(const struct case_planner *planner, const char *word, size_t *index,
                          struct error *error)
{
    struct package *package = planner->loader->package;
    struct generation *generation = &package->materials.generation;
    const struct node *list = node_get(planner->rule->dependencies, word);
    bool is_new = generation_find_generator(generation, word) == NO_INDEX;
    if (list && is_new && add_listed_generator(package, list, index, error) < 0)
        return -1;
    if (generators_find(package, word, index, error) < 0)
        return -1;
    generation->generators.items[*index].seeding = SEEDING_MARKED;
    generation->generators.items[*index].writes_files = true;
    return 0;
}

static uint32_t seed_of(const struct case_rule *rule, const char *command)
{
    const struct node *salt = rule->inherited.salt;
    AUTO_FREE char *trimmed = text_trimmed(command);
    AUTO(buffer) text = {0};
    buffer_append_text(&text, salt && salt->text ? salt->text : "");
    if (rule->count != 1)
        buffer_printf(&text, ":%" PRId64, rule->count - 1);
    buffer_append_text(&text, trimmed);
    return digest_sha512_tail(text.data) & INT32_MAX;
}

/* Adds WORD with the plain mark for a seed, and counts the seeds. */
static void add_argument(struct strlist *args, const char *word, int *seeds)
{
    AUTO(buffer) plain = {0};
    size_t length;
    for (const char *seed; (seed = find_seed(word, &length)); word = seed + length, ++*seeds)
        buffer_printf(&plain, "%.*s" SEED_MARK, (int)(seed - word), word);
    buffer_append_text(&plain, word);
    strlist_add_take(args, text_replaced(buffer_text(&plain), NAME_MARK, GENERATED_STEM));
}

static int add_call(struct case_planner *planner, const char *text, int tries, struct error *error)
{
    const struct case_rule *rule = planner->rule;
    struct generation *generation = &planner->loader->materials->generation;
    AUTO(buffer) command = {0};
    AUTO(strlist) words = {0};
    AUTO_FREE char *count = xasprintf("%" PRId64, rule->count);
    buffer_append_text(&command, text);
    if (problem_replace_constants(planner->loader->problem, &command, DOCUMENT_MOST_BYTES, error) <
        0)
        return -1;
    if (node_get(rule->node, "count"))
        buffer_replace(&command, COUNT_MARK, count);
    if (!strlist_split_quoted(&words, buffer_text(&command)))
        return error_input(error, "the command has a quote that is not closed");
    AUTO_FREE char *word = strlist_take_first(&words);
    size_t generator;
    if (!word)
        return error_input(error, "the command is empty");
    if (!loader_charge(planner->loader, command.data))
        return 0;
    if (find_generator(planner, word, &generator, error) < 0)
        return -1;

    planner->planned->call = generation->calls.count;
    ARRAY_PUSH(&generation->calls, {.name = xstrdup(rule->name),
                                    .generator = generator,
                                    .seed = seed_of(rule, command.data),
                                    .tries = tries,
                                    .is_model = planner->is_judged});
    int seeds = 0;
    ARRAY_EACH (argument, &words)
        add_argument(&ARRAY_LAST(&generation->calls)->args, *argument, &seeds);
    return seeds > 1 ? error_input(error, SEED_MARK " may appear only once") : 0;
}

static int plan_call(struct case_planner *planner, struct error *error)
{
    const struct node *command = command_of(planner->rule->node);
    AUTO_FREE char *text = NULL;
    AUTO_FREE char *salt = NULL;
    int64_t tries = 1;
    if (node_text(command, &text, error) < 0 ||
        node_text(planner->rule->inherited.salt, &salt, error) < 0 ||
        node_integer(planner->rule->inherited.retries, 1, MOST_TRIES, &tries, error) < 0)
        return -1;
    if (text && add_call(planner, text, (int)tries, error) < 0)
        return error_wrap(error, "%s:%d", command->file, command->line);
    return 0;
}

/* Replaces any file that was planned for PATH. */
static void add_file_take(struct planned_case *planned, char *path, enum planned_kind kind,
                          char *source)
{
    struct planned_file *place = NULL;
    ARRAY_EACH (file, &planned->files) {
        if (text_equal(file->path, path))
            place = file;
    }
    if (!place) {
        ARRAY_PUSH(&planned->files, {0});
        place = ARRAY_LAST(&planned->files);
    }
    replace_take(&place->path, path);
    replace_take(&place->source, source);
    place->kind = kind;
}

static char *path_with(const struct case_planner *planner, const char *extension)
{
    return xasprintf("%s%s", planner->stem, extension);
}

static int plan_copies(struct case_planner *planner, struct error *error)
{
    const struct node *node = planner->rule->node;
    const struct node *copy = is_bare_copy(node) ? node : node_get(node, "copy");
    AUTO_FREE char *name = NULL;
    if (node_text(copy, &name, error) < 0)
        return -1;
    if (!name)
        return 0;
    if (copy == node)
        name[strlen(name) - strlen(".in")] = '\0';
    for (const char *const *extension = case_extensions; *extension; extension++) {
        AUTO_FREE char *source = xasprintf("%s/" GENERATORS_FOLDER "/%s%s",
                                           planner->loader->problem->path, name, *extension);
        if (path_is_file(source))
            add_file_take(planner->planned, path_with(planner, *extension), PLANNED_COPY,
                          TAKE(source));
    }
    if (planner->planned->files.count == 0)
        return node_error(copy, error, "there is no " GENERATORS_FOLDER "/%s.in to copy", name);
    return 0;
}

int planned_case_add_settings(struct loader *loader, struct planned_case *planned, const char *name,
                              const struct node *map, struct error *error)
{
    AUTO(buffer) text = {0};
    if (node_check_map(map, NULL, error) < 0 || node_write(map, &text, error) < 0)
        return -1;
    if (loader_charge(loader, text.data))
        add_file_take(planned, loader_path(loader, name), PLANNED_SETTINGS, buffer_take(&text));
    return 0;
}

static int plan_link(struct case_planner *planner, const struct node *value, struct error *error)
{
    static const char *const targets[] = {
        "in", "in.statement", "in.download", "ans", "ans.statement", "ans.download", NULL};
    const struct node *link = node_get(value, "link");
    int target = 0;
    if (!node_given(link) || value->children.count > 1 || !strchr(value->key, '.'))
        return node_error(value, error, "%s must be text", value->key);
    if (node_choice(link, targets, &target, error) < 0)
        return -1;
    if (node_get(node_get(planner->rule->node, link->text), "link"))
        return node_error(link, error, "%s is a link too", link->text);
    add_file_take(planner->planned, xasprintf("%s.%s", planner->stem, value->key), PLANNED_LINK,
                  xasprintf("%s.%s", planner->stem, link->text));
    return 0;
}

static int plan_written_file(struct case_planner *planner, const struct node *value,
                             struct error *error)
{
    if (text_equal(value->key, "yaml") && value->kind == NODE_MAP) {
        AUTO_FREE char *name = xasprintf("data/%s.yaml", planner->rule->name);
        return planned_case_add_settings(planner->loader, planner->planned, name, value, error);
    }
    if (value->kind != NODE_SCALAR)
        return plan_link(planner, value, error);
    bool is_ended = !*value->text || text_ends_with(value->text, "\n");
    if (loader_charge(planner->loader, value->text))
        add_file_take(planner->planned, xasprintf("%s.%s", planner->stem, value->key), PLANNED_TEXT,
                      xasprintf("%s%s", value->text, is_ended ? "" : "\n"));
    return 0;
}

static int plan_written_files(struct case_planner *planner, struct error *error)
{
    for (const char *const *extension = case_extensions; *extension; extension++) {
        const struct node *value = node_get(planner->rule->node, *extension + 1);
        if (node_given(value) && plan_written_file(planner, value, error) < 0)
            return -1;
    }
    return 0;
}

static int add_patterns(struct loader *loader, const struct node *node, struct strlist *patterns,
                        struct error *error)
{
    AUTO(strlist) given = {0};
    if (!node)
        return 0;
    if (node_items(node, &given, error) < 0)
        return -1;
    ARRAY_EACH (text, &given) {
        AUTO(buffer) pattern = {0};
        buffer_append_text(&pattern, *text);
        if (regex_check(&pattern, error) < 0)
            return error_wrap(error, "%s:%d", node->file, node->line);
    }
    if (loader_charge_list(loader, &given))
        strlist_add_all(patterns, &given);
    return 0;
}

static int plan_patterns(struct case_planner *planner, struct error *error)
{
    struct loader *loader = planner->loader;
    struct planned_case *planned = planner->planned;
    const struct node *match = node_get(planner->rule->node, "match");
    if (!match || match->kind != NODE_MAP)
        return add_patterns(loader, match, &planned->input_patterns, error);
    if (node_check_map(match, (const char *const[]){"in", "ans", NULL}, error) < 0 ||
        add_patterns(loader, node_get(match, "in"), &planned->input_patterns, error) < 0)
        return -1;
    return add_patterns(loader, node_get(match, "ans"), &planned->answer_patterns, error);
}

int planned_solution_find(struct loader *loader, const struct node *node, size_t *index,
                          struct error *error)
{
    struct generation *generation = &loader->materials->generation;
    AUTO_FREE char *given = NULL;
    if (node_text(node, &given, error) < 0)
        return -1;
    const char *name = given + strspn(given, "/");
    for (*index = 0; *index < generation->solutions.count; ++*index) {
        if (text_equal(generation->solutions.items[*index].name, name))
            return 0;
    }
    *index = NO_INDEX;
    if (!*name || !loader_has(loader, name))
        return node_error(node, error, "the solution \"%s\" does not exist", given);
    AUTO_FREE char *path = loader_path(loader, name);
    AUTO(program) solution = {0};
    if (sources_gather_example(&solution, path, name, error) < 0)
        return -1;
    *index = generation->solutions.count;
    ARRAY_PUSH(&generation->solutions, {0});
    SWAP(*ARRAY_LAST(&generation->solutions), solution);
    return 0;
}

static int plan_answer(struct case_planner *planner, struct error *error)
{
    const struct problem *problem = planner->loader->problem;
    const struct node *solution = planner->rule->inherited.solution;
    const char *name = planner->rule->name;
    struct planned_case *planned = planner->planned;
    bool converses = problem->interactive || problem->passes > 1;
    bool has_solution = planner->is_judged && (!solution || node_given(solution));
    if (path_within(name, "invalid_input") || path_within(name, "invalid_inputs") ||
        path_within(name, "testing_tool_test"))
        planned->answer_source = ANSWER_NOT_NEEDED;
    else if (converses && planner->is_judged)
        planned->answer_source = ANSWER_EMPTY;
    else if (!has_solution || planner->loader->materials->generation.empty_answers)
        planned->answer_source = ANSWER_NOT_MADE;
    if (converses && has_solution && path_within(name, "sample"))
        planned->interaction_path = path_with(planner, ".interaction");
    return has_solution && solution
               ? planned_solution_find(planner->loader, solution, &planned->solution, error)
               : 0;
}

static bool plans_file(const struct case_planner *planner, const char *extension)
{
    AUTO_FREE char *path = path_with(planner, extension);
    ARRAY_EACH (file, &planner->planned->files) {
        if (text_equal(file->path, path))
            return true;
    }
    return false;
}

int case_rule_plan(struct loader *loader, const struct case_rule *rule, struct error *error)
{
    AUTO_FREE char *stem = xasprintf("%s/data/%s", loader->problem->path, rule->name);
    struct planned_case *planned = generation_add_case(&loader->materials->generation, rule->name);
    bool is_sample = path_within(rule->name, "sample");
    struct case_planner planner = {loader, rule, planned, stem,
                                   .is_judged = is_sample || path_within(rule->name, "secret") ||
                                                path_within(rule->name, "fuzz")};
    if (plan_call(&planner, error) < 0 || plan_copies(&planner, error) < 0 ||
        plan_written_files(&planner, error) < 0 || plan_patterns(&planner, error) < 0)
        return -1;
    if (planned->call != NO_INDEX || plans_file(&planner, ".in")) {
        planned->input_path = path_with(&planner, ".in");
        planned->answer_path = path_with(&planner, ".ans");
        return plan_answer(&planner, error);
    }
    bool is_for_show = is_sample && (plans_file(&planner, ".in.statement") ||
                                     plans_file(&planner, ".interaction"));
    return is_for_show ? 0
                       : node_error(rule->node, error, "%s needs generate, copy or in", rule->name);
}
