/* Walks through the fields of an input, and packs each by its type. */
#include "function/arguments.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "base/text.h"
#include "codec/charset.h"
#include "sandbox/stream.h"

enum {
    MOST_QUOTED_BYTES = 40,
    MOST_PACKED_BYTES = 1 << 30,
};

struct walk {
    const char *next;
    const char *end;
    int64_t line;
    bool within_line;   /* a token of this line has been read */
    struct buffer item; /* the last token or line */
    const char *name;   /* of the field that is being read */
    bool only_checks;   /* of an array, no more than the length is packed */
    size_t packed_bytes;
    ARRAY(struct buffer) fields; /* packed; the last is being read */
};

static void walk_release(struct walk *walk)
{
    buffer_release(&walk->item);
    ARRAY_EACH (field, &walk->fields)
        buffer_release(field);
    ARRAY_RELEASE(&walk->fields);
}

static int put(struct walk *walk, const void *bytes, size_t size, struct error *error)
{
    struct buffer *field = ARRAY_LAST(&walk->fields);
    if (walk->only_checks && field->length > 0)
        return 0;
    walk->packed_bytes += size;
    if (walk->packed_bytes > MOST_PACKED_BYTES)
        return error_system(error, "line %" PRId64 ": the arguments take more than %d bytes",
                            walk->line, MOST_PACKED_BYTES);
    buffer_append(field, bytes, size);
    return 0;
}

static int put_int(struct walk *walk, int64_t value, struct error *error)
{
    return put(walk, &(int32_t){(int32_t)value}, sizeof(int32_t), error);
}

static int put_text(struct walk *walk, size_t length, struct error *error)
{
    return put_int(walk, (int64_t)length, error) < 0
               ? -1
               : put(walk, buffer_text(&walk->item), length, error);
}

static void take_item(struct walk *walk, const char *end)
{
    buffer_set_length(&walk->item, 0);
    buffer_append(&walk->item, walk->next, (size_t)(end - walk->next));
    walk->next = end;
}

/* Returns false at the end of the input. */
static bool read_token(struct walk *walk)
{
    while (walk->next < walk->end && isspace((unsigned char)*walk->next))
        walk->line += *walk->next++ == '\n';
    const char *end = walk->next;
    while (end < walk->end && !isspace((unsigned char)*end))
        end++;
    take_item(walk, end);
    walk->within_line = true;
    return walk->item.length > 0;
}

static void read_rest_of_line(struct walk *walk)
{
    const char *end = memchr(walk->next, '\n', (size_t)(walk->end - walk->next));
    take_item(walk, end ? end : walk->end);
}

static void end_line(struct walk *walk)
{
    if (walk->next < walk->end) {
        walk->next++;
        walk->line++;
    }
    walk->within_line = false;
}

static bool item_is_text(const struct walk *walk)
{
    return strlen(buffer_text(&walk->item)) == walk->item.length &&
           charset_is_utf8(walk->item.data, walk->item.length);
}

static int unexpected(const struct walk *walk, const char *expected, struct error *error)
{
    if (walk->item.length == 0)
        return error_system(error, "line %" PRId64 ": expected %s for `%s`, but the input ends",
                            walk->line, expected, walk->name);
    return error_system(error, "line %" PRId64 ": expected %s for `%s`, got \"%.*s\"", walk->line,
                        expected, walk->name, MOST_QUOTED_BYTES, walk->item.data);
}

static int pack_line(struct walk *walk, struct error *error)
{
    if (walk->within_line) {
        read_rest_of_line(walk);
        if (strspn(buffer_text(&walk->item), TEXT_BLANKS) < walk->item.length)
            return unexpected(walk, "a string on a line of its own", error);
        end_line(walk);
    }
    bool ended = walk->next == walk->end;
    read_rest_of_line(walk);
    if (ended || !item_is_text(walk))
        return unexpected(walk, "a line of UTF-8 text", error);
    end_line(walk);
    return put_text(walk, walk->item.length - text_ends_with(buffer_text(&walk->item), "\r"),
                    error);
}

static bool read_word(struct walk *walk)
{
    return read_token(walk) && item_is_text(walk);
}

static bool read_integer(struct walk *walk, int64_t minimum, int64_t maximum, int64_t *value)
{
    return read_word(walk) && text_to_integer(walk->item.data, value) && *value >= minimum &&
           *value <= maximum;
}

static bool read_bool(struct walk *walk, uint8_t *value)
{
    if (!read_word(walk))
        return false;
    *value = text_equal(walk->item.data, "true") || text_equal(walk->item.data, "1");
    return *value || text_equal(walk->item.data, "false") || text_equal(walk->item.data, "0");
}

