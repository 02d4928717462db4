/* Goes through the moves in rounds, until a whole round brings nothing.
 *
 * A move is tried on ranges of half its target, then of a quarter, and so on, as in delta
 * debugging. After a success the same place is tried again, since other items have moved there. */
#include "setter/shrink/reducer.h"

#include <string.h>
#include <sys/param.h>

#include "base/map.h"
#include "codec/digest.h"
#include "setter/shrink/guess.h"
#include "setter/shrink/move.h"

enum {
    MOST_READINGS = 2 * MOST_GUESSES,

    /* An input that stays larger than this needs its size to fail. Each move then gets only a few
     * tries, so that the later moves get their turn. */
    LARGE_CELLS = 400,
    LARGE_BYTES = 4096,
    MOST_LARGE_TARGETS = 8,
    MOST_LARGE_RANGES = 8,

    SLIDING_SIZE = 4, /* up to here, a range of every size is tried at every place */
    MOST_SLIDING_EXTENT = 64,
    FEWEST_PUZZLING_CELLS = 32,
};

struct format_reading {
    struct input_format format;
    struct invariants invariants;
};

struct stage {
    const struct move *move;
    size_t reading;
};

struct reducer {
    bool careful;
    struct format_reading readings[MOST_READINGS];
    size_t reading_count;
    ARRAY(struct stage) stages;
    struct map rejected; /* by digest */
    struct map proposed; /* likewise, since the last was accepted */

    struct buffer text;
    struct grid grid;
    struct bookmark next;
    bool gained; /* in this round */

    /* Of the stage that `next` is in. */
    bool staged;
    struct placement placement;
    struct parsed_input parsed;
    struct targets targets;
};

static void add_readings(struct reducer *reducer, const struct grid *grids, size_t count)
{
    struct guesses guesses = guess_input_formats(grids, count);
    for (size_t i = 0; i < (reducer->careful ? 1 : guesses.count); i++) {
        struct format_reading *reading = &reducer->readings[reducer->reading_count++];
        reading->format = guesses.best[i];
        invariants_init(&reading->invariants);
        for (size_t j = 0; j < count; j++) {
            AUTO(placement) placement;
            if (placement_init(&placement, &reading->format, &grids[j]))
                invariants_observe(&reading->invariants, &placement);
        }
        invariants_relax(&reading->invariants, &reading->format);
    }
}

static void study(struct reducer *reducer, const struct strlist *witnesses)
{
    size_t count = 1 + witnesses->count;
    AUTO_FREE struct grid *grids = xcalloc(count, sizeof *grids);
    grids[0] = reducer->grid;
    for (size_t i = 1; i < count; i++)
        grid_init(&grids[i], witnesses->items[i - 1], strlen(witnesses->items[i - 1]));
    add_readings(reducer, grids, count);

    /* One odd witness can hide what is plain in the input itself. */
    if (!reducer->careful && count > 1 && !input_format_explains_all(&reducer->readings[0].format))
        add_readings(reducer, grids, 1);
    for (size_t i = 1; i < count; i++)
        grid_release(&grids[i]);
}

static void plan(struct reducer *reducer)
{
    static const struct move *const dropping[] = {&move_drop_blocks, &move_drop_counted,
                                                  &move_drop_loose};
    static const struct move *const lowering[] = {&move_rank_numbers, &move_level_numbers,
                                                  &move_lower_number};
    for (size_t reading = 0; reading < reducer->reading_count; reading++) {
        for (size_t i = 0; i < COUNT_OF(dropping); i++)
            ARRAY_PUSH(&reducer->stages, {dropping[i], reading});
    }
    if (!reducer->careful)
        ARRAY_PUSH(&reducer->stages, {&move_drop_blindly, 0});
    for (size_t i = 0; i < COUNT_OF(lowering); i++)
        ARRAY_PUSH(&reducer->stages, {lowering[i], 0});
}

static void leave_stage(struct reducer *reducer)
{
    placement_release(&reducer->placement);
    ARRAY_RELEASE(&reducer->targets.list);
    reducer->staged = false;
}

static void set_text(struct reducer *reducer, const struct buffer *text)
{
    leave_stage(reducer);
    map_release(&reducer->proposed);
    grid_release(&reducer->grid);
    buffer_release(&reducer->text);
    buffer_append(&reducer->text, buffer_text(text), text->length);
    grid_init(&reducer->grid, buffer_text(&reducer->text), text->length);
}

struct reducer *reducer_new(const struct buffer *input, const struct strlist *witnesses,
                            bool careful)
{
    if (input->length > GRID_MOST_BYTES)
        return NULL;
    struct reducer *reducer = xcalloc(1, sizeof *reducer);
    reducer->careful = careful;
    set_text(reducer, input);
    study(reducer, witnesses);
    plan(reducer);
    return reducer;
}

void reducer_free(struct reducer *reducer)
{
    if (!reducer)
        return;
    leave_stage(reducer);
    grid_release(&reducer->grid);
    buffer_release(&reducer->text);
    map_release(&reducer->rejected);
    map_release(&reducer->proposed);
    ARRAY_RELEASE(&reducer->stages);
    free(reducer);
}

static bool is_large(const struct reducer *reducer)
{
    return reducer->grid.cells.count > LARGE_CELLS || reducer->text.length > LARGE_BYTES;
}

