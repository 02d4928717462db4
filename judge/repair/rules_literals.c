/* Edits of the strings that a program prints. Each way to rewrite one is tried on every string
 * alone, and on all at once, since a habit shows in every branch.
 *
 * Text may come from an answer only where it is fixed text, such as a label or a verdict. To print
 * what a case should have computed would be no fix. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "repair/output_distance.h"
#include "repair/rules.h"
#include "repair/string_literal.h"

enum {
    MOST_OUTPUTS = 4,
    MOST_LINES = 3, /* of each answer */
    MOST_LINE_BYTES = 120,
    MOST_VERDICT_BYTES = 12,
    MOST_LITERALS = 200,
};

struct printed_literal {
    struct string_literal literal;
    int word;
    int slot;
    bool is_printed; /* right there, and not stored or returned */
};

struct literals {
    ARRAY(struct printed_literal) all;
};

/* A line of an answer, with a mark for each number. */
struct answer_line {
    char *text;
    struct strlist numbers;
};

struct rewriting {
    /* Returns the new text, or null to leave it. It may change CONVERSIONS. */
    char *(*rewrite)(const struct rewriting *rewriting, const char *text,
                     struct strlist *conversions);
    double weight;
    enum change_kind kind;
    const char *old;
    const char *new;
    const struct answer_line *line;
};

static char *add_at_end(const struct rewriting *rewriting, const char *text,
                        struct strlist *conversions)
{
    (void)conversions;
    return text_ends_with(text, rewriting->new) ? NULL : xasprintf("%s%s", text, rewriting->new);
}

static char *add_at_start(const struct rewriting *rewriting, const char *text,
                          struct strlist *conversions)
{
    (void)conversions;
    return xasprintf("%s%s", rewriting->new, text);
}

static char *replace_end(const struct rewriting *rewriting, const char *text,
                         struct strlist *conversions)
{
    (void)conversions;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    return xasprintf("%.*s%s", (int)length, text, rewriting->new);
}

static char *trim_start(const struct rewriting *rewriting, const char *text,
                        struct strlist *conversions)
{
    (void)rewriting;
    (void)conversions;
    return xstrdup(text + strspn(text, TEXT_BLANKS));
}

static char *move_blank_first(const struct rewriting *rewriting, const char *text,
                              struct strlist *conversions)
{
    (void)conversions;
    int kept = (int)strlen(text) - 1;
    return text_ends_with(text, rewriting->old) ? xasprintf("%s%.*s", rewriting->old, kept, text)
                                                : NULL;
}

static char *replace_text(const struct rewriting *rewriting, const char *text,
                          struct strlist *conversions)
{
    (void)conversions;
    return text_replaced(text, rewriting->old, rewriting->new);
}

/* The values alone, with OLD between them and NEW after the last. */
static char *keep_values(const struct rewriting *rewriting, const char *text,
                         struct strlist *conversions)
{
    (void)text;
    struct buffer bare = {0};
    for (size_t i = 1; i <= conversions->count; i++)
        buffer_printf(&bare, VALUE_MARK "%s",
                      i < conversions->count ? rewriting->old : rewriting->new);
    return bare.data;
}

static void fit_conversions(struct strlist *conversions, const struct strlist *numbers)
{
    const char *padded = NULL;
    ARRAY_EACH (number, numbers)
        padded = **number == '0' && isdigit((unsigned char)(*number)[1]) ? *number : padded;
    for (size_t i = 0; i < conversions->count && numbers->count > 0; i++) {
        const char *sample = numbers->items[i % numbers->count];
        if (padded && strlen(sample) == strlen(padded) && !strchr(sample, '.'))
            sample = padded;
        replace_take(&conversions->items[i], conversion_fitted(conversions->items[i], sample));
    }
}

static char *fit_numbers(const struct rewriting *rewriting, const char *text,
                         struct strlist *conversions)
{
    fit_conversions(conversions, &rewriting->line->numbers);
    return xstrdup(text);
}

/* A string without values becomes the line only if it is much like it already. */
static char *fit_line(const struct rewriting *rewriting, const char *text,
                      struct strlist *conversions)
{
    const struct answer_line *line = rewriting->line;
    AUTO_FREE char *trimmed = text_trimmed(text);
    bool is_like = 3 * text_distance(trimmed, line->text) <= strlen(line->text) + 1 ||
                   strcasestr(trimmed, line->text);
    if (conversions->count != line->numbers.count || (conversions->count == 0 && !is_like))
        return NULL;
    fit_conversions(conversions, &line->numbers);
    return xasprintf("%s%s", line->text, rewriting->new);
}

