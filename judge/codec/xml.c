/* Builds the tree of an XML file from expat's events. */
#include "codec/xml.h"

#include <expat.h>

#include "base/text.h"
#include "codec/encoding.h"

enum {
    MOST_DEPTH = 64
};

struct xml_builder {
    XML_Parser parser;
    struct document *document;
    ARRAY(struct node *) open; /* only the innermost gains children, so these stay valid */
    struct buffer text;        /* since the last tag */
    char *refusal;
};

static void xml_builder_release(struct xml_builder *builder)
{
    XML_ParserFree(builder->parser);
    ARRAY_RELEASE(&builder->open);
    buffer_release(&builder->text);
    free(builder->refusal);
}

static struct node here(const struct xml_builder *builder)
{
    return (struct node){.file = builder->document->file,
                         .line = (int)XML_GetCurrentLineNumber(builder->parser)};
}

static void refuse_take(struct xml_builder *builder, char *refusal)
{
    replace_take(&builder->refusal, refusal);
    XML_StopParser(builder->parser, XML_FALSE);
}

static struct node *add_child(const struct xml_builder *builder, struct node *parent)
{
    parent->kind = NODE_MAP;
    ARRAY_PUSH(&parent->children, here(builder));
    return ARRAY_LAST(&parent->children);
}

static void on_start(void *context, const char *name, const char **attributes)
{
    struct xml_builder *builder = context;
    struct node *element = &builder->document->root;
    if (builder->open.count > 0)
        element = add_child(builder, *ARRAY_LAST(&builder->open));
    else
        *element = here(builder);
    element->key = xstrdup(name);
    for (; *attributes; attributes += 2) {
        struct node *attribute = add_child(builder, element);
        attribute->kind = NODE_SCALAR;
        attribute->key = xstrdup(attributes[0]);
        attribute->text = xstrdup(attributes[1]);
    }
    ARRAY_PUSH(&builder->open, element);
    buffer_release(&builder->text);
    if (builder->open.count > MOST_DEPTH)
        refuse_take(builder, xasprintf("nested more than %d deep", MOST_DEPTH));
}

static void on_end(void *context, const char *name)
{
    (void)name;
    struct xml_builder *builder = context;
    struct node *element = builder->open.items[--builder->open.count];
    AUTO_FREE char *text = text_trimmed(buffer_text(&builder->text));
    if (element->kind == NODE_NULL && *text) {
        element->kind = NODE_SCALAR;
        element->text = TAKE(text);
    }
    buffer_release(&builder->text);
}

static void on_text(void *context, const char *text, int length)
{
    struct xml_builder *builder = context;
    buffer_append(&builder->text, text, (size_t)length);
}

/* Only a document type can declare entities, which may expand without bound. */
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_subset)
{
    (void)name, (void)system_id, (void)public_id, (void)has_subset;
    refuse_take(context, xstrdup("a DOCTYPE is not allowed"));
}

int xml_read(struct document *document, const char *path, struct error *error)
{
    AUTO(buffer) text = {0};
    *document = (struct document){.file = xstrdup(path)};
    if (encoding_read_file(path, DOCUMENT_MOST_BYTES, &text, error) < 0)
        return -1;

    AUTO(xml_builder) builder = {.parser = XML_ParserCreate("UTF-8"), .document = document};
    if (!builder.parser)
        abort();
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, on_start, on_end);
    XML_SetCharacterDataHandler(builder.parser, on_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, on_doctype);
    if (XML_Parse(builder.parser, buffer_text(&text), (int)text.length, XML_TRUE) == XML_STATUS_OK)
        return 0;
    struct node place = here(&builder);
    if (builder.refusal)
        return node_error(&place, error, "%s", builder.refusal);
    return node_error(&place, error, "not valid XML: %s",
                      XML_ErrorString(XML_GetErrorCode(builder.parser)));
}
