/* Reads the extension's JSON. */
#include "package/companion.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "codec/escape.h"
#include "codec/json.h"
#include "package/package.h"

enum {
    MOST_SENT_SAMPLES = 1000,
    NAME_BYTES = 40,    /* that a folder's name is cut to */
    TITLE_BYTES = 1000, /* and any other text */
};

void sent_problem_release(struct sent_problem *problem)
{
    free(problem->name);
    free(problem->source);
    free(problem->folder);
    free(problem->contest);
    free(problem->named_files.input);
    free(problem->named_files.output);
    strlist_release(&problem->inputs);
    strlist_release(&problem->answers);
}

static char *line_of(const struct json *object, const char *key)
{
    const char *text = json_as_text(json_member(object, key));
    AUTO_FREE char *start = xstrndup(
        text ? text : "", text ? text_character_start(text, strnlen(text, TITLE_BYTES)) : 0);
    return escaped_line(start);
}

/* Lower-case letters and digits of ASCII, with a hyphen between words. */
static char *folder_name(const char *title, const char *otherwise)
{
    struct buffer name = {0};
    bool is_new_word = false;
    for (; *title && name.length < NAME_BYTES; title++) {
        bool is_kept = isascii(*title) && isalnum((unsigned char)*title);
        if (is_kept && is_new_word)
            buffer_append_char(&name, '-');
        if (is_kept)
            buffer_append_char(&name, (char)tolower((unsigned char)*title));
        is_new_word = !is_kept && name.length > 0;
    }
    return name.length > 0 ? buffer_take(&name) : xstrdup(otherwise);
}

/* Some sites state no limit, for which the extension sends anything. */
static void read_limits(struct limits *limits, const struct json *root)
{
    double seconds = json_as_number(json_member(root, "timeLimit")) / 1000;
    double mib = ceil(json_as_number(json_member(root, "memoryLimit")));
    if (seconds >= 0.001 && seconds <= LIMIT_MOST_SECONDS)
        limits->cpu_ns = seconds_to_ns(seconds);
    if (mib >= 1 && mib <= LIMIT_MOST_MIB)
        limits->memory_bytes = (int64_t)mib * MIB;
}

static const char *file_name_of(const struct json *stream)
{
    bool is_file = text_equal(json_as_text(json_member(stream, "type")), "file");
    return is_file ? json_as_text(json_member(stream, "fileName")) : NULL;
}

static int read_named_files(struct sent_problem *problem, const struct json *root,
                            struct error *error)
{
    AUTO(package) checked = {0};
    package_init_empty(&checked, "");
    if (!problem->interactive &&
        package_use_files(&checked, file_name_of(json_member(root, "input")),
                          file_name_of(json_member(root, "output")), error) < 0)
        return -1;
    SWAP(problem->named_files, checked.problem->named_files);
    return 0;
}

static int read_samples(struct sent_problem *problem, const struct json *tests, struct error *error)
{
    if (json_kind_of(tests) != JSON_KIND_ARRAY || json_count(tests) > MOST_SENT_SAMPLES)
        return error_input(error, "\"tests\" must be a list of at most %d", MOST_SENT_SAMPLES);
    for (size_t i = 0; i < json_count(tests); i++) {
        const char *input = json_as_text(json_member(json_item(tests, i), "input"));
        const char *answer = json_as_text(json_member(json_item(tests, i), "output"));
        if (!input || !answer)
            return error_input(error, "test %zu needs an \"input\" and an \"output\"", i + 1);
        strlist_add(&problem->inputs, input);
        strlist_add(&problem->answers, answer);
    }
    return 0;
}

int sent_problem_read(struct sent_problem *problem, const struct buffer *json, struct error *error)
{
    AUTO(json_tree) tree = {0};
    if (json_tree_init(&tree, buffer_text(json), json->length, error) < 0)
        return -1;
    const struct json *root = tree.root;
    if (!json_as_text(json_member(root, "name")))
        return error_input(error, "a problem needs a \"name\"");
    AUTO_FREE char *group = line_of(root, "group");
    AUTO_FREE char *url = line_of(root, "url");
    problem->name = line_of(root, "name");
    problem->source = xasprintf("%s, %s", problem->name, url);
    problem->folder = folder_name(problem->name, "problem");
    if (json_as_number(json_member(json_member(root, "batch"), "size")) > 1)
        problem->contest = folder_name(group, "contest");
    problem->interactive = json_as_bool(json_member(root, "interactive"));
    read_limits(&problem->limits, root);
    if (read_named_files(problem, root, error) < 0)
        return -1;
    return read_samples(problem, json_member(root, "tests"), error);
}
