/* Finds the labels Input, Output and Expected, and reads the values after them. */
#include "function/examples.h"

#include <string.h>

#include "base/text.h"

#define MARKDOWN_MARKS "*>`"

void examples_release(struct examples *examples)
{
    ARRAY_EACH (example, &examples->all) {
        notation_release(&example->input);
        notation_release(&example->output);
    }
    ARRAY_RELEASE(&examples->all);
}

static bool at_line_end(const struct notation_reader *reader)
{
    return *reader->next == '\n' || *reader->next == '\0';
}

static void skip_line(struct notation_reader *reader)
{
    reader->next += strcspn(reader->next, "\n");
    notation_skip_blanks(reader, true);
}

static void skip_decoration(struct notation_reader *reader)
{
    for (size_t marks = 1; marks > 0; reader->next += marks) {
        notation_skip_blanks(reader, false);
        marks = strspn(reader->next, MARKDOWN_MARKS);
    }
}

/* A label has a colon or a line to itself, unlike a sentence that begins with the same word. It may
 * have a number, as in "Example 2:". */
static bool skip_label(struct notation_reader *reader, const char *label)
{
    struct notation_reader ahead = *reader;
    skip_decoration(&ahead);
    if (strncasecmp(ahead.next, label, strlen(label)) != 0)
        return false;
    ahead.next += strlen(label);
    skip_decoration(&ahead);
    struct notation_reader numbered = ahead;
    numbered.next += strspn(numbered.next, TEXT_DIGITS);
    if (*numbered.next == ':')
        ahead.next = numbered.next + 1;
    else if (!at_line_end(&ahead))
        return false;
    skip_decoration(&ahead);
    *reader = ahead;
    return true;
}

/* An explanation may follow on the next line, but a further value would be part of the answer. */
static int check_next_line(const struct notation_reader *reader, struct error *error)
{
    struct notation_reader next = *reader;
    if (*next.next++ != '\n')
        return 0;
    next.line++;
    AUTO(notation) values = {0};
    AUTO(error) is_prose = {0};
    if (notation_parse(&values, next.next, strcspn(next.next, "\n"), &is_prose) < 0)
        return 0;
    return notation_expected(&next, "an explanation or the next example", error);
}

static int read_output(struct notation_reader *reader, struct notation *output, struct error *error)
{
    notation_release(output);
    *output = (struct notation){0};
    if (notation_read_list(reader, false, output, error) < 0)
        return -1;
    skip_decoration(reader);
    if (at_line_end(reader))
        return check_next_line(reader, error);
    if (skip_label(reader, "Explanation"))
        return 0;
    return notation_expected(reader, "the end of the output", error);
}

static int read_example(struct notation_reader *reader, struct printed_example *example,
                        struct error *error)
{
    if (notation_read_list(reader, true, &example->input, error) < 0)
        return -1;
    skip_decoration(reader);
    notation_skip_blanks(reader, true);
    bool has_stdout = skip_label(reader, "Stdout");
    while (!skip_label(reader, "Output")) {
        if (!has_stdout || !*reader->next || skip_label(reader, "Input"))
            return notation_expected(reader, "a comma or \"Output:\"", error);
        skip_line(reader);
    }
    return read_output(reader, &example->output, error);
}

/* In the site's report of a failed test, Output is what the solution gave, and Expected is right.
 */
static int read_line(struct examples *examples, struct notation_reader *reader, struct error *error)
{
    skip_label(reader, "Example");
    const struct notation_reader start = *reader;
    if (skip_label(reader, "Input")) {
        if (examples->all.count == EXAMPLES_MOST_COUNT)
            return error_input(error, "line %d: expected at most %d examples", reader->line,
                               EXAMPLES_MOST_COUNT);
        ARRAY_PUSH(&examples->all, {0});
        return read_example(reader, ARRAY_LAST(&examples->all), error);
    }
    if (skip_label(reader, "Output"))
        return notation_expected(&start, "\"Input:\" first", error);
    if (examples->all.count > 0 &&
        (skip_label(reader, "Expected") || skip_label(reader, "Expected Output")))
        return read_output(reader, &ARRAY_LAST(&examples->all)->output, error);
    return 0;
}

/* A web page shows a run of spaces with no-break ones, so nobody can tell which a string means. */
static int check_strings(const struct notation *value, struct error *error)
{
    const char *text = buffer_text(&value->text);
    if (strstr(text, "\xc2\xa0") || strstr(text, "\xe2\x80\x8b"))
        return error_input(error,
                           "line %d: expected plain text in the string, but it has a no-break or "
                           "zero-width space; type the string again",
                           value->line);
    ARRAY_EACH (item, &value->items) {
        if (check_strings(item, error) < 0)
            return -1;
    }
    return 0;
}

int examples_parse(struct examples *examples, const struct buffer *text, struct error *error)
{
    struct notation_reader reader = {.next = buffer_text(text), .line = 1};
    while (*reader.next) {
        if (read_line(examples, &reader, error) < 0)
            return -1;
        skip_line(&reader);
    }
    if (reader.next < buffer_text(text) + text->length)
        return error_input(error, "line %d: expected text, got a zero byte", reader.line);
    if (examples->all.count == 0)
        return notation_expected(&reader, "an example that begins with \"Input:\"", error);
    ARRAY_EACH (example, &examples->all) {
        if (check_strings(&example->input, error) < 0 || check_strings(&example->output, error) < 0)
            return -1;
    }
    return 0;
}

static bool is_array_of_names(const struct notation *value)
{
    bool fits = !value->name && value->items.count > 0;
    ARRAY_EACH (item, &value->items)
        fits &= item->kind == NOTATION_STRING;
    return fits;
}

bool example_is_script(const struct notation *input)
{
    return input->items.count == 2 && is_array_of_names(&input->items.items[0]) &&
           input->items.items[1].kind == NOTATION_ARRAY;
}
