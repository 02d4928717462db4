/* Calls in Python, which the driver compiles as it runs. */
#include "base/embed.h"
#include "engine/call/call_language.h"
#include "engine/call/driver_files.h"

EMBED(python_caller, "engine/drivers/judge_call.py");

static void add_driver(struct recipe *recipe, const char *support, const struct calls *calls)
{
    (void)support;
    AUTO(buffer) data = {0};
    buffer_append_text(&data, "PRELUDE = ");
    driver_quote_python(&data, calls->problem->prelude ? calls->problem->prelude : "");
    buffer_append_text(&data, "\nCALLS = {\n");
    ARRAY_EACH (test, &calls->tests) {
        buffer_printf(&data, "%zu: (", call_number(calls->problem, *test));
        driver_quote_python(&data, (*test)->call);
        buffer_printf(&data, ", %s),\n", test_case_returned_file(*test) ? "True" : "False");
    }
    buffer_append_text(&data, "}\n");
    driver_add_python(recipe, python_caller, data.data);
}

const struct call_language calls_in_python = {
    .language = "python3", .types_count = true, .add_driver = add_driver};
