/* Walks through the fields of an input, and packs each by its type. */
#include "function/arguments.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "base/text.h"
#include "codec/charset.h"
#include "function/packing.h"
#include "sandbox/stream.h"

enum {
    MOST_QUOTED_BYTES = 40,
    MOST_PACKED_BYTES = 1 << 30,
};

struct input_parser {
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

static void input_parser_release(struct input_parser *parser)
{
    buffer_release(&parser->item);
    ARRAY_EACH (field, &parser->fields)
        buffer_release(field);
    ARRAY_RELEASE(&parser->fields);
}

static int put(struct input_parser *parser, const void *bytes, size_t size, struct error *error)
{
    struct buffer *field = ARRAY_LAST(&parser->fields);
    if (parser->only_checks && field->length > 0)
        return 0;
    parser->packed_bytes += size;
    if (parser->packed_bytes > MOST_PACKED_BYTES)
        return error_system(error, "line %" PRId64 ": the arguments take more than %d bytes",
                            parser->line, MOST_PACKED_BYTES);
    buffer_append(field, bytes, size);
    return 0;
}

static int put_int(struct input_parser *parser, int64_t value, struct error *error)
{
    return put(parser, &(int32_t){(int32_t)value}, sizeof(int32_t), error);
}

static int put_text(struct input_parser *parser, size_t length, struct error *error)
{
    return put_int(parser, (int64_t)length, error) < 0
               ? -1
               : put(parser, buffer_text(&parser->item), length, error);
}

static void take_item(struct input_parser *parser, const char *end)
{
    buffer_set_length(&parser->item, 0);
    buffer_append(&parser->item, parser->next, (size_t)(end - parser->next));
    parser->next = end;
}

/* Returns false at the end of the input. */
static bool read_token(struct input_parser *parser)
{
    while (parser->next < parser->end && isspace((unsigned char)*parser->next))
        parser->line += *parser->next++ == '\n';
    const char *end = parser->next;
    while (end < parser->end && !isspace((unsigned char)*end))
        end++;
    take_item(parser, end);
    parser->within_line = true;
    return parser->item.length > 0;
}

static void read_rest_of_line(struct input_parser *parser)
{
    const char *end = memchr(parser->next, '\n', (size_t)(parser->end - parser->next));
    take_item(parser, end ? end : parser->end);
}

static void end_line(struct input_parser *parser)
{
    if (parser->next < parser->end) {
        parser->next++;
        parser->line++;
    }
    parser->within_line = false;
}

static bool item_is_text(const struct input_parser *parser)
{
    return strlen(buffer_text(&parser->item)) == parser->item.length &&
           charset_is_utf8(parser->item.data, parser->item.length);
}

static int unexpected(const struct input_parser *parser, const char *expected, struct error *error)
{
    if (parser->item.length == 0)
        return error_system(error, "line %" PRId64 ": expected %s for `%s`, but the input ends",
                            parser->line, expected, parser->name);
    return error_system(error, "line %" PRId64 ": expected %s for `%s`, got \"%.*s\"", parser->line,
                        expected, parser->name, MOST_QUOTED_BYTES, parser->item.data);
}

static int pack_line(struct input_parser *parser, struct error *error)
{
    if (parser->within_line) {
        read_rest_of_line(parser);
        if (strspn(buffer_text(&parser->item), TEXT_BLANKS) < parser->item.length)
            return unexpected(parser, "a string on a line of its own", error);
        end_line(parser);
    }
    bool ended = parser->next == parser->end;
    read_rest_of_line(parser);
    if (ended || !item_is_text(parser))
        return unexpected(parser, "a line of UTF-8 text", error);
    end_line(parser);
    return put_text(parser, parser->item.length - text_ends_with(buffer_text(&parser->item), "\r"),
                    error);
}

static bool read_word(struct input_parser *parser)
{
    return read_token(parser) && item_is_text(parser);
}

static bool read_integer(struct input_parser *parser, int64_t minimum, int64_t maximum,
                         int64_t *value)
{
    return read_word(parser) && text_to_integer(parser->item.data, value) && *value >= minimum &&
           *value <= maximum;
}

static bool read_bool(struct input_parser *parser, uint8_t *value)
{
    if (!read_word(parser))
        return false;
    *value = text_equal(parser->item.data, "true") || text_equal(parser->item.data, "1");
    return *value || text_equal(parser->item.data, "false") || text_equal(parser->item.data, "0");
}

static int find_length(struct input_parser *parser, const struct extent *extent, int64_t *length,
                       struct error *error)
{
    if (extent->rule == EXTENT_COUNTED)
        return read_integer(parser, 0, VALUE_MOST_LENGTH, length)
                   ? 0
                   : unexpected(parser, "a length", error);
    int32_t stated = (int32_t)extent->number;
    if (extent->rule == EXTENT_FIELD)
        memcpy(&stated, parser->fields.items[extent->number].data, sizeof stated);
    *length = stated;
    if (*length < 0 || *length > VALUE_MOST_LENGTH)
        return error_system(error, "line %" PRId64 ": `%s` cannot have the length %" PRId64,
                            parser->line, parser->name, *length);
    return 0;
}

static int pack_value(struct input_parser *parser, const struct value_type *type,
                      struct error *error);

static int pack_array(struct input_parser *parser, const struct value_type *type,
                      struct error *error)
{
    int64_t length;
    if (find_length(parser, &type->extent, &length, error) < 0 ||
        put_int(parser, length, error) < 0)
        return -1;
    for (; length > 0; length--) {
        const char *before = parser->next;
        if (pack_value(parser, type->item, error) < 0)
            return -1;
        if (parser->only_checks && parser->next == before) /* the rows are empty, and may be many */
            break;
    }
    return 0;
}

static int pack_value(struct input_parser *parser, const struct value_type *type,
                      struct error *error)
{
    int64_t integer;
    double real;
    uint8_t truth;
    switch (type->kind) {
    case VALUE_INT:
        return read_integer(parser, INT32_MIN, INT32_MAX, &integer)
                   ? put_int(parser, integer, error)
                   : unexpected(parser, "an int", error);
    case VALUE_LONG:
        return read_integer(parser, INT64_MIN, INT64_MAX, &integer)
                   ? put(parser, &integer, sizeof integer, error)
                   : unexpected(parser, "a long", error);
    case VALUE_DOUBLE:
        return read_word(parser) && text_to_double(parser->item.data, &real)
                   ? put(parser, &real, sizeof real, error)
                   : unexpected(parser, "a double", error);
    case VALUE_BOOL:
        return read_bool(parser, &truth) ? put(parser, &truth, sizeof truth, error)
                                         : unexpected(parser, "true, false, 1 or 0", error);
    case VALUE_WORD:
        return read_word(parser) ? put_text(parser, parser->item.length, error)
                                 : unexpected(parser, "a UTF-8 word", error);
    case VALUE_STRING:
        return pack_line(parser, error);
    case VALUE_ARRAY:
        return pack_array(parser, type, error);
    default:
        abort();
    }
}

static int pack_notation(const struct signature *signature, const char *text, size_t length,
                         struct buffer *packed, struct error *error)
{
    AUTO(notation) input = {0};
    AUTO(buffer) unused = {0};
    if (notation_parse(&input, text, length, error) < 0 ||
        packing_pack_input(signature, &input, packed ? packed : &unused, error) < 0)
        return error_blame(error, ERROR_SYSTEM);
    return 0;
}

int arguments_pack(const struct signature *signature, const char *text, size_t length,
                   struct buffer *packed, struct error *error)
{
    if (signature->in_notation)
        return pack_notation(signature, text, length, packed, error);
    AUTO(input_parser) parser = {
        .next = text, .end = text + length, .line = 1, .only_checks = !packed};
    ARRAY_EACH (field, &signature->fields) {
        parser.name = field->name;
        ARRAY_PUSH(&parser.fields, {0});
        if (pack_value(&parser, &field->type, error) < 0)
            return -1;
    }
    if (read_token(&parser))
        return error_system(error, "line %" PRId64 ": \"%.*s\" is left over after `%s`",
                            parser.line, MOST_QUOTED_BYTES, parser.item.data, parser.name);
    if (!packed)
        return 0;
    buffer_append_char(packed, '\0');
    ARRAY_EACH (index, &signature->parameters) {
        struct buffer *field = &parser.fields.items[*index];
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
