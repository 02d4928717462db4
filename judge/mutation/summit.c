/* Each call is raised twice: to the largest sizes that its own mode is given, which are known to be
 * legal, and to the largest that any mode is given, which the generator may refuse. */
#include "mutation/summit.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"
#include "stress/calls.h"

/* Whether the two have their gaps in the same places, and with SAME_MODE the same words too. */
static bool are_alike(const struct stencil *a, const struct stencil *b, bool same_mode)
{
    bool alike = a->words.count == b->words.count;
    for (size_t i = 0; alike && i < a->words.count; i++)
        alike = a->words.items[i].gap == b->words.items[i].gap &&
                (!same_mode || text_equal(a->words.items[i].before, b->words.items[i].before));
    return alike;
}

static int64_t largest_size(const struct calls *calls, const struct stencil *stencil, size_t place,
                            bool same_mode)
{
    int64_t largest = 0;
    ARRAY_EACH (call, &calls->list) {
        if (are_alike(stencil, &call->stencil, same_mode))
            largest = MAX(largest, call->stencil.words.items[place].most);
    }
    return largest;
}

static void add_raised(const struct calls *calls, const struct stencil *stencil, bool same_mode,
                       struct strlist *texts)
{
    AUTO(buffer) text = {0};
    bool has_size = false;
    for (size_t i = 0; i < stencil->words.count; i++) {
        const struct stencil_word *word = &stencil->words.items[i];
        if (strpbrk(word->before, "{" TEXT_BLANKS)) /* the text of a stencil cannot say this */
            return;
        buffer_append_text(&text, word->before);
        if (word->gap == GAP_SEED)
            buffer_append_text(&text, "{seed}");
        if (word->gap == GAP_SIZE)
            buffer_printf(&text, "%" PRId64, largest_size(calls, stencil, i, same_mode));
        buffer_printf(&text, "%s ", word->after ? word->after : "");
        has_size |= word->gap == GAP_SIZE;
    }
    if (has_size)
        strlist_add_unique(texts, text.data);
}

int summit_list_calls(const struct package *package, struct strlist *texts, struct error *error)
{
    AUTO(calls) calls = {0};
    if (calls_init(&calls, package, error) < 0)
        return -1;
    ARRAY_EACH (call, &calls.list) {
        add_raised(&calls, &call->stencil, true, texts);
        add_raised(&calls, &call->stencil, false, texts);
    }
    return 0;
}
