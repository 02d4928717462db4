/* Results to and from records, and cases to and from the cache's bytes. */
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "record/reader.h"
#include "record/record.h"
#include "tests/harness.h"

#define RESULT "{\"schema\":1,\"type\":\"result\",\"problem\":\"p\","

static const char full_record[] = RESULT
    "\"submission\":\"mine.c\",\"language\":\"c\",\"verdict\":\"TLE\",\"score\":62.5,"
    "\"max_score\":null,\"complete\":true,\"message\":\"b: slow\",\"limits\":{\"cpu_ms\":1000,"
    "\"memory_kib\":262144,\"output_kib\":8192,\"processes\":1},\"sandbox\":\"limits\","
    "\"notes\":[\"n\"],\"scoring\":true,\"chosen_cases\":3,\"build_cached\":true,"
    "\"compiler_output\":\"w\\n\",\"groups\":[{\"name\":\"g\",\"verdict\":null,\"score\":null,"
    "\"max_score\":40,\"message\":\"not run\"}],\"checks\":[],"
    "\"cases\":[{\"name\":\"a\",\"verdict\":\"AC\","
    "\"cpu_ms\":0.6,\"wall_ms\":0.912,\"memory_kib\":657,\"exit_code\":0,\"message\":null,"
    "\"cached\":true,\"borderline\":false},{\"name\":\"b\",\"verdict\":\"TLE\",\"cpu_ms\":0,"
    "\"wall_ms\":3000,\"memory_kib\":1,\"signal\":9,\"wall_clock\":true,\"message\":\"slow\","
    "\"cached\":false,\"borderline\":true,\"score\":0,\"runs\":7,\"judge_message\":\"j\","
    "\"team_message\":\"t\"}],\"as_expected\":true}\n";

static struct case_result full_case(void)
{
    return (struct case_result){
        .name = xstrdup("b"),
        .verdict = VERDICT_TLE,
        .wall_ns = 3 * NS_PER_SECOND,
        .memory_bytes = KIB,
        .signal = 9,
        .runs = 7,
        .borderline = true,
        .wall_clock = true,
        .message = xstrdup("slow"),
        .judge_message = xstrdup("j"),
        .team_message = xstrdup("t"),
    };
}

static void assert_gives_full_record(const struct result *result)
{
    AUTO_FREE char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    AUTO(json_writer) record = {0};
    record_begin_result(&record, result);
    json_put_bool(&record, "as_expected", true);
    record_write(&record, stream);
    fclose(stream);
    ck_assert_str_eq(text, full_record);
}

START_TEST(writes_every_field)
{
    AUTO(result) result = {
        .problem = xstrdup("p"),
        .submission = xstrdup("mine.c"),
        .language = xstrdup("c"),
        .verdict = VERDICT_TLE,
        .score = 62.5,
        .max_score = INFINITY,
        .scoring = true,
        .complete = true,
        .message = xstrdup("b: slow"),
        .limits = {NS_PER_SECOND, 256 * MIB, 8 * MIB, 1},
        .sandbox = xstrdup("limits"),
        .compiler_output = xstrdup("w\n"),
        .build_cached = true,
        .chosen_cases = 3,
    };
    strlist_add(&result.notes, "n");
    ARRAY_PUSH(&result.groups, {xstrdup("g"), VERDICT_NONE, NO_SCORE, 40, xstrdup("not run")});
    ARRAY_PUSH(&result.cases, {.name = xstrdup("a"),
                               .verdict = VERDICT_AC,
                               .cpu_ns = 599999,
                               .wall_ns = 912345,
                               .memory_bytes = 656 * KIB + 1,
                               .cached = true,
                               .score = NO_SCORE});
    ARRAY_PUSH(&result.cases, full_case());
    assert_gives_full_record(&result);
}
END_TEST

START_TEST(reads_every_field_back)
{
    harness_write("r", full_record);
    AUTO(recorded_results) results = {0};
    ASSERT_OK(record_read_results("r", &results, &error));
    ck_assert_uint_eq(results.count, 1);
    ck_assert(results.items[0].has_expectation && results.items[0].as_expected);
    assert_gives_full_record(&results.items[0].result);
}
END_TEST

