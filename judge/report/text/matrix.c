/* The cases fall into bands, one for each run of cases in the same group. A band is drawn as a
 * letter for each case, or as one cell. */
#include "report/text/matrix.h"

#include <string.h>
#include <sys/param.h>

#include "base/path.h"
#include "base/text.h"
#include "codec/columns.h"
#include "codec/escape.h"
#include "model/quantity.h"

enum {
    NAME_COLUMN = 4,
    FEWEST_NAME_COLUMNS = 10,
    MOST_NAME_COLUMNS = 26,
    VERDICT_COLUMNS = 4,
    SCORE_COLUMNS = 7,
    TIME_COLUMNS = 8,
    CODE_COLUMNS = 3,
    MOST_CELL_COLUMNS = 10,
};

struct table_shape {
    const struct problem *problem;
    ARRAY(struct band {
        const char *label;
        size_t first_case;
        size_t end_case;
    }) bands;
    size_t name_columns;
    size_t cells_column;
    size_t cell_columns; /* 0 for a letter for each case */
};

enum tone level_tone(enum level level)
{
    static const enum tone tones[] = {TONE_GOOD, TONE_FAINT, TONE_WARNING, TONE_BAD, TONE_BAD};
    return tones[level];
}

static void table_shape_release(struct table_shape *shape)
{
    ARRAY_RELEASE(&shape->bands);
}

static size_t find_bands(struct table_shape *shape)
{
    const struct problem *problem = shape->problem;
    size_t longest_label = CODE_COLUMNS;
    for (size_t i = 0; i < problem->cases.count; i++) {
        size_t group = problem->cases.items[i].group;
        if (i == 0 || group != problem->cases.items[i - 1].group) {
            const char *label = path_name(problem->groups.items[group].name);
            ARRAY_PUSH(&shape->bands, {*label ? label : "cases", i, i});
            longest_label = MAX(longest_label, page_measure(label));
        }
        ARRAY_LAST(&shape->bands)->end_case++;
    }
    return longest_label;
}

/* What follows the folder, which has a line of its own. */
static const char *short_name(const char *name)
{
    const char *slash = strchr(name, '/');
    return slash ? slash + 1 : name;
}

static void table_shape_init(struct table_shape *shape, const struct page *page,
                             const struct verification *verification, bool by_cases)
{
    const struct problem *problem = verification->problem;
    *shape = (struct table_shape){.problem = problem, .name_columns = FEWEST_NAME_COLUMNS};
    ARRAY_EACH (row, &verification->submissions)
        shape->name_columns =
            MAX(shape->name_columns, page_measure(short_name(row->result.submission)));
    if (!by_cases)
        shape->name_columns = MIN(shape->name_columns, MOST_NAME_COLUMNS);
    shape->cells_column = NAME_COLUMN + shape->name_columns + 1 + VERDICT_COLUMNS +
                          (problem->scoring ? SCORE_COLUMNS : 0) + TIME_COLUMNS + 2;

    size_t longest_label = find_bands(shape);
    size_t room = page_room(page) - MIN(page_room(page), shape->cells_column);
    if (by_cases || problem->cases.count + shape->bands.count <= room + 1)
        return;
    size_t each = (room + 1) / MAX(shape->bands.count, 1);
    shape->cell_columns =
        each > CODE_COLUMNS ? MIN(each - 1, MIN(longest_label, MOST_CELL_COLUMNS)) : 1;
}

static size_t band_columns(const struct table_shape *shape, const struct band *band)
{
    return shape->cell_columns > 0 ? shape->cell_columns : band->end_case - band->first_case;
}

/* Of a label that is too long, its number says most: "group12", "2-large". */
static void put_label(struct page *page, const char *label, size_t columns)
{
    const char *number = strpbrk(label, TEXT_DIGITS);
    AUTO_FREE char *shown = escaped_line(number && page_measure(label) > columns ? number : label);
    page_put(page, TONE_FAINT, "%.*s", (int)columns_fitting(shown, columns), shown);
}

