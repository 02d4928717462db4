/* Reads just enough of a class file to list its methods. The format is in chapter 4 of the Java
 * Virtual Machine Specification. */
#include "language/classfile.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"

enum {
    MOST_CLASS_BYTES = 16 << 20,
    TAG_UTF8 = 1,
    TAG_LONG = 5,
    TAG_DOUBLE = 6,
    ACCESS_PUBLIC = 0x1,
    ACCESS_PRIVATE = 0x2,
    ACCESS_STATIC = 0x8,
    VERSION_OF_JAVA_25 = 69,
};

/* The size of each kind of constant after its tag; 0 for one that does not exist. */
static const unsigned char constant_bytes[] = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4,
                                               4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

/* Reading past the end gives zeros, and so ends every loop. */
struct reader {
    const unsigned char *bytes;
    size_t left;
};

static void skip(struct reader *reader, size_t count)
{
    count = count < reader->left ? count : reader->left;
    reader->bytes += count;
    reader->left -= count;
}

static size_t read_number(struct reader *reader, size_t size)
{
    size_t number = 0;
    for (size_t i = 0; i < size && size <= reader->left; i++)
        number = number << 8 | reader->bytes[i];
    skip(reader, size);
    return number;
}

static bool comes_next(const struct reader *reader, size_t length, const char *text)
{
    return length == strlen(text) && length <= reader->left &&
           memcmp(reader->bytes, text, length) == 0;
}

/* The indexes of the constants that a main method refers to, or 0. */
struct main_constants {
    size_t name;
    size_t with_arguments;
    size_t without_arguments;
};

static struct main_constants read_constants(struct reader *reader)
{
    struct main_constants found = {0};
    size_t count = read_number(reader, 2);
    for (size_t index = 1; index < count; index++) {
        size_t tag = read_number(reader, 1);
        if (tag == TAG_UTF8) {
            size_t length = read_number(reader, 2);
            if (comes_next(reader, length, "main"))
                found.name = index;
            if (comes_next(reader, length, "([Ljava/lang/String;)V"))
                found.with_arguments = index;
            if (comes_next(reader, length, "()V"))
                found.without_arguments = index;
            skip(reader, length);
        } else if (tag < COUNT_OF(constant_bytes) && constant_bytes[tag] > 0) {
            skip(reader, constant_bytes[tag]);
            index += tag == TAG_LONG || tag == TAG_DOUBLE;
        } else {
            return (struct main_constants){0};
        }
    }
    return found;
}

/* A field or a method. */
struct member {
    size_t access;
    size_t name;
    size_t descriptor;
};

static struct member read_member(struct reader *reader)
{
    struct member member;
    member.access = read_number(reader, 2);
    member.name = read_number(reader, 2);
    member.descriptor = read_number(reader, 2);
    for (size_t attributes = read_number(reader, 2); attributes > 0; attributes--) {
        skip(reader, 2);
        skip(reader, read_number(reader, 4));
    }
    return member;
}

/* Since Java 25 it need not be public or static, nor take arguments. */
static bool is_main(struct member method, struct main_constants wanted, size_t version)
{
    if (method.name == 0 || method.descriptor == 0 || method.name != wanted.name)
        return false;
    bool takes_arguments = method.descriptor == wanted.with_arguments;
    if (version < VERSION_OF_JAVA_25)
        return takes_arguments && (method.access & ACCESS_PUBLIC) &&
               (method.access & ACCESS_STATIC);
    return (takes_arguments || method.descriptor == wanted.without_arguments) &&
           !(method.access & ACCESS_PRIVATE);
}

bool classfile_has_main(const void *bytes, size_t length)
{
    struct reader reader = {bytes, length};
    if (read_number(&reader, 4) != 0xcafebabe)
        return false;
    skip(&reader, 2); /* the minor version */
    size_t version = read_number(&reader, 2);
    struct main_constants wanted = read_constants(&reader);
    skip(&reader, 6);                           /* the flags, the class and its superclass */
    skip(&reader, 2 * read_number(&reader, 2)); /* the interfaces */
    for (size_t fields = read_number(&reader, 2); fields > 0; fields--)
        read_member(&reader);
    for (size_t methods = read_number(&reader, 2); methods > 0; methods--) {
        if (is_main(read_member(&reader), wanted, version))
            return true;
    }
    return false;
}

static int search(int folder, const char *package, int depth, struct strlist *classes,
                  struct error *error)
{
    AUTO(strlist) names = {0};
    if (tree_list_at(folder, ".", &names, error) < 0)
        return -1;
    ARRAY_EACH (name, &names) {
        AUTO_CLOSE int fd = openat(folder, *name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (fd >= 0) {
            AUTO_FREE char *subpackage = xasprintf("%s%s.", package, *name);
            if (depth < TREE_MAX_DEPTH && search(fd, subpackage, depth + 1, classes, error) < 0)
                return -1;
        } else if (text_ends_with(*name, ".class")) {
            AUTO(buffer) contents = {0};
            fd = file_open_at(folder, *name, O_NOFOLLOW, error);
            if (fd < 0 || fd_read_up_to(fd, MOST_CLASS_BYTES, &contents, error) < 0)
                return -1;
            if (classfile_has_main(contents.data, contents.length))
                strlist_addf(classes, "%s%.*s", package, (int)(strlen(*name) - strlen(".class")),
                             *name);
        }
    }
    return 0;
}

int classfile_find_mains(int folder, struct strlist *classes, struct error *error)
{
    return search(folder, "", 0, classes, error);
}
