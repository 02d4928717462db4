/* Reads validators' exit codes, files and messages. */
#include "engine/run/validator_output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"
#include "codec/escape.h"
#include "engine/run/run_verdict.h"

#define NEXT_PASS_FILE "nextpass.in"
#define NO_REASON "the validator rejected the output"

enum {
    MOST_FEEDBACK_BYTES = 16 * 1024
};
enum {
    TESTLIB_RIGHT,
    TESTLIB_WRONG,
    TESTLIB_BAD_FORMAT
};

static int open_feedback(int scratch, struct error *error)
{
    int folder = tree_open_at(scratch, FEEDBACK_FOLDER, error);
    return folder < 0 ? error_wrap(error, "the validator's feedback") : folder;
}

/* Replaces *TEXT with the start of a file, escaped; or with null if there is no such file. */
static int read_file(int folder, const char *name, char **text, struct error *error)
{
    replace_take(text, NULL);
    AUTO_CLOSE int file = file_open_at(folder, name, O_NOFOLLOW, error);
    if (file < 0 && error->code == ENOENT) {
        error_release(error);
        return 0;
    }
    AUTO(buffer) contents = {0};
    if (file < 0 || fd_read_up_to(file, MOST_FEEDBACK_BYTES, &contents, error) < 0)
        return error_wrap(error, "the validator's feedback");
    struct buffer escaped = {0};
    escape_text(&escaped, contents.data, contents.length);
    *text = buffer_take(&escaped);
    return 0;
}

static int read_award(int folder, struct case_result *result, struct error *error)
{
    AUTO_FREE char *score = NULL;
    AUTO_FREE char *multiplier = NULL;
    if (read_file(folder, "score.txt", &score, error) < 0 ||
        read_file(folder, "score_multiplier.txt", &multiplier, error) < 0)
        return -1;
    if (!score && !multiplier)
        return 0;

    AUTO_FREE char *lines = text_replaced(score ? score : multiplier, "\\r", "");
    AUTO_FREE char *number = text_trimmed(lines);
    if (score && multiplier)
        run_verdict_set(result, VERDICT_JE,
                        "the validator wrote score.txt and score_multiplier.txt");
    else if (!text_to_double(number, &result->award.value))
        run_verdict_set(result, VERDICT_JE, "the validator's score is not a number: \"%.40s\"",
                        number);
    else
        result->award.kind = score ? AWARD_SCORE : AWARD_MULTIPLIER;
    return 0;
}

int validator_output_read_kattis(int exit_code, int scratch, const struct problem *problem,
                                 bool *wants_next_pass, struct case_result *result,
                                 struct error *error)
{
    AUTO_CLOSE int folder = open_feedback(scratch, error);
    if (folder < 0 || read_file(folder, "judgemessage.txt", &result->judge_message, error) < 0 ||
        read_file(folder, "teammessage.txt", &result->team_message, error) < 0)
        return -1;
    if (exit_code != KATTIS_RIGHT && exit_code != KATTIS_WRONG) {
        run_verdict_set(result, VERDICT_JE,
                        "the validator exited with code %d, which is not %d or %d", exit_code,
                        KATTIS_RIGHT, KATTIS_WRONG);
        return 0;
    }

    result->verdict = exit_code == KATTIS_RIGHT ? VERDICT_AC : VERDICT_WA;
    replace_take(&result->message,
                 result->judge_message ? message_first_line(result->judge_message) : NULL);
    if (!result->message && result->team_message)
        result->message = message_first_line(result->team_message);
    if (!result->message && result->verdict == VERDICT_WA)
        result->message = xstrdup(NO_REASON);

    *wants_next_pass = faccessat(folder, NEXT_PASS_FILE, F_OK, AT_SYMLINK_NOFOLLOW) == 0;
    if (*wants_next_pass && result->verdict == VERDICT_WA) {
        run_verdict_set(result, VERDICT_JE,
                        "the validator wrote " NEXT_PASS_FILE " and yet rejected");
        return 0;
    }
    return problem->scoring ? read_award(folder, result, error) : 0;
}

