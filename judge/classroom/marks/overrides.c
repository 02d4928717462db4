/* Reads the overrides file. */
#include "classroom/marks/overrides.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "classroom/roster/name_index.h"
#include "codec/csv.h"
#include "codec/escape.h"
#include "codec/folding.h"

enum override_column {
    FIELD_STUDENT,
    FIELD_PROBLEM,
    FIELD_GRADE,
    FIELD_COMMENT,
    FIELD_COUNT,
};

static const char *const titles[FIELD_COUNT] = {"student", "problem", "grade", "comment"};

struct overrides {
    struct table table;
    size_t columns[FIELD_COUNT];
    bool has_rubric; /* some columns are for it */
    struct name_index name_index;
    struct map sheet_ids; /* and the titles, such as "Ann Lee (12)" */
    struct map lines;     /* where each student and problem was named */
};

static void overrides_release(struct overrides *overrides)
{
    table_release(&overrides->table);
    name_index_release(&overrides->name_index);
    map_release(&overrides->sheet_ids);
    map_release(&overrides->lines);
}

static bool is_header(const struct row *row, const struct row *next)
{
    (void)next;
    return row_find(row, titles[FIELD_STUDENT]) != NO_COLUMN;
}

static int refuse_column(const struct overrides *overrides, const char *title, struct error *error)
{
    AUTO(strlist) absent = {0};
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        if (overrides->columns[field] == NO_COLUMN)
            strlist_add(&absent, titles[field]);
    }
    const char *nearest = strlist_nearest(&absent, title);
    AUTO_FREE char *advice = nearest ? xasprintf("did you mean \"%s\"?", nearest)
                                     : xstrdup("the columns are student, problem, grade and "
                                               "comment, once each, and others need all four");
    return error_input(error, "%s:%d: unexpected column \"%s\"; %s", overrides->table.path,
                       overrides->table.rows.items[0].line, title, advice);
}

/* The name of the rubric's item that COLUMN is for, or null. */
static char *rubric_item_of(const struct overrides *overrides, size_t column)
{
    const char *title = row_text(&overrides->table.rows.items[0], column);
    size_t length = strlen(RUBRIC_PREFIX);
    return strncasecmp(title, RUBRIC_PREFIX, length) == 0 ? text_trimmed(title + length) : NULL;
}

/* A misspelt "problem" would turn scores into grades, so another column is passed over only where
 * it can stand for none of ours. */
static int find_columns(struct overrides *overrides, struct error *error)
{
    const struct row *header = &overrides->table.rows.items[0];
    bool has_all = true;
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        overrides->columns[field] = row_find(header, titles[field]);
        has_all &= overrides->columns[field] != NO_COLUMN;
    }
    for (size_t column = 0; column < header->cells.count; column++) {
        AUTO_FREE char *title = folded(row_text(header, column));
        AUTO_FREE char *item = rubric_item_of(overrides, column);
        overrides->has_rubric |= item != NULL;
        bool allowed = has_all || item || !*row_text(header, column);
        for (size_t field = 0; field < FIELD_COUNT; field++) {
            if (text_equal(title, titles[field]))
                allowed = overrides->columns[field] == column;
        }
        if (!allowed)
            return refuse_column(overrides, row_text(header, column), error);
    }
    return 0;
}

static int refuse_student(const struct overrides *overrides, const struct class_marks *marks,
                          const char *text, struct error *error)
{
    const char *caveat = table_caveat(&overrides->table);
    AUTO(strlist) names = {0};
    ARRAY_EACH (sheet, &marks->sheets)
        strlist_add(&names, sheet->name);
    const char *nearest = strlist_nearest(&names, text);
    if (nearest)
        return error_input(error, "no student is \"%s\"; did you mean %s?%s", text, nearest,
                           caveat);
    return error_input(error,
                       "no student is \"%s\"; one who handed in nothing has to be on a roster or "
                       "in the gradebook%s",
                       text, caveat);
}

static int check_not_a_group(const struct mark_sheet *sheet, const char *id, struct error *error)
{
    if (!sheet->group_with_id || !text_equal(sheet->id, id))
        return 0;
    AUTO_FREE char *title = mark_sheet_title(sheet);
    return error_input(error,
                       "%s is the number of a student and of the group %s; write \"%s\" for that "
                       "student, or a row for each member of the group",
                       id, sheet->group_with_id, title);
}

