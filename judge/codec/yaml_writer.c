/* Writes YAML with libyaml's emitter. */
#include "codec/yaml_writer.h"

#include <string.h>
#include <strings.h>
#include <yaml.h>

#include "base/text.h"

struct node *node_add(struct node *parent, const char *key, enum node_kind kind)
{
    ARRAY_PUSH(&parent->children, {.kind = kind, .key = xstrdup(key)});
    return ARRAY_LAST(&parent->children);
}

void node_add_text(struct node *parent, const char *key, const char *text)
{
    node_add(parent, key, NODE_SCALAR)->text = xstrdup(text);
}

void node_add_number(struct node *parent, const char *key, double number)
{
    node_add(parent, key, NODE_SCALAR)->text = xasprintf("%.15g", number);
}

void node_add_words(struct node *parent, const char *key, const struct strlist *words)
{
    struct node *list = node_add(parent, key, NODE_SEQUENCE);
    ARRAY_EACH (word, words)
        node_add_text(list, NULL, *word);
}

void node_add_copy(struct node *parent, const struct node *original)
{
    if (!original)
        return;
    struct node *copy = node_add(parent, original->key, original->kind);
    copy->text = xstrdup(original->text);
    copy->is_quoted = original->is_quoted;
    ARRAY_EACH (child, &original->children)
        node_add_copy(copy, child);
}

/* These return the node's number in DOCUMENT, or 0 if it cannot be added. */
static int add_scalar(yaml_document_t *document, const char *text, bool is_quoted)
{
    bool seems_null = !*text || text_equal(text, "~") || strcasecmp(text, "null") == 0;
    yaml_scalar_style_t style = strchr(text, '\n')        ? YAML_LITERAL_SCALAR_STYLE
                                : is_quoted || seems_null ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                                          : YAML_ANY_SCALAR_STYLE;
    return yaml_document_add_scalar(document, NULL, (yaml_char_t *)text, -1, style);
}

static int add_node(yaml_document_t *document, const struct node *node)
{
    if (node->kind == NODE_NULL)
        return yaml_document_add_scalar(document, NULL, (yaml_char_t *)"null", -1,
                                        YAML_PLAIN_SCALAR_STYLE);
    if (node->kind == NODE_SCALAR)
        return add_scalar(document, node->text, node->is_quoted);
    bool is_words = node->children.count == 0 || node->children.items->kind == NODE_SCALAR;
    int number =
        node->kind == NODE_MAP
            ? yaml_document_add_mapping(document, NULL, YAML_ANY_MAPPING_STYLE)
            : yaml_document_add_sequence(
                  document, NULL, is_words ? YAML_FLOW_SEQUENCE_STYLE : YAML_ANY_SEQUENCE_STYLE);
    ARRAY_EACH (child, &node->children) {
        int value = number ? add_node(document, child) : 0;
        int key = node->kind == NODE_MAP ? add_scalar(document, child->key, false) : -1;
        if (!value || !key)
            return 0;
        if (node->kind == NODE_MAP)
            yaml_document_append_mapping_pair(document, number, key, value);
        else
            yaml_document_append_sequence_item(document, number, value);
    }
    return number;
}

static int append(void *text, unsigned char *bytes, size_t length)
{
    buffer_append(text, bytes, length);
    return 1;
}

int node_write(const struct node *root, struct buffer *text, struct error *error)
{
    yaml_document_t document;
    yaml_emitter_t emitter;
    if (!yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1))
        abort();
    if (!add_node(&document, root)) {
        yaml_document_delete(&document);
        return error_input(error,
                           "a name or a text is not UTF-8, and so cannot be written as YAML");
    }
    if (!yaml_emitter_initialize(&emitter))
        abort();
    yaml_emitter_set_output(&emitter, append, text);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    bool written = yaml_emitter_dump(&emitter, &document); /* which frees the document */
    yaml_emitter_delete(&emitter);
    return written ? 0 : error_system(error, "cannot write YAML");
}
