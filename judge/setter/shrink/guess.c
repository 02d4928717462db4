/* Tries series of parts, the short ones first, and keeps the cheapest that fit every grid.
 *
 * Only the numbers of rows are searched for. Once those fit, each part is asked on its own which
 * heading, if any, gives its width and its length. */
#include "setter/shrink/guess.h"

#include <string.h>
#include <sys/param.h>

/* What a format pays for each thing that it assumes, or leaves unexplained. */
enum {
    COST_PART = 3,
    COST_EXPLAINED = -1,
    COST_OFFSET = 1,
    COST_FIRST_OF_SEVERAL = 1,
    COST_FACTOR = 4,
    COST_COUNTED_BLOCKS = 4,
    COST_WIDE = 4,
    COST_RAGGED = 8,
    COST_BLOCKS_TO_END = 9,
    COST_REST = 10,
    COST_REST_IF_RIGID = 30,
    COST_RUNNER_UP = 4, /* a format that costs this much more than the best is of no use */
};

enum {
    MOST_WORK = 4000000, /* in rows looked at */
    WORK_FOR_EACH_TRY = 40,
    FEWEST_RIGID_GRIDS = 3,
    WIDEST_COINCIDENCE = 3,
    LONGEST_KEYWORD = 10,
};

struct format_search {
    const struct grid *grids;
    size_t count;
    struct placement *placements; /* for each grid */
    int64_t work_left;
    struct guesses guesses;
};

typedef size_t row_measure(const struct grid *grid, size_t row);

static size_t row_width(const struct grid *grid, size_t row)
{
    return grid->rows.items[row].width;
}

struct spread {
    size_t least;
    size_t most;
};

/* Measures the rows of PART in every block. Returns false at the first that is not as AMOUNT, which
 * may be null, says. */
static bool measure_rows(struct format_search *search, size_t part, row_measure *measure,
                         const struct amount *amount, struct spread *spread)
{
    *spread = (struct spread){SIZE_MAX, 0};
    for (size_t i = 0; i < search->count; i++) {
        const struct grid *grid = &search->grids[i];
        ARRAY_EACH (block, &search->placements[i].blocks) {
            for (size_t row = block->starts[part]; row < block->starts[part + 1]; row++) {
                size_t size = measure(grid, row);
                search->work_left--;
                if (amount && amount_value(amount, grid, block, row) != (int64_t)size)
                    return false;
                *spread = (struct spread){MIN(spread->least, size), MAX(spread->most, size)};
            }
        }
    }
    return spread->least <= spread->most;
}

static bool has_heading(const struct input_format *format, size_t heading)
{
    const struct part *part = &format->parts[heading / MOST_COLUMNS];
    return part->extent == ROWS_ONE && heading % MOST_COLUMNS < part->columns;
}

/* Of two headings that fit, the one that counts nothing else is the likelier: "n m" and a
 * square. */
static bool find_heading(struct format_search *search, const struct input_format *format,
                         size_t part, row_measure *measure, struct amount form,
                         struct amount *found)
{
    struct spread spread;
    for (int used = 0; used <= 1; used++) {
        for (form.heading = 0; form.heading < part * MOST_COLUMNS; form.heading++) {
            if (has_heading(format, form.heading) &&
                input_format_counts_with(format, form.heading) == used &&
                measure_rows(search, part, measure, &form, &spread)) {
                *found = form;
                return true;
            }
        }
    }
    return false;
}

static bool explain_width(struct format_search *search, struct input_format *format, size_t index,
                          struct spread widths)
{
    static const struct amount forms[] = {{1, 0, 0}, {1, -1, 0}, {1, 1, 0}, {2, 0, 0}};
    static const struct amount own = {1, 1, OWN_HEADING};
    struct amount *width = &format->parts[index].width;
    bool telling = widths.least != widths.most || widths.most > WIDEST_COINCIDENCE;
    if (!telling && (widths.most < 2 || search->count >= FEWEST_RIGID_GRIDS) &&
        format->parts[index].extent != ROWS_ONE)
        return false;
    for (size_t i = 0; i < (telling ? COUNT_OF(forms) : widths.most > 1); i++) {
        if (find_heading(search, format, index, row_width, forms[i], width))
            return true;
    }
    if (telling && measure_rows(search, index, row_width, &own, &widths))
        *width = own;
    return width->factor != 0;
}

static bool explain_length(struct format_search *search, struct input_format *format, size_t index)
{
    static const struct amount own = {1, 0, OWN_HEADING};
    struct part *part = &format->parts[index];
    struct spread lengths;
    if (!measure_rows(search, index, row_last_length, NULL, &lengths) || lengths.most < 2)
        return false;
    if (find_heading(search, format, index, row_last_length, own, &part->length))
        return true;
    part->free_length = part->columns == 1 && lengths.least != lengths.most &&
                        (part->extent == ROWS_ONE || lengths.most > LONGEST_KEYWORD);
    if (part->columns == 2 && measure_rows(search, index, row_last_length, &own, &lengths))
        part->length = own;
    return part->length.factor != 0;
}

/* Returns what it adds to the cost. */
static int explain_part(struct format_search *search, struct input_format *format, size_t index)
{
    struct part *part = &format->parts[index];
    struct spread widths;
    if (!measure_rows(search, index, row_width, NULL, &widths))
        return 0;
    if (explain_width(search, format, index, widths))
        return COST_EXPLAINED;
    part->ragged = widths.least != widths.most;
    if (part->ragged || widths.most > MOST_COLUMNS)
        return part->ragged ? COST_RAGGED : COST_WIDE;
    part->columns = widths.most;
    return explain_length(search, format, index) ? COST_EXPLAINED : 0;
}

