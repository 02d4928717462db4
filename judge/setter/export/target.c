/* The table of targets. The facts are from problemtools' verifyproblem.py, and from DOMjudge's
 * ImportProblemService.php, SubmissionService.php and judge daemon. */
#include "setter/export/target.h"

#include "base/memory.h"
#include "base/text.h"

static const struct export_target targets[] = {
    {.name = "domjudge", .title = "DOMjudge", .is_zip = true},
    {.name = "kattis",
     .title = "Kattis",
     .uses_problemtools = true,
     .has_graders = true,
     .builds_programs = true,
     .gives_interactor_args = true,
     .has_inclusions = true,
     .has_submission_rules = true},
};

const struct export_target *export_target_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        if (text_equal(targets[i].name, name))
            return &targets[i];
    }
    return NULL;
}
