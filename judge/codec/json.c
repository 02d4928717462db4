/* JSON, over Jansson.
 *
 * Jansson parses, and quotes strings. The brackets and commas are written here, because its tree
 * takes about ten times the memory of the text, and a record may hold 10,000 cases. */
#include "codec/json.h"

#include <assert.h>
#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <string.h>

#include "codec/escape.h"

void json_writer_release(struct json_writer *writer)
{
    buffer_release(&writer->text);
    buffer_release(&writer->closers);
}

static int append_piece(const char *piece, size_t length, void *out)
{
    buffer_append(out, piece, length);
    return 0;
}

static bool is_plain(const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] < ' ' || bytes[i] > '~' || bytes[i] == '"' || bytes[i] == '\\')
            return false;
    }
    return true;
}

static void append_string(struct buffer *out, const char *bytes, size_t length)
{
    if (is_plain(bytes, length)) {
        buffer_append_char(out, '"');
        buffer_append(out, bytes, length);
        buffer_append_char(out, '"');
        return;
    }
    AUTO(buffer) shown = {0};
    escape_text(&shown, bytes, length);
    json_t *string = json_stringn(bytes, length);

    /* Records are read on terminals too, and Jansson would pass on the controls above ASCII. */
    size_t flags = string && shown.length != length ? JSON_ENSURE_ASCII : 0;
    if (!string)
        string = json_stringn(shown.data, shown.length);
    if (json_dump_callback(string, append_piece, out, flags | JSON_ENCODE_ANY) < 0)
        abort(); /* out of memory */
    json_decref(string);
}

/* Writes what goes before a value, and returns where the value goes. */
static struct buffer *begin_value(struct json_writer *writer, const char *key)
{
    struct buffer *text = &writer->text;
    const struct buffer *closers = &writer->closers;
    assert((key != NULL) == (closers->length > 0 && closers->data[closers->length - 1] == '}'));
    if (text->length > 0 && !strchr("{[", text->data[text->length - 1]))
        buffer_append_char(text, ',');
    if (key) {
        append_string(text, key, strlen(key));
        buffer_append_char(text, ':');
    }
    return text;
}

void json_resume_object(struct json_writer *writer, const char *text)
{
    buffer_append_text(&writer->text, text);
    buffer_append_char(&writer->closers, '}');
}

void json_begin_object(struct json_writer *writer, const char *key)
{
    buffer_append_char(begin_value(writer, key), '{');
    buffer_append_char(&writer->closers, '}');
}

void json_begin_array(struct json_writer *writer, const char *key)
{
    buffer_append_char(begin_value(writer, key), '[');
    buffer_append_char(&writer->closers, ']');
}

void json_end(struct json_writer *writer)
{
    assert(writer->closers.length > 0);
    size_t last = writer->closers.length - 1;
    buffer_append_char(&writer->text, writer->closers.data[last]);
    buffer_set_length(&writer->closers, last);
}

void json_put_text(struct json_writer *writer, const char *key, const char *text)
{
    if (text)
        json_put_bytes(writer, key, text, strlen(text));
    else
        buffer_append_text(begin_value(writer, key), "null");
}

void json_put_bytes(struct json_writer *writer, const char *key, const void *bytes, size_t length)
{
    append_string(begin_value(writer, key), bytes, length);
}

void json_put_texts(struct json_writer *writer, const char *key, const struct strlist *texts)
{
    json_begin_array(writer, key);
    ARRAY_EACH (text, texts)
        json_put_text(writer, NULL, *text);
    json_end(writer);
}

void json_put_number(struct json_writer *writer, const char *key, double number)
{
    struct buffer *text = begin_value(writer, key);
    if (isfinite(number))
        buffer_printf(text, "%.15g", number == 0 ? 0 : number); /* never "-0" */
    else
        buffer_append_text(text, "null");
}

void json_put_integer(struct json_writer *writer, const char *key, int64_t integer)
{
    buffer_printf(begin_value(writer, key), "%" PRId64, integer);
}

void json_put_bool(struct json_writer *writer, const char *key, bool value)
{
    buffer_append_text(begin_value(writer, key), value ? "true" : "false");
}

/* A `struct json` is never defined: it is a json_t under a name that other folders may use. */
static const json_t *unwrap(const struct json *value)
{
    return (const json_t *)value;
}

/* An empty array or object counts twice. */
static size_t count_values(const char *text, size_t length)
{
    size_t count = 1;
    bool quoted = false;
    for (size_t i = 0; i < length; i++) {
        quoted ^= text[i] == '"';
        count += !quoted && (text[i] == ',' || text[i] == '[' || text[i] == '{');
        i += text[i] == '\\';
    }
    return count;
}

int json_tree_init(struct json_tree *tree, const char *text, size_t length, struct error *error)
{
    tree->root = NULL;
    if (length >= JSON_MOST_VALUES && count_values(text, length) > JSON_MOST_VALUES)
        return error_input(error, "more than %d values of JSON", JSON_MOST_VALUES);
    const size_t flags =
        JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL;
    json_error_t fault;
    tree->root = (struct json *)json_loadb(text, length, flags, &fault);
    if (!tree->root)
        return error_input(error, "not JSON at column %d: %s", fault.column, fault.text);
    return 0;
}

void json_tree_release(struct json_tree *tree)
{
    json_decref((json_t *)TAKE(tree->root));
}

enum json_kind json_kind_of(const struct json *value)
{
    switch (value ? json_typeof(unwrap(value)) : JSON_NULL) {
    case JSON_OBJECT:
        return JSON_KIND_OBJECT;
    case JSON_ARRAY:
        return JSON_KIND_ARRAY;
    case JSON_STRING:
        return JSON_KIND_TEXT;
    case JSON_INTEGER:
    case JSON_REAL:
        return JSON_KIND_NUMBER;
    case JSON_TRUE:
    case JSON_FALSE:
        return JSON_KIND_BOOL;
    default:
        return JSON_KIND_NULL;
    }
}

const char *json_kind_name(enum json_kind kind)
{
    static const char *const names[] = {
        [JSON_KIND_NULL] = "null",       [JSON_KIND_BOOL] = "true or false",
        [JSON_KIND_NUMBER] = "a number", [JSON_KIND_TEXT] = "a string",
        [JSON_KIND_ARRAY] = "an array",  [JSON_KIND_OBJECT] = "an object",
    };
    return names[kind];
}

const struct json *json_member(const struct json *object, const char *key)
{
    return (const struct json *)json_object_get(unwrap(object), key);
}

size_t json_count(const struct json *array)
{
    return json_array_size(unwrap(array));
}

const struct json *json_item(const struct json *array, size_t index)
{
    return (const struct json *)json_array_get(unwrap(array), index);
}

const char *json_as_text(const struct json *value)
{
    return json_string_value(unwrap(value));
}

double json_as_number(const struct json *value)
{
    return json_is_number(unwrap(value)) ? json_number_value(unwrap(value)) : (double)NAN;
}

bool json_as_bool(const struct json *value)
{
    return json_is_true(unwrap(value));
}