/* Where n and m are always equal, "n m" is followed by n rows of a matrix, but by m edges. */
static int cost_of_heading(const struct input_format *format, const struct part *part)
{
    size_t heading = part->rows.heading;
    bool is_first = part->rows.factor != 0 && part->rows.offset == 0 &&
                    heading % MOST_COLUMNS == 0 && has_heading(format, heading + 1);
    return is_first && part->columns > 1 ? COST_FIRST_OF_SEVERAL : 0;
}

static void keep(struct guesses *guesses, const struct input_format *format)
{
    size_t place = guesses->count;
    while (place > 0 && guesses->best[place - 1].cost > format->cost)
        place--;
    if (place == MOST_GUESSES)
        return;
    guesses->count = MIN(guesses->count + 1, MOST_GUESSES);
    memmove(&guesses->best[place + 1], &guesses->best[place],
            (guesses->count - place - 1) * sizeof *format);
    guesses->best[place] = *format;
    while (guesses->best[guesses->count - 1].cost > guesses->best[0].cost + COST_RUNNER_UP)
        guesses->count--;
}

static void consider(struct format_search *search, struct input_format format)
{
    size_t placed = 0;
    bool fits = true;
    for (; fits && placed < search->count; placed++) {
        fits = placement_init(&search->placements[placed], &format, &search->grids[placed]);
        search->work_left -= (int64_t)search->placements[placed].blocks.count;
    }
    for (size_t i = 0; fits && i < format.part_count; i++) {
        const struct amount *rows = &format.parts[i].rows;
        fits = rows->factor == 0 || has_heading(&format, rows->heading);
        format.cost += explain_part(search, &format, i);
        format.cost += cost_of_heading(&format, &format.parts[i]);
    }
    if (fits)
        keep(&search->guesses, &format);
    while (placed > 0)
        placement_release(&search->placements[--placed]);
}

/* Whether it may be the start of a format that is worth having. */
static bool is_promising(struct format_search *search, const struct input_format *format,
                         size_t part_count)
{
    const struct guesses *guesses = &search->guesses;
    int least_cost = format->cost + COST_PART * (int)(part_count - format->part_count) +
                     COST_EXPLAINED * (int)part_count;
    if (guesses->count > 0 && least_cost > guesses->best[0].cost + COST_RUNNER_UP)
        return false;
    search->work_left -= WORK_FOR_EACH_TRY;
    struct input_block block;
    for (size_t i = 0; i < search->count; i++) {
        if (!input_format_begins(format, &search->grids[i], &block))
            return false;
    }
    return true;
}

static struct input_format extended(const struct input_format *format, struct part part, int cost)
{
    struct input_format longer = *format;
    longer.parts[longer.part_count++] = part;
    longer.cost += COST_PART + cost;
    return longer;
}

static struct input_format with_rest(const struct input_format *format)
{
    return extended(format, (struct part){.extent = ROWS_REST},
                    format->rigid ? COST_REST_IF_RIGID : COST_REST);
}

/* Considers every way to give FORMAT more parts until it has PART_COUNT. */
static void extend(struct format_search *search, struct input_format format, size_t part_count)
{
    static const struct {
        struct amount form;
        int cost;
    } forms[] = {{{1, 0, 0}, 0}, {{1, -1, 0}, COST_OFFSET}, {{2, 0, 0}, COST_FACTOR}};
    if (search->work_left < 0 || !is_promising(search, &format, part_count))
        return;
    if (format.part_count == part_count) {
        consider(search, format);
        return;
    }

    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        for (size_t heading = 0; heading < format.part_count * MOST_COLUMNS; heading++) {
            struct part part = {.extent = ROWS_COUNTED, .rows = forms[i].form};
            part.rows.heading = heading;
            if (format.parts[heading / MOST_COLUMNS].extent == ROWS_ONE)
                extend(search, extended(&format, part, forms[i].cost), part_count);
        }
    }
    extend(search, extended(&format, (struct part){.extent = ROWS_ONE}, 0), part_count);
    if (format.repetition == BLOCKS_ONE && format.part_count > 0 &&
        format.part_count + 1 == part_count)
        extend(search, with_rest(&format), part_count);
}

struct guesses guess_input_formats(const struct grid *grids, size_t count)
{
    AUTO_FREE struct placement *placements = xcalloc(count, sizeof *placements);
    struct format_search search = {.grids = grids, .count = count, .placements = placements};
    struct input_format once = {.rigid = count >= FEWEST_RIGID_GRIDS};
    for (size_t i = 0; i < count; i++) {
        once.rigid &= grids[i].rows.count == grids[0].rows.count;
        search.work_left += (int64_t)(MOST_PARTS * MOST_COLUMNS * grids[i].rows.count);
    }
    search.work_left += MOST_WORK;
    const struct input_format counted = {BLOCKS_COUNTED, .rigid = once.rigid,
                                         .cost = COST_COUNTED_BLOCKS};
    const struct input_format to_end = {BLOCKS_TO_END, .cost = COST_BLOCKS_TO_END};

    consider(&search, with_rest(&once));
    for (size_t part_count = 1; part_count <= MOST_PARTS; part_count++) {
        extend(&search, once, part_count);
        extend(&search, counted, part_count);
        if (!once.rigid)
            extend(&search, to_end, part_count);
    }
    return search.guesses;
}

bool input_format_explains_all(const struct input_format *format)
{
    for (size_t i = 0; i < format->part_count; i++) {
        const struct part *part = &format->parts[i];
        if (part->extent == ROWS_REST || (part->columns == 0 && part->width.factor == 0))
            return false;
    }
    return format->repetition != BLOCKS_TO_END;
}
