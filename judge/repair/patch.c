/* Keeps changes in order, applies them, and joins two patches into one. */
#include "repair/patch.h"

#include <string.h>

void patch_release(struct patch *patch)
{
    ARRAY_EACH (change, &patch->changes)
        free(change->text);
    ARRAY_RELEASE(&patch->changes);
}

/* Takes the text of CHANGE, and puts it in the place of the changes from FIRST up to END. */
static void splice(struct patch *patch, size_t first, size_t end, struct change change)
{
    struct patch spliced = {0};
    for (size_t i = 0; i <= patch->changes.count; i++) {
        if (i == first)
            ARRAY_PUSH(&spliced.changes, change);
        if (i >= first && i < end)
            free(patch->changes.items[i].text);
        else if (i < patch->changes.count)
            ARRAY_PUSH(&spliced.changes, patch->changes.items[i]);
    }
    ARRAY_RELEASE(&patch->changes);
    *patch = spliced;
}

void patch_add(struct patch *patch, const struct change *change)
{
    size_t place = 0;
    ARRAY_EACH (other, &patch->changes)
        place += other->offset + other->length <= change->offset;
    struct change copy = *change;
    copy.text = xstrdup(change->text);
    splice(patch, place, place, copy);
}

void patch_apply(const struct patch *patch, const struct buffer *source, struct buffer *changed)
{
    size_t done = 0;
    ARRAY_EACH (change, &patch->changes) {
        buffer_append(changed, buffer_text(source) + done, change->offset - done);
        buffer_append_text(changed, change->text);
        done = change->offset + change->length;
    }
    buffer_append(changed, buffer_text(source) + done, source->length - done);
}

/* A walk through the changes of a patch, which knows where each begins in the changed text. */
struct walk {
    const struct patch *patch;
    size_t index;
    size_t added;
    size_t removed;
};

static const struct change *walk_change(const struct walk *walk)
{
    return walk->index < walk->patch->changes.count ? &walk->patch->changes.items[walk->index]
                                                    : NULL;
}

static size_t walk_start(const struct walk *walk)
{
    return walk_change(walk)->offset + walk->added - walk->removed;
}

static size_t walk_end(const struct walk *walk)
{
    return walk_start(walk) + strlen(walk_change(walk)->text);
}

static void walk_on(struct walk *walk)
{
    walk->added += strlen(walk_change(walk)->text);
    walk->removed += walk_change(walk)->length;
    walk->index++;
}

static void compose_change(struct patch *patch, const struct change *later)
{
    size_t start = later->offset;
    size_t end = start + later->length;
    struct walk walk = {.patch = patch};
    while (walk_change(&walk) && walk_end(&walk) <= start)
        walk_on(&walk);

    size_t first = walk.index;
    struct change joined = *later;
    struct buffer text = {0};
    if (walk_change(&walk) && walk_start(&walk) < start) {
        buffer_append(&text, walk_change(&walk)->text, start - walk_start(&walk));
        start = walk_start(&walk);
    }
    joined.offset = start + walk.removed - walk.added;
    buffer_append_text(&text, later->text);
    for (; walk_change(&walk) && walk_start(&walk) < end; walk_on(&walk)) {
        const struct change *earlier = walk_change(&walk);
        joined.from_secret |= earlier->from_secret;
        if (later->kind != CHANGE_DROPPED)
            joined.kind = earlier->kind;
        if (walk_end(&walk) > end) {
            buffer_append_text(&text, earlier->text + (end - walk_start(&walk)));
            end = walk_end(&walk);
        }
    }
    joined.length = end + walk.removed - walk.added - joined.offset;
    joined.text = buffer_take(&text);
    splice(patch, first, walk.index, joined);
}

/* From the last to the first, so that no change moves the place of one that is still to come. */
void patch_compose(struct patch *patch, const struct patch *later)
{
    for (size_t i = later->changes.count; i-- > 0;)
        compose_change(patch, &later->changes.items[i]);
}

void patch_leave_out(struct patch *rest, const struct patch *patch, int first, int last)
{
    ARRAY_EACH (change, &patch->changes) {
        if (change->step < first || change->step > last)
            patch_add(rest, change);
    }
}
