/* Builds the tree of a YAML file from libyaml's events. Its own loader would accept duplicate keys
 * and cyclic aliases. */
#include "codec/yaml.h"

#include <string.h>
#include <yaml.h>

#include "base/buffer.h"
#include "base/file.h"
#include "base/map.h"
#include "base/text.h"
#include "codec/encoding.h"

enum {
    MOST_TREE_BYTES = 32 * MIB,    /* with every alias expanded */
    MOST_FIELDS_BYTES = 512 * MIB, /* the same where only some fields are kept */
    MOST_DEPTH = 64,
    MOST_DIRECTIVE_BYTES = 4096,
};

struct yaml_builder {
    yaml_parser_t parser;
    yaml_event_t event; /* the current one */
    const char *file;
    struct buffer text;
    const char *const *fields; /* if set, the only keys at the second level that get values */
    bool is_exact;             /* see document_read_exactly */
    size_t tree_bytes;
    struct map anchor_indexes;
    ARRAY(struct node) anchors; /* copies of finished nodes, so that no alias can make a cycle */
};

static void node_release(struct node *node)
{
    ARRAY_EACH (child, &node->children)
        node_release(child);
    ARRAY_RELEASE(&node->children);
    free(node->key);
    free(node->text);
    *node = (struct node){0};
}

void document_release(struct document *document)
{
    node_release(&document->root);
    replace_take(&document->file, NULL);
}

static void yaml_builder_release(struct yaml_builder *builder)
{
    yaml_event_delete(&builder->event);
    yaml_parser_delete(&builder->parser);
    buffer_release(&builder->text);
    map_release(&builder->anchor_indexes);
    ARRAY_EACH (anchor, &builder->anchors)
        node_release(anchor);
    ARRAY_RELEASE(&builder->anchors);
}

/* A node that stands for the place of the current event. */
static struct node here(const struct yaml_builder *builder)
{
    return (struct node){.file = builder->file, .line = (int)builder->event.start_mark.line + 1};
}

/* The likely cause of a syntax error in this line, where libyaml would not say it; or null. */
static const char *invisible_cause(const struct buffer *text, int line_number)
{
    const char *start = buffer_text(text);
    const char *line = start;
    for (int i = 1; i < line_number && strchr(line, '\n'); i++)
        line = strchr(line, '\n') + 1;
    if (line[strspn(line, " ")] == '\t')
        return "the line is indented with a tab; use spaces";
    if (text_starts_with(line, "```"))
        return "the line is a fence from Markdown; delete it";
    /* A key without its space is noticed only in the next line. */
    if (memmem(start, (size_t)(strchrnul(line, '\n') - start), ":\xc2\xa0", 3))
        return "a no-break space follows a colon, here or above; use a plain one";
    return NULL;
}

static int syntax_error(const struct yaml_builder *builder, struct error *error)
{
    const yaml_parser_t *parser = &builder->parser;
    struct node place = {.file = builder->file, .line = (int)parser->problem_mark.line + 1};
    const char *problem = parser->problem ? parser->problem : "out of memory";
    if (parser->error == YAML_READER_ERROR) {
        for (size_t i = 0; i < parser->problem_offset && i < builder->text.length; i++)
            place.line += builder->text.data[i] == '\n';
        return node_error(&place, error, "not UTF-8 text: %s", problem);
    }
    const char *invisible = invisible_cause(&builder->text, place.line);
    if (invisible || !parser->context)
        return node_error(&place, error, "not valid YAML: %s", invisible ? invisible : problem);
    if (parser->context_mark.line == parser->problem_mark.line)
        return node_error(&place, error, "not valid YAML: %s %s", problem, parser->context);
    return node_error(&place, error, "not valid YAML: %s %s from line %zu", problem,
                      parser->context, parser->context_mark.line + 1);
}

static int advance(struct yaml_builder *builder, struct error *error)
{
    yaml_event_delete(&builder->event);
    return yaml_parser_parse(&builder->parser, &builder->event) ? 0 : syntax_error(builder, error);
}

