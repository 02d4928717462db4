/* Steps through class files. */
#include "language/class_reader.h"

#include <fcntl.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"

enum {
    MOST_CLASS_BYTES = 16 << 20
};

/* The size of each kind of constant after its tag; 0 for one that does not exist. */
static const unsigned char constant_bytes[] = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4,
                                               4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

void class_skip(struct class_reader *reader, size_t count)
{
    count = count < reader->left ? count : reader->left;
    reader->bytes += count;
    reader->left -= count;
}

size_t class_read_number(struct class_reader *reader, size_t size)
{
    size_t number = 0;
    for (size_t i = 0; i < size && size <= reader->left; i++)
        number = number << 8 | reader->bytes[i];
    if (reader->left > 0) /* a missing constant has no bytes to step through */
        class_skip(reader, size);
    return number;
}

void class_constants_release(struct class_constants *constants)
{
    ARRAY_RELEASE(&constants->all);
}

size_t class_read_start(struct class_reader *reader, struct class_constants *constants)
{
    if (class_read_number(reader, 4) != 0xcafebabe)
        return 0;
    class_skip(reader, 2); /* the minor version */
    size_t version = class_read_number(reader, 2);
    size_t count = class_read_number(reader, 2);
    ARRAY_PUSH(&constants->all, {0});
    while (constants->all.count < count) {
        size_t tag = class_read_number(reader, 1);
        if (tag != TAG_UTF8 && (tag >= COUNT_OF(constant_bytes) || constant_bytes[tag] == 0))
            return 0;
        size_t length = tag == TAG_UTF8 ? class_read_number(reader, 2) : constant_bytes[tag];
        if (length > reader->left)
            return 0;
        ARRAY_PUSH(&constants->all, {tag, {reader->bytes, length}});
        class_skip(reader, length);
        if (tag == TAG_LONG || tag == TAG_DOUBLE) /* these take two indexes */
            ARRAY_PUSH(&constants->all, {0});
    }
    return version;
}

struct class_reader class_constant(const struct class_constants *constants, size_t index,
                                   size_t tag)
{
    bool found = index < constants->all.count && constants->all.items[index].tag == tag;
    return found ? constants->all.items[index].value : (struct class_reader){0};
}

char *class_text(const struct class_constants *constants, size_t index)
{
    struct class_reader text = class_constant(constants, index, TAG_UTF8);
    return xstrndup(text.left > 0 ? (const char *)text.bytes : "", text.left);
}

char *class_name(const struct class_constants *constants, size_t index)
{
    struct class_reader class = class_constant(constants, index, TAG_CLASS);
    AUTO_FREE char *path = class_text(constants, class_read_number(&class, 2));
    return text_replaced(path, "/", ".");
}

struct class_member class_read_member(struct class_reader *reader)
{
    struct class_member member;
    member.access = class_read_number(reader, 2);
    member.name = class_read_number(reader, 2);
    member.descriptor = class_read_number(reader, 2);
    for (size_t attributes = class_read_number(reader, 2); attributes > 0 && reader->left > 0;
         attributes--) {
        class_skip(reader, 2);
        class_skip(reader, class_read_number(reader, 4));
    }
    return member;
}

struct class_search {
    class_visitor *visit;
    void *context;
};

static int visit_file(const struct class_search *search, int folder, const char *package,
                      const char *file, struct error *error)
{
    AUTO(buffer) contents = {0};
    AUTO_CLOSE int fd = file_open_at(folder, file, O_NOFOLLOW, error);
    if (fd < 0 || fd_read_up_to(fd, MOST_CLASS_BYTES, &contents, error) < 0)
        return -1;
    AUTO_FREE char *name =
        xasprintf("%s%.*s", package, (int)(strlen(file) - strlen(".class")), file);
    search->visit(search->context, name, &contents);
    return 0;
}

static int visit_folder(const struct class_search *search, int folder, const char *package,
                        int depth, struct error *error)
{
    AUTO(strlist) names = {0};
    if (tree_list_at(folder, ".", &names, error) < 0)
        return -1;
    ARRAY_EACH (name, &names) {
        AUTO_CLOSE int fd = openat(folder, *name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (fd >= 0) {
            AUTO_FREE char *subpackage = xasprintf("%s%s.", package, *name);
            if (depth < TREE_MAX_DEPTH &&
                visit_folder(search, fd, subpackage, depth + 1, error) < 0)
                return -1;
        } else if (text_ends_with(*name, ".class") &&
                   visit_file(search, folder, package, *name, error) < 0) {
            return -1;
        }
    }
    return 0;
}

int class_files_visit(int folder, class_visitor *visit, void *context, struct error *error)
{
    return visit_folder(&(struct class_search){visit, context}, folder, "", 0, error);
}
