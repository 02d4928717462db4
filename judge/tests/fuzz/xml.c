/* An XML file gives a tree in which every node has a name, or an error that names the file. */
#include "codec/xml.h"

#include "tests/fuzz/fuzz.h"

static void check_tree(const struct node *node, int depth)
{
    REQUIRE(depth <= 64 && node->line >= 1 && node->key && *node->key && is_utf8(node->key));
    REQUIRE((node->kind == NODE_SCALAR) == (node->text != NULL));
    REQUIRE((node->kind == NODE_MAP) == (node->children.count > 0));
    REQUIRE(!node->text || is_utf8(node->text));
    ARRAY_EACH (child, &node->children) {
        REQUIRE(child->line >= node->line);
        check_tree(child, depth + 1);
    }
}

static void fuzz(struct buffer *input)
{
    AUTO(memory_file) file = memory_file_of(input);
    AUTO(document) document = {0};
    AUTO(error) refusal = {0};
    if (xml_read(&document, file.path, &refusal) == 0)
        check_tree(&document.root, 0);
    else
        REQUIRE(blames_file(&refusal, file.path));
}