static int check_depth(const struct yaml_builder *builder, int depth, struct error *error)
{
    struct node place = here(builder);
    if (depth > MOST_DEPTH)
        return node_error(&place, error, "nested more than %d deep", MOST_DEPTH);
    return 0;
}

/* Counts one more node, with TEXT_BYTES of text, against the caps. */
static int charge(struct yaml_builder *builder, size_t text_bytes, int depth, struct error *error)
{
    struct node place = here(builder);
    builder->tree_bytes += sizeof(struct node) + text_bytes;
    size_t most_bytes = builder->fields ? MOST_FIELDS_BYTES : MOST_TREE_BYTES;
    if (builder->tree_bytes > most_bytes)
        return node_error(&place, error, "the file expands to more than %zu MiB",
                          most_bytes / (size_t)MIB);
    return check_depth(builder, depth, error);
}

static size_t length_of(const char *text)
{
    return text ? strlen(text) : 0;
}

static int copy_node(struct yaml_builder *builder, const struct node *original, int depth,
                     struct node *copy, struct error *error)
{
    if (charge(builder, length_of(original->key) + length_of(original->text), depth, error) < 0)
        return -1;
    *copy = (struct node){
        .kind = original->kind,
        .key = xstrdup(original->key),
        .text = xstrdup(original->text),
        .is_quoted = original->is_quoted,
        .key_is_quoted = original->key_is_quoted,
        .file = original->file,
        .line = original->line,
    };
    ARRAY_EACH (child, &original->children) {
        ARRAY_PUSH(&copy->children, {0});
        if (copy_node(builder, child, depth + 1, ARRAY_LAST(&copy->children), error) < 0)
            return -1;
    }
    return 0;
}

static int build_node(struct yaml_builder *builder, int depth, struct node *node,
                      struct error *error);

static int build_alias(struct yaml_builder *builder, int depth, struct node *node,
                       struct error *error)
{
    const char *name = (const char *)builder->event.data.alias.anchor;
    size_t index;
    if (!map_get(&builder->anchor_indexes, name, &index))
        return node_error(node, error, "the alias *%s names no anchor that ends before it", name);
    return copy_node(builder, &builder->anchors.items[index], depth, node, error);
}

static int build_scalar(struct yaml_builder *builder, int depth, struct node *node,
                        struct error *error)
{
    const char *text = (const char *)builder->event.data.scalar.value;
    size_t length = builder->event.data.scalar.length;
    if (strlen(text) != length)
        return node_error(node, error, "a NUL character is not allowed");
    bool is_null = builder->event.data.scalar.plain_implicit &&
                   (length == 0 || text_equal(text, "~") || strcasecmp(text, "null") == 0);
    if (!is_null) {
        node->kind = NODE_SCALAR;
        node->text = xstrdup(text);
        node->is_quoted = builder->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    }
    return charge(builder, length, depth, error);
}

static int build_sequence(struct yaml_builder *builder, int depth, struct node *node,
                          struct error *error)
{
    node->kind = NODE_SEQUENCE;
    while (advance(builder, error) == 0) {
        if (builder->event.type == YAML_SEQUENCE_END_EVENT)
            return 0;
        ARRAY_PUSH(&node->children, {0});
        if (build_node(builder, depth + 1, ARRAY_LAST(&node->children), error) < 0)
            break;
    }
    return -1;
}

static bool is_wanted(const struct yaml_builder *builder, int depth, const char *key)
{
    if (!builder->fields || depth != 2)
        return true;
    const char *const *field = builder->fields;
    while (*field && !text_equal(*field, key))
        field++;
    return *field != NULL;
}

/* Moves on to the last event of the node that begins with the current one. */
static int skip_node(struct yaml_builder *builder, int depth, struct error *error)
{
    for (int open = 0;;) {
        yaml_event_type_t type = builder->event.type;
        open += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
        open -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
        if (open == 0)
            return 0;
        if (check_depth(builder, depth + open, error) < 0 || advance(builder, error) < 0)
            return -1;
    }
}

