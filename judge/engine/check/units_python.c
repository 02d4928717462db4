/* Unit tests in Python, with unittest or pytest. */
#include "base/embed.h"
#include "engine/call/driver_files.h"
#include "engine/check/unit_framework.h"

EMBED(python_tester, "engine/drivers/judge_units.py");

static int adapt(struct recipe *recipe, const char *support, const void *check, struct error *error)
{
    (void)support;
    AUTO(strlist) tests = {0};
    AUTO(buffer) data = {0};
    if (unit_files_add(recipe, check, &tests, error) < 0)
        return -1;
    const struct recipe_file *fixtures = recipe_find_file(recipe, "conftest.py");
    if (fixtures && fixtures->supplied)
        strlist_add_unique(&tests, fixtures->name);
    driver_list_python(&data, "TESTS", &tests);
    driver_add_python(recipe, python_tester, data.data);
    return 0;
}

static const struct build *build_tests(const struct unit_request *request, struct error *error)
{
    AUTO_FREE char *name = xasprintf("units %s", request->check->name);
    const struct build_change change = {name,  request->variant, true,
                                        adapt, request->check,   TRACING_OFF};
    return build_derive(request->worker, request->build, &change, error);
}

const struct unit_framework units_in_python = {
    .language = "python3", .start_seconds = 1, .build = build_tests};