static void enter_stage(struct reducer *reducer, const struct stage *stage)
{
    const struct format_reading *reading = &reducer->readings[stage->reading];
    bool fits = placement_init(&reducer->placement, &reading->format, &reducer->grid) &&
                placement_is_exact(&reducer->placement);
    reducer->parsed = (struct parsed_input){&reducer->grid, fits ? &reducer->placement : NULL,
                                            &reading->invariants, reducer->careful};
    reducer->staged = true;

    /* Nearly all that is proposed blindly is invalid. */
    bool understood = fits && input_format_explains_all(&reading->format) &&
                      reducer->grid.cells.count < FEWEST_PUZZLING_CELLS;
    if (stage->move != &move_drop_blindly || !understood)
        stage->move->list(&reducer->parsed, &reducer->targets);
    if (is_large(reducer))
        reducer->targets.list.count = MIN(reducer->targets.list.count, MOST_LARGE_TARGETS);
}

static size_t next_size(size_t size)
{
    return size <= SLIDING_SIZE ? size - 1 : size - size / 2;
}

static bool is_in_reach(const struct reducer *reducer, const struct move *move, size_t extent)
{
    const struct bookmark *next = &reducer->next;
    if (next->first >= extent || next->size > extent)
        return false;
    if (move->from_zero || move->whole)
        return next->first == 0;
    return !is_large(reducer) || next->first / next->size < MOST_LARGE_RANGES;
}

/* Brings the bookmark to the first range of its target that there is, from where it is on. */
static bool find_range(struct reducer *reducer, const struct move *move, size_t extent)
{
    struct bookmark *next = &reducer->next;
    if (next->size == 0)
        next->size = move->whole ? extent : extent - extent / 2;
    while (next->size > 0 && !is_in_reach(reducer, move, extent)) {
        next->size = move->whole ? 0 : next_size(next->size);
        next->first = 0;
        next->variant = 0;
    }
    return next->size > 0;
}

static void advance(struct bookmark *next, const struct move *move, size_t extent)
{
    if (++next->variant < move->variants)
        return;
    next->variant = 0;
    next->first += next->size <= SLIDING_SIZE && extent <= MOST_SLIDING_EXTENT ? 1 : next->size;
}

static struct digest digest_of(const struct buffer *text)
{
    struct hasher *hasher = hasher_new();
    hasher_add(hasher, buffer_text(text), text->length);
    return hasher_finish(hasher);
}

static bool keeps_invariants(const struct format_reading *reading, const struct buffer *candidate)
{
    AUTO(grid) grid;
    AUTO(placement) placement;
    grid_init(&grid, buffer_text(candidate), candidate->length);
    return placement_init(&placement, &reading->format, &grid) && placement_is_exact(&placement) &&
           invariants_kept_by(&reading->invariants, &placement);
}

static bool is_worth_trying(struct reducer *reducer, const struct buffer *candidate)
{
    const struct buffer *text = &reducer->text;
    bool smaller = candidate->length != text->length
                       ? candidate->length < text->length
                       : memcmp(buffer_text(candidate), buffer_text(text), text->length) < 0;
    if (!smaller)
        return false;
    struct digest digest = digest_of(candidate);
    if (map_get(&reducer->rejected, digest.hex, NULL) ||
        map_get(&reducer->proposed, digest.hex, NULL))
        return false;
    map_put(&reducer->proposed, digest.hex, 0);
    return !reducer->careful || keeps_invariants(&reducer->readings[0], candidate);
}

static bool try_move(struct reducer *reducer, const struct move *move, const struct target *target,
                     struct buffer *candidate)
{
    struct bookmark *next = &reducer->next;
    const struct range range = {next->first, MIN(next->size, target->extent - next->first)};
    AUTO(draft) draft;
    draft_init(&draft, &reducer->grid);
    bool drafted = move->draft(&reducer->parsed, target, range, next->variant, &draft);
    advance(next, move, target->extent);
    if (drafted)
        draft_render(&draft, candidate);
    if (drafted && is_worth_trying(reducer, candidate))
        return true;
    buffer_release(candidate);
    return false;
}

enum proposal reducer_propose(struct reducer *reducer, struct buffer *candidate,
                              struct bookmark *bookmark)
{
    struct bookmark *next = &reducer->next;
    if (next->stage == reducer->stages.count) {
        if (!reducer->gained)
            return PROPOSAL_NONE;
        reducer->gained = false;
        *next = (struct bookmark){0};
    }
    const struct stage *stage = &reducer->stages.items[next->stage];
    if (!reducer->staged)
        enter_stage(reducer, stage);
    if (next->target >= reducer->targets.list.count) {
        leave_stage(reducer);
        *next = (struct bookmark){.stage = next->stage + 1};
        return PROPOSAL_PENDING;
    }
    const struct target *target = &reducer->targets.list.items[next->target];
    if (!find_range(reducer, stage->move, target->extent)) {
        *next = (struct bookmark){.stage = next->stage, .target = next->target + 1};
        return PROPOSAL_PENDING;
    }
    *bookmark = *next;
    return try_move(reducer, stage->move, target, candidate) ? PROPOSAL_MADE : PROPOSAL_PENDING;
}

void reducer_reject(struct reducer *reducer, const struct buffer *candidate)
{
    struct digest digest = digest_of(candidate);
    map_put(&reducer->rejected, digest.hex, 0);
}

void reducer_accept(struct reducer *reducer, const struct buffer *candidate,
                    const struct bookmark *bookmark)
{
    set_text(reducer, candidate);
    reducer->next = *bookmark;
    reducer->gained = true;

    /* Where the failure depends on a remainder, only some steps keep it, and those may be tiny.
     * Their multiples keep it too. */
    if (reducer->stages.items[bookmark->stage].move->from_zero)
        reducer->next.size += MIN(bookmark->size, SIZE_MAX - bookmark->size);
}