/* Builds a key and its value. The value gets the key's line, which is where a reader looks. */
static int build_pair(struct yaml_builder *builder, int depth, struct node *value,
                      struct error *error)
{
    AUTO(node) key = {0};
    if (build_node(builder, depth, &key, error) < 0)
        return -1;
    if (key.kind == NODE_NULL && builder->is_exact)
        key.text = xstrdup("");
    else if (key.kind != NODE_SCALAR)
        return node_error(&key, error, "a key must be text; put it in quotes");
    if (advance(builder, error) < 0)
        return -1;
    *value = here(builder);
    if ((is_wanted(builder, depth, key.text) ? build_node(builder, depth, value, error)
                                             : skip_node(builder, depth, error)) < 0)
        return -1;
    value->key = TAKE(key.text);
    value->key_is_quoted = key.is_quoted;
    value->line = key.line;
    return 0;
}

/* Moves the pairs of SOURCE, the value of a `<<` key, into NODE unless it has their keys. */
static int merge(struct node *node, struct map *lines, struct node *source, struct error *error)
{
    if (source->kind != NODE_MAP && source->kind != NODE_SEQUENCE)
        return node_error(source, error, "only a map can be merged with <<");
    ARRAY_EACH (child, &source->children) {
        if (source->kind == NODE_SEQUENCE) {
            if (merge(node, lines, child, error) < 0)
                return -1;
        } else if (!map_get(lines, child->key, NULL)) {
            map_put(lines, child->key, (size_t)child->line);
            ARRAY_PUSH(&node->children, *child);
            *child = (struct node){0};
        }
    }
    return 0;
}

static int build_map(struct yaml_builder *builder, int depth, struct node *node,
                     struct error *error)
{
    AUTO(map) lines = {0};
    AUTO(node) merged = {0};
    node->kind = NODE_MAP;
    while (advance(builder, error) == 0) {
        if (builder->event.type == YAML_MAPPING_END_EVENT)
            return merged.key ? merge(node, &lines, &merged, error) : 0;
        ARRAY_PUSH(&node->children, {0});
        struct node *value = ARRAY_LAST(&node->children);
        if (build_pair(builder, depth + 1, value, error) < 0)
            break;
        size_t line;
        if (map_get(&lines, value->key, &line))
            return node_error(value, error, "the key \"%s\" is already on line %zu", value->key,
                              line);
        map_put(&lines, value->key, (size_t)value->line);
        if (text_equal(value->key, "<<"))
            merged = node->children.items[--node->children.count];
    }
    return -1;
}

static char *anchor_of(const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return xstrdup((const char *)event->data.scalar.anchor);
    case YAML_SEQUENCE_START_EVENT:
        return xstrdup((const char *)event->data.sequence_start.anchor);
    case YAML_MAPPING_START_EVENT:
        return xstrdup((const char *)event->data.mapping_start.anchor);
    default:
        return NULL;
    }
}

static int build_content(struct yaml_builder *builder, int depth, struct node *node,
                         struct error *error)
{
    if (builder->event.type == YAML_ALIAS_EVENT)
        return build_alias(builder, depth, node, error);
    if (builder->event.type == YAML_SCALAR_EVENT)
        return build_scalar(builder, depth, node, error);
    if (charge(builder, 0, depth, error) < 0)
        return -1;
    if (builder->event.type == YAML_SEQUENCE_START_EVENT)
        return build_sequence(builder, depth, node, error);
    return build_map(builder, depth, node, error);
}

/* Builds the node that begins with the current event, and stops at its last one. */
static int build_node(struct yaml_builder *builder, int depth, struct node *node,
                      struct error *error)
{
    AUTO_FREE char *anchor = anchor_of(&builder->event);
    *node = here(builder);
    if (build_content(builder, depth, node, error) < 0)
        return -1;
    if (!anchor)
        return 0;
    map_put(&builder->anchor_indexes, anchor, builder->anchors.count);
    ARRAY_PUSH(&builder->anchors, {0});
    return copy_node(builder, node, 0, ARRAY_LAST(&builder->anchors), error);
}