static int find_student(const struct overrides *overrides, const struct class_marks *marks,
                        const char *text, size_t *index, struct error *error)
{
    AUTO_FREE char *id = unescaped(text);
    if (map_get(&overrides->sheet_ids, text, index) || map_get(&overrides->sheet_ids, id, index))
        return check_not_a_group(&marks->sheets.items[*index], id, error);
    AUTO(strlist) given = {0};
    strlist_add(&given, text);
    *index = name_index_by_id(&overrides->name_index, &given);

    /* Some ids begin so. A name would be found in spite of it. */
    if (*text == '#' && *index == NOBODY)
        return error_input(error, "no student is \"%s\"; a comment needs a space after the #",
                           text);
    *index = name_index_either(*index, name_index_by_name(&overrides->name_index, &given));
    if (*index == SEVERAL)
        return error_input(error, "more than one student is \"%s\"; give the id from grades.csv",
                           text);
    return *index == NOBODY ? refuse_student(overrides, marks, text, error) : 0;
}

static int find_problem(const struct class_marks *marks, const char *text, size_t *index,
                        struct error *error)
{
    AUTO_FREE char *wanted = folded(text);
    for (*index = 0; *index < marks->problems.count; ++*index) {
        AUTO_FREE char *name = folded(marks->problems.items[*index].name);
        if (text_equal(name, wanted))
            return 0;
    }
    return error_input(error, "no problem \"%s\" is being graded", text);
}

/* An unquoted "8,5" would otherwise be the grade 8. */
static int check_for_split_grade(const struct overrides *overrides, const struct row *row,
                                 struct error *error)
{
    for (size_t column = 0; column < row->cells.count; column++) {
        const char *text = row_text(row, column);
        int64_t number;
        if (*text && !*row_text(&overrides->table.rows.items[0], column))
            return error_input(error, "\"%s\" is in a column without a title", text);
        if (column == overrides->columns[FIELD_COMMENT] && text_to_integer(text, &number))
            return error_input(error, "the comment is only a number; a grade with a decimal comma "
                                      "needs quotes");
    }
    return 0;
}

/* A spreadsheet may put the sign after an apostrophe, an equals sign or a direction mark, or after
 * the number, and accounts have a negative number in brackets. An exponent's sign is neither. */
static bool is_signed(const char *text)
{
    static const char *const signs[] = {"+", "-", "\u2212", "\u2013", "\uff0b", "\uff0d", "\u00b1"};
    size_t before_digits = strcspn(text, TEXT_DIGITS);
    if (!text[before_digits])
        return false;
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (memmem(text, before_digits, signs[i], strlen(signs[i])) ||
            text_ends_with(text, signs[i]))
            return true;
    }
    return *text == '(' && text_ends_with(text, ")");
}

static int read_grade(const char *text, double most, double *grade, struct error *error)
{
    if (is_signed(text))
        return error_input(error,
                           "the grade \"%s\" has a sign, but an override replaces the mark and is "
                           "not added to it; write the new mark, from 0 to %g",
                           text, most);
    if (!cell_to_double(text, grade) || *grade < 0 || *grade > most)
        return error_input(error, "the grade must be a number from 0 to %g, not \"%s\"", most,
                           text);
    double thousands = round(*grade * 1000);
    if (cell_may_be_thousands(text) && thousands <= most)
        return error_input(error, "the grade \"%s\" may be %g or %g; write it as %g or %.4f", text,
                           thousands, *grade, thousands, *grade);
    return 0;
}

/* PROBLEM is SIZE_MAX in a row that names none. Then just one may have the item. */
static int find_item(const struct class_marks *marks, const char *name, size_t *problem,
                     size_t *index, struct error *error)
{
    AUTO(strlist) names = {0};
    size_t wanted = *problem;
    size_t found = 0;
    for (size_t i = 0; i < marks->problems.count; i++) {
        const struct marked_problem *marked = &marks->problems.items[i];
        for (size_t k = 0; k < marked->rubric.count && (wanted == SIZE_MAX || wanted == i); k++) {
            strlist_add(&names, marked->rubric.items[k].name);
            if (strcasecmp(marked->rubric.items[k].name, name) == 0 && found++ == 0) {
                *problem = i;
                *index = k;
            }
        }
    }
    if (found > 1)
        return error_input(error, "several problems have \"%s\" in their rubric; name one", name);
    AUTO_FREE char *known = strlist_join(&names, ", ");
    if (found == 0)
        return error_input(error, "the rubric has no \"%s\"%s%s", name,
                           names.count > 0 ? ", only " : "", known);
    return 0;
}

