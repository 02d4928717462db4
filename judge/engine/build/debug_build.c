/* Builds in the sandbox, and copies the build and the case out of it. */
#include "engine/build/debug_build.h"

#include <fcntl.h>

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "engine/build/build.h"
#include "engine/run/case_files.h"
#include "engine/run/named_files.h"
#include "function/arguments.h"

#define WORKING_FOLDER "work"

struct debug_request {
    struct debug_build *debug;
    const struct test_case *test;
};

static int lay_out(int root, const struct problem *problem, const struct build *build,
                   const struct test_case *test, struct error *error)
{
    AUTO(case_files) files = NO_CASE_FILES;
    AUTO_CLOSE int copy = tree_create_at(root, path_name(DEBUG_BUILD_FILES), 0700, error);
    AUTO_CLOSE int folder = copy < 0 ? -1 : tree_create_at(root, WORKING_FOLDER, 0700, error);
    AUTO_CLOSE int arguments = -1;
    if (folder < 0 || case_files_open(&files, test, error) < 0 ||
        (build->is_function &&
         arguments_pack_file(&problem->signature, files.input, &arguments, error) < 0) ||
        build_copy_files(build, true, copy, error) < 0 ||
        build_copy_files(build, false, folder, error) < 0 ||
        case_files_put_files(&test->files, folder, 0644, error) < 0 ||
        case_files_put(arguments >= 0 ? arguments : files.input, root, path_name(DEBUG_BUILD_INPUT),
                       error) < 0)
        return -1;
    return named_files_place(build_named_files(build, problem), files.input, folder, error);
}

static int prepare(struct job *job, struct worker *worker, struct error *error)
{
    const struct debug_request *request = job->context;
    struct debug_build *debug = request->debug;
    AUTO(build) build = {0};
    if (build_init(&build, worker, job->problem, job->submission, ROLE_SUBMISSION, VARIANT_DEBUG,
                   error) < 0)
        return -1;
    if (build.failure)
        return error_input(error, "%s does not compile for debugging: %s", job->submission->name,
                           build.failure);

    const struct template_values values = {
        .toolchain = build.toolchain,
        .variant = VARIANT_DEBUG,
        .output = DEBUG_BUILD_FILES,
        .scratch = ".",
        .entry = build.entry,
        .memory_bytes = job->problem->limits.memory_bytes,
    };
    template_expand(&build.toolchain->language->run, &values, &debug->argv);
    strlist_add_all(&debug->argv, &request->test->args);
    debug->reads_stdin = !build_named_files(&build, job->problem)->input;
    return lay_out(debug->workspace.fd, job->problem, &build, request->test, error);
}

int debug_build_init(struct debug_build *debug, struct engine *engine,
                     const struct problem *problem, const struct program *submission,
                     const struct test_case *test, struct error *error)
{
    *debug = (struct debug_build){0};
    if (test->call)
        return error_input(error,
                           "\"%s\" is a call, and only a whole program can be debugged; make "
                           "that call in a main of your own",
                           test->name);
    if (workspace_init(&debug->workspace, NULL, error) < 0)
        return -1;
    debug->folder = path_join(debug->workspace.path, WORKING_FOLDER);
    struct debug_request request = {debug, test};
    AUTO(job) job = {
        .problem = problem, .submission = submission, .task = prepare, .context = &request};
    return engine_run(engine, &job, error);
}

void debug_build_release(struct debug_build *debug)
{
    workspace_release(&debug->workspace);
    free(debug->folder);
    strlist_release(&debug->argv);
}