START_TEST(passes_over_what_it_does_not_know)
{
    harness_write("r", "\xef\xbb\xbf" RESULT "\"verdict\":\"AC\",\"later\":{\"x\":[1]}}\r\n\r\n \n"
                       "{\"schema\":2,\"type\":\"later\",\"verdict\":7}\n"
                       "\xef\xbb\xbf" RESULT "\"verdict\":null,\"student\":{\"id\":\"7\"}}");
    AUTO(recorded_results) results = {0};
    ASSERT_OK(record_read_results("r", &results, &error));
    ck_assert_uint_eq(results.count, 2);
    ck_assert_int_eq(results.items[0].result.verdict, VERDICT_AC);
    ck_assert_double_nan(results.items[0].result.score);
    ck_assert(!results.items[0].has_expectation);
    ck_assert_str_eq(results.items[1].student_id, "7");
}
END_TEST

static const struct {
    const char *contents;
    const char *message;
} bad_files[] = {
    {"\n\n" RESULT "\"verd", "r:3: expected one whole record on each line: not JSON at column"},
    {"[1]", "r:1: not a record"},
    {"{\"type\":\"result\"}", "r:1: not a record"},
    {"{\"schema\":2,\"type\":\"result\"}", "r:1: the record has schema 2"},
    {"{\"schema\":1,\"type\":\"result\"}", "r:1: \"problem\" must be a string"},
    {RESULT "\"score\":1}", "r:1: \"verdict\" must be AC, WA"},
    {RESULT "\"verdict\":\"OK\"}", "r:1: \"verdict\" must be AC, WA"},
    {RESULT "\"verdict\":null,\"score\":\"1\"}", "r:1: \"score\" must be a number"},
    {RESULT "\"verdict\":null,\"as_expected\":0}", "r:1: \"as_expected\" must be true or false"},
    {RESULT "\"verdict\":null,\"notes\":[1]}", "r:1: \"notes\" must be an array of strings"},
    {RESULT "\"verdict\":null,\"groups\":[3]}", "r:1: groups[0]: \"name\" must be a string"},
    {RESULT "\"verdict\":null,\"cases\":[{\"name\":\"a\",\"verdict\":\"AC\",\"cpu_ms\":1e99}]}",
     "r:1: cases[0]: \"cpu_ms\" must be a number from 0"},
    {RESULT "\"verdict\":null,\"cases\":[{\"name\":\"a\",\"verdict\":\"AC\",\"signal\":1e99}]}",
     "r:1: cases[0]: \"signal\" must be a whole number"},
};

START_TEST(names_the_file_and_the_line)
{
    harness_write("r", bad_files[_i].contents);
    AUTO(recorded_results) results = {0};
    ASSERT_FAILS(record_read_results("r", &results, &error), ERROR_INPUT, bad_files[_i].message);
}
END_TEST

START_TEST(refuses_what_is_no_file_of_text)
{
    AUTO(recorded_results) results = {0};
    ASSERT_FAILS(record_read_results("absent", &results, &error), ERROR_INPUT, "absent: No such");
    ASSERT_FAILS(record_read_results(".", &results, &error), ERROR_INPUT, "Is a directory");
    ASSERT_FAILS(record_read_results("/dev/zero", &results, &error), ERROR_INPUT,
                 "/dev/zero:1: the line is longer than the limit of 64 MiB");
    ASSERT_OK(file_publish("wide", "\xff\xfe{\0}\0", 6, &error));
    ASSERT_FAILS(record_read_results("wide", &results, &error), ERROR_INPUT,
                 "wide:1: not a record");
}
END_TEST

static struct case_result case_with_evidence(void)
{
    struct case_result item = full_case();
    item.cpu_ns = INT64_MAX;
    item.exit_code = -1;
    item.text_quirks = 5;
    item.cached = item.process_denied = true;
    item.award = (struct award){AWARD_MULTIPLIER, 1.0 / 3};
    item.score = NO_SCORE;
    replace_take(&item.team_message, NULL);
    replace_take(&item.judge_message, xstrdup(""));
    item.evidence = xmalloc(sizeof *item.evidence);
    *item.evidence = (struct evidence){
        .input.total_bytes = 5000000000,
        .output.total_bytes = 4,
        .has_difference = true,
        .difference.expected = {.line = 3,
                                .highlight = 1,
                                .highlight_length = 2,
                                .cut_before = true},
        .difference.actual = {.line = 4, .cut_after = true, .ended = true},
        .hint = xstrdup("\xff"),
    };
    buffer_append(&item.evidence->input.start, "\0\xff", 2);
    buffer_append_text(&item.evidence->output.start, "out\n");
    buffer_append_text(&item.evidence->errors, "err");
    buffer_append_text(&item.evidence->difference.expected.text, "a\xfe\r");
    return item;
}

