/* Both the distance and the hunks go by a longest common subsequence, of bytes or of words, in a
 * window that begins at the first difference. */
#include "repair/output_distance.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"

#define MISSING_WEIGHT 0.7

enum {
    WINDOW = 160,
    MOST_HUNKS = 6,
};

struct pieces {
    int count;
    const char *starts[WINDOW + 1]; /* and then the end of the last */
    unsigned keys[WINDOW];
};

/* COMMON[I][J] is how many pieces are common to A from I on and B from J on. */
struct alignment {
    struct pieces a;
    struct pieces b;
    unsigned char common[WINDOW + 1][WINDOW + 1];
};

static void align(struct alignment *alignment)
{
    for (int i = alignment->a.count; i >= 0; i--) {
        for (int j = alignment->b.count; j >= 0; j--) {
            unsigned char *cell = &alignment->common[i][j];
            if (i == alignment->a.count || j == alignment->b.count)
                *cell = 0;
            else if (alignment->a.keys[i] == alignment->b.keys[j])
                *cell = (unsigned char)(alignment->common[i + 1][j + 1] + 1);
            else
                *cell = MAX(alignment->common[i + 1][j], cell[1]);
        }
    }
}

static void split_bytes(struct pieces *pieces, const char *text, size_t length)
{
    pieces->count = (int)MIN(length, WINDOW);
    for (int i = 0; i < pieces->count; i++)
        pieces->keys[i] = (unsigned char)text[i];
}

static size_t count_common_bytes(const struct buffer *a, const struct buffer *b)
{
    size_t shorter = MIN(a->length, b->length);
    size_t start = buffers_common_start(a, b);
    size_t end = 0;
    while (start + end < shorter && a->data[a->length - 1 - end] == b->data[b->length - 1 - end])
        end++;
    struct alignment alignment;
    split_bytes(&alignment.a, buffer_text(a) + start, a->length - start - end);
    split_bytes(&alignment.b, buffer_text(b) + start, b->length - start - end);
    align(&alignment);
    return start + end + alignment.common[0][0];
}

double output_distance(const struct buffer *output, const struct buffer *answer)
{
    size_t common = count_common_bytes(output, answer);
    double wanted = (double)MAX(answer->length, 1);
    double extra = (double)(output->length - common);
    return MISSING_WEIGHT * (double)(answer->length - common) / wanted +
           (1 - MISSING_WEIGHT) * extra / (extra + wanted);
}

void output_squeeze_blanks(struct buffer *text)
{
    size_t length = 0;
    bool after_blank = false;
    for (size_t i = 0; i < text->length; i++) {
        char byte = text->data[i];
        bool is_blank = isspace((unsigned char)byte);
        if (!is_blank && after_blank && length > 0)
            text->data[length++] = ' ';
        if (!is_blank)
            text->data[length++] = byte;
        after_blank = is_blank;
    }
    if (text->data)
        buffer_set_length(text, length);
}

/* Letters make words, and so do digits. Any other byte stands alone. */
static int word_class(char byte)
{
    unsigned char code = (unsigned char)byte;
    return isdigit(code) ? 1 : isalpha(code) || code > 0x7f ? 2 : 0;
}

static void split_words(struct pieces *pieces, const char *text)
{
    for (pieces->count = 0; *text && pieces->count < WINDOW; pieces->count++) {
        int class = word_class(*text);
        unsigned key = 0;
        pieces->starts[pieces->count] = text;
        do
            key = key * 257 + (unsigned char)*text++;
        while (class != 0 && word_class(*text) == class);
        pieces->keys[pieces->count] = key;
    }
    pieces->starts[pieces->count] = text;
}

static char *text_of(const struct pieces *pieces, int first, int end)
{
    return xstrndup(pieces->starts[first], (size_t)(pieces->starts[end] - pieces->starts[first]));
}

static void add_hunk_take(struct hunks *hunks, struct hunk hunk)
{
    bool is_wanted = (*hunk.old || *hunk.new) && hunks->all.count < MOST_HUNKS;
    ARRAY_EACH (other, &hunks->all)
        is_wanted &= !text_equal(other->old, hunk.old) || !text_equal(other->new, hunk.new);
    if (is_wanted) {
        ARRAY_PUSH(&hunks->all, hunk);
    } else {
        free(hunk.old);
        free(hunk.new);
    }
}

void hunks_add(struct hunks *hunks, const char *output, const char *answer)
{
    size_t line = 0;
    for (size_t i = 0; output[i] && output[i] == answer[i]; i++)
        line = output[i] == '\n' ? i + 1 : line;
    struct alignment alignment;
    const struct pieces *a = &alignment.a;
    const struct pieces *b = &alignment.b;
    split_words(&alignment.a, output + line);
    split_words(&alignment.b, answer + line);
    align(&alignment);

    for (int i = 0, j = 0; i < a->count || j < b->count; i++, j++) {
        int old = i;
        int new = j;
        while (i < a->count && j < b->count && a->keys[i] != b->keys[j]) {
            if (alignment.common[i + 1][j] >= alignment.common[i][j + 1])
                i++;
            else
                j++;
        }
        if (i == a->count || j == b->count) {
            i = a->count;
            j = b->count;
        }
        add_hunk_take(hunks, (struct hunk){text_of(a, old, i), text_of(b, new, j)});
    }
}

void hunks_release(struct hunks *hunks)
{
    ARRAY_EACH (hunk, &hunks->all) {
        free(hunk->old);
        free(hunk->new);
    }
    ARRAY_RELEASE(&hunks->all);
}
