/* Functions in C#. The driver finds the method by reflection. */
#include "function/binding.h"

#include <ctype.h>

#include "base/embed.h"

EMBED(csharp_template, "function/drivers/driver.cs.in");

static const struct dialect dialect = {
    .language = "csharp",
    .keywords = " class new struct this ",
    .operators = " => == != <= >= ",
    .string_prefixes = "",
    .raw_prefixes = "",
    .line_comment = "//",
    .block_comments = true,
};

static char *declare(const struct signature *signature, const char *owner, const char *name)
{
    AUTO_FREE char *capitalized = xasprintf("%c%s", toupper((unsigned char)*name), name + 1);
    AUTO_FREE char *head = binding_declare(&binding_csharp, signature, capitalized, "");
    return owner ? xasprintf("public class %s { public %s }", owner, head) : TAKE(head);
}

static void write_call(struct call *call, const struct survey *survey)
{
    if (survey_lacks_class(survey, "ListNode"))
        buffer_append_text(&call->classes, "#define JUDGE_LACKS_ListNode\n");
    if (survey_lacks_class(survey, "TreeNode"))
        buffer_append_text(&call->classes, "#define JUDGE_LACKS_TreeNode\n");
}

/* A `using` that the solution repeats draws only a warning. */
static void adjust_driver(struct driver *driver, const struct survey *survey)
{
    (void)survey;
    buffer_append_text(&driver->preface, "using System;using System.Collections;using System.Linq;"
                                         "using System.Collections.Generic;using System.Text;");
}

const struct binding binding_csharp = {
    .language = "csharp",
    .dialect = &dialect,
    .scalars =
        (const struct scalar[]){
            {VALUE_DOUBLE, "double", " double "},
            {VALUE_LONG, "long", " long uint "},
            {VALUE_INT, "int", " int "},
            {VALUE_BOOL, "bool", " bool "},
            {VALUE_STRING, "string", " string String "},
            {VALUE_CHAR, "char", " char "},
            {VALUE_VOID, "void", " void "},
            {0},
        },
    .array_before = "",
    .array_after = "[]",
    .declare = declare,
    .list_functions = survey_braces,
    .find_start = program_start_find_main,
    .has_classes = true,
    .needs_class = true,
    .respells_names = true,
    .other_types = " short byte float ref out ",
    .array_marks = " [ ",
    .array_generics = " IList List IEnumerable ICollection ",
    .exact_types = true,
    .start = "Main",
    .any_start = "a Main",
    .misfit = "has the wrong parameters or result",
    .template = csharp_template,
    .placement = PLACEMENT_BESIDE,
    .driver_extension = ".cs",
    .write_call = write_call,
    .adjust_driver = adjust_driver,
};