static int find_length(struct walk *walk, const struct extent *extent, int64_t *length,
                       struct error *error)
{
    if (extent->rule == EXTENT_COUNTED)
        return read_integer(walk, 0, VALUE_MOST_LENGTH, length)
                   ? 0
                   : unexpected(walk, "a length", error);
    int32_t stated = (int32_t)extent->number;
    if (extent->rule == EXTENT_FIELD)
        memcpy(&stated, walk->fields.items[extent->number].data, sizeof stated);
    *length = stated;
    if (*length < 0 || *length > VALUE_MOST_LENGTH)
        return error_system(error, "line %" PRId64 ": `%s` cannot have the length %" PRId64,
                            walk->line, walk->name, *length);
    return 0;
}

static int pack_value(struct walk *walk, const struct value_type *type, struct error *error);

static int pack_array(struct walk *walk, const struct value_type *type, struct error *error)
{
    int64_t length;
    if (find_length(walk, &type->extent, &length, error) < 0 || put_int(walk, length, error) < 0)
        return -1;
    for (; length > 0; length--) {
        const char *before = walk->next;
        if (pack_value(walk, type->item, error) < 0)
            return -1;
        if (walk->only_checks && walk->next == before) /* the rows are empty, and may be many */
            break;
    }
    return 0;
}

static int pack_value(struct walk *walk, const struct value_type *type, struct error *error)
{
    int64_t integer;
    double real;
    uint8_t truth;
    switch (type->kind) {
    case VALUE_INT:
        return read_integer(walk, INT32_MIN, INT32_MAX, &integer)
                   ? put_int(walk, integer, error)
                   : unexpected(walk, "an int", error);
    case VALUE_LONG:
        return read_integer(walk, INT64_MIN, INT64_MAX, &integer)
                   ? put(walk, &integer, sizeof integer, error)
                   : unexpected(walk, "a long", error);
    case VALUE_DOUBLE:
        return read_word(walk) && text_to_double(walk->item.data, &real)
                   ? put(walk, &real, sizeof real, error)
                   : unexpected(walk, "a double", error);
    case VALUE_BOOL:
        return read_bool(walk, &truth) ? put(walk, &truth, sizeof truth, error)
                                       : unexpected(walk, "true, false, 1 or 0", error);
    case VALUE_WORD:
        return read_word(walk) ? put_text(walk, walk->item.length, error)
                               : unexpected(walk, "a UTF-8 word", error);
    case VALUE_STRING:
        return pack_line(walk, error);
    case VALUE_ARRAY:
        return pack_array(walk, type, error);
    }
    abort();
}

int arguments_pack(const struct signature *signature, const char *text, size_t length,
                   struct buffer *packed, struct error *error)
{
    AUTO(walk) walk = {.next = text, .end = text + length, .line = 1, .only_checks = !packed};
    ARRAY_EACH (field, &signature->fields) {
        walk.name = field->name;
        ARRAY_PUSH(&walk.fields, {0});
        if (pack_value(&walk, &field->type, error) < 0)
            return -1;
    }
    if (read_token(&walk))
        return error_system(error, "line %" PRId64 ": \"%.*s\" is left over after `%s`", walk.line,
                            MOST_QUOTED_BYTES, walk.item.data, walk.name);
    if (!packed)
        return 0;
    buffer_append_char(packed, '\0');
    ARRAY_EACH (index, &signature->parameters) {
        struct buffer *field = &walk.fields.items[*index];
        buffer_append(packed, field->data, field->length);
        buffer_release(field);
    }
    return 0;
}

int arguments_pack_file(const struct signature *signature, int fd, int *packed, struct error *error)
{
    struct stat status;
    if (fstat(fd, &status) < 0)
        return error_errno(error, "cannot read the input");
    size_t length = (size_t)status.st_size;
    char *text = length > 0 ? mmap(NULL, length, PROT_READ, MAP_PRIVATE, fd, 0) : NULL;
    if (text == MAP_FAILED)
        return error_errno(error, "cannot read the input");
    AUTO(buffer) bytes = {0};
    int outcome =
        arguments_pack(signature, text ? text : "", length, packed ? &bytes : NULL, error);
    if (text)
        munmap(text, length);
    if (outcome < 0)
        return error_wrap(error, "the input does not fit the function in judge.yaml");
    if (packed)
        *packed = input_from_bytes(bytes.data, bytes.length, error);
    return packed && *packed < 0 ? -1 : 0;
}
