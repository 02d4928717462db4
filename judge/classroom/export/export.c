/* Stages an export, proves that it can be read, and only then puts it in its place. */
#include "classroom/export/export.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/embed.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "base/workspace.h"
#include "classroom/marks/policy.h"
#include "classroom/marks/reference.h"
#include "codec/escape.h"
#include "codec/yaml_writer.h"
#include "engine/run/prepared_problem.h"
#include "package/assignment_writer.h"
#include "package/sources.h"
#include "package/staged.h"

EMBED(judge_source, "embedded/source.tar.gz");
EMBED(setup_script, "classroom/export/setup.sh");
EMBED(autograder_script, "classroom/export/run_autograder");

void export_request_release(struct export_request *request)
{
    strlist_release(&request->left_out);
}

static int prepare(struct job *job, struct worker *worker, struct error *error)
{
    return prepared_problem_get(worker, job->problem, false, error) ? 0 : -1;
}

static int copy_file(const char *path, int folder, const char *name, struct error *error)
{
    return file_copy_at(path, folder, name, access(path, X_OK) == 0 ? 0755 : 0644, error);
}

static int copy_base(const struct problem *problem, const char *place, int stage,
                     struct error *error)
{
    AUTO(program) base = {0};
    if (sources_gather_data(&base, problem->base_path, "the base", error) < 0)
        return -1;
    const struct program *judging = problem_judging_program(problem);
    const struct program_file *header = program_find_file(judging, "testlib.h");
    if (header && !program_find_file(&base, header->name)) /* it may lie above the base */
        program_add_file(&base, header->name, header->path);
    ARRAY_EACH (file, &base.files) {
        AUTO_FREE char *name = xasprintf("%s/../" ASSIGNMENT_COPY_BASE "/%s", place, file->name);
        if (copy_file(file->path, stage, name, error) < 0)
            return -1;
    }
    return 0;
}

/* A copy has no reference, so nobody would learn there that a test is at fault. */
static int try_reference(const struct export_request *request, struct problem *copy,
                         struct error *error)
{
    AUTO(job) job = {.problem = copy, .limits = copy->limits};
    program_copy(&copy->reference, &request->package->problem->reference);
    if (reference_judge(request->engine, &job, error) < 0)
        return -1;
    AUTO_FREE char *failure = reference_find_shared_failure(&job.result, &job.result, copy);
    return failure ? error_input(error, "its reference %s; see `judge verify`", failure) : 0;
}

/* PLACE is a folder within STAGE. */
static int write_assignment(struct export_request *request, const struct workspace *stage,
                            const char *place, bool is_whole, struct error *error)
{
    const struct problem *problem = request->package->problem;
    AUTO(job) job = {.problem = problem, .task = prepare};
    if (engine_run(request->engine, &job, error) < 0 ||
        tree_make_folders_at(stage->fd, place, 0755, error) < 0)
        return -1;
    AUTO_CLOSE int folder = tree_open_at(stage->fd, place, error);
    AUTO(assignment_copy) copy = {
        .package = request->package, .folder = folder, .is_whole = is_whole};
    if (folder < 0 || assignment_write(&copy, error) < 0 ||
        (is_whole && problem->base && copy_base(problem, place, stage->fd, error) < 0))
        return -1;
    SWAP(request->left_out, copy.left_out);

    AUTO_FREE char *path = path_join(stage->path, place);
    AUTO(package) written = {0};
    if (package_load(&written, path, error) < 0 ||
        try_reference(request, written.problem, error) < 0) {
        AUTO_FREE char *prefix = xasprintf("%s/", path);
        replace_take(&error->message, text_replaced(error->message, prefix, ""));
        return error_wrap(error, "%s cannot be exported, as the copy would not work",
                          problem->name);
    }
    if (is_whole && written.problem->base_format != problem->base_format)
        return error_input(error,
                           "%s cannot be exported, as its base needs a file beside its folder",
                           problem->name);
    request->points = problem_max_score(written.problem);
    return 0;
}

