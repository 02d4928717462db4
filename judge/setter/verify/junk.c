/* Makes junk, from nothing or from a case's own files. */
#include "setter/verify/junk.h"

#include <string.h>

#include "base/text.h"
#include "model/args_template.h"

enum {
    NOISE_BYTES = 1024,
    PRINTABLE_CHARACTERS = '~' - ' ' + 1,
    NOISE_LINE_BYTES = 40,
};

void junk_list_release(struct junk_list *list)
{
    ARRAY_EACH (junk, &list->all) {
        free(junk->description);
        buffer_release(&junk->text);
    }
    ARRAY_RELEASE(&list->all);
}

static struct buffer *add_take(struct junk_list *list, char *description)
{
    ARRAY_PUSH(&list->all, {0});
    ARRAY_LAST(&list->all)->description = description;
    return &ARRAY_LAST(&list->all)->text;
}

/* Leaves TEXT empty. */
static void add_if_changed(struct junk_list *list, const char *description, struct buffer *text,
                           const struct buffer *original)
{
    if (!buffers_equal(text, original))
        buffer_assign(add_take(list, xstrdup(description)), text);
    buffer_release(text);
}

static void append_random_text(struct buffer *text)
{
    for (size_t i = 1; i <= NOISE_BYTES; i++) {
        int printable = ' ' + (int)(args_template_lot(1, i) % PRINTABLE_CHARACTERS);
        buffer_append_char(text, (char)(i % NOISE_LINE_BYTES == 0 ? '\n' : printable));
    }
}

void junk_add_noise(struct junk_list *list)
{
    add_take(list, xstrdup(JUNK_EMPTY_FILE));
    struct buffer *bytes = add_take(list, xstrdup("random bytes"));
    for (size_t i = 0; i < NOISE_BYTES; i++)
        buffer_append_char(bytes, (char)args_template_lot(0, i));
    append_random_text(add_take(list, xstrdup("random text")));
}

void junk_add_short_outputs(struct junk_list *list)
{
    static const char *const outputs[] = {"0",   "1",   "-1",  "2147483647", "9223372036854775808",
                                          "0.5", "nan", "inf", "x",          "1/0",
                                          "1-",  "(()", "1 x", "2 1",        "2 -1 1"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        buffer_printf(add_take(list, xasprintf("\"%s\"", outputs[i])), "%s\n", outputs[i]);
    buffer_append(add_take(list, xstrdup("a zero byte")), "", 1);
    buffer_append_text(add_take(list, xstrdup("a byte that is not UTF-8")), "\x80");
}

/* How the whole numbers of a text are rewritten. */
struct number_change {
    size_t kept; /* so many at the start stay as they are */
    const char *before;
    bool keeps_digits;
};

static void change_numbers(struct buffer *changed, const struct buffer *original,
                           struct number_change change)
{
    const char *end = buffer_text(original) + original->length;
    size_t seen = 0;
    for (const char *word = buffer_text(original); word < end;) {
        size_t length = strcspn(word, TEXT_BLANKS);
        bool is_number = length > 0 && strspn(word, TEXT_DIGITS) == length;
        bool changes = is_number && seen++ >= change.kept;
        length += length == 0;
        if (changes)
            buffer_append_text(changed, change.before);
        if (!changes || change.keeps_digits)
            buffer_append(changed, word, length);
        word += length;
    }
}

void junk_add_spoilt_answers(struct junk_list *list, const struct buffer *answer)
{
    /* The first number is often a count, and must be right for the others to be read. */
    static const struct {
        const char *description;
        struct number_change change;
    } changes[] = {
        {"the answer with 2000000000 for each number", {0, .before = "2000000000"}},
        {"the answer with -2000000000 for each number", {0, .before = "-2000000000"}},
        {"the answer with 2000000000 for each number but the first", {1, .before = "2000000000"}},
        {"the answer with -2000000000 for each number but the first", {1, .before = "-2000000000"}},
        {"the answer with a word for each number but the first", {1, .before = "x"}},
    };
    AUTO(buffer) text = {0};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        change_numbers(&text, answer, changes[i].change);
        add_if_changed(list, changes[i].description, &text, answer);
    }
    buffer_append(&text, buffer_text(answer), answer->length / 2);
    add_if_changed(list, "the first half of the answer", &text, answer);
}

void junk_add_sloppy_inputs(struct junk_list *list, const struct buffer *input)
{
    static const struct {
        const char *description;
        const char *from;
        const char *to;
    } changes[] = {
        {"doubled spaces", " ", "  "},
        {"spaces at the ends of lines", "\n", " \n"},
        {"empty lines", "\n", "\n\n"},
    };
    AUTO(buffer) text = {0};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        buffer_assign(&text, input);
        buffer_replace(&text, changes[i].from, changes[i].to);
        add_if_changed(list, changes[i].description, &text, input);
    }
    change_numbers(&text, input, (struct number_change){0, "0000000000", .keeps_digits = true});
    add_if_changed(list, "leading zeros", &text, input);
    buffer_assign(&text, input);
    append_random_text(&text);
    add_if_changed(list, "random text at the end", &text, input);
}