void validator_output_take_reason(const struct buffer *errors, struct case_result *result)
{
    AUTO(strlist) lines = {0};
    AUTO_FREE char *text = text_trimmed(buffer_text(errors));
    strlist_split(&lines, text, "\n");
    if (lines.count == 0 || !text_equal(result->message, NO_REASON))
        return;
    AUTO_FREE char *reason = message_first_line(*ARRAY_LAST(&lines));
    replace_take(&result->message, xasprintf("the interactor says: %s", reason));
}

int validator_output_take_next_pass(int scratch, struct error *error)
{
    AUTO_CLOSE int folder = open_feedback(scratch, error);
    AUTO_CLOSE int file = folder < 0 ? -1 : file_open_at(folder, NEXT_PASS_FILE, O_NOFOLLOW, error);
    if (file < 0)
        return -1;
    if (unlinkat(folder, NEXT_PASS_FILE, 0) < 0)
        return error_errno(error, "cannot remove " NEXT_PASS_FILE);
    return fd_take(&file);
}

enum testlib_word {
    SAYS_NOTHING,
    SAYS_RIGHT,
    SAYS_WRONG,
    SAYS_FAIL,
    SAYS_POINTS,
    SAYS_PARTLY
};

static const struct {
    const char *start;
    enum testlib_word word;
} testlib_words[] = {
    {"ok", SAYS_RIGHT},
    {"wrong answer", SAYS_WRONG},
    {"wrong output format", SAYS_WRONG},
    {"unexpected eof", SAYS_WRONG},
    {"FAIL", SAYS_FAIL},
    {"points ", SAYS_POINTS},
    {"partially correct (", SAYS_PARTLY},
};

/* Finds the first line that begins as testlib's verdicts do. Later ones may quote the output. */
static enum testlib_word find_word(const char *text, const char **line, const char **rest)
{
    for (*line = text; **line; *line += strcspn(*line, "\n"), *line += **line == '\n') {
        for (size_t i = 0; i < COUNT_OF(testlib_words); i++) {
            *rest = *line + strnlen(*line, strlen(testlib_words[i].start));
            if (text_starts_with(*line, testlib_words[i].start) &&
                (testlib_words[i].word != SAYS_RIGHT || strchr(" \n", **rest)))
                return testlib_words[i].word;
        }
    }
    *line = text;
    return SAYS_NOTHING;
}

/* Points are the case's score. "Partially correct" gives a percentage of it. */
static void read_testlib_award(enum testlib_word word, const char *rest, bool scoring,
                               struct case_result *result)
{
    AUTO_FREE char *number = xstrndup(rest, strcspn(rest, ")" TEXT_BLANKS));
    double value;
    if (text_starts_with(number, "points_info=")) { /* testlib's quitpi */
        result->verdict = VERDICT_AC;
        result->award.kind = scoring ? AWARD_UNKNOWN : AWARD_NONE;
        return;
    }
    if (!text_to_double(number, &value)) {
        run_verdict_set(result, VERDICT_JE, "the checker's points are not a number: \"%.40s\"",
                        number);
        return;
    }
    struct award award = {word == SAYS_POINTS ? AWARD_SCORE : AWARD_MULTIPLIER,
                          word == SAYS_POINTS ? value : value / 100};
    bool whole = word == SAYS_POINTS ? value > 0 : award.value >= 1;
    result->verdict = (scoring ? value > 0 : whole) ? VERDICT_AC : VERDICT_WA;
    if (scoring && result->verdict == VERDICT_AC)
        result->award = award;
}

void validator_output_read_testlib(int exit_code, const struct buffer *errors,
                                   const struct language *language, bool scoring,
                                   struct case_result *result)
{
    const char *line;
    const char *rest = "";
    enum testlib_word word = find_word(buffer_text(errors), &line, &rest);
    replace_take(&result->judge_message, errors->length ? escaped_text(errors->data) : NULL);
    replace_take(&result->message, message_first_line(line));

