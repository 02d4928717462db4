/* Reads a package from Codeforces' Polygon. */
#include "package/polygon.h"

#include <string.h>

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/xml.h"
#include "package/readers.h"
#include "package/sources.h"
#include "package/testlib.h"

const struct node *polygon_next(const struct node *parent, const struct node *previous,
                                const char *name)
{
    size_t start = previous ? (size_t)(previous - parent->children.items) + 1 : 0;
    for (size_t i = start; parent && i < parent->children.count; i++) {
        if (text_equal(parent->children.items[i].key, name))
            return &parent->children.items[i];
    }
    return NULL;
}

const char *polygon_text(const struct node *parent, const char *name)
{
    const struct node *value = node_get(parent, name);
    return value ? value->text : NULL;
}

/* Fills in a pattern such as "tests/%02d.a", which must never reach printf. */
static char *numbered(const char *pattern, size_t number)
{
    const char *percent = pattern ? strchr(pattern, '%') : NULL;
    if (!percent)
        return NULL;
    bool padded = percent[1] == '0' && percent[2] >= '1' && percent[2] <= '9';
    const char *letter = percent + (padded ? 3 : 1);
    if (*letter != 'd')
        return NULL;
    return xasprintf("%.*s%0*zu%s", (int)(percent - pattern), pattern,
                     padded ? percent[2] - '0' : 1, number, letter + 1);
}

char *polygon_test_path(struct loader *loader, enum severity severity, const struct node *testset,
                        const char *key, size_t number)
{
    const char *pattern = polygon_text(testset, key);
    if (!loader_charge(loader, pattern))
        return NULL;
    AUTO_FREE char *name = numbered(pattern, number);
    if (!name) {
        loader_report_at(loader, severity, testset, "the testset needs an %s such as tests/%%02d",
                         key);
        return NULL;
    }
    AUTO_FREE char *path = loader_path(loader, name);
    if (path_is_file(path))
        return TAKE(path);
    loader_report(loader, severity, name,
                  "missing; only a full package has the generated tests and the answers");
    return NULL;
}

/* The language of a type such as "cpp.g++17", or null to go by the extension. */
static const char *language_of(const char *type)
{
    static const char *const languages[][2] = {
        {"cpp.", "cpp"},        {"c.", "c"}, {"python.2", "python2"}, {"python.pypy2", "python2"},
        {"python.", "python3"},
    };
    for (size_t i = 0; type && i < COUNT_OF(languages); i++) {
        if (text_starts_with(type, languages[i][0]))
            return languages[i][1];
    }
    return NULL;
}

static const struct node *resources_of(const struct node *root)
{
    return node_get(node_get(root, "files"), "resources");
}

static void add_headers(struct loader *loader, enum severity severity, const struct node *root,
                        struct program *program)
{
    EACH_ELEMENT (file, resources_of(root), "file") {
        const char *name = polygon_text(file, "path");
        if (!name || !(text_ends_with(name, ".h") || text_ends_with(name, ".hpp")))
            continue;
        AUTO_FREE char *path = loader_path(loader, name);
        if (path_is_file(path))
            program_add_file(program, path_name(name), path);
        else
            loader_report_at(loader, severity, file, "the resource %s is missing", name);
    }
}

bool polygon_read_program(struct loader *loader, enum severity severity, const struct node *root,
                          const struct node *asset, struct program *program)
{
    const struct node *source = node_get(asset, "source");
    const char *name = polygon_text(source, "path");
    if (!name) {
        loader_report_at(loader, severity, asset, "the %s has no source", asset->key);
        return false;
    }
    AUTO_FREE char *path = loader_path(loader, name);
    if (!loader_try(loader, severity,
                    sources_gather_packaged(program, path, path_name(name), &loader->error))) {
        program_release(program);
        return false;
    }
    program->language = xstrdup(language_of(polygon_text(source, "type")));
    if (root && !text_ends_with(name, ".java") && !text_ends_with(name, ".py"))
        add_headers(loader, severity, root, program);
    enum testlib_role known_already;
    if (root)
        loader_try(loader, severity,
                   testlib_adopt(program, loader->problem, &known_already, &loader->error));
    return true;
}

static void refuse_unsupported(struct loader *loader, const struct node *root)
{
    const struct node *judging = node_get(root, "judging");
    const char *runs = polygon_text(judging, "run-count");
    if (runs && !text_equal(runs, "1"))
        loader_report_at(loader, SEVERITY_FATAL, judging, "run-count=\"%s\" is not supported",
                         runs);
    EACH_ELEMENT (file, resources_of(root), "file") {
        EACH_ELEMENT (asset, node_get(file, "assets"), "asset") {
            if (text_equal(polygon_text(asset, "name"), "solution"))
                loader_report_at(loader, SEVERITY_FATAL, file,
                                 "a resource that is built with the solution is not supported");
        }
    }
}