static int apply_rubric(const struct overrides *overrides, const struct row *row,
                        struct class_marks *marks, struct mark_sheet *sheet, size_t named_problem,
                        struct error *error)
{
    for (size_t column = 0; column < row->cells.count; column++) {
        AUTO_FREE char *name = rubric_item_of(overrides, column);
        size_t problem = named_problem;
        size_t index = 0;
        double score;
        if (!name || !*row_text(row, column))
            continue;
        if (find_item(marks, name, &problem, &index, error) < 0 ||
            read_grade(row_text(row, column),
                       marks->problems.items[problem].rubric.items[index].points, &score,
                       error) < 0)
            return error_wrap(error, RUBRIC_PREFIX "%s", name);
        if (!isnan(mark_rubric_score(&sheet->marks.items[problem], index)))
            return error_input(error, "\"%s\" is marked twice for %s", name, sheet->name);
        mark_set_rubric_score(&sheet->marks.items[problem], index, score);
    }
    return 0;
}

static int apply_row(struct overrides *overrides, const struct row *row, struct class_marks *marks,
                     struct error *error)
{
    const char *texts[FIELD_COUNT];
    for (size_t field = 0; field < FIELD_COUNT; field++)
        texts[field] = row_text(row, overrides->columns[field]);
    bool whole = !*texts[FIELD_PROBLEM];
    size_t student = 0;
    size_t problem = SIZE_MAX;
    if (check_for_split_grade(overrides, row, error) < 0 ||
        find_student(overrides, marks, texts[FIELD_STUDENT], &student, error) < 0 ||
        (!whole && find_problem(marks, texts[FIELD_PROBLEM], &problem, error) < 0))
        return -1;

    AUTO_FREE char *key = xasprintf("%zu %zu", student, problem);
    size_t earlier;
    if (map_get(&overrides->lines, key, &earlier))
        return error_input(error, "line %zu already sets this for %s", earlier,
                           texts[FIELD_STUDENT]);
    map_put(&overrides->lines, key, (size_t)row->line);

    double most = whole ? marks->scale : marks->problems.items[problem].max_score;
    double grade = NO_SCORE;
    if ((*texts[FIELD_GRADE] || (!*texts[FIELD_COMMENT] && !overrides->has_rubric)) &&
        read_grade(texts[FIELD_GRADE], most, &grade, error) < 0)
        return -1;
    struct mark_sheet *sheet = &marks->sheets.items[student];
    *(whole ? &sheet->override : &sheet->marks.items[problem].override) = grade;
    if (*texts[FIELD_COMMENT])
        *(whole ? &sheet->comment : &sheet->marks.items[problem].comment) =
            xstrdup(texts[FIELD_COMMENT]);
    return apply_rubric(overrides, row, marks, sheet, problem, error);
}

int overrides_apply(const char *path, struct class_marks *marks, struct error *error)
{
    AUTO(overrides) overrides = {0};
    const struct table *table = &overrides.table;
    if (table_read(&overrides.table, path, is_header, "a column \"student\"", error) < 0 ||
        find_columns(&overrides, error) < 0)
        return -1;
    for (size_t i = 0; i < marks->sheets.count; i++) {
        const struct mark_sheet *sheet = &marks->sheets.items[i];
        name_index_add(&overrides.name_index, i, &sheet->known_ids, &sheet->known_names);
        AUTO_FREE char *title = mark_sheet_title(sheet);
        if (!map_get(&overrides.sheet_ids, title, NULL))
            map_put(&overrides.sheet_ids, title, i);
        map_put(&overrides.sheet_ids, sheet->id, i);
    }
    for (size_t i = 1; i < table->rows.count; i++) {
        const struct row *row = &table->rows.items[i];
        bool is_comment = text_starts_with(row_text(row, overrides.columns[FIELD_STUDENT]), "# ");
        if (!is_comment && apply_row(&overrides, row, marks, error) < 0)
            return error_wrap(error, "%s:%d", path, row->line);
    }
    return 0;
}
