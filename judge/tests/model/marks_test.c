/* How marks add up to a grade. */
#include "model/marks.h"

#include "tests/harness.h"

/* Two problems, out of 50 and 100, on a scale of 20 with one decimal. */
static const struct {
    double weights[2];
    double scores[2];
    double first_penalty;
    double override;
    double points;
    double penalty;
    double grade;
} sums[] = {
    {{1, 1}, {50, 100}, 0, NAN, 20, 0, 20},          {{1, 3}, {50, 0}, 0, NAN, 5, 0, 5},
    {{1, 1}, {50, 100}, 10, NAN, 20, 1, 19},         {{1, 1}, {70, -5}, 0, NAN, 10, 0, 10},
    {{1, 1}, {0, 14.5}, 0, NAN, 1.5, 0, 1.5},        {{1, 1}, {50, NAN}, 0, NAN, NAN, NAN, NAN},
    {{1, 0}, {25, NAN}, 0, NAN, 10, 0, 10},          {{1, 1}, {50, 100}, 50, 0, 20, NAN, 0},
    {{1, 1}, {NAN, NAN}, 0, 12.25, NAN, NAN, 12.25},
};

static void assert_same(double actual, double expected)
{
    ck_assert_msg(isnan(expected) ? isnan(actual) : actual == expected, "%.17g, expected %g",
                  actual, expected);
}

START_TEST(adds_up)
{
    AUTO(class_marks) marks = {.scale = 20, .decimals = 1};
    ARRAY_PUSH(&marks.problems, {"a", sums[_i].weights[0], 50});
    ARRAY_PUSH(&marks.problems, {"b", sums[_i].weights[1], 100});
    struct mark_sheet *sheet = class_marks_add(&marks, "Ann", "1");
    for (size_t i = 0; i < sheet->marks.count; i++) {
        sheet->marks.items[i].score = sums[_i].scores[i];
        sheet->marks.items[i].status = isnan(sums[_i].scores[i]) ? MARK_NEEDS_REVIEW : MARK_GRADED;
        sheet->marks.items[i].lateness.penalty_percent = i == 0 ? sums[_i].first_penalty : 0;
    }
    sheet->override.score = sums[_i].override;
    mark_sheet_add_up(sheet, &marks);
    assert_same(sheet->points, sums[_i].points);
    assert_same(sheet->penalty, sums[_i].penalty);
    assert_same(sheet->grade, sums[_i].grade);
    ck_assert_int_eq(sheet->status, isnan(sums[_i].grade) ? MARK_NEEDS_REVIEW : MARK_GRADED);
}

SUITE("model/marks")
{
    ADD_TABLE_TEST(adds_up, sums);
}
