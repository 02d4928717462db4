/* The arguments are read back from their packed form, so that an input still has one parser. */
#include "function/call_text.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "codec/escape.h"
#include "function/arguments.h"

enum {
    SHOWN_BYTES = 80
};

static char *shown(const char *text, const char *ending)
{
    bool is_cut = strlen(text) > SHOWN_BYTES;
    struct buffer line = {0};
    escape_data_line(&line, text, is_cut ? text_character_start(text, SHOWN_BYTES) : strlen(text));
    buffer_printf(&line, "%s%s", is_cut ? "..." : "", ending);
    return buffer_take(&line);
}

#define UNPACK(type, next)                       \
    ({                                           \
        type value_;                             \
        memcpy(&value_, *(next), sizeof value_); \
        *(next) += sizeof value_;                \
        value_;                                  \
    })

static void put_argument(struct buffer *text, const struct value_type *type, const char **next)
{
    if (type->kind == VALUE_INT) {
        buffer_printf(text, "%" PRId32, UNPACK(int32_t, next));
    } else if (type->kind == VALUE_LONG) {
        buffer_printf(text, "%" PRId64, UNPACK(int64_t, next));
    } else if (type->kind == VALUE_DOUBLE) {
        buffer_printf(text, "%.15g", UNPACK(double, next));
    } else if (type->kind == VALUE_BOOL) {
        buffer_append_text(text, UNPACK(char, next) ? "true" : "false");
    } else if (type->kind == VALUE_ARRAY) {
        int32_t count = UNPACK(int32_t, next);
        buffer_append_char(text, '[');
        for (int32_t i = 0; i < count && text->length <= SHOWN_BYTES; i++) {
            buffer_append_text(text, i > 0 ? ", " : "");
            put_argument(text, type->item, next);
        }
        buffer_append_char(text, ']');
    } else {
        int32_t length = UNPACK(int32_t, next);
        buffer_printf(text, "\"%.*s\"", (int)length, *next);
        *next += length;
    }
}

bool call_text_is_one_call(const struct signature *signature)
{
    return signature_present(signature) && signature->style == CALL_ONCE &&
           !signature->shows_parameter && !signature->shows_node_value;
}

static char *on_one_line(const struct buffer *text)
{
    AUTO(strlist) lines = {0};
    strlist_split(&lines, buffer_text(text), "\r\n");
    return strlist_join(&lines, ", ");
}

/* An array is left as soon as the text is long enough, so nothing after it can be unpacked. */
static char *list_arguments(const struct signature *signature, const struct buffer *input)
{
    AUTO(buffer) packed = {0};
    AUTO(error) misfit = {0};
    if (arguments_pack(signature, buffer_text(input), input->length, &packed, &misfit) < 0)
        return NULL;
    struct buffer text = {0};
    const char *next = packed.data + 1;
    for (size_t i = 0; i < signature->parameters.count && text.length <= SHOWN_BYTES; i++) {
        buffer_append_text(&text, i > 0 ? ", " : "");
        put_argument(&text, &signature_parameter(signature, i)->type, &next);
    }
    return buffer_take(&text);
}

char *call_text_of_input(const struct signature *signature, const struct buffer *input)
{
    if (!call_text_is_one_call(signature))
        return NULL;
    AUTO_FREE char *arguments =
        signature->in_notation ? on_one_line(input) : list_arguments(signature, input);
    AUTO_FREE char *rest = arguments ? shown(arguments, ")") : NULL;
    return rest ? xasprintf("%s(%s", signature->names.items[0], rest) : NULL;
}

static char *take_word(const char **next)
{
    const char *start = *next + strspn(*next, TEXT_BLANKS);
    *next = start + strcspn(start, TEXT_BLANKS);
    return xstrndup(start, (size_t)(*next - start));
}

static void skip_line_end(const char **next)
{
    *next += strspn(*next, " \t\r");
    *next += **next == '\n';
}

static bool put_result(struct buffer *text, const struct value_type *type, bool is_row,
                       const char **next);

/* Without a count, a row ends with its line, and the whole with the text. */
static bool put_result_array(struct buffer *text, const struct value_type *type, bool is_row,
                             const char **next)
{
    int64_t count = INT64_MAX;
    bool by_lines = type->item->kind == VALUE_STRING || type->item->kind == VALUE_ARRAY;
    bool is_counted = type->extent.rule == EXTENT_COUNTED;
    if (is_counted) {
        AUTO_FREE char *word = take_word(next);
        if (!text_to_integer(word, &count))
            return false;
        skip_line_end(next);
    } else if (is_row && by_lines) {
        return false;
    }
    const char *blanks = by_lines ? "" : is_row && !is_counted ? " \t\r" : TEXT_BLANKS;
    buffer_append_char(text, '[');
    for (int64_t i = 0; i < count; i++) {
        *next += strspn(*next, blanks);
        if (**next == '\0' || (**next == '\n' && !by_lines))
            break;
        buffer_append_text(text, i > 0 ? ", " : "");
        if (!put_result(text, type->item, true, next))
            return false;
    }
    buffer_append_char(text, ']');
    if (!by_lines)
        skip_line_end(next);
    return true;
}

static bool put_result(struct buffer *text, const struct value_type *type, bool is_row,
                       const char **next)
{
    if (type->kind == VALUE_ARRAY)
        return put_result_array(text, type, is_row, next);
    if (type->kind == VALUE_STRING) {
        size_t length = strcspn(*next, "\n");
        buffer_printf(text, "\"%.*s\"", (int)length, *next);
        *next += length + ((*next)[length] == '\n');
        return true;
    }
    AUTO_FREE char *word = take_word(next);
    const char *quote = type->kind == VALUE_WORD ? "\"" : "";
    buffer_printf(text, "%s%s%s", quote, word, quote);
    return *word || *quote;
}

char *call_text_of_result(const struct signature *signature, const struct buffer *output)
{
    const char *next = buffer_text(output);
    if (!call_text_is_one_call(signature) || strlen(next) != output->length)
        return NULL;
    if (signature->in_notation) {
        AUTO_FREE char *line = on_one_line(output);
        return *line ? shown(line, "") : NULL;
    }
    AUTO(buffer) text = {0};
    if (!put_result(&text, &signature->result, false, &next) || next[strspn(next, TEXT_BLANKS)])
        return NULL;
    return shown(text.data, "");
}
