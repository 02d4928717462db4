#include "codec/yaml.h"

#include "base/buffer.h"
#include "tests/harness.h"

static int parse(struct document *document, const char *text, struct error *error)
{
    return document_parse(document, "f.yaml", text, strlen(text), error);
}

static void flatten(const struct node *node, struct buffer *out)
{
    if (node->key)
        buffer_printf(out, "%s=", node->key);
    if (node->kind == NODE_NULL || node->kind == NODE_SCALAR) {
        buffer_append_text(out, node->text ? node->text : "NULL");
        return;
    }
    buffer_append_char(out, node->kind == NODE_MAP ? '{' : '[');
    ARRAY_EACH (child, &node->children) {
        if (child != node->children.items)
            buffer_append_char(out, ' ');
        flatten(child, out);
    }
    buffer_append_char(out, node->kind == NODE_MAP ? '}' : ']');
}

static const struct {
    const char *text;
    const char *tree;
} trees[] = {
    {"", "NULL"},
    {"# a comment\n", "NULL"},
    {"a: 1\nb: [x, {c: d}]", "{a=1 b=[x {c=d}]}"},
    {"a:\nb: ~\nc: null\nd: 'null'\ne: ''", "{a=NULL b=NULL c=NULL d=null e=}"},
    {"\xef\xbb\xbfx: 1\r\ny: 2\r\n", "{x=1 y=2}"},
    {"x: 1 \t\n\t\ny: |  \n  z \n", "{x=1 y=z\n}"},
    {"y: |\n  z", "{y=z\n}"},
    {"---\na: 1\n---\n", "{a=1}"},
    {"a: &x [1]\nb: *x", "{a=[1] b=[1]}"},
    {"a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}", "{a={p=1 q=2} b={q=3 p=1}}"},
};

START_TEST(builds_the_tree)
{
    AUTO(document) document = {0};
    AUTO(buffer) tree = {0};
    ASSERT_OK(parse(&document, trees[_i].text, &error));
    flatten(&document.root, &tree);
    ck_assert_str_eq(tree.data, trees[_i].tree);
}

START_TEST(reads_utf16)
{
    AUTO(document) document = {0};
    ASSERT_OK(document_parse(&document, "f.yaml", "\xff\xfex\0:\0 \0\xe9\0", 10, &error));
    ck_assert_str_eq(node_get(&document.root, "x")->text, "é");
}

static const struct {
    const char *text;
    const char *message;
} faults[] = {
    {"a: 1\nb: 2\na: 3\n", "f.yaml:3: the key \"a\" is already on line 1"},
    {"a: 1\nb: c: d\n", "f.yaml:2: not valid YAML: mapping values are not allowed"},
    {"a: [1,\nb: 2\n", "while parsing a flow sequence from line 1"},
    {"a: 1\nb: caf\xe9 x\n", "f.yaml:2: not UTF-8 text"},
    {"a:\n\tb: 1\n", "f.yaml:2: not valid YAML: the line is indented with a tab"},
    {"a:\xc2\xa0x\nb: 1\n", "f.yaml:2: not valid YAML: a no-break space follows a colon"},
    {"a: &x [*x]\n", "f.yaml:1: the alias *x names no anchor"},
    {"[a]: 1\n", "f.yaml:1: a key must be text"},
    {"a: \"\\0\"\n", "f.yaml:1: a NUL character"},
    {"a: 1\n---\nb: 2\n", "f.yaml:3: the file holds a second document"},
    {"<<: 1\n", "f.yaml:1: only a map can be merged"},
};

START_TEST(names_the_line_of_a_fault)
{
    AUTO(document) document = {0};
    ASSERT_FAILS(parse(&document, faults[_i].text, &error), ERROR_INPUT, faults[_i].message);
}

START_TEST(caps_depth)
{
    AUTO(buffer) text = {0};
    AUTO(document) document = {0};
    for (int i = 0; i < 100000; i++)
        buffer_append_char(&text, '[');
    ASSERT_FAILS(parse(&document, text.data, &error), ERROR_INPUT, "nested more than 64 deep");
}

START_TEST(caps_the_expansion_of_aliases)
{
    AUTO(buffer) text = {0};
    AUTO(document) document = {0};
    buffer_append_text(&text, "- &a0 x\n");
    for (int i = 0; i < 22; i++)
        buffer_printf(&text, "- &a%d [*a%d, *a%d]\n", i + 1, i, i);
    ASSERT_FAILS(parse(&document, text.data, &error), ERROR_INPUT, "expands to more than 32 MiB");
}

START_TEST(reads_typed_values)
{
    AUTO(document) document = {0};
    ASSERT_OK(parse(&document, "{flag: Yes, count: 1_024, half: .5, words: a  b, none: }", &error));
    const struct node *root = &document.root;
    bool flag = false;
    int64_t count = 0;
    double half = 0;
    AUTO(strlist) words = {0};
    ASSERT_OK(node_bool(node_get(root, "flag"), &flag, &error));
    ASSERT_OK(node_integer(node_get(root, "count"), 0, 2000, &count, &error));
    ASSERT_OK(node_integer(node_get(root, "none"), 0, 1, &count, &error));
    ASSERT_OK(node_integer(node_get(root, "absent"), 0, 1, &count, &error));
    ASSERT_OK(node_number(node_get(root, "half"), 0, 1, &half, &error));
    ASSERT_OK(node_words(node_get(root, "words"), &words, &error));
    ck_assert(flag && count == 1024 && half == 0.5 && words.count == 2);
}

START_TEST(explains_values_of_the_wrong_kind)
{
    static const char *const keys[] = {"time", "memory", NULL};
    AUTO(document) document = {0};
    ASSERT_OK(parse(&document, "time: 1,5\nmemroy:\n  - [1]\n", &error));
    const struct node *time = node_get(&document.root, "time");
    const struct node *list = node_get(&document.root, "memroy");
    double number;
    int64_t integer;
    int index;
    AUTO(strlist) words = {0};
    ASSERT_FAILS(node_check_map(&document.root, keys, &error), ERROR_INPUT,
                 "f.yaml:2: unknown key \"memroy\"; did you mean \"memory\"?");
    ASSERT_FAILS(node_number(time, 0, 9, &number, &error), ERROR_INPUT,
                 "f.yaml:1: time must be a number from 0 to 9, not \"1,5\"");
    ASSERT_FAILS(node_integer(list, 0, 9, &integer, &error), ERROR_INPUT, "not a list");
    ASSERT_FAILS(node_choice(time, keys, &index, &error), ERROR_INPUT, "one of time, memory");
    ASSERT_FAILS(node_words(list, &words, &error), ERROR_INPUT, "f.yaml:3: expected text");
}

SUITE("codec/yaml")
{
    ADD_TABLE_TEST(builds_the_tree, trees);
    ADD_TEST(reads_utf16);
    ADD_TABLE_TEST(names_the_line_of_a_fault, faults);
    ADD_TEST(caps_depth);
    ADD_TEST(caps_the_expansion_of_aliases);
    ADD_TEST(reads_typed_values);
    ADD_TEST(explains_values_of_the_wrong_kind);
}
