/* Reads the checker, the interactor and the input validators that a plain folder's judge.yaml
 * names. */
#include "package/judge_yaml.h"
#include "package/programs.h"

static int read_checker(struct loader *loader, const struct node *node, bool is_interactor,
                        struct error *error)
{
    struct problem *problem = loader->problem;
    AUTO_FREE char *name = NULL;
    if (judge_yaml_read_name(loader, node, &name, error) < 0)
        return -1;
    if (!name)
        return 0;
    AUTO_FREE char *path = loader_path(loader, name);
    if ((is_interactor ? package_use_interactor(loader->package, path, NULL, error)
                       : package_use_checker(loader->package, path, error)) < 0)
        return error_wrap(error, "%s:%d", node->file, node->line);
    struct program *program = is_interactor ? &problem->interactor : &problem->output_validator;
    replace_take(&program->name, TAKE(name));
    program->from_package = true;
    return 0;
}

static int read_validator(struct loader *loader, const struct node *node, struct error *error)
{
    AUTO_FREE char *name = NULL;
    AUTO(program) program = {0};
    if (judge_yaml_read_name(loader, node, &name, error) < 0)
        return -1;
    if (!name)
        return 0;
    AUTO_FREE char *path = loader_path(loader, name);
    if (programs_gather(&program, path, name, error) < 0)
        return -1;
    programs_add_input_validator(loader, &program);
    return 0;
}

static void read_validators(struct loader *loader, const struct node *node)
{
    enum severity severity = loader_generation_severity(loader);
    if (node->kind != NODE_SEQUENCE)
        loader_try(loader, severity, read_validator(loader, node, &loader->error));
    for (size_t i = 0; node->kind == NODE_SEQUENCE && i < node->children.count; i++)
        loader_try(loader, severity,
                   read_validator(loader, &node->children.items[i], &loader->error));
    ARRAY_EACH (test, &loader->problem->cases) {
        if (!test->input_path)
            continue;
        struct data_check *check = loader_add_check(loader, test, VALIDITY_VALID);
        for (size_t i = 0; i < loader->materials->input_validators.count; i++)
            ARRAY_PUSH(&check->input_args, {0});
    }
}

void judge_yaml_read_judging_programs(struct loader *loader, const struct node *root)
{
    struct error *error = &loader->error;
    loader_try(loader, SEVERITY_FATAL,
               read_checker(loader, node_get(root, "interactor"), true, error));
    loader_try(loader, SEVERITY_FATAL,
               read_checker(loader, node_get(root, "checker"), false, error));
    if (node_get(root, "validators") && loader_wants_materials(loader))
        read_validators(loader, node_get(root, "validators"));
    struct materials *materials = loader->materials;
    if (materials->examples.count == 0 && program_present(&materials->generation.reference))
        materials_add_reference_example(materials, &materials->generation.reference);
}