static enum change_kind kind_of(const struct rewriting *rewriting,
                                const struct string_literal *literal, const char *text,
                                const struct strlist *conversions)
{
    AUTO(buffer) before = {0};
    AUTO(buffer) after = {0};
    for (const char *byte = literal->text; *byte; byte++)
        buffer_append(&before, byte, !isspace((unsigned char)*byte));
    for (const char *byte = text; *byte; byte++)
        buffer_append(&after, byte, !isspace((unsigned char)*byte));
    if (!strlist_equal(conversions, &literal->conversions))
        return CHANGE_NUMBER_FORMAT;
    if (buffers_equal(&before, &after))
        return CHANGE_SPACING;
    return after.length + 2 < before.length ? CHANGE_EXTRA_TEXT : rewriting->kind;
}

static bool is_verdict(const char *text)
{
    size_t length = 0;
    while (isalpha((unsigned char)text[length]))
        length++;
    return length > 0 && length <= MOST_VERDICT_BYTES && !text[length];
}

/* Whether each word of TEXT is in two of the answers, or much like one that the program has. */
static bool is_fixed_text(const struct proposer *proposer, const char *text, const char *had)
{
    AUTO(strlist) words = {0};
    AUTO(strlist) own = {0};
    strlist_split(&words, text, TEXT_BLANKS VALUE_MARK);
    strlist_split(&own, had, TEXT_BLANKS VALUE_MARK);
    ARRAY_EACH (word, &words) {
        size_t count = 0;
        ARRAY_EACH (answer, &proposer->symptoms->answers)
            count += strstr(*answer, *word) != NULL;
        bool is_own = strcasestr(had, *word) != NULL;
        ARRAY_EACH (other, &own)
            is_own |= 3 * text_distance(*other, *word) <= strlen(*word);
        if (!is_own && count < 2)
            return false;
    }
    return true;
}

static void rewrite_all(struct proposer *proposer, const struct literals *literals,
                        struct rewriting rewriting)
{
    struct patch all = {0};
    ARRAY_EACH (item, &literals->all) {
        if (!item->is_printed && rewriting.kind != CHANGE_WORDING)
            continue;
        AUTO(strlist) conversions = {0};
        strlist_add_all(&conversions, &item->literal.conversions);
        AUTO_FREE char *text = rewriting.rewrite(&rewriting, item->literal.text, &conversions);
        AUTO_FREE char *source =
            text ? string_literal_spell(&item->literal, text, &conversions) : NULL;
        if (!source || !is_fixed_text(proposer, text, item->literal.text) ||
            (text_equal(text, item->literal.text) &&
             strlist_equal(&conversions, &item->literal.conversions)))
            continue;
        enum change_kind kind = kind_of(&rewriting, &item->literal, text, &conversions);
        struct patch one = {0};
        patch_words(&one, proposer, item->slot, kind, item->word, item->word, source);
        patch_words(&all, proposer, item->slot, kind, item->word, item->word, source);
        propose_take(proposer, rewriting.weight, &one);
    }
    propose_take(proposer, rewriting.weight * 1.1, &all);
}

static void answer_line_release(struct answer_line *line)
{
    free(line->text);
    strlist_release(&line->numbers);
}

static struct answer_line answer_line_read(const char *text)
{
    struct answer_line line = {0};
    struct buffer marked = {0};
    for (const char *at = text; *at && *at != '\n';) {
        bool is_sign = *at == '-' && (at == text || isspace((unsigned char)at[-1]));
        const char *number = at + is_sign;
        size_t length = strspn(number, TEXT_DIGITS);
        if (length > 0 && number[length] == '.' && isdigit((unsigned char)number[length + 1]))
            length += 1 + strspn(number + length + 1, TEXT_DIGITS);
        if (length > 0)
            strlist_add_take(&line.numbers, xstrndup(number, length));
        buffer_append(&marked, length > 0 ? VALUE_MARK : at, 1);
        at = length > 0 ? number + length : at + 1;
    }
    line.text = buffer_take(&marked);
    return line;
}

/* A branch that gives its verdict in a sentence of its own, where the answer is one word. */
static void reword_verdicts(struct proposer *proposer, const struct literals *literals,
                            const char *line)
{
    const struct structure *structure = proposer->structure;
    if (!is_verdict(line))
        return;
    ARRAY_EACH (item, &literals->all) {
        const struct slot *slot = &structure->slots.items[item->slot];
        int open = word_enclosure(structure, item->word);
        AUTO_FREE char *text =
            xasprintf("%s%s", line, text_ends_with(item->literal.text, "\n") ? "\n" : "");
        AUTO_FREE char *source = string_literal_spell(&item->literal, text, &(struct strlist){0});
        bool has_values = item->literal.conversions.count > 0 && item->word == open + 1;
        int last = has_values ? word_partner(structure, open) - 1 : item->word;
        proposer->slot = item->slot;
        if (source && item->is_printed && slot_block(structure, slot)->kind == BLOCK_BRANCH)
            propose(proposer, 1, CHANGE_WORDING, item->word, last, "%s", source);
    }
}

