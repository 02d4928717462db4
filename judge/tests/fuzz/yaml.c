/* A YAML file gives a sound tree, which survives being written out; or an error at a line. */
#include "codec/yaml.h"
#include "base/map.h"
#include "tests/fuzz/fuzz.h"

static void check_values(const struct node *node)
{
    AUTO(error) refusal = {0};
    int64_t integer = 0;
    double number = 0;
    if (node_integer(node, -1000, 1000, &integer, &refusal) == 0) {
        REQUIRE_OK(node_number(node, -1000, 1000, &number, &error));
        REQUIRE(number == (double)integer);
    } else {
        REQUIRE(blames_file(&refusal, "file:"));
    }
}

static void check_tree(const struct node *node, int depth)
{
    AUTO(map) keys = {0};
    REQUIRE(depth <= 64 && node->line >= 1 && text_equal(node->file, "file"));
    REQUIRE((node->kind == NODE_SCALAR) == (node->text != NULL));
    REQUIRE(node->kind >= NODE_SEQUENCE || node->children.count == 0);
    REQUIRE(!node->text || is_utf8(node->text));
    check_values(node);
    ARRAY_EACH (child, &node->children) {
        REQUIRE((node->kind == NODE_MAP) == (child->key != NULL));
        if (child->key) {
            REQUIRE(!map_get(&keys, child->key, NULL));
            map_put(&keys, child->key, 0);
        }
        check_tree(child, depth + 1);
    }
}

/* In quotes, with every character escaped. */
static void write_text(struct buffer *out, const char *text)
{
    buffer_append_char(out, '"');
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        int more = (*at >= 0xc0) + (*at >= 0xe0) + (*at >= 0xf0);
        unsigned code = *at++ & (more ? 0x3fU >> more : 0x7f);
        while (more-- > 0)
            code = code << 6 | (*at++ & 0x3fU);
        buffer_printf(out, "\\U%08x", code);
    }
    buffer_append_char(out, '"');
}

static void write_node(struct buffer *out, const struct node *node)
{
    if (node->key) {
        buffer_append_text(out, "? ");
        write_text(out, node->key);
        buffer_append_text(out, ": ");
    }
    if (node->kind == NODE_SCALAR) {
        write_text(out, node->text);
        return;
    }
    static const char *const brackets[][2] = {
        [NODE_NULL] = {"~", ""}, [NODE_SEQUENCE] = {"[", "]"}, [NODE_MAP] = {"{", "}"}};
    buffer_append_text(out, brackets[node->kind][0]);
    ARRAY_EACH (child, &node->children) {
        write_node(out, child);
        buffer_append_text(out, ", ");
    }
    buffer_append_text(out, brackets[node->kind][1]);
}

static bool trees_equal(const struct node *a, const struct node *b)
{
    bool equal = a->kind == b->kind && text_equal(a->key, b->key) && text_equal(a->text, b->text) &&
                 a->children.count == b->children.count;
    for (size_t i = 0; equal && i < a->children.count; i++)
        equal = trees_equal(&a->children.items[i], &b->children.items[i]);
    return equal;
}

static void require_same_tree(const struct document *document, const char *text)
{
    AUTO(document) again = {0};
    REQUIRE_OK(document_parse(&again, "file", text, strlen(text), &error));
    REQUIRE(trees_equal(&document->root, &again.root));
}

static void read_fields(const struct buffer *input)
{
    static const char *const fields[] = {"name", NULL};
    AUTO(memory_file) file = memory_file_of(input);
    AUTO(document) document = {0};
    AUTO(error) refusal = {0};
    if (document_read_fields(&document, "file", file.fd, fields, &refusal) == 0)
        check_tree(&document.root, 0);
    else
        REQUIRE(blames_file(&refusal, "file:"));
}

static void fuzz(struct buffer *input)
{
    read_fields(input);
    AUTO(document) document = {0};
    AUTO(error) refusal = {0};
    if (document_parse(&document, "file", input->data, input->length, &refusal) < 0) {
        REQUIRE(blames_file(&refusal, "file:") && strtol(refusal.message + 5, NULL, 10) >= 1);
        return;
    }
    check_tree(&document.root, 0);
    AUTO(buffer) written = {0};
    write_node(&written, &document.root);
    require_same_tree(&document, written.data);

    if (strcspn(input->data, "\r") == input->length && is_utf8(input->data)) {
        AUTO_FREE char *from_windows = text_replaced(input->data, "\n", " \r\n");
        require_same_tree(&document, from_windows);
    }
}
