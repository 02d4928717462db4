/* Functions in Python. The types are checked only when the driver runs. */
#include "function/binding.h"

#include "base/embed.h"

EMBED(python_template, "function/drivers/driver.py.in");
EMBED(python_notation, "function/drivers/notation.py.in");

static char *declare(const struct signature *signature, const char *owner, const char *name)
{
    AUTO_FREE char *parameters = binding_name_parameters(&binding_python, signature, ": ");
    AUTO_FREE char *result = binding_type(&binding_python, &signature->result);
    AUTO_FREE char *head =
        xasprintf("def %s(%s%s) -> %s", name, owner ? "self, " : "", parameters, result);
    return owner ? xasprintf("class %s: %s", owner, head) : TAKE(head);
}

static void write_call(struct call *call, const struct survey *survey)
{
    call->result = binding_type(&binding_python, &survey->signature->result);
}

const struct binding binding_python = {
    .language = "python3",
    .scalars =
        (const struct scalar[]){
            {.kind = VALUE_DOUBLE, .spelling = "float"},
            {.kind = VALUE_LONG, .spelling = "int"},
            {.kind = VALUE_INT, .spelling = "int"},
            {.kind = VALUE_BOOL, .spelling = "bool"},
            {.kind = VALUE_STRING, .spelling = "str"},
            {0},
        },
    .array_before = "List[",
    .array_after = "]",
    .declare = declare,
    .list_functions = survey_python,
    .has_classes = true,
    .has_all_nodes = true,
    .is_untyped = true,
    .start = "code",
    .any_start = "code that runs",
    .misfit = "has the wrong parameters",
    .template = python_template,
    .notation_template = python_notation,
    .placement = PLACEMENT_BESIDE,
    .driver_extension = ".py",
    .write_call = write_call,
};
