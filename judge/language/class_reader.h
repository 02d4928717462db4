/* The parts of a Java class file; see chapter 4 of the Java Virtual Machine Specification. This
 * file is private to language/. */
#pragma once

#include <stdbool.h>

#include "base/array.h"
#include "base/buffer.h"
#include "base/error.h"

enum {
    TAG_UTF8 = 1,
    TAG_LONG = 5,
    TAG_DOUBLE = 6,
    TAG_CLASS = 7,
    TAG_FIELD = 9,
    TAG_METHOD = 10,
    TAG_INTERFACE_METHOD = 11,
    TAG_NAME_AND_TYPE = 12,
};

/* Reading past the end gives zeros, and so ends every loop. */
struct class_reader {
    const unsigned char *bytes;
    size_t left;
};

void class_skip(struct class_reader *reader, size_t count);
size_t class_read_number(struct class_reader *reader, size_t size);

struct class_constants {
    ARRAY(struct pool_constant {
        size_t tag;
        struct class_reader value;
    }) all; /* by index */
};

/* Reads a file up to the end of its constants. Returns its major version, or 0 if it is broken. */
size_t class_read_start(struct class_reader *reader, struct class_constants *constants);
void class_constants_release(struct class_constants *constants);

/* It is empty if there is no constant with this INDEX and TAG. */
struct class_reader class_constant(const struct class_constants *constants, size_t index,
                                   size_t tag);

/* A copy of the text at INDEX, or "". */
char *class_text(const struct class_constants *constants, size_t index);

/* The same for the name of the class at INDEX, with dots between its packages. */
char *class_name(const struct class_constants *constants, size_t index);

/* A field or a method. The last two are indexes of constants. */
struct class_member {
    size_t access;
    size_t name;
    size_t descriptor;
};

struct class_member class_read_member(struct class_reader *reader);

/* Gets each class file below a folder, in sorted order. NAME is the class's, going by its path. */
typedef void class_visitor(void *context, const char *name, const struct buffer *contents);
MUST_CHECK int class_files_visit(int folder, class_visitor *visit, void *context,
                                 struct error *error);
