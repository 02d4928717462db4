/* `python3 __main__.py` cannot follow a relative import, and `python3 -m` cannot import a file
 * beside it by its bare name. Packages use both, and the starter here serves both. */
#include "engine/build/python_module.h"

#include "base/text.h"

#define STARTER_NAME "judge_start_module.py"

static const char starter[] =
    "import importlib.util, os, runpy, sys\n"
    "path = os.path.join(os.path.dirname(__file__), '__init__.py')\n"
    "spec = importlib.util.spec_from_file_location('judge_module', path)\n"
    "sys.modules[spec.name] = importlib.util.module_from_spec(spec)\n"
    "spec.loader.exec_module(sys.modules[spec.name])\n"
    "runpy.run_module(spec.name, run_name='__main__', alter_sys=True)\n";

void python_module_apply(struct recipe *recipe)
{
    const char *language = recipe->toolchain->language->name;
    if ((!text_equal(language, "python3") && !text_equal(language, "pypy3")) ||
        !text_equal(recipe->entry, "__main__.py") || !recipe_find_file(recipe, "__init__.py"))
        return;
    struct recipe_file file = {.name = xstrdup(STARTER_NAME), .supplied = true};
    buffer_append_text(&file.contents, starter);
    ARRAY_PUSH(&recipe->files, file);
    replace_take(&recipe->entry, xstrdup(STARTER_NAME));
}
