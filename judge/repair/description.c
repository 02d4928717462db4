/* Makes the edits, the sentence and the preview of a suggestion. */
#include "repair/description.h"

#include <inttypes.h>
#include <string.h>

#include "base/strlist.h"
#include "base/text.h"
#include "codec/escape.h"

enum {
    MOST_QUOTED_BYTES = 60,    /* a longer edit is only shown in the preview */
    LEAST_EXTENDED_BYTES = 12, /* of code that is not quoted again when it only gains something */
};

static const char *const kind_names[] = {
    [CHANGE_EXTRA_TEXT] = "extra text in the output",
    [CHANGE_SPACING] = "spaces or line ends in the output",
    [CHANGE_WORDING] = "the words of the output",
    [CHANGE_NUMBER_FORMAT] = "the format of a number",
    [CHANGE_INPUT] = "how the input is read",
    [CHANGE_COMPARISON] = "a comparison",
    [CHANGE_OPERATOR] = "an operator",
    [CHANGE_CONSTANT] = "a constant",
    [CHANGE_VARIABLE] = "the wrong variable",
    [CHANGE_OFF_BY_ONE] = "a value that is off by one",
    [CHANGE_CONDITION] = "a condition",
    [CHANGE_INITIAL_VALUE] = "an initial value",
    [CHANGE_TYPE] = "a type that is too narrow",
    [CHANGE_ARRAY_SIZE] = "an array that is too small",
    [CHANGE_FUNCTION] = "the wrong function",
    [CHANGE_RETURN] = "what is returned",
    [CHANGE_DROPPED] = "a statement too many",
    [CHANGE_ADDED] = "a missing statement",
    [CHANGE_MOVED] = "a statement in the wrong place",
};

static char *escaped_part(const char *text, size_t length)
{
    struct buffer shown = {0};
    escape_text(&shown, text, length);
    return buffer_take(&shown);
}

static size_t line_start(const char *text, size_t offset)
{
    const char *newline = memrchr(text, '\n', offset);
    return newline ? (size_t)(newline + 1 - text) : 0;
}

static int64_t line_number(const char *text, size_t offset)
{
    int64_t line = 1;
    for (size_t i = 0; i < offset; i++)
        line += text[i] == '\n';
    return line;
}

/* A swap of two signs is named by them, and anything else by its sort. */
static char *name_kind(const struct patch *patch, const struct suggestion *suggestion)
{
    AUTO(strlist) names = {0};
    for (size_t i = 0; i < patch->changes.count; i++) {
        enum change_kind kind = patch->changes.items[i].kind;
        const struct suggested_edit *edit = &suggestion->edits.items[i];
        static const char signs[] = "<>=!+-*/%&|^";
        bool swaps = text_made_of(edit->before, signs) && text_made_of(edit->after, signs);
        AUTO_FREE char *swap = xasprintf("`%s` for `%s`", edit->after, edit->before);
        strlist_add_unique(&names, swaps ? swap : kind_names[kind]);
    }
    strlist_sort(&names);
    return strlist_join(&names, ", and ");
}

static char *phrase_for(const struct suggestion *suggestion, enum change_kind kind)
{
    const struct suggested_edit *edit = suggestion->edits.items;
    AUTO_FREE char *before = text_trimmed(edit->before);
    AUTO_FREE char *after = text_trimmed(edit->after);
    bool is_short = strlen(before) <= MOST_QUOTED_BYTES && strlen(after) <= MOST_QUOTED_BYTES &&
                    !strchr(before, '\n') && !strchr(after, '\n');
    if (suggestion->edits.count > 1 || !is_short)
        return xasprintf("with a fix for %s", suggestion->kind);
    if (!*after || (text_equal(after, "pass") && kind != CHANGE_RETURN) || text_equal(after, "{}"))
        return xasprintf("without `%s`", before);
    bool is_long = strlen(before) > LEAST_EXTENDED_BYTES || text_equal(before, ")");
    if (is_long && (text_starts_with(after, before) || text_ends_with(after, before))) {
        size_t start = text_starts_with(after, before) ? strlen(before) : strspn(after, ", ");
        after[strlen(after) - (text_starts_with(after, before) ? 0 : strlen(before))] = '\0';
        AUTO_FREE char *addition = text_trimmed(after + start);
        return xasprintf("with `%s` added", addition);
    }
    return *before ? xasprintf("with `%s` for `%s`", after, before)
                   : xasprintf("with `%s` after this line", after);
}

static void put_line(struct buffer *preview, char sign, int64_t number, const char *line)
{
    AUTO_FREE char *code = text_trimmed(line);
    if (*code && number > 0)
        buffer_printf(preview, "%4" PRId64 " %c %s\n", number, sign, code);
    else if (*code)
        buffer_printf(preview, "     %c %s\n", sign, code);
}

