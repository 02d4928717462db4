#include "record/work.h"

#include <string.h>

#include "tests/harness.h"

static void write_and_read(struct json_tree *tree, const struct result *result,
                           const struct program *program)
{
    AUTO(json_writer) record = {0};
    record_begin_work(&record, result, program);
    json_end(&record);
    ASSERT_OK(json_tree_init(tree, record.text.data, record.text.length, &error));
}

static const struct {
    const char *contents; /* null if there is no such file */
    const char *text;
    bool cut;
} sources[] = {
    {"a\r\nb\r\n", "a\nb\n"},
    {"caf\xe9\n", "café\n"},
    {"", ""},
    {NULL, "", true},
};

START_TEST(keeps_sources_as_text)
{
    AUTO(program) program = {0};
    AUTO(json_tree) tree = {0};
    if (sources[_i].contents)
        harness_write("stored", sources[_i].contents);
    program_add_file(&program, "a.c", "stored");
    write_and_read(&tree, &(struct result){0}, &program);
    const struct json *file = json_item(json_member(tree.root, "files"), 0);
    ck_assert_str_eq(json_as_text(json_member(file, "name")), "a.c");
    ck_assert_str_eq(json_as_text(json_member(file, "text")), sources[_i].text);
    ck_assert_int_eq(json_as_bool(json_member(file, "cut")), sources[_i].cut);
}

START_TEST(cuts_long_sources_between_characters)
{
    AUTO(program) program = {0};
    AUTO(json_tree) tree = {0};
    AUTO(buffer) text = {0};
    while (text.length < WORK_MOST_SOURCE_BYTES)
        buffer_append_text(&text, "€");
    harness_write("long", text.data);
    program_add_file(&program, "a.c", "long");
    program_add_file(&program, "b.c", "long");
    write_and_read(&tree, &(struct result){0}, &program);
    for (size_t i = 0; i < 2; i++) {
        const struct json *file = json_item(json_member(tree.root, "files"), i);
        ck_assert(json_as_bool(json_member(file, "cut")));
        ck_assert_uint_eq(strlen(json_as_text(json_member(file, "text"))),
                          i == 0 ? WORK_MOST_SOURCE_BYTES / 3 * 3 : 0);
    }
}

static const struct {
    const char *line;
    size_t highlight;
    size_t highlight_length;
    bool ended;
    const char *parts;
} excerpts[] = {
    {"1 22 3\n", 2, 2, false, "1 |22| 3\n"},
    {"aéb", 2, 0, false, "a|é|b"},
    {"1\n", 1, 0, false, "1|\n|"},
    {"1\n", 1, 0, true, "1||"},
    {"", 0, 0, true, "||"},
};

START_TEST(splits_a_difference_between_characters)
{
    AUTO(result) result = {0};
    AUTO(json_tree) tree = {0};
    struct evidence *evidence = xcalloc(1, sizeof *evidence);
    evidence->has_difference = true;
    evidence->difference.actual =
        (struct excerpt){.highlight = excerpts[_i].highlight,
                         .highlight_length = excerpts[_i].highlight_length,
                         .ended = excerpts[_i].ended};
    buffer_append_text(&evidence->difference.actual.text, excerpts[_i].line);
    ARRAY_PUSH(&result.cases, {.verdict = VERDICT_WA, .evidence = evidence});
    write_and_read(&tree, &result, NULL);
    const struct json *actual = json_member(json_member(tree.root, "failure"), "actual");
    AUTO_FREE char *parts = xasprintf("%s|%s|%s", json_as_text(json_member(actual, "before")),
                                      json_as_text(json_member(actual, "marked")),
                                      json_as_text(json_member(actual, "after")));
    ck_assert_str_eq(parts, excerpts[_i].parts);
}

SUITE("record/work")
{
    ADD_TABLE_TEST(keeps_sources_as_text, sources);
    ADD_TEST(cuts_long_sources_between_characters);
    ADD_TABLE_TEST(splits_a_difference_between_characters, excerpts);
}