START_TEST(packs_a_case_without_loss)
{
    AUTO(case_result) original = case_with_evidence();
    AUTO(buffer) bytes = {0};
    record_case_encode(&original, &bytes);
    AUTO(case_result) copy = {0};
    ck_assert(record_case_decode(bytes.data, bytes.length, &copy));

    ck_assert(text_equal(copy.name, "b") && text_equal(copy.message, "slow"));
    ck_assert(text_equal(copy.judge_message, "") && !copy.team_message);
    ck_assert(copy.verdict == VERDICT_TLE && copy.exit_code == -1 && copy.signal == 9);
    ck_assert(copy.cpu_ns == INT64_MAX && copy.wall_ns == original.wall_ns);
    ck_assert(copy.memory_bytes == KIB && copy.runs == 7 && copy.text_quirks == 5 &&
              isnan(copy.score));
    ck_assert(copy.cached && copy.borderline && copy.wall_clock && copy.process_denied);
    ck_assert(copy.award.kind == AWARD_MULTIPLIER && copy.award.value == original.award.value);

    const struct evidence *evidence = copy.evidence;
    ck_assert(evidence->input.total_bytes == 5000000000 && evidence->output.total_bytes == 4);
    ck_assert_uint_eq(evidence->input.start.length, 2);
    ck_assert_mem_eq(evidence->input.start.data, "\0\xff", 2);
    ck_assert_str_eq(evidence->output.start.data, "out\n");
    ck_assert_str_eq(evidence->errors.data, "err");
    ck_assert(evidence->has_difference && text_equal(evidence->hint, "\xff"));
    const struct excerpt *expected = &evidence->difference.expected;
    const struct excerpt *actual = &evidence->difference.actual;
    ck_assert_str_eq(expected->text.data, "a\xfe\r");
    ck_assert(expected->line == 3 && expected->highlight == 1 && expected->highlight_length == 2);
    ck_assert(expected->cut_before && !expected->cut_after && !expected->ended);
    ck_assert(actual->line == 4 && !actual->cut_before && actual->cut_after && actual->ended);
}
END_TEST

START_TEST(refuses_a_packed_case_that_is_not_whole)
{
    AUTO(case_result) original = case_with_evidence();
    AUTO(buffer) bytes = {0};
    record_case_encode(&original, &bytes);
    struct case_result copy;
    for (size_t length = 0; length < bytes.length; length++)
        ck_assert(!record_case_decode(bytes.data, length, &copy) && !copy.name);
    ck_assert(!record_case_decode(bytes.data, bytes.length + 1, &copy));
    bytes.data[0]++; /* the version */
    ck_assert(!record_case_decode(bytes.data, bytes.length, &copy));
}
END_TEST

START_TEST(keeps_a_damaged_case_within_bounds)
{
    AUTO(case_result) original = case_with_evidence();
    AUTO(buffer) bytes = {0};
    record_case_encode(&original, &bytes);
    for (size_t i = 0; i < bytes.length; i++) {
        bytes.data[i] ^= 0x40;
        AUTO(case_result) copy = {0};
        if (record_case_decode(bytes.data, bytes.length, &copy)) {
            const struct excerpt *expected = &copy.evidence->difference.expected;
            ck_assert(copy.verdict <= VERDICT_JE && expected->highlight <= expected->text.length);
            ck_assert_uint_le(expected->highlight_length,
                              expected->text.length - expected->highlight);
            AUTO(buffer) again = {0};
            record_case_encode(&copy, &again);
            ck_assert(again.length == bytes.length);
            ck_assert_mem_eq(again.data, bytes.data, bytes.length);
        }
        bytes.data[i] ^= 0x40;
    }
}
END_TEST

SUITE("record/record")
{
    ADD_TEST(writes_every_field);
    ADD_TEST(reads_every_field_back);
    ADD_TEST(passes_over_what_it_does_not_know);
    ADD_TABLE_TEST(names_the_file_and_the_line, bad_files);
    ADD_TEST(refuses_what_is_no_file_of_text);
    ADD_TEST(packs_a_case_without_loss);
    ADD_TEST(refuses_a_packed_case_that_is_not_whole);
    ADD_TEST(keeps_a_damaged_case_within_bounds);
}
