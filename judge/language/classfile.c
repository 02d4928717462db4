/* Reads just enough of a class file to list its methods and its parents. The format is in chapter 4
 * of the Java Virtual Machine Specification, and the rules for main are in section 12.1.4 of the
 * Java Language Specification. */
#include "language/classfile.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/map.h"
#include "base/text.h"
#include "base/tree.h"

enum {
    MOST_CLASS_BYTES = 16 << 20,
    TAG_UTF8 = 1,
    TAG_LONG = 5,
    TAG_DOUBLE = 6,
    TAG_CLASS = 7,
    ACCESS_PUBLIC = 0x1,
    ACCESS_PRIVATE = 0x2,
    ACCESS_STATIC = 0x8,
    ACCESS_INTERFACE = 0x200,
    ACCESS_ABSTRACT = 0x400,
    VERSION_OF_JAVA_25 = 69,
};

/* The size of each kind of constant after its tag; 0 for one that does not exist. */
static const unsigned char constant_bytes[] = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4,
                                               4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

/* Reading past the end gives zeros, and so ends every loop. */
struct class_reader {
    const unsigned char *bytes;
    size_t left;
};

static void skip(struct class_reader *reader, size_t count)
{
    count = count < reader->left ? count : reader->left;
    reader->bytes += count;
    reader->left -= count;
}

static size_t read_number(struct class_reader *reader, size_t size)
{
    size_t number = 0;
    for (size_t i = 0; i < size && size <= reader->left; i++)
        number = number << 8 | reader->bytes[i];
    skip(reader, size);
    return number;
}

struct pool_constant {
    size_t tag;
    struct class_reader value;
};

struct constants {
    ARRAY(struct pool_constant) all; /* by index */
};

static void constants_release(struct constants *constants)
{
    ARRAY_RELEASE(&constants->all);
}

static bool read_constants(struct class_reader *reader, struct constants *constants)
{
    size_t count = read_number(reader, 2);
    ARRAY_PUSH(&constants->all, {0});
    while (constants->all.count < count) {
        size_t tag = read_number(reader, 1);
        if (tag != TAG_UTF8 && (tag >= COUNT_OF(constant_bytes) || constant_bytes[tag] == 0))
            return false;
        size_t length = tag == TAG_UTF8 ? read_number(reader, 2) : constant_bytes[tag];
        if (length > reader->left)
            return false;
        ARRAY_PUSH(&constants->all, {tag, {reader->bytes, length}});
        skip(reader, length);
        if (tag == TAG_LONG || tag == TAG_DOUBLE) /* these take two indexes */
            ARRAY_PUSH(&constants->all, {0});
    }
    return true;
}

/* It is empty if there is no constant with this INDEX and TAG. */
static struct class_reader constant_at(const struct constants *constants, size_t index, size_t tag)
{
    bool found = index < constants->all.count && constants->all.items[index].tag == tag;
    return found ? constants->all.items[index].value : (struct class_reader){0};
}

static bool constant_is(const struct constants *constants, size_t index, const char *text)
{
    struct class_reader value = constant_at(constants, index, TAG_UTF8);
    return value.bytes && value.left == strlen(text) && memcmp(value.bytes, text, value.left) == 0;
}

/* A field or a method. */
struct class_member {
    size_t access;
    size_t name;
    size_t descriptor;
};

static struct class_member read_class_member(struct class_reader *reader)
{
    struct class_member member;
    member.access = read_number(reader, 2);
    member.name = read_number(reader, 2);
    member.descriptor = read_number(reader, 2);
    for (size_t attributes = read_number(reader, 2); attributes > 0; attributes--) {
        skip(reader, 2);
        skip(reader, read_number(reader, 4));
    }
    return member;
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
                        const struct constants *constants)
{
    struct class_reader parent = constant_at(constants, read_number(reader, 2), TAG_CLASS);
    if (parent.left == 0)
        return;
    struct class_reader name = constant_at(constants, read_number(&parent, 2), TAG_UTF8);
    AUTO_FREE char *path = name.left ? xstrndup((const char *)name.bytes, name.left) : NULL;
    if (path)
        strlist_add_take(&class->parents, text_replaced(path, "/", "."));
}

static void read_method(struct class_file *class, struct class_reader *reader,
                        const struct constants *constants, size_t version)
{
    struct class_member method = read_class_member(reader);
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
    AUTO(constants) constants = {0};
    if (read_number(&reader, 4) != 0xcafebabe)
        return;
    skip(&reader, 2); /* the minor version */
    size_t version = read_number(&reader, 2);
    if (!read_constants(&reader, &constants))
        return;
    size_t access = read_number(&reader, 2);
    skip(&reader, 2); /* its own name */
    read_parent(class, &reader, &constants);
    for (size_t interfaces = read_number(&reader, 2); interfaces > 0; interfaces--)
        read_parent(class, &reader, &constants);
    for (size_t fields = read_number(&reader, 2); fields > 0; fields--)
        read_class_member(&reader);
    for (size_t methods = read_number(&reader, 2); methods > 0; methods--)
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

static int add_class(struct hierarchy *hierarchy, int folder, const char *package, const char *file,
                     struct error *error)
{
    AUTO(buffer) contents = {0};
    AUTO_CLOSE int fd = file_open_at(folder, file, O_NOFOLLOW, error);
    if (fd < 0 || fd_read_up_to(fd, MOST_CLASS_BYTES, &contents, error) < 0)
        return -1;
    struct class_file class = {
        .name = xasprintf("%s%.*s", package, (int)(strlen(file) - strlen(".class")), file)};
    read_class(&class, contents.data, contents.length);
    map_put(&hierarchy->places, class.name, hierarchy->classes.count);
    ARRAY_PUSH(&hierarchy->classes, class);
    return 0;
}

static int search(int folder, const char *package, int depth, struct hierarchy *hierarchy,
                  struct error *error)
{
    AUTO(strlist) names = {0};
    if (tree_list_at(folder, ".", &names, error) < 0)
        return -1;
    ARRAY_EACH (name, &names) {
        AUTO_CLOSE int fd = openat(folder, *name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (fd >= 0) {
            AUTO_FREE char *subpackage = xasprintf("%s%s.", package, *name);
            if (depth < TREE_MAX_DEPTH && search(fd, subpackage, depth + 1, hierarchy, error) < 0)
                return -1;
        } else if (text_ends_with(*name, ".class") &&
                   add_class(hierarchy, folder, package, *name, error) < 0) {
            return -1;
        }
    }
    return 0;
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
    if (search(folder, "", 0, &hierarchy, error) < 0)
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
