/* Reads a class's methods, and the references among its constants. */
#include "language/class_symbols.h"

#include "base/text.h"
#include "language/class_reader.h"

/* A nested class is Outer$Inner to the machine. */
static void add(struct symbols *symbols, enum symbol_role role, const char *class,
                const char *member)
{
    AUTO_FREE char *owner = text_replaced(class, "$", ".");
    AUTO_FREE char *name = member ? xasprintf("%s.%s", owner, member) : xstrdup(owner);
    symbols_add(symbols, role, name, NULL, 0);
}

static void add_references(const struct class_constants *constants, struct symbols *symbols)
{
    ARRAY_EACH (constant, &constants->all) {
        if (constant->tag < TAG_FIELD || constant->tag > TAG_INTERFACE_METHOD)
            continue;
        struct class_reader reference = constant->value;
        AUTO_FREE char *class = class_name(constants, class_read_number(&reference, 2));
        struct class_reader member =
            class_constant(constants, class_read_number(&reference, 2), TAG_NAME_AND_TYPE);
        AUTO_FREE char *name = class_text(constants, class_read_number(&member, 2));
        add(symbols, SYMBOL_IMPLIED, class, name);
    }
}

/* Fields are not added, since one must not pass for a method of the same name. */
static void add_definitions(struct class_reader *reader, const struct class_constants *constants,
                            struct symbols *symbols)
{
    class_skip(reader, 2); /* its access */
    AUTO_FREE char *class = class_name(constants, class_read_number(reader, 2));
    add(symbols, SYMBOL_DEFINED, class, NULL);
    class_skip(reader, 2); /* its superclass */
    class_skip(reader, 2 * class_read_number(reader, 2));
    for (size_t fields = class_read_number(reader, 2); fields > 0 && reader->left > 0; fields--)
        class_read_member(reader);
    for (size_t methods = class_read_number(reader, 2); methods > 0 && reader->left > 0;
         methods--) {
        AUTO_FREE char *name = class_text(constants, class_read_member(reader).name);
        add(symbols, SYMBOL_DEFINED, class, name);
    }
}

static char *read_source_name(struct class_reader *reader, const struct class_constants *constants)
{
    for (size_t left = class_read_number(reader, 2); left > 0 && reader->left > 0; left--) {
        AUTO_FREE char *attribute = class_text(constants, class_read_number(reader, 2));
        size_t length = class_read_number(reader, 4);
        if (text_equal(attribute, "SourceFile"))
            return class_text(constants, class_read_number(reader, 2));
        class_skip(reader, length);
    }
    return NULL;
}

void class_symbols_read(const struct buffer *class_file, struct symbols *symbols)
{
    struct class_reader reader = {(const unsigned char *)buffer_text(class_file),
                                  class_file->length};
    AUTO(class_constants) constants = {0};
    if (class_read_start(&reader, &constants) == 0)
        return;
    size_t first = symbols->all.count;
    add_definitions(&reader, &constants, symbols);
    add_references(&constants, symbols);
    AUTO_FREE char *source = read_source_name(&reader, &constants);
    for (size_t i = first; i < symbols->all.count; i++)
        symbols->all.items[i].file = xstrdup(source);
}

static void visit(void *symbols, const char *name, const struct buffer *contents)
{
    (void)name;
    class_symbols_read(contents, symbols);
}

int class_symbols_read_all(int folder, struct symbols *symbols, struct error *error)
{
    return class_files_visit(folder, visit, symbols, error);
}
