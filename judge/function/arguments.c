/* Walks through an input as the drivers will, and keeps only what may be a length. */
#include "function/arguments.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "base/buffer.h"
#include "base/text.h"
#include "codec/charset.h"

enum {
    MOST_QUOTED_BYTES = 40
};

struct walk {
    const char *next;
    const char *end;
    int64_t line;
    bool within_line;      /* a token of this line has been read */
    struct buffer item;    /* the last token or line */
    const char *name;      /* of the field that is being read */
    ARRAY(int64_t) values; /* of the earlier fields, where they are ints */
};

static void walk_release(struct walk *walk)
{
    buffer_release(&walk->item);
    ARRAY_RELEASE(&walk->values);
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

static int check_line(struct walk *walk, struct error *error)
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
    return 0;
}

static bool read_integer(struct walk *walk, int64_t minimum, int64_t maximum, int64_t *value)
{
    return read_token(walk) && item_is_text(walk) && text_to_integer(walk->item.data, value) &&
           *value >= minimum && *value <= maximum;
}

static bool read_double(struct walk *walk)
{
    double value;
    return read_token(walk) && item_is_text(walk) && text_to_double(walk->item.data, &value);
}

static bool read_bool(struct walk *walk)
{
    static const char *const spellings[] = {"true", "false", "1", "0"};
    if (!read_token(walk) || !item_is_text(walk))
        return false;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (text_equal(walk->item.data, spellings[i]))
            return true;
    }
    return false;
}

static int check_item(struct walk *walk, enum value_kind kind, struct error *error)
{
    int64_t *value = ARRAY_LAST(&walk->values);
    switch (kind) {
    case VALUE_INT:
        return read_integer(walk, INT32_MIN, INT32_MAX, value) ? 0
                                                               : unexpected(walk, "an int", error);
    case VALUE_LONG:
        return read_integer(walk, INT64_MIN, INT64_MAX, value) ? 0
                                                               : unexpected(walk, "a long", error);
    case VALUE_DOUBLE:
        return read_double(walk) ? 0 : unexpected(walk, "a double", error);
    case VALUE_BOOL:
        return read_bool(walk) ? 0 : unexpected(walk, "true, false, 1 or 0", error);
    case VALUE_WORD:
        return read_token(walk) && item_is_text(walk) ? 0 : unexpected(walk, "a UTF-8 word", error);
    case VALUE_STRING:
        return check_line(walk, error);
    }
    abort();
}

static int find_length(struct walk *walk, const struct extent *extent, int64_t *length,
                       struct error *error)
{
    if (extent->rule == EXTENT_COUNTED)
        return read_integer(walk, 0, VALUE_MOST_LENGTH, length)
                   ? 0
                   : unexpected(walk, "a length", error);
    *length =
        extent->rule == EXTENT_FIXED ? (int64_t)extent->number : walk->values.items[extent->number];
    if (*length < 0 || *length > VALUE_MOST_LENGTH)
        return error_system(error, "line %" PRId64 ": `%s` cannot have the length %" PRId64,
                            walk->line, walk->name, *length);
    return 0;
}

static int check_value(struct walk *walk, const struct value_type *type, int level,
                       struct error *error)
{
    int64_t length;
    if (level == type->depth)
        return check_item(walk, type->kind, error);
    if (find_length(walk, &type->extents[level], &length, error) < 0)
        return -1;
    for (; length > 0; length--) {
        const char *before = walk->next;
        if (check_value(walk, type, level + 1, error) < 0)
            return -1;
        if (walk->next == before) /* the rows are empty, and there may be very many */
            break;
    }
    return 0;
}

int arguments_check(const struct signature *signature, const char *text, size_t length,
                    struct error *error)
{
    AUTO(walk) walk = {.next = text, .end = text + length, .line = 1};
    ARRAY_EACH (field, &signature->fields) {
        walk.name = field->name;
        ARRAY_PUSH(&walk.values, 0);
        if (check_value(&walk, &field->type, 0, error) < 0)
            return -1;
    }
    if (read_token(&walk))
        return error_system(error, "line %" PRId64 ": \"%.*s\" is left over after `%s`", walk.line,
                            MOST_QUOTED_BYTES, walk.item.data, walk.name);
    return 0;
}

int arguments_check_file(const struct signature *signature, int fd, struct error *error)
{
    struct stat status;
    if (fstat(fd, &status) < 0)
        return error_errno(error, "cannot read the input");
    size_t length = (size_t)status.st_size;
    char *text = length > 0 ? mmap(NULL, length, PROT_READ, MAP_PRIVATE, fd, 0) : NULL;
    if (text == MAP_FAILED)
        return error_errno(error, "cannot read the input");
    int checked = arguments_check(signature, text ? text : "", length, error);
    if (text)
        munmap(text, length);
    return checked < 0 ? error_wrap(error, "the input does not fit the function in judge.yaml") : 0;
}
