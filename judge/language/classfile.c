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
    MOST_CLASS_BYTES = 16 << 20
};
enum {
    TAG_UTF8 = 1,
    TAG_LONG = 5,
    TAG_DOUBLE = 6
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
    size_t descriptor;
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
                found.descriptor = index;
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

/* Reads a table of fields or of methods, and says whether it holds WANTED. */
static bool read_members(struct reader *reader, struct main_constants wanted)
{
    bool found = false;
    for (size_t members = read_number(reader, 2); members > 0; members--) {
        skip(reader, 2); /* the access flags */
        size_t name = read_number(reader, 2);
        size_t descriptor = read_number(reader, 2);
        found |= name == wanted.name && descriptor == wanted.descriptor;
        for (size_t attributes = read_number(reader, 2); attributes > 0; attributes--) {
            skip(reader, 2);
            skip(reader, read_number(reader, 4));
        }
    }
    return found;
}

bool classfile_has_main(const void *bytes, size_t length)
{
    struct reader reader = {bytes, length};
    if (read_number(&reader, 4) != 0xcafebabe)
        return false;
    skip(&reader, 4); /* the version */
    struct main_constants wanted = read_constants(&reader);
    if (wanted.name == 0 || wanted.descriptor == 0)
        return false;
    skip(&reader, 6);                           /* the flags, the class and its superclass */
    skip(&reader, 2 * read_number(&reader, 2)); /* the interfaces */
    read_members(&reader, wanted);              /* the fields */
    return read_members(&reader, wanted);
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
