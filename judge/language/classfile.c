/* Lists the methods and the parents of classes. The rules for main are in section 12.1.4 of the
 * Java Language Specification. */
#include "language/classfile.h"

#include <string.h>

#include "base/map.h"
#include "base/strlist.h"
#include "language/class_reader.h"

enum {
    ACCESS_PUBLIC = 0x1,
    ACCESS_PRIVATE = 0x2,
    ACCESS_STATIC = 0x8,
    ACCESS_INTERFACE = 0x200,
    ACCESS_ABSTRACT = 0x400,
    VERSION_OF_JAVA_25 = 69,
};

static bool constant_is(const struct class_constants *constants, size_t index, const char *text)
{
    struct class_reader value = class_constant(constants, index, TAG_UTF8);
    return value.bytes && value.left == strlen(text) && memcmp(value.bytes, text, value.left) == 0;
}

struct class_file {
    char *name;
    struct strlist parents; /* the superclass and the interfaces */
    bool is_interface;
    bool is_instantiable; /* without arguments, and from outside */
    enum main_kind declared;
    bool static_main; /* these two count what it inherits too */
    bool instance_main;
};

static void class_file_release(struct class_file *class)
{
    free(class->name);
    strlist_release(&class->parents);
}

static void read_parent(struct class_file *class, struct class_reader *reader,
                        const struct class_constants *constants)
{
    strlist_add_take(&class->parents, class_name(constants, class_read_number(reader, 2)));
}

static void read_method(struct class_file *class, struct class_reader *reader,
                        const struct class_constants *constants, size_t version)
{
    struct class_member method = class_read_member(reader);
    if (method.access & ACCESS_PRIVATE)
        return;
    bool takes_nothing = constant_is(constants, method.descriptor, "()V");
    bool takes_arguments = constant_is(constants, method.descriptor, "([Ljava/lang/String;)V");
    class->is_instantiable |= takes_nothing && constant_is(constants, method.name, "<init>");

    bool is_static = method.access & ACCESS_STATIC;
    bool is_classic = takes_arguments && is_static && (method.access & ACCESS_PUBLIC);
    bool is_relaxed = version >= VERSION_OF_JAVA_25 && (takes_arguments || takes_nothing);
    if (!constant_is(constants, method.name, "main") || !(is_classic || is_relaxed))
        return;
    if (class->declared != MAIN_CLASSIC)
        class->declared = is_classic ? MAIN_CLASSIC : MAIN_RELAXED;
    class->static_main |= is_static;
    class->instance_main |= !is_static;
}

static void read_class(struct class_file *class, const void *bytes, size_t length)
{
    struct class_reader reader = {bytes, length};
    AUTO(class_constants) constants = {0};
    size_t version = class_read_start(&reader, &constants);
    if (version == 0)
        return;
    size_t access = class_read_number(&reader, 2);
    class_skip(&reader, 2); /* its own name */
    read_parent(class, &reader, &constants);
    for (size_t interfaces = class_read_number(&reader, 2); interfaces > 0; interfaces--)
        read_parent(class, &reader, &constants);
    for (size_t fields = class_read_number(&reader, 2); fields > 0; fields--)
        class_read_member(&reader);
    for (size_t methods = class_read_number(&reader, 2); methods > 0; methods--)
        read_method(class, &reader, &constants, version);
    class->is_interface = access & ACCESS_INTERFACE;
    class->is_instantiable &= !(access & ACCESS_ABSTRACT);
}

bool classfile_has_main(const void *bytes, size_t length)
{
    AUTO(class_file) class = {0};
    read_class(&class, bytes, length);
    return class.declared != MAIN_NONE;
}

struct hierarchy {
    ARRAY(struct class_file) classes;
    struct map places; /* of each name in the array */
};

static void hierarchy_release(struct hierarchy *hierarchy)
{
    ARRAY_EACH (class, &hierarchy->classes)
        class_file_release(class);
    ARRAY_RELEASE(&hierarchy->classes);
    map_release(&hierarchy->places);
}

static void add_class(void *context, const char *name, const struct buffer *contents)
{
    struct hierarchy *hierarchy = context;
    struct class_file class = {.name = xstrdup(name)};
    read_class(&class, contents->data, contents->length);
    map_put(&hierarchy->places, class.name, hierarchy->classes.count);
    ARRAY_PUSH(&hierarchy->classes, class);
}

/* Returns whether CLASS gained a main method from its parents. */
static bool inherit(struct class_file *class, const struct hierarchy *hierarchy)
{
    const struct class_file before = *class;
    ARRAY_EACH (name, &class->parents) {
        size_t place;
        if (!map_get(&hierarchy->places, *name, &place))
            continue;
        const struct class_file *parent = &hierarchy->classes.items[place];
        class->static_main |= parent->static_main && !parent->is_interface;
        class->instance_main |= parent->instance_main;
    }
    return class->static_main != before.static_main || class->instance_main != before.instance_main;
}

static enum main_kind how_it_starts(const struct class_file *class)
{
    if (!class->static_main && !(class->instance_main && class->is_instantiable))
        return MAIN_NONE;
    return class->declared != MAIN_NONE ? class->declared : MAIN_INHERITED;
}

int classfile_find_mains(int folder, struct main_classes *classes, struct error *error)
{
    AUTO(hierarchy) hierarchy = {0};
    if (class_files_visit(folder, add_class, &hierarchy, error) < 0)
        return -1;
    for (bool gained = true; gained;) {
        gained = false;
        ARRAY_EACH (class, &hierarchy.classes)
            gained |= inherit(class, &hierarchy);
    }

    ARRAY_EACH (class, &hierarchy.classes) {
        enum main_kind kind = how_it_starts(class);
        if (kind != MAIN_NONE)
            ARRAY_PUSH(&classes->all, {xstrdup(class->name), kind});
    }
    return 0;
}

void main_classes_release(struct main_classes *classes)
{
    ARRAY_EACH (class, &classes->all)
        free(class->name);
    ARRAY_RELEASE(&classes->all);
}
