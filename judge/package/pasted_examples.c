/* Surveys the solution, and writes each example into the files of a case. */
#include "package/pasted_examples.h"

#include "base/file.h"
#include "base/path.h"
#include "codec/charset.h"
#include "codec/encoding.h"
#include "function/binding.h"
#include "function/inference.h"
#include "function/packing.h"
#include "package/loader.h"

enum {
    MOST_EXAMPLES_BYTES = 16 * MIB
};

struct solution_text {
    ARRAY(struct source) sources;
    struct strlist texts;
};

static void solution_text_release(struct solution_text *solution)
{
    ARRAY_RELEASE(&solution->sources);
    strlist_release(&solution->texts);
}

static int read_examples(struct examples *examples, const char *path, struct error *error)
{
    AUTO(buffer) text = {0};
    if (encoding_read_file(path, MOST_EXAMPLES_BYTES, &text, error) < 0)
        return -1;
    charset_mend(&text);
    return examples_parse(examples, &text, error) < 0 ? error_wrap(error, "%s", path) : 0;
}

static int read_solution(struct solution_text *solution, const struct program *program,
                         const struct languages *languages, struct error *error)
{
    ARRAY_EACH (file, &program->files) {
        AUTO(buffer) text = {0};
        if (file->uncompiled || (program->files.count > 1 && !languages_own(languages, file->name)))
            continue;
        if (encoding_read_file(file->path, SURVEY_MOST_BYTES, &text, error) < 0)
            return -1;
        size_t length = text.length;
        strlist_add_take(&solution->texts, buffer_take(&text));
        ARRAY_PUSH(&solution->sources,
                   {file->name, file->name, *ARRAY_LAST(&solution->texts), length, true});
    }
    return 0;
}

static int find_signature(struct loader *loader, const struct pasted_examples *request,
                          const struct examples *examples, struct error *error)
{
    if (languages_init(&loader->languages, error) < 0)
        return -1;
    const struct language *language =
        languages_detect(&loader->languages, request->solution, error);
    if (!language)
        return -1;
    const struct binding *binding = binding_find(language->counts_as);
    if (!binding)
        return error_input(error, "the judge cannot call a function in %s", language->title);
    AUTO(solution_text) solution = {0};
    if (read_solution(&solution, request->solution, &loader->languages, error) < 0)
        return -1;
    AUTO(survey) survey;
    survey_init(&survey, binding, NULL, &(struct strlist){0}, solution.sources.items,
                solution.sources.count);
    return signature_infer(&loader->problem->signature, &survey, examples, request->function,
                           &loader->problem->notes, error);
}

static const struct value_type *output_type(const struct signature *signature)
{
    if (signature->shows_parameter)
        return &signature_parameter(signature, signature->shown_parameter)->type;
    return signature->style == CALL_ROUND_TRIP ? &signature->methods.items->result
                                               : &signature->result;
}

/* Those of LEVELS that are above any nodes of TYPE, whose own order is never free. */
static unsigned levels_above_nodes(const struct value_type *type, unsigned levels)
{
    if (!value_kind_is_node(value_type_base(type)))
        return levels;
    return levels & (unsigned)((1ULL << value_type_depth(type)) - 1);
}

static int find_unordered_levels(const struct signature *signature, enum any_order order,
                                 unsigned *levels, struct error *error)
{
    *levels = order == ANY_ORDER_NESTED ? ~0U : order == ANY_ORDER_OUTER;
    *levels = levels_above_nodes(output_type(signature), *levels);
    ARRAY_EACH (method, &signature->methods)
        *levels = levels_above_nodes(&method->result, *levels);
    if (signature->style == CALL_SCRIPT) /* whose results are in an array of their own */
        *levels <<= 1;
    if (order != ANY_ORDER_NONE && *levels == 0)
        return error_input(error,
                           "a result is a list or a tree of nodes, whose order cannot be free");
    return 0;
}

/* Drivers write no nodes as [], and a tree without the nulls at its end. */
static void respell_nodes(const struct value_type *type, struct notation *value)
{
    for (size_t i = 0; type->item && i < value->items.count; i++)
        respell_nodes(type->item, &value->items.items[i]);
    if (!value_kind_is_node(type->kind))
        return;
    if (value->kind == NOTATION_NULL) {
        value->kind = NOTATION_ARRAY;
        buffer_release(&value->text);
    }
    for (; value->items.count > 0 && ARRAY_LAST(&value->items)->kind == NOTATION_NULL;
         value->items.count--)
        notation_release(ARRAY_LAST(&value->items));
}

static void respell_output(const struct signature *signature, struct printed_example *example)
{
    struct notation *output = ARRAY_LAST(&example->output.items);
    if (!signature->shows_node_value)
        respell_nodes(output_type(signature), output);
    for (size_t i = 0; signature->style == CALL_SCRIPT && i < output->items.count; i++)
        respell_nodes(&packing_find_callee(signature, example->input.items.items, i)->result,
                      &output->items.items[i]);
}

static int write_values(struct workspace *folder, const char *stem, const char *extension,
                        const struct notation *values, char **path, struct error *error)
{
    AUTO_FREE char *name = xasprintf("%s%s", stem, extension);
    AUTO(buffer) text = {0};
    notation_write_list(&text, values);
    buffer_append_char(&text, '\n');
    *path = path_join(folder->path, name);
    return file_write_at(folder->fd, name, text.data, text.length, 0644, error);
}

static int add_case(struct problem *problem, struct printed_example *example,
                    unsigned unordered_levels, struct error *error)
{
    respell_output(&problem->signature, example);
    ARRAY_PUSH(&problem->cases, {.name = xasprintf("%zu", problem->cases.count + 1),
                                 .sample = true,
                                 .full_feedback = true,
                                 .match = MATCH_NOTATION,
                                 .unordered_levels = unordered_levels});
    struct test_case *test = ARRAY_LAST(&problem->cases);
    struct workspace *folder = &problem->made_files;
    if (write_values(folder, test->name, ".in", &example->input, &test->input_path, error) < 0)
        return -1;
    return write_values(folder, test->name, ".ans", &example->output, &test->answer_path, error);
}

int pasted_examples_load(struct package *package, const struct pasted_examples *request,
                         struct error *error)
{
    package_init_empty(package, path_name(request->path));
    struct problem *problem = package->problem;
    problem->title = xstrdup(problem->name);

    AUTO(loader) loader = {.package = package, .problem = problem};
    AUTO(examples) examples = {0};
    unsigned levels;
    if (read_examples(&examples, request->path, error) < 0 ||
        find_signature(&loader, request, &examples, error) < 0 ||
        find_unordered_levels(&problem->signature, request->any_order, &levels, error) < 0 ||
        workspace_init(&problem->made_files, NULL, error) < 0)
        return -1;
    ARRAY_EACH (example, &examples.all) {
        if (packing_check_example(&problem->signature, example, error) < 0)
            return error_wrap(error, "%s", request->path);
        if (add_case(problem, example, levels, error) < 0)
            return -1;
    }
    loader_close_group(&loader, problem->groups.count - 1);
    return 0;
}