/* Others, such as the pretests, repeat a part of the one called "tests". */
static const struct node *choose_testset(struct loader *loader, const struct node *root)
{
    const struct node *judging = node_get(root, "judging");
    const struct node *chosen = node_get(judging, "testset");
    EACH_ELEMENT (testset, judging, "testset") {
        if (text_equal(polygon_text(testset, "name"), "tests"))
            chosen = testset;
    }
    EACH_ELEMENT (testset, judging, "testset") {
        const char *name = polygon_text(testset, "name");
        if (testset != chosen && name && !text_equal(name, "pretests"))
            strlist_addf(&loader->problem->notes, "the testset \"%.80s\" was not used", name);
    }
    if (!chosen)
        loader_report_at(loader, SEVERITY_FATAL, root, "there is no testset");
    return chosen;
}

static int64_t read_limit(struct loader *loader, const struct node *testset, const char *key,
                          int64_t minimum, int64_t maximum)
{
    int64_t limit = 0;
    if (!node_given(node_get(testset, key)))
        loader_report_at(loader, SEVERITY_FATAL, testset, "the testset has no %s", key);
    loader_try(loader, SEVERITY_FATAL,
               node_integer(node_get(testset, key), minimum, maximum, &limit, &loader->error));
    return limit;
}

static void read_names(struct problem *problem, const struct node *root)
{
    EACH_ELEMENT (name, node_get(root, "names"), "name") {
        if (!problem->title || text_equal(polygon_text(name, "language"), "english"))
            replace_take(&problem->title, xstrdup(polygon_text(name, "value")));
    }
}

static void read_checker(struct loader *loader, const struct node *root)
{
    struct problem *problem = loader->problem;
    const struct node *checker = node_get(node_get(root, "assets"), "checker");
    const struct node *interactor = node_get(node_get(root, "assets"), "interactor");
    const char *type = polygon_text(checker, "type");
    problem->protocol = PROTOCOL_TESTLIB;
    problem->interactive = interactor != NULL;
    const struct node *percent =
        node_get(node_get(root, "judging"), "treat-points-from-checker-as-percent");
    loader_try(loader, SEVERITY_FATAL,
               node_bool(percent, &problem->points_are_percent, &loader->error));
    if (!checker)
        loader_report_at(loader, SEVERITY_FATAL, root, "there is no checker");
    else if (type && !text_equal(type, "testlib"))
        loader_report_at(loader, SEVERITY_FATAL, checker,
                         "a checker of the type \"%s\" is not supported", type);
    else
        polygon_read_program(loader, SEVERITY_FATAL, root, checker, &problem->output_validator);
    if (interactor)
        polygon_read_program(loader, SEVERITY_FATAL, root, interactor, &problem->interactor);
}

static void read_files(struct loader *loader, const struct node *judging)
{
    const char *input = polygon_text(judging, "input-file");
    const char *output = polygon_text(judging, "output-file");
    AUTO(error) error = {0};
    if (package_use_files(loader->package, input && *input ? input : NULL,
                          output && *output ? output : NULL, &error) < 0)
        loader_report_at(loader, SEVERITY_FATAL, judging, "%s", error.message);
}

static void read_package(struct loader *loader)
{
    struct problem *problem = loader->problem;
    AUTO_FREE char *path = loader_path(loader, "problem.xml");
    AUTO(document) document = {0};
    problem->format = FORMAT_POLYGON;
    if (!loader_try(loader, SEVERITY_FATAL, xml_read(&document, path, &loader->error)))
        return;
    const struct node *root = &document.root;
    const struct node *testset = choose_testset(loader, root);
    if (!testset)
        return;
    read_names(problem, root);
    refuse_unsupported(loader, root);
    problem->limits.cpu_ns =
        read_limit(loader, testset, "time-limit", 1, LIMIT_MOST_SECONDS * 1000) * NS_PER_MS;
    problem->limits.memory_bytes =
        read_limit(loader, testset, "memory-limit", MIB, LIMIT_MOST_MIB * MIB);
    read_checker(loader, root);
    read_files(loader, node_get(root, "judging"));
    polygon_read_tests(loader, testset);
    if (loader_wants_materials(loader))
        polygon_read_materials(loader, root, testset);
}

static bool is_package(const char *folder)
{
    AUTO_FREE char *path = path_join(folder, "problem.xml");
    return path_exists(path);
}

const struct format_reader polygon_reader = {is_package, read_package};
