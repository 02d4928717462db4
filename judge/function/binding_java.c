/* Functions in Java. The driver finds the method by reflection. */
#include "function/binding.h"

#include <string.h>

#include "base/embed.h"
#include "source/outline.h"

EMBED(java_template, "function/drivers/driver.java.in");
EMBED(java_notation, "function/drivers/notation.java.in");
EMBED(java_pair, "function/drivers/pair.java.in");
EMBED(java_list_node, "function/drivers/list_node.java.in");
EMBED(java_tree_node, "function/drivers/tree_node.java.in");
EMBED(java_node, "function/drivers/node.java.in");

static char *declare(const struct signature *signature, const char *owner, const char *name)
{
    AUTO_FREE char *head = binding_declare(&binding_java, signature, name, "");
    return owner ? xasprintf("class %s { public %s }", owner, head) : TAKE(head);
}

static void outline_source(struct outline *outline, const struct source *source)
{
    outline_init(outline, dialect_find(binding_java.language), source->text, source->length);
}

static void write_call(struct call *call, const struct survey *survey)
{
    const char *owner = survey->function.owner;
    AUTO(outline) outline;
    outline_source(&outline, survey->function.source);
    if (outline.package)
        replace_take(&call->owner, xasprintf("%s.%s", outline.package, owner));
}

/* The imports find the helpers in the driver's package. */
static void adjust_driver(struct driver *driver, const struct survey *survey)
{
    AUTO(outline) outline;
    outline_source(&outline, driver->host);
    driver->main_class = xstrdup("judge_driver.Driver");
    buffer_append_text(&driver->preface, DRIVER_JAVA_IMPORTS);
    driver->preface_offset = outline.package_end;
    ARRAY_PUSH(&driver->helpers, {"judge_driver/Pair.java", java_pair});
    if (survey_lacks_class(survey, "ListNode"))
        ARRAY_PUSH(&driver->helpers, {"judge_driver/ListNode.java", java_list_node});
    if (survey_lacks_class(survey, "TreeNode"))
        ARRAY_PUSH(&driver->helpers, {"judge_driver/TreeNode.java", java_tree_node});
    if (survey_lacks_class(survey, "Node"))
        ARRAY_PUSH(&driver->helpers, {"judge_driver/Node.java", java_node});
}

const struct binding binding_java = {
    .language = "java",
    .scalars =
        (const struct scalar[]){
            {VALUE_DOUBLE, "double", " double Double "},
            {VALUE_LONG, "long", " long Long "},
            {VALUE_INT, "int", " int Integer "},
            {VALUE_BOOL, "boolean", " boolean Boolean "},
            {VALUE_STRING, "String", " String "},
            {VALUE_CHAR, "char", " char Character "},
            {VALUE_VOID, "void", " void "},
            {0},
        },
    .array_before = "",
    .array_after = "[]",
    .declare = declare,
    .list_functions = survey_braces,
    .has_classes = true,
    .has_all_nodes = true,
    .needs_class = true,
    .other_types = " short byte float ",
    .array_marks = " [ ... ",
    .array_generics = " List ArrayList ",
    .exact_types = true,
    .start = "main",
    .any_start = "a main",
    .misfit = "has the wrong parameters or result",
    .template = java_template,
    .notation_template = java_notation,
    .placement = PLACEMENT_BESIDE,
    .driver_extension = ".java",
    .write_call = write_call,
    .adjust_driver = adjust_driver,
};

static void cut(struct buffer *log, char *start, size_t length)
{
    memmove(start, start + length, (size_t)(log->data + log->length - start) - length);
    buffer_set_length(log, log->length - length);
}

void driver_hide_imports(struct buffer *log)
{
    const size_t length = strlen(DRIVER_JAVA_IMPORTS);
    for (char *at = log->data; at && (at = strstr(at, DRIVER_JAVA_IMPORTS));) {
        cut(log, at, length);
        char *caret_line = strchr(at, '\n');
        if (caret_line && strspn(caret_line + 1, " ") >= length)
            cut(log, caret_line + 1, length);
    }
}