int export_for_students(struct export_request *request, struct error *error)
{
    const struct problem *problem = request->package->problem;
    const char *name = problem->name;
    AUTO(workspace) stage = {0};
    if (problem->base_format == FORMAT_CMS && problem->inclusions.count > 0)
        return error_input(error, "%s cannot be exported for students, as its base has CMS graders",
                           name);
    if (workspace_init(&stage, NULL, error) < 0 ||
        write_assignment(request, &stage, name, false, error) < 0)
        return -1;
    if (path_matches(request->path, "*.zip"))
        return staged_publish_zip(stage.path, request->path, false, error);
    AUTO_FREE char *folder = path_join(stage.path, name);
    return staged_publish_folder(folder, request->path, error);
}

/* The packages of the languages that it takes, and of the frameworks of its unit tests. */
static char *list_packages(const struct export_request *request)
{
    static const char *const usual[] = {"c", "cpp", "java", "python3"};
    static const char *const frameworks[][2] = {
        {".c", "check"}, {".cpp", "check"}, {".java", "junit5"}, {".py", "python3-pytest"}};
    const struct problem *problem = request->package->problem;
    AUTO(strlist) names = {0};
    AUTO(strlist) packages = {0};
    strlist_add_all(&names, &problem->languages);
    for (size_t i = 0; problem->languages.count == 0 && i < COUNT_OF(usual); i++)
        strlist_add(&names, usual[i]);
    strlist_split(&packages, "g++ python3", " "); /* for validators and scripts */
    ARRAY_EACH (name, &names) {
        const struct language *language =
            languages_lookup(engine_languages(request->engine), *name);
        if (language && language->package)
            strlist_add_unique(&packages, language->package);
    }
    ARRAY_EACH (check, &problem->checks) {
        ARRAY_EACH (file, &check->program.files) {
            for (size_t i = 0; check->kind == CHECK_UNIT_TESTS && i < COUNT_OF(frameworks); i++) {
                if (text_ends_with(file->name, frameworks[i][0]))
                    strlist_add_unique(&packages, frameworks[i][1]);
            }
        }
    }
    struct buffer words = {0};
    escape_shell_words(&words, &packages);
    return buffer_take(&words);
}

static int write_script(int folder, const char *name, const char *template, const char *blank,
                        const char *words, struct error *error)
{
    AUTO_FREE char *text = text_replaced(template, blank, words);
    return file_write_at(folder, name, text, strlen(text), 0755, error);
}

/* Without a scale of its own, a policy would give marks out of 100. */
static int write_policy(struct export_request *request, int folder, struct error *error)
{
    AUTO(policy) policy;
    AUTO(document) made = {.root.kind = NODE_MAP};
    AUTO(buffer) text = {0};
    if (policy_init(&policy, request->policy, error) < 0)
        return -1;
    ARRAY_EACH (entry, &policy.document.root.children)
        node_add_copy(&made.root, entry);
    if (node_get(&made.root, "scale"))
        request->points = policy.scale;
    else
        node_add_number(&made.root, "scale", request->points);
    if (node_write(&made.root, &text, error) < 0)
        return -1;
    return file_write_at(folder, "policy.yaml", text.data, text.length, 0644, error);
}

int export_for_gradescope(struct export_request *request, struct error *error)
{
    const char *name = request->package->problem->name;
    AUTO_FREE char *place =
        xasprintf("problems/%s%s", name, text_equal(name, ASSIGNMENT_COPY_BASE) ? "_" : "");
    AUTO_FREE char *packages = list_packages(request);
    AUTO(buffer) arguments = {0};
    escape_shell(&arguments, place);
    if (request->sandbox)
        buffer_printf(&arguments, " --sandbox %s", request->sandbox);
    AUTO(workspace) stage = {0};
    if (workspace_init(&stage, NULL, error) < 0 ||
        write_assignment(request, &stage, place, true, error) < 0 ||
        write_policy(request, stage.fd, error) < 0 ||
        write_script(stage.fd, "setup.sh", setup_script, "PACKAGES", packages, error) < 0 ||
        write_script(stage.fd, "run_autograder", autograder_script, "ASSIGNMENT", arguments.data,
                     error) < 0 ||
        file_write_at(stage.fd, "judge-source.tar.gz", judge_source, EMBED_SIZE(judge_source), 0644,
                      error) < 0)
        return -1;
    return staged_publish_zip(stage.path, request->path, false, error);
}
