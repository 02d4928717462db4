/* From operands to problems, and from their verifications to a report. */
#include "cli/common/verify_command.h"

#include <sys/param.h>

#include "base/path.h"
#include "base/text.h"
#include "cli/common/judge_flags.h"
#include "cli/common/output.h"
#include "cli/common/shard_flags.h"
#include "record/verification.h"
#include "report/html/html.h"
#include "report/text/verification.h"

#define DEFAULT_FOLDER "problems"

/* An operand is a problem, a folder that holds some, or the name of one. */
static int list_operand(const char *operand, bool with_inner, struct strlist *paths,
                        struct error *error)
{
    size_t known = paths->count;
    if (path_is_folder(operand) && (with_inner || !package_is_problem(operand)) &&
        package_list(operand, paths, error) < 0)
        return -1;
    if (paths->count > known)
        return 0;
    if (package_is_problem(operand) || package_holds_inputs(operand)) { /* which may lack answers */
        strlist_add(paths, operand);
        return 0;
    }
    char *path = package_find(operand, error);
    if (!path)
        return -1;
    bool searched = path_is_folder(operand) && text_equal(path, operand);
    strlist_add_take(paths, path);
    return searched ? error_input(error, "%s holds no problem", operand) : 0;
}

int verify_command_list_problems(const struct invocation *invocation, bool with_inner,
                                 struct strlist *paths, struct error *error)
{
    ARRAY_EACH (operand, &invocation->operands) {
        if (list_operand(*operand, with_inner, paths, error) < 0)
            return -1;
    }
    if (paths->count == 0 && !path_is_folder(DEFAULT_FOLDER))
        return error_input(error, "there is no folder " DEFAULT_FOLDER
                                  "/ here; name a problem, or a folder of them");
    return paths->count > 0 ? 0 : list_operand(DEFAULT_FOLDER, with_inner, paths, error);
}

static int load_problems(const struct invocation *invocation, const char *reference,
                         struct verifier *verifier, int64_t *most_memory_bytes, struct error *error)
{
    AUTO(strlist) paths = {0};
    if (shard_flags_read(invocation, &verifier->shard, error) < 0 ||
        verify_command_list_problems(invocation, true, &paths, error) < 0)
        return -1;
    if (reference && paths.count > 1)
        return error_input(error, "--ref is for one problem, but there are both %s and %s",
                           paths.items[0], paths.items[1]);
    ARRAY_EACH (path, &paths) {
        struct package *package = verifier_add(verifier, *path);
        if (!package)
            continue;
        if (reference && package_use_reference(package, reference, error) < 0)
            return -1;
        if (judge_flags_override_checking(invocation, package, error) < 0)
            return error_wrap(error, "%s", *path);
        struct limits *limits = &package->problem->limits;
        *limits = judge_flags_limits(invocation, *limits);
        bool unstated = limits->cpu_ns == 0;
        if (shard_flags_fix_limit(invocation, package->problem, limits, error) < 0)
            return -1;
        ARRAY_LAST(&verifier->verifications)->limit_derived = unstated && limits->cpu_ns > 0;
        *most_memory_bytes = MAX(*most_memory_bytes, limits->memory_bytes);
    }
    return 0;
}

static void report(const struct output *output, const struct verifier *verifier, bool strict)
{
    const struct verification *verifications = verifier->verifications.items;
    size_t count = verifier->verifications.count;
    const struct verification_options options = {output->terminal, output->verbosity, strict,
                                                 verifier->shard};
    if (output->format == REPORT_JSON)
        record_write_verifications(output->stream, verifications, count, strict);
    else if (output->format == REPORT_JUNIT)
        verifications_write_junit(output->stream, verifications, count, strict);
    else if (output->format == REPORT_HTML)
        html_write_verifications(output->stream, verifications, count, &options);
    else
        verifications_write(output->stream, verifications, count, &options);
}

int verify_command_run(const struct invocation *invocation, const struct verify_request *request,
                       struct error *error)
{
    enum verifier_goal goal = request->goal;
    bool strict = request->strict;
    AUTO(output) output = {0};
    AUTO(verifier) verifier = {.goal = goal, .prunes = request->prunes};
    int64_t memory_bytes = MIB;
    unsigned formats =
        REPORT_TEXT | REPORT_JSON | REPORT_JUNIT | (goal == GOAL_VERIFY ? REPORT_HTML : 0);
    if (output_init(&output, invocation, formats, error) < 0 ||
        load_problems(invocation, request->reference, &verifier, &memory_bytes, error) < 0)
        return -1;
    struct engine *engine = judge_flags_start_engine(invocation, memory_bytes, error);
    if (!engine)
        return -1;
    struct progress *progress = output_progress_new(&output);
    int status = verifier_run(&verifier, engine, progress, error);
    progress_free(progress);
    engine_free(engine);
    if (status < 0)
        return -1;

    report(&output, &verifier, strict);
    if (output_finish(&output, error) < 0)
        return -1;
    enum level worst =
        verifications_total(verifier.verifications.items, verifier.verifications.count).worst;
    if (worst == LEVEL_ERROR)
        return EXIT_JUDGE_ERROR;
    return level_fails(worst, strict) ? EXIT_FINDING : EXIT_CLEAN;
}
