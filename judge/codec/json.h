/* JSON: written piece by piece, and read as a tree. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/strlist.h"

/* Writes one value on one line, in the order of the calls. No tree is built, so it costs only its
 * text. A zeroed writer is empty.
 *
 * KEY names the member that a call adds to an object. It is null inside an array, and for the
 * outermost value. */
struct json_writer {
    struct buffer text;
    struct buffer closers; /* the bracket of each object and array that is still open */
};

/* Leaves WRITER empty and fit for reuse. */
void json_writer_release(struct json_writer *writer);

/* Has an empty writer go on with the TEXT of another, in which just one object was still open. */
void json_resume_object(struct json_writer *writer, const char *text);

void json_begin_object(struct json_writer *writer, const char *key);
void json_begin_array(struct json_writer *writer, const char *key);

/* Ends the innermost object or array. */
void json_end(struct json_writer *writer);

/* A null TEXT gives null. Text that is not UTF-8 is written as escape_text shows it. */
void json_put_text(struct json_writer *writer, const char *key, const char *text);

/* The same for bytes, which may include NUL. */
void json_put_bytes(struct json_writer *writer, const char *key, const void *bytes, size_t length);

/* An array of strings. */
void json_put_texts(struct json_writer *writer, const char *key, const struct strlist *texts);

/* At most 15 digits, which hides the noise of binary fractions. NaN and infinities give null. */
void json_put_number(struct json_writer *writer, const char *key, double number);

void json_put_integer(struct json_writer *writer, const char *key, int64_t integer);
void json_put_bool(struct json_writer *writer, const char *key, bool value);

enum {
    JSON_MOST_VALUES = 5000000 /* that are read as one tree, where each takes about 100 bytes */
};

/* A value that was read. Wherever one is passed, a null pointer stands for JSON's null. */
struct json;

enum json_kind {
    JSON_KIND_NULL,
    JSON_KIND_BOOL,
    JSON_KIND_NUMBER,
    JSON_KIND_TEXT,
    JSON_KIND_ARRAY,
    JSON_KIND_OBJECT,
};

/* Owns a value and all that is in it. A zeroed tree may be released. */
struct json_tree {
    struct json *root;
};

/* Anything but one whole value is an input error, and so is a key that is given twice. */
MUST_CHECK int json_tree_init(struct json_tree *tree, const char *text, size_t length,
                              struct error *error);
void json_tree_release(struct json_tree *tree);

enum json_kind json_kind_of(const struct json *value);

/* "a number", "an array" and so on. */
const char *json_kind_name(enum json_kind kind);

/* Given a value of another kind, each of these returns null, 0, NaN or false. */
const struct json *json_member(const struct json *object, const char *key);
size_t json_count(const struct json *array);
const struct json *json_item(const struct json *array, size_t index);
const char *json_as_text(const struct json *value); /* it ends at the first NUL */
double json_as_number(const struct json *value);
bool json_as_bool(const struct json *value);