    /* An uncaught exception exits with the code of a wrong answer. */
    bool crashed = word == SAYS_NOTHING && language && messages_hold_any(errors, &language->crash);
    bool wrong_code = exit_code == TESTLIB_WRONG || exit_code == TESTLIB_BAD_FORMAT;
    if (word == SAYS_POINTS || word == SAYS_PARTLY) {
        read_testlib_award(word, rest, scoring, result);
    } else if (exit_code == KATTIS_RIGHT || exit_code == KATTIS_WRONG) {
        /* Then it has also taken its arguments for other files than they are. */
        replace_take(&result->judge_message, NULL);
        run_verdict_set(result, VERDICT_JE,
                        "the checker was called as testlib's are, but exited with Kattis's code %d",
                        exit_code);
    } else if (exit_code == TESTLIB_RIGHT && word != SAYS_FAIL) {
        result->verdict = VERDICT_AC;
    } else if (word == SAYS_WRONG || (wrong_code && word != SAYS_FAIL && !crashed)) {
        result->verdict = VERDICT_WA;
        if (!result->message)
            result->message = xstrdup("the checker rejected the output");
    } else {
        replace_take(&result->judge_message, NULL);
        run_verdict_set(result, VERDICT_JE, "the checker failed with exit code %d", exit_code);
    }
}

/* CMS translates these for the contestant. */
static const char *const cms_stock_messages[][2] = {
    {"success", "the output is correct"},
    {"partial", "the output is partially correct"},
    {"wrong", "the output is not correct"},
};

static char *trimmed_first_line(const struct buffer *text)
{
    AUTO_FREE char *line = xstrndup(buffer_text(text), strcspn(buffer_text(text), "\n"));
    return text_trimmed(line);
}

/* Only the first line is for the contestant. Null if that is empty. */
static char *read_cms_message(const struct buffer *errors)
{
    AUTO_FREE char *line = trimmed_first_line(errors);
    AUTO_FREE char *stock =
        text_starts_with(line, "translate:") ? text_trimmed(line + strlen("translate:")) : NULL;
    for (size_t i = 0; i < COUNT_OF(cms_stock_messages); i++) {
        if (text_equal(stock, cms_stock_messages[i][0]))
            return xstrdup(cms_stock_messages[i][1]);
    }
    return message_first_line(line);
}

void validator_output_read_cms(const struct case_result *run, const struct buffer *printed,
                               const struct buffer *errors, const char *role,
                               struct case_result *result)
{
    AUTO_FREE char *number = trimmed_first_line(printed);
    double outcome;
    if (run->verdict != VERDICT_AC) {
        run_verdict_set(result, VERDICT_JE, "the %s %s", role, run->message);
        return;
    }
    if (!text_to_double(number, &outcome) || outcome < 0) {
        run_verdict_set(result, VERDICT_JE, "the %s printed \"%.40s\", not a score from 0 to 1",
                        role, number);
        return;
    }
    result->verdict = outcome > 0 ? VERDICT_AC : VERDICT_WA;
    if (outcome > 0)
        result->award = (struct award){AWARD_MULTIPLIER, outcome};
    replace_take(&result->team_message, read_cms_message(errors));
    replace_take(&result->message, xstrdup(result->team_message));
    if (!result->message && outcome == 0)
        result->message = xasprintf("the %s rejected the output", role);
    const char *rest = strchrnul(buffer_text(errors), '\n');
    rest += strspn(rest, TEXT_BLANKS);
    replace_take(&result->judge_message, *rest ? escaped_text(rest) : NULL);
}

void validator_output_add_errors(const struct buffer *errors, struct case_result *result)
{
    AUTO_FREE char *line = message_of_tool(buffer_text(errors));
    if (!line)
        return;
    replace_take(&result->message, xasprintf("%s: %s", result->message, line));
    struct buffer text = {0};
    buffer_append_text(&text, result->judge_message ? result->judge_message : "");
    escape_text(&text, errors->data, errors->length);
    replace_take(&result->judge_message, buffer_take(&text));
}
