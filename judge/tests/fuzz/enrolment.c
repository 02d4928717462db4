/* Whatever a gradebook or a roster holds, each row gets a sheet of its own, or the table is
 * refused. The whole input is read as a time too. */
#include "classroom/roster/enrolment.h"
#include "classroom/import/written_time.h"
#include "tests/fuzz/fuzz.h"

static const struct platform *const platforms[] = {&moodle_platform, &canvas_platform,
                                                   &plain_platform, &brightspace_platform};

/* A name and an id each. */
static const char *const hand_ins[][2] = {
    {"Participant", "1"}, {"Team A", "3"}, {"Team A-Di Diaz", "4"}, {"José García", "11"},
    {"ann", "ann"},       {"team", "2"},   {"adamsann", "101"},     {"A", "A"},
};

static void fill_download(struct download *download, uint8_t choice)
{
    for (size_t i = 0; i < COUNT_OF(hand_ins); i++) {
        if (choice != 0 && !(choice >> i & 1))
            continue;
        struct student student = {.name = xstrdup(hand_ins[i][0]),
                                  .id = xstrdup(hand_ins[i][1]),
                                  .platform_id = xstrdup(hand_ins[i][1]),
                                  .other_id =
                                      text_equal(hand_ins[i][0], "team") ? xstrdup("102") : NULL};
        ARRAY_PUSH(&student.attempts, {0});
        ARRAY_PUSH(&download->students, student);
    }
}

static void check_sheets(const struct roster *roster, const struct class_marks *marks)
{
    AUTO_FREE bool *taken = xcalloc(marks->sheets.count, sizeof *taken);
    ARRAY_EACH (entry, &roster->entries) {
        REQUIRE(entry->sheet < marks->sheets.count && !taken[entry->sheet]);
        taken[entry->sheet] = true;
    }
    AUTO(map) ids = {0};
    ARRAY_EACH (sheet, &marks->sheets) {
        REQUIRE(is_utf8(sheet->name) && !map_get(&ids, sheet->id, NULL));
        map_put(&ids, sheet->id, 0);
    }
}

static void fuzz(struct buffer *input)
{
    uint8_t choice = take_choice(input);
    AUTO(download) download = {.platform = platforms[choice % COUNT_OF(platforms)]};
    fill_download(&download, take_choice(input));
    int64_t time_s = 0;
    REQUIRE(written_time_read(buffer_text(input), &time_s) == (time_s > 0));

    AUTO(memory_file) file = memory_file_of(input);
    AUTO(graded_class) graded_class = {.marks = {.scale = 100, .missing_is_zero = true}};
    AUTO(roster) roster = {0};
    AUTO(error) refusal = {0};
    const struct gradebook_request request = {.path = file.path};
    const struct policy policy = {.late.due.set = choice & 4};
    bool is_gradebook = !(choice & 8);
    if ((is_gradebook && gradebook_read(&graded_class.gradebook, &request, &refusal) < 0) ||
        ((choice & 24) && roster_read(&roster, file.path, &refusal) < 0) ||
        enrolment_make(&graded_class, &download, &roster, &policy, &refusal) < 0) {
        REQUIRE(blames_file(&refusal, file.path));
        return;
    }
    check_sheets(&roster, &graded_class.marks);
    check_sheets(&graded_class.gradebook.roster, &graded_class.marks);
    AUTO(buffer) filled = {0};
    if (is_gradebook)
        REQUIRE_OK(gradebook_fill(&graded_class.gradebook, &graded_class.marks, &filled,
                                  &graded_class.summary.gradebook, &error));
}