static void follow_lines(struct proposer *proposer, const struct literals *literals,
                         const struct wrong_output *wrong)
{
    const char *start = wrong->answer;
    for (size_t i = 0; wrong->answer[i] && wrong->answer[i] == wrong->output[i]; i++)
        start = wrong->answer[i] == '\n' ? wrong->answer + i + 1 : start;
    for (int i = 0; i < MOST_LINES && *start; i++) {
        size_t length = strcspn(start, "\n");
        AUTO(answer_line) line = answer_line_read(length <= MOST_LINE_BYTES ? start : "");
        start += length + (start[length] == '\n');
        if (!*line.text)
            continue;
        reword_verdicts(proposer, literals, line.text);
        rewrite_all(proposer, literals,
                    (struct rewriting){fit_numbers, 3, CHANGE_NUMBER_FORMAT, .line = &line});
        rewrite_all(proposer, literals,
                    (struct rewriting){fit_line, 2.6, CHANGE_WORDING, .new = "\n", .line = &line});
        rewrite_all(proposer, literals,
                    (struct rewriting){fit_line, 2, CHANGE_WORDING, .new = "", .line = &line});
    }
}

static void follow_hunks(struct proposer *proposer, const struct literals *literals,
                         const struct wrong_output *wrong)
{
    AUTO(hunks) hunks = {0};
    hunks_add(&hunks, wrong->output, wrong->answer);
    ARRAY_EACH (hunk, &hunks.all) {
        struct rewriting rewriting = {replace_text, 2.4,       CHANGE_WORDING,
                                      hunk->old,    hunk->new, NULL};
        if (strpbrk(hunk->new, TEXT_DIGITS VALUE_MARK) || strlen(hunk->new) > MOST_LINE_BYTES ||
            (strchr(hunk->new, '\n') && strchr(hunk->new, '\n')[1]))
            continue;
        if (*hunk->old) {
            rewrite_all(proposer, literals, rewriting);
            continue;
        }
        rewriting.weight = 1;
        rewriting.rewrite = add_at_end;
        rewrite_all(proposer, literals, rewriting);
        rewriting.rewrite = add_at_start;
        rewrite_all(proposer, literals, rewriting);
    }
}

static void literals_release(struct literals *literals)
{
    ARRAY_EACH (item, &literals->all)
        string_literal_release(&item->literal);
    ARRAY_RELEASE(&literals->all);
}

static void collect_literals(struct literals *literals, const struct structure *structure)
{
    ARRAY_EACH (slot, &structure->slots) {
        bool reads = slot_mentions(structure, slot, READING_WORDS);
        for (int i = slot->first; i <= slot->last && literals->all.count < MOST_LITERALS; i++) {
            struct printed_literal item = {.word = i, .slot = (int)(slot - structure->slots.items)};
            if (string_literal_init(&item.literal, structure, i) && !reads) {
                item.is_printed = slot_mentions(structure, slot, PRINTING_WORDS);
                ARRAY_PUSH(&literals->all, item);
            } else {
                string_literal_release(&item.literal);
            }
        }
    }
}

void propose_for_literals(struct proposer *proposer)
{
    static const struct rewriting usual[] = {
        {replace_end, 3, CHANGE_SPACING, .new = "\n"},
        {replace_end, 1.5, CHANGE_SPACING, .new = ""},
        {replace_end, 1, CHANGE_SPACING, .new = " "},
        {add_at_end, 0.8, CHANGE_SPACING, .new = "\n"},
        {trim_start, 1.5, CHANGE_SPACING, .new = ""},
        {add_at_start, 0.7, CHANGE_SPACING, .new = "\n"},
        {add_at_start, 0.5, CHANGE_SPACING, .new = " "},
        {move_blank_first, 1, CHANGE_SPACING, .old = " "},
        {keep_values, 2.2, CHANGE_EXTRA_TEXT, .old = " ", .new = "\n"},
        {keep_values, 2.1, CHANGE_EXTRA_TEXT, .old = "\n", .new = "\n"},
        {keep_values, 1.2, CHANGE_EXTRA_TEXT, .old = " ", .new = ""},
        {replace_text, 3, CHANGE_SPACING, .old = "/n", .new = "\n"},
    };
    AUTO(literals) literals = {0};
    collect_literals(&literals, proposer->structure);
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        rewrite_all(proposer, &literals, usual[i]);
    for (size_t i = 0; i < proposer->symptoms->outputs.count && i < MOST_OUTPUTS; i++) {
        const struct wrong_output *wrong = &proposer->symptoms->outputs.items[i];
        proposer->from_secret = wrong->is_secret;
        follow_lines(proposer, &literals, wrong);
        follow_hunks(proposer, &literals, wrong);
    }
    proposer->from_secret = false;
}
