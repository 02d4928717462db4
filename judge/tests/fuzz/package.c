/* Any folder of files gives a problem that the engine can trust, or an input error. */
#include "package/package.h"

#include "base/clock.h"
#include "base/map.h"
#include "tests/fuzz/fuzz.h"

static void check_limits(const struct limits *limits)
{
    REQUIRE(limits->cpu_ns >= 0 && limits->cpu_ns <= LIMIT_MOST_SECONDS * NS_PER_SECOND);
    REQUIRE(limits->memory_bytes > 0 && limits->memory_bytes <= LIMIT_MOST_MIB * MIB);
    REQUIRE(limits->output_bytes > 0 && limits->output_bytes <= LIMIT_MOST_MIB * MIB);
    REQUIRE(limits->processes >= 1 && limits->processes <= LIMIT_MOST_PROCESSES);
}

static void check_groups(const struct problem *problem)
{
    const struct group *groups = problem->groups.items;
    REQUIRE(problem->groups.count > 0 && groups[0].parent == NO_GROUP);
    REQUIRE(groups[0].first_case == 0 && groups[0].end_case == problem->cases.count);
    for (size_t i = 1; i < problem->groups.count; i++) {
        const struct group *group = &groups[i];
        REQUIRE(group->parent < i && group->first_case <= group->end_case);
        REQUIRE(groups[group->parent].first_case <= group->first_case);
        REQUIRE(groups[group->parent].end_case >= group->end_case);
        REQUIRE(!isnan(group->max_score));
        ARRAY_EACH (required, &group->required)
            REQUIRE(*required < i && groups[*required].end_case <= group->first_case);
    }
}

static void check_file(const struct problem *problem, const char *path, bool must_exist)
{
    REQUIRE(path_within(path, problem->path) && !filename_climbs(path + 1));
    REQUIRE(!must_exist || path_is_file(path));
}

static void check_cases(const struct problem *problem, bool must_exist)
{
    AUTO(map) names = {0};
    for (size_t i = 0; i < problem->cases.count; i++) {
        const struct test_case *test = &problem->cases.items[i];
        REQUIRE(test->name && !map_get(&names, test->name, NULL) && !isnan(test->max_score));
        map_put(&names, test->name, i);
        REQUIRE(test->group < problem->groups.count);
        const struct group *group = &problem->groups.items[test->group];
        REQUIRE(group->first_case <= i && i < group->end_case);
        REQUIRE(test->is_static == (test->input_path == NULL));
        if (test->input_path)
            check_file(problem, test->input_path, must_exist);
        if (test->answer_path)
            check_file(problem, test->answer_path, must_exist);
    }
}

/* These paths are written to. */
static void check_plan(const struct problem *problem, const struct generation *generation)
{
    ARRAY_EACH (planned, &generation->cases) {
        REQUIRE(!planned->name || !filename_climbs(planned->name));
        REQUIRE(planned->call == NO_INDEX || planned->call < generation->calls.count);
        ARRAY_EACH (file, &planned->files) {
            REQUIRE(path_within(file->path, problem->path) && case_extension_of(file->path));
            REQUIRE(!filename_climbs(file->path + strlen(problem->path) + 1));
        }
        ARRAY_EACH (link, &planned->links)
            REQUIRE(!filename_climbs(link->name));
    }
}

static void fuzz(struct buffer *input)
{
    enum package_purpose purpose = take_choice(input) % (PURPOSE_GENERATING + 1);
    AUTO(workspace) folder = {0};
    REQUIRE_OK(workspace_init(&folder, NULL, &error));
    write_folder(folder.fd, input);

    AUTO(package) package = {0};
    AUTO(error) refusal = {0};
    int status = package_load_for(&package, folder.path, purpose, &refusal);
    const struct problem *problem = package.problem;
    REQUIRE(problem->name);
    if (status < 0) {
        REQUIRE(refusal.kind == ERROR_INPUT && package.faults.count > 0);
        return;
    }
    check_limits(&problem->limits);
    check_groups(problem);
    check_plan(problem, &package.materials.generation);
    check_cases(problem, purpose != PURPOSE_GENERATING);
    ARRAY_EACH (file, &problem->output_validator.files) {
        REQUIRE(!filename_climbs(file->name));
        check_file(problem, file->path, true);
    }
}
