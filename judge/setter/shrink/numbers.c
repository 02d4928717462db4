/* The moves that bring numbers closer to zero. */
#include <sys/param.h>

#include "setter/shrink/labels.h"
#include "setter/shrink/move.h"

enum cell_role {
    ROLE_NUMBER,
    ROLE_COUNT, /* the format says what it counts */
    ROLE_WORD,  /* it may look like a number, but it names something or is a string of digits */
};

static enum cell_role role_in_row(const struct parsed_input *parsed, size_t index, size_t place,
                                  size_t width)
{
    const struct input_format *format = parsed->placement->format;
    const struct part *part = &format->parts[index];
    size_t column = part_column(part, place);
    if (place == 0 &&
        (amount_uses(&part->width, OWN_HEADING) || amount_uses(&part->length, OWN_HEADING)))
        return ROLE_COUNT;
    if (part->columns > 0 && input_format_counts_with(format, index * MOST_COLUMNS + column))
        return ROLE_COUNT;
    if (part->length.factor != 0 && place + 1 == width)
        return ROLE_WORD;
    bool names_a_kind = part->ragged && part->extent != ROWS_ONE && place == 0;
    bool is_mixed = !(parsed->invariants->columns[index][column].kept & INVARIANT_INTEGER);
    return parsed->careful && (names_a_kind || is_mixed) ? ROLE_WORD : ROLE_NUMBER;
}

/* The indexes of the cells that are just numbers. */
struct numbers {
    ARRAY(size_t) cells;
};

static void numbers_release(struct numbers *numbers)
{
    ARRAY_RELEASE(&numbers->cells);
}

static void add_numbers_of_part(struct numbers *numbers, const struct parsed_input *parsed,
                                const struct input_block *block, size_t part)
{
    const struct grid *grid = parsed->grid;
    for (size_t i = block->starts[part]; i < block->starts[part + 1]; i++) {
        const struct grid_row *row = &grid->rows.items[i];
        for (size_t place = 0; place < row->width; place++) {
            if (grid->cells.items[row->first_cell + place].is_integer &&
                role_in_row(parsed, part, place, row->width) == ROLE_NUMBER)
                ARRAY_PUSH(&numbers->cells, row->first_cell + place);
        }
    }
}

static void numbers_init(struct numbers *numbers, const struct parsed_input *parsed)
{
    *numbers = (struct numbers){0};
    for (size_t i = 0; !parsed->placement && i < parsed->grid->cells.count; i++) {
        if (parsed->grid->cells.items[i].is_integer)
            ARRAY_PUSH(&numbers->cells, i);
    }
    for (size_t i = 0; parsed->placement && i < parsed->placement->blocks.count; i++) {
        for (size_t part = 0; part < parsed->placement->format->part_count; part++)
            add_numbers_of_part(numbers, parsed, &parsed->placement->blocks.items[i], part);
    }
}

static void list_all(const struct parsed_input *parsed, struct targets *targets)
{
    AUTO(numbers) numbers;
    numbers_init(&numbers, parsed);
    ARRAY_PUSH(&targets->list, {.extent = numbers.cells.count});
}

/* Every comparison between two of them, or of one with zero, comes out as before. The second
 * variant leaves the first row alone, which often holds bounds that have bounds of their own. */
static bool rank_numbers(const struct parsed_input *parsed, const struct target *target,
                         struct range range, int variant, struct draft *draft)
{
    (void)target, (void)range;
    size_t first = variant == 0 ? 0 : grid_cell_at(parsed->grid, 1);
    AUTO(numbers) numbers;
    AUTO(labels) values = {0};
    numbers_init(&numbers, parsed);
    ARRAY_PUSH(&values.values, 0);
    ARRAY_EACH (cell, &numbers.cells) {
        if (*cell >= first)
            ARRAY_PUSH(&values.values, draft->cells[*cell].value);
    }
    labels_settle(&values);
    int64_t zero = (int64_t)labels_rank(&values, 0);
    ARRAY_EACH (cell, &numbers.cells) {
        int64_t *value = &draft->cells[*cell].value;
        if (*cell >= first)
            *value = (int64_t)labels_rank(&values, *value) - zero;
    }
    return true;
}

const struct move move_rank_numbers = {list_all, rank_numbers, .variants = 2, .whole = true};

enum levelling {
    LEVEL_TO_ZERO,
    LEVEL_TO_ONE,
    LEVEL_BY_DIGIT,
    LEVEL_BY_HALF,
    LEVELLINGS,
};

static bool level_numbers(const struct parsed_input *parsed, const struct target *target,
                          struct range range, int variant, struct draft *draft)
{
    (void)target;
    AUTO(numbers) numbers;
    numbers_init(&numbers, parsed);
    for (size_t i = range.first; i < MIN(range.first + range.count, numbers.cells.count); i++) {
        int64_t *value = &draft->cells[numbers.cells.items[i]].value;
        if (variant == LEVEL_BY_HALF)
            *value -= *value / 2;
        else if (variant == LEVEL_BY_DIGIT)
            *value = llabs(*value) < 10 ? *value : *value / 10;
        else
            *value = variant == LEVEL_TO_ONE && *value != 0;
    }
    return true;
}

const struct move move_level_numbers = {list_all, level_numbers, .variants = LEVELLINGS};

static void list_each(const struct parsed_input *parsed, struct targets *targets)
{
    AUTO(numbers) numbers;
    numbers_init(&numbers, parsed);
    ARRAY_EACH (cell, &numbers.cells) {
        int64_t value = parsed->grid->cells.items[*cell].value;
        ARRAY_PUSH(&targets->list, {(size_t)llabs(value), .place = *cell});
    }
}

/* The second variant lowers all that are equal to it too. */
static bool lower_number(const struct parsed_input *parsed, const struct target *target,
                         struct range range, int variant, struct draft *draft)
{
    int64_t value = parsed->grid->cells.items[target->place].value;
    int64_t lower = value < 0 ? value + (int64_t)range.count : value - (int64_t)range.count;
    draft->cells[target->place].value = lower;
    if (variant == 0)
        return true;
    bool has_equal = false;
    AUTO(numbers) numbers;
    numbers_init(&numbers, parsed);
    ARRAY_EACH (cell, &numbers.cells) {
        if (draft->cells[*cell].value == value) {
            draft->cells[*cell].value = lower;
            has_equal = true;
        }
    }
    return has_equal;
}

const struct move move_lower_number = {list_each, lower_number, .variants = 2, .from_zero = true};
