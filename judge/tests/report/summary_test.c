/* The text view of a result. */
#include <string.h>

#include "base/clock.h"
#include "codec/columns.h"
#include "model/quantity.h"
#include "report/text/summary.h"
#include "tests/harness.h"

#define HOSTILE "\x1b[2J\r\xff\u200b"
#define WORDS "a long sentence that goes on and on, well past the width of any usual terminal. "

static const struct terminal screen = {.unicode = true, .width = 80};

/* A result with COUNT cases, all with VERDICT. The first has empty evidence. */
static struct result make_result(enum verdict verdict, size_t count)
{
    struct result result = {
        .problem = xstrdup("cards"),
        .submission = xstrdup("mine.c"),
        .language = xstrdup("rust"), /* for which no fix is offered */
        .verdict = verdict,
        .max_score = 100,
        .complete = true,
        .limits = {.cpu_ns = NS_PER_SECOND, .memory_bytes = 256 * MIB},
        .chosen_cases = count,
    };
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(&result.cases,
                   {.name = xasprintf("secret/%zu", i + 1),
                    .verdict = verdict,
                    .cpu_ns = 600 * NS_PER_US * (int64_t)(i + 1),
                    .memory_bytes = 656 * KIB,
                    .score = NO_SCORE,
                    .evidence = i == 0 ? xcalloc(1, sizeof(struct evidence)) : NULL});
    return result;
}

static struct evidence *evidence_of(const struct result *result)
{
    return result->cases.items[0].evidence;
}

static void repeat(struct buffer *buffer, const char *text, int count)
{
    while (count-- > 0)
        buffer_append_text(buffer, text);
}

/* In TEXT, « and » enclose the mark, and a lone « is where the file ends. */
static void set_excerpt(struct excerpt *excerpt, const char *text)
{
    const char *open = strstr(text, "«");
    const char *mark = open + strlen("«");
    const char *close = strstr(mark, "»");
    *excerpt = (struct excerpt){.line = 3, .highlight = (size_t)(open - text), .ended = !close};
    buffer_append(&excerpt->text, text, excerpt->highlight);
    excerpt->highlight_length = close ? (size_t)(close - mark) : 0;
    buffer_append(&excerpt->text, mark, excerpt->highlight_length);
    buffer_append_text(&excerpt->text, close ? close + strlen("»") : mark);
}

static void set_difference(struct result *result, const char *expected, const char *actual)
{
    evidence_of(result)->has_difference = true;
    set_excerpt(&evidence_of(result)->difference.expected, expected);
    set_excerpt(&evidence_of(result)->difference.actual, actual);
}

static char *show(const struct result *result, struct terminal terminal, enum verbosity verbosity)
{
    AUTO(strlist) command = {0};
    strlist_split(&command, "judge run cards mine.c", " ");
    return summary_text(result, &(struct summary_options){terminal, verbosity, &command});
}