static void put_heading(struct page *page, const struct table_shape *shape)
{
    size_t column = shape->cells_column;
    ARRAY_EACH (band, &shape->bands) {
        size_t columns = band_columns(shape, band);
        bool may_overhang = band == ARRAY_LAST(&shape->bands) && shape->cell_columns == 0;
        page_pad(page, column);
        put_label(page, band->label, may_overhang ? MAX(columns, page_room(page)) : columns);
        column += columns + 1;
    }
}

static void put_letter(struct page *page, enum verdict verdict)
{
    if (verdict == VERDICT_AC)
        page_put(page, TONE_PLAIN, ".");
    else
        page_put(page, verdict_tone(verdict), "%c", *verdict_code(verdict));
}

static void put_cells(struct page *page, const struct table_shape *shape,
                      const struct result *result)
{
    size_t next = 0; /* the result's cases are some of the problem's, in the same order */
    size_t column = shape->cells_column;
    ARRAY_EACH (band, &shape->bands) {
        page_pad(page, column);
        column += band_columns(shape, band) + 1;
        enum verdict first_failure = VERDICT_NONE;
        for (size_t i = band->first_case; i < band->end_case; i++) {
            bool was_run =
                next < result->cases.count &&
                text_equal(result->cases.items[next].name, shape->problem->cases.items[i].name);
            enum verdict verdict = was_run ? result->cases.items[next++].verdict : VERDICT_NONE;
            if (was_run && first_failure <= VERDICT_AC)
                first_failure = verdict;
            if (shape->cell_columns == 0)
                put_letter(page, verdict);
        }
        if (shape->cell_columns == 1)
            put_letter(page, first_failure);
        else if (shape->cell_columns > 1)
            page_put(page, first_failure == VERDICT_AC ? TONE_PLAIN : verdict_tone(first_failure),
                     "%s", verdict_code(first_failure));
    }
}

static void put_row(struct page *page, const struct table_shape *shape,
                    const struct checked_submission *row)
{
    const struct result *result = &row->result;
    page_pad(page, NAME_COLUMN - 2);
    page_put(page, level_tone(row->level), "%s", row->level >= LEVEL_WARNING ? "!" : "");
    page_pad(page, NAME_COLUMN);
    page_put_within(page, TONE_PLAIN, shape->name_columns, short_name(result->submission));
    page_pad(page, NAME_COLUMN + shape->name_columns + 2);
    page_put(page, level_tone(row->level), "%-*s", CODE_COLUMNS,
             row->level == LEVEL_SKIPPED ? "skipped" : verdict_code(result->verdict));
    if (result->cases.count > 0) {
        int64_t slowest_ns = 0;
        ARRAY_EACH (item, &result->cases)
            slowest_ns = MAX(slowest_ns, item->cpu_ns);
        if (shape->problem->scoring)
            page_put(page, TONE_PLAIN, " %*s", SCORE_COLUMNS - 1,
                     quantity_score(result->score).text);
        page_put(page, TONE_FAINT, " %*s", TIME_COLUMNS - 1, quantity_time(slowest_ns).text);
        put_cells(page, shape, result);
    }
    page_end_line(page);
}

void matrix_put(struct page *page, const struct verification *verification, bool by_cases)
{
    AUTO(table_shape) shape;
    table_shape_init(&shape, page, verification, by_cases);
    AUTO_FREE char *last_folder = NULL;
    ARRAY_EACH (row, &verification->submissions) {
        const char *name = row->result.submission;
        AUTO_FREE char *folder = xstrndup(name, (size_t)(short_name(name) - name));
        if (!text_equal(folder, last_folder)) {
            page_pad(page, NAME_COLUMN - 2);
            page_put_within(page, TONE_FAINT, shape.cells_column - NAME_COLUMN, folder);
            if (!last_folder)
                put_heading(page, &shape);
            page_end_line(page);
            replace_take(&last_folder, TAKE(folder));
        }
        put_row(page, &shape, row);
    }
}