/* Takes the one document that is not empty, so that a `---` at the end does no harm. */
static int build_stream(struct yaml_builder *builder, struct node *root, struct error *error)
{
    while (advance(builder, error) == 0) {
        if (builder->event.type == YAML_STREAM_END_EVENT)
            return 0;
        if (builder->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        AUTO(node) next = {0};
        if (advance(builder, error) < 0 || build_node(builder, 0, &next, error) < 0)
            break;
        if (next.kind == NODE_NULL)
            continue;
        if (root->kind != NODE_NULL)
            return node_error(&next, error, "the file holds a second document after ---");
        *root = next;
        next = (struct node){0};
    }
    return -1;
}

/* Blanks at the end of a line cannot be seen, yet libyaml refuses a line that is only a tab. */
static void trim_lines(struct buffer *text)
{
    size_t kept = 0;
    for (size_t i = 0; i < text->length; i++) {
        while (text->data[i] == '\n' && kept > 0 &&
               (text->data[kept - 1] == ' ' || text->data[kept - 1] == '\t'))
            kept--;
        text->data[kept++] = text->data[i];
    }
    buffer_set_length(text, kept);
}

/* libyaml compares each %TAG with all before it, and copies its prefix for every node. */
static int check_directives(const struct yaml_builder *builder, struct error *error)
{
    const char *end = builder->text.data + builder->text.length;
    size_t bytes = 0;
    for (const char *at = builder->text.data; (at = memmem(at, (size_t)(end - at), "%TAG", 4));) {
        size_t length = strcspn(at, "\r\n");
        bytes += length;
        at += length;
    }
    if (bytes > MOST_DIRECTIVE_BYTES)
        return error_input(error, "%s:1: the %%TAG lines hold more than %d bytes", builder->file,
                           MOST_DIRECTIVE_BYTES);
    return 0;
}

static void begin(struct yaml_builder *builder, struct document *document, const char *file)
{
    *document = (struct document){.file = xstrdup(file)};
    document->root = (struct node){.file = document->file, .line = 1};
    builder->file = document->file;
    if (!yaml_parser_initialize(&builder->parser))
        abort();
}

static int parse(struct document *document, const char *file, const char *text, size_t length,
                 bool is_exact, struct error *error)
{
    AUTO(yaml_builder) builder = {.is_exact = is_exact};
    begin(&builder, document, file);

    unsigned quirks = 0;
    buffer_append(&builder.text, text, length);
    if (encoding_normalize(&builder.text, &quirks, error) < 0)
        return error_wrap(error, "%s:1", file);
    if (!text_ends_with(buffer_text(&builder.text), "\n"))
        buffer_append_char(&builder.text, '\n');
    if (!is_exact)
        trim_lines(&builder.text);
    if (check_directives(&builder, error) < 0)
        return -1;
    yaml_parser_set_input_string(&builder.parser, (const unsigned char *)builder.text.data,
                                 builder.text.length);
    return build_stream(&builder, &document->root, error);
}

int document_parse(struct document *document, const char *file, const char *text, size_t length,
                   struct error *error)
{
    return parse(document, file, text, length, false, error);
}

static int read_file(struct document *document, const char *path, bool is_exact,
                     struct error *error)
{
    AUTO(buffer) text = {0};
    *document = (struct document){0};
    if (file_read(path, DOCUMENT_MOST_BYTES, &text, error) < 0)
        return error_blame(error, ERROR_INPUT);
    return parse(document, path, buffer_text(&text), text.length, is_exact, error);
}

int document_read(struct document *document, const char *path, struct error *error)
{
    return read_file(document, path, false, error);
}

int document_read_exactly(struct document *document, const char *path, struct error *error)
{
    return read_file(document, path, true, error);
}

static int read_more(void *fd, unsigned char *bytes, size_t size, size_t *count)
{
    ssize_t status = fd_read_full(*(const int *)fd, bytes, size);
    *count = status < 0 ? 0 : (size_t)status;
    return status >= 0;
}

int document_read_fields(struct document *document, const char *file, int fd,
                         const char *const *fields, struct error *error)
{
    AUTO(yaml_builder) builder = {.fields = fields};
    begin(&builder, document, file);
    yaml_parser_set_input(&builder.parser, read_more, &fd);
    return build_stream(&builder, &document->root, error);
}