static void assert_shows(const struct result *result, const char *part)
{
    AUTO_FREE char *text = show(result, screen, VERBOSITY_NORMAL);
    harness_assert_contains(text, part);
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

START_TEST(explains_a_wrong_answer)
{
    AUTO(result) result = make_result(VERDICT_WA, 2);
    result.chosen_cases = 5;
    result.cases.items[0].message = xstrdup("line 3 differs");
    evidence_of(&result)->hint = xstrdup("Clubs\ncome first.\n");
    buffer_append_text(&evidence_of(&result)->input.start, "2\n\n2\tD\r\n");
    buffer_append_text(&evidence_of(&result)->errors, "debug\n");
    set_difference(&result, "2 «D» 1\n", "2 «C» 1\n");
    AUTO_FREE char *text = show(&result, (struct terminal){0}, VERBOSITY_NORMAL);
    ck_assert_str_eq(text, "Wrong answer (WA)  mine.c on cards\n"
                           "Cases     0 of 5 passed, 2 WA, 3 not run\n"
                           "Failed    secret/1, secret/2\n"
                           "Time      1.2 ms of 1 s (secret/2)\n"
                           "Memory    656 KiB of 256 MiB (secret/1)\n"
                           "\n"
                           "Case      secret/1  Wrong answer\n"
                           "          line 3 differs\n"
                           "Hint      Clubs come first.\n"
                           "Input      1 | 2\n"
                           "           2 |\n"
                           "           3 | 2\\tD\\r\n"
                           "Expected   3 | 2 D 1\n"
                           "Actual     3 | 2 C 1\n"
                           "             |   ^\n"
                           "Stderr       | debug\n"
                           "Repeat    judge run cards mine.c --case secret/1\n");
    AUTO_FREE char *line = show(&result, screen, VERBOSITY_QUIET);
    ck_assert_str_eq(line, "Wrong answer (WA)  mine.c on cards, case secret/1\n");
}
END_TEST

#define EXPECTED(text) "Expected   3 │ " text "\n"
#define ACTUAL(text) "Actual     3 │ " text "\n"
#define CARETS(text) "             │ " text "\n"
#define TEN "1234 6789 "

static const struct {
    const char *expected;
    const char *actual;
    const char *shown; /* in 40 columns */
} differences[] = {
    {"漢字 «a»\n", "漢字 «語»\n", EXPECTED("漢字 a") ACTUAL("漢字 語") CARETS("     ^^")},
    {"1\t«2»", "1\t«\x1b»", EXPECTED("1\\t2") ACTUAL("1\\t\\x1b") CARETS("   ^^^^")},
    {"e\u0301 «x»", "e\u0301 «y»", ACTUAL("e\u0301 y") CARETS("  ^")},
    {"«1»\n", "«\ufeff1»\n", ACTUAL("\\u{feff}1") CARETS("^^^^^^^^^")},
    {"«é»\n", "«\xe9»\n", ACTUAL("\\xe9") CARETS("^^^^")},
    {"1«\n»", "1« » \n", EXPECTED("1\\n") ACTUAL("1··") CARETS(" ^")},
    {"1«\n»", "1«\r»\n", EXPECTED("1\\n") ACTUAL("1\\r") CARETS(" ^^")},
    {"1 «2»", "1   «3»", EXPECTED("1 2") CARETS("  ^") ACTUAL("1   3") CARETS("    ^")},
    {"«7»\n", "«", EXPECTED("7") ACTUAL("(end of output)") CARETS("^^^^^^^^^^^^^^^")},
    {"1« \n", "1 «2»", EXPECTED("1 (end of answer)") ACTUAL("1 2") CARETS("  ^")},
    {TEN TEN TEN "«a» " TEN TEN TEN, TEN TEN TEN "«b» " TEN TEN TEN,
     EXPECTED("…34 6789 a 1234 6789 123…") ACTUAL("…34 6789 b 1234 6789 123…")
         CARETS("         ^")},
    {TEN TEN TEN "«a»", TEN TEN TEN "«b»",
     ACTUAL("…89 1234 6789 1234 6789 b") CARETS("                        ^")},
    {"«0.12345678901234567890123456»", "«0.12345678901234567890123457»",
     ACTUAL("…345678901234567890123457") CARETS("                        ^")},
};

START_TEST(marks_the_difference)
{
    AUTO(result) result = make_result(VERDICT_WA, 1);
    set_difference(&result, differences[_i].expected, differences[_i].actual);
    AUTO_FREE char *text =
        show(&result, (struct terminal){.unicode = true, .width = 40}, VERBOSITY_NORMAL);
    harness_assert_contains(text, differences[_i].shown);
}
END_TEST

/* Forty wrong answers in twenty groups, with much input and much on stderr. */
static struct result make_crowded_result(void)
{
    struct result result = make_result(VERDICT_WA, 40);
    result.scoring = true;
    for (int i = 0; i < 20; i++)
        ARRAY_PUSH(&result.groups, {xasprintf("secret/g%d", i), i < 19 ? VERDICT_AC : VERDICT_WA,
                                    i < 19 ? 5 : 0, 5, NULL});
    result.cases.items[0].message = xstrdup(WORDS);
    repeat(&evidence_of(&result)->input.start, "漢" WORDS "\n", 100);
    repeat(&evidence_of(&result)->errors, "debug\n", 100);
    set_difference(&result, WORDS "«a» " WORDS, WORDS "«b» " WORDS);
    return result;
}

START_TEST(fits_forty_wrong_answers_on_a_screen)
{
    AUTO(result) result = make_crowded_result();
    AUTO_FREE char *text = show(&result, screen, VERBOSITY_NORMAL);
    ck_assert_msg(count_lines(text) <= 22, "%s", text);
    harness_assert_contains(text, "0 of 40 passed, 40 WA");
    harness_assert_contains(text, "secret/g19  WA   0 of 5\n");
    harness_assert_contains(text, "more; -v lists all");
}
END_TEST

static const int widths[] = {28, 32, 40, 61, 80, 200};

START_TEST(stays_within_the_width)
{
    AUTO(result) result = make_crowded_result();
    strlist_add(&result.notes, WORDS WORDS);
    struct terminal terminal = {.unicode = _i % 2, .width = widths[_i]};
    AUTO_FREE char *text = summary_text(&result, &(struct summary_options){.terminal = terminal});
    AUTO(strlist) lines = {0};
    strlist_split(&lines, text, "\n");
    ARRAY_EACH (line, &lines)
        ck_assert_msg(columns_of(*line) <= (size_t)widths[_i], "too wide: %s", *line);
}
END_TEST

START_TEST(leaves_sentences_whole_in_a_file)
{
    AUTO(result) result = make_result(VERDICT_AC, 1);
    strlist_add(&result.notes, WORDS WORDS "end");
    AUTO_FREE char *text = show(&result, (struct terminal){0}, VERBOSITY_NORMAL);
    harness_assert_contains(text, WORDS WORDS "end\n");
}
END_TEST

static const enum verbosity verbosities[] = {VERBOSITY_QUIET, VERBOSITY_NORMAL, VERBOSITY_VERBOSE};

START_TEST(escapes_every_string)
{
    AUTO(result) result = make_result(VERDICT_WA, 2);
    struct case_result *item = &result.cases.items[0];
    char **strings[] = {&result.problem,     &result.submission,   &result.language,
                        &result.message,     &result.sandbox,      &result.compiler_output,
                        &item->name,         &item->message,       &item->judge_message,
                        &item->team_message, &item->evidence->hint};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        replace_take(strings[i], xasprintf(HOSTILE "%zu", i));
    result.scoring = true;
    ARRAY_PUSH(&result.groups, {xstrdup(HOSTILE), VERDICT_WA, 0, 1, xstrdup(HOSTILE)});
    strlist_add(&result.notes, HOSTILE);
    buffer_append(&item->evidence->input.start, HOSTILE, sizeof HOSTILE);
    buffer_append(&item->evidence->output.start, HOSTILE, sizeof HOSTILE);
    buffer_append(&item->evidence->errors, HOSTILE, sizeof HOSTILE);

    AUTO_FREE char *text = show(&result, (struct terminal){0}, verbosities[_i]);
    harness_assert_contains(text, "\\x1b[2J\\r\\xff\\u{200b}");
    for (const char *at = text; *at; at++)
        ck_assert_msg(*at == '\n' || (*at >= ' ' && *at <= '~'), "raw byte in %s", text);
}
END_TEST

static const struct {
    const char *words; /* between commas */
    const char *name;
    const char *shown;
} commands[] = {
    {"judge,it's.c", "a b", "judge 'it'\\''s.c' --case 'a b'\n"},
    {"judge", "x[1]*?\\", "judge --case 'x\\[1]\\*\\?\\\\'\n"},
    {"judge,--,-a.c", "1", "judge --case 1 -- -a.c\n"},
    {"judge", "a\t'1", "judge --case $'a\\011\\0471'\n"},
};

START_TEST(gives_a_command_that_a_shell_reads_back)
{
    AUTO(result) result = make_result(VERDICT_WA, 1);
    replace_take(&result.cases.items[0].name, xstrdup(commands[_i].name));
    AUTO(strlist) words = {0};
    strlist_split(&words, commands[_i].words, ",");
    AUTO_FREE char *text = summary_text(&result, &(struct summary_options){.command = &words});
    harness_assert_contains(text, commands[_i].shown);
}
END_TEST

START_TEST(says_how_much_was_left_out)
{
    AUTO(result) result = make_result(VERDICT_RTE, 1);
    struct evidence *evidence = evidence_of(&result);
    buffer_append_text(&evidence->input.start, "1\n2 3");
    evidence->input.total_bytes = 3 * MIB / 2;
    repeat(&evidence->output.start, "x\n", 100);
    assert_shows(&result, "2 │ 2 3…\n             … 1.5 MiB in all\nOutput     1 │ x\n");
    assert_shows(&result, "11 │ x\n             … 89 more lines\n");
}
END_TEST

START_TEST(shows_why_a_program_died)
{
    AUTO(result) result = make_result(VERDICT_RTE, 1);
    struct buffer *errors = &evidence_of(&result)->errors;
    repeat(errors, "debug\n", 100);
    buffer_append_text(errors, "StackOverflowError\n\n");
    assert_shows(&result, "│ debug\n             │ StackOverflowError\nRepeat");
    repeat(errors, "\tat Main.f(Main.java:3)\n", 1000);
    assert_shows(&result, "100 earlier lines\n             │ StackOverflowError\n");
}
END_TEST

START_TEST(says_a_validators_message_once)
{
    AUTO(result) result = make_result(VERDICT_WA, 1);
    result.cases.items[0].message = xstrdup("not sorted");
    result.cases.items[0].judge_message = xstrdup("not sorted\n");
    result.cases.items[0].team_message = xstrdup("look at\nthe suits\n");
    assert_shows(&result, "not sorted\nFeedback     │ look at\n             │ the suits\nRepeat");
}
END_TEST

START_TEST(shows_groups_with_their_points)
{
    AUTO(result) result = make_result(VERDICT_WA, 1);
    result.scoring = true;
    result.score = 50;
    ARRAY_PUSH(&result.groups, {xstrdup("sample"), VERDICT_AC, 0, 0, NULL});
    ARRAY_PUSH(&result.groups, {xstrdup("secret"), VERDICT_WA, 50, 100, NULL});
    ARRAY_PUSH(&result.groups, {xstrdup("secret/a"), VERDICT_AC, 50, 50, xstrdup("no bias")});
    ARRAY_PUSH(&result.groups, {xstrdup("secret/bc"), VERDICT_NONE, 0, 50, xstrdup("not run")});
    assert_shows(&result, "Score     50 of 100\n"
                          "Groups    secret/a   AC   50 of 50  no bias\n"
                          "          secret/bc  -     0 of 50  not run\nCases");

    replace_take(&result.cases.items[0].name, xstrdup("secret/a/1"));
    result.cases.items[0].message = xstrdup("no bias");
    assert_shows(&result, "50 of 50\n");
}
END_TEST

START_TEST(finds_the_first_error_behind_warnings)
{
    AUTO(result) result = make_result(VERDICT_CE, 0);
    struct buffer messages = {0};
    repeat(&messages, "mine.c:1:1: warning: unused\n    1 | int x;\n", 30);
    buffer_append_text(&messages, "mine.c: In function 'main':\nmine.c:9:1: error: first\n");
    repeat(&messages, "mine.c:9:2: error: later\n", 100);
    result.compiler_output = buffer_take(&messages);
    AUTO_FREE char *text = show(&result, screen, VERBOSITY_NORMAL);
    harness_assert_contains(text, "… 60 earlier lines\nmine.c: In function 'main':\n"
                                  "mine.c:9:1: error: first\n");
    ck_assert_uint_le(count_lines(text), 22);
}
END_TEST

START_TEST(does_not_blame_the_submission_for_a_judge_error)
{
    AUTO(result) result = make_result(VERDICT_AC, 1);
    result.verdict = VERDICT_JE;
    result.message = xstrdup("the grader crashed");
    assert_shows(&result, "not the submission's");
    assert_shows(&result, "Reason    the grader crashed\n");
}
END_TEST

START_TEST(lists_cases_and_warnings_only_if_verbose)
{
    AUTO(result) result = make_result(VERDICT_AC, 2);
    result.compiler_output = xstrdup("warning: unused\n");
    AUTO_FREE char *normal = show(&result, screen, VERBOSITY_NORMAL);
    AUTO_FREE char *verbose = show(&result, screen, VERBOSITY_VERBOSE);
    ck_assert_uint_eq(count_lines(normal), 4);
    harness_assert_contains(verbose, "warning: unused\n\n"
                                     "AC    0.6 ms    656 KiB  secret/1\n"
                                     "AC    1.2 ms    656 KiB  secret/2\n\nAccepted (AC)");
}
END_TEST

START_TEST(rounds_quantities)
{
    ck_assert_str_eq(quantity_time(125400000).text, "125 ms");
    ck_assert_str_eq(quantity_time(999900000).text, "1 s");
    ck_assert_str_eq(quantity_time(1001200000).text, "1.001 s");
    ck_assert_str_eq(quantity_size(312).text, "312 B");
    ck_assert_str_eq(quantity_size(MIB - 1).text, "1 MiB");
    ck_assert_str_eq(quantity_points(100.0 / 3, INFINITY).text, "33.333");
    ck_assert_str_eq(quantity_points(99.99999, 100).text, "99.99999 of 100");
    ck_assert_str_eq(quantity_points(0.1 * 3 * 10, 3).text, "3 of 3");
}
END_TEST

SUITE("report/summary")
{
    ADD_TEST(explains_a_wrong_answer);
    ADD_TABLE_TEST(marks_the_difference, differences);
    ADD_TEST(fits_forty_wrong_answers_on_a_screen);
    ADD_TABLE_TEST(stays_within_the_width, widths);
    ADD_TEST(leaves_sentences_whole_in_a_file);
    ADD_TABLE_TEST(escapes_every_string, verbosities);
    ADD_TABLE_TEST(gives_a_command_that_a_shell_reads_back, commands);
    ADD_TEST(says_how_much_was_left_out);
    ADD_TEST(shows_why_a_program_died);
    ADD_TEST(says_a_validators_message_once);
    ADD_TEST(shows_groups_with_their_points);
    ADD_TEST(finds_the_first_error_behind_warnings);
    ADD_TEST(does_not_blame_the_submission_for_a_judge_error);
    ADD_TEST(lists_cases_and_warnings_only_if_verbose);
    ADD_TEST(rounds_quantities);
}