/* As a diff has it. A line that stays is shown only where it places one that is added. */
static void put_lines(struct buffer *preview, const char *old, const char *new, int64_t number)
{
    AUTO_FREE char *copy = xstrdup(old);
    AUTO(strlist) lines = {0};
    strlist_split(&lines, new, "\n");
    size_t done = 0;
    for (char *rest = copy, *line; (line = strsep(&rest, "\n")); number++) {
        size_t same = done;
        while (same < lines.count && !text_equal(lines.items[same], line))
            same++;
        bool stays = same < lines.count;
        for (; stays && done < same; done++)
            put_line(preview, '+', 0, lines.items[done]);
        put_line(preview, stays ? ' ' : '-', number, line);
        done += stays;
    }
    for (; done < lines.count; done++)
        put_line(preview, '+', 0, lines.items[done]);
}

/* The changes from FIRST on that share lines of the source. Returns the index after them. */
static size_t preview_lines(struct buffer *preview, const struct patch *patch, size_t first,
                            const struct buffer *source)
{
    const struct change *changes = patch->changes.items;
    size_t start = line_start(source->data, changes[first].offset);
    size_t end = changes[first].offset;
    AUTO(patch) part = {0};
    for (; first < patch->changes.count && changes[first].offset <= end; first++) {
        end = changes[first].offset + changes[first].length;
        end += strcspn(source->data + end, "\n");
        patch_add(&part, &changes[first]);
        ARRAY_LAST(&part.changes)->offset -= start;
    }
    AUTO(buffer) changed = {0};
    patch_apply(&part, &(struct buffer){source->data + start, end - start, 0}, &changed);
    AUTO_FREE char *shown = escaped_part(buffer_text(&changed), changed.length);
    AUTO_FREE char *old = escaped_part(source->data + start, end - start);
    int64_t number = line_number(source->data, start);
    put_lines(preview, old, shown, number);
    return first;
}

/* Braces that go around a statement and the one that is added to it make one edit with those. */
static void join_braces(struct patch *joined, const struct patch *patch,
                        const struct buffer *source)
{
    const struct change *changes = patch->changes.items;
    for (size_t i = 0; i < patch->changes.count; i++) {
        bool has_braces = i + 2 < patch->changes.count && text_equal(changes[i].text, " {") &&
                          text_equal(changes[i + 2].text, " }");
        struct change whole = changes[i];
        AUTO(buffer) text = {0};
        buffer_append_text(&text, whole.text);
        for (int more = has_braces ? 2 : 0; more > 0; more--) {
            const struct change *next = &changes[++i];
            size_t end = whole.offset + whole.length;
            buffer_append(&text, source->data + end, next->offset - end);
            buffer_append_text(&text, next->text);
            whole.length = next->offset + next->length - whole.offset;
            whole.from_secret |= next->from_secret;
        }
        whole.text = buffer_take(&text);
        ARRAY_PUSH(&joined->changes, whole);
    }
}

static char *describe_proof(struct proof proof)
{
    AUTO_FREE char *cases = proof.cases == 1   ? xstrdup("the case passes")
                            : proof.cases == 2 ? xstrdup("both cases pass")
                                               : xasprintf("all %zu cases pass", proof.cases);
    if (proof.generated_inputs == 0)
        return TAKE(cases);
    return xasprintf("%s, and so do%s %zu generated input%s", cases,
                     proof.generated_inputs == 1 ? "es" : "", proof.generated_inputs,
                     text_plural(proof.generated_inputs));
}

void suggestion_describe(struct suggestion *suggestion, const struct patch *fix, const char *file,
                         const struct buffer *source, struct proof proof)
{
    AUTO(patch) joined = {0};
    join_braces(&joined, fix, source);
    const struct patch *patch = &joined;
    ARRAY_EACH (change, &patch->changes) {
        ARRAY_PUSH(&suggestion->edits,
                   {line_number(source->data, change->offset),
                    (int64_t)(change->offset - line_start(source->data, change->offset)) + 1,
                    escaped_part(source->data + change->offset, change->length),
                    escaped_text(change->text)});
        suggestion->from_secret |= change->from_secret;
    }
    struct buffer preview = {0};
    for (size_t i = 0; i < patch->changes.count;)
        i = preview_lines(&preview, patch, i, source);
    suggestion->preview = buffer_take(&preview);
    suggestion->file = escaped_line(file);
    suggestion->kind = name_kind(patch, suggestion);
    suggestion->generated_inputs = (int64_t)proof.generated_inputs;

    AUTO_FREE char *phrase = phrase_for(suggestion, fix->changes.items->kind);
    AUTO_FREE char *passes = describe_proof(proof);
    int64_t line = suggestion->edits.items->line;
    suggestion->text = xasprintf("%s:%" PRId64 ": %s, %s", suggestion->file, line, phrase, passes);
    suggestion->secret_text =
        xasprintf("%s:%" PRId64 ": a small change that begins at this line makes every case pass",
                  suggestion->file, line);
}
