/* Explains one failed case, and says how to run it again. */
#include "report/text/failure.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"
#include "codec/escape.h"
#include "model/quantity.h"
#include "report/text/difference.h"

enum {
    FEWEST_MESSAGE_ROWS = 4
};

static char *glob_for(const char *name)
{
    struct buffer glob = {0};
    for (; *name; name++) {
        if (strchr("*?[\\", *name))
            buffer_append_char(&glob, '\\');
        buffer_append_char(&glob, *name);
    }
    return buffer_take(&glob);
}

/* A word that cannot be shown as it is goes in $'...', where a shell reads the escapes back. */
static void append_word(struct buffer *line, const char *word)
{
    if (line->length > 0)
        buffer_append_char(line, ' ');
    AUTO_FREE char *shown = escaped_line(word);
    if (text_equal(shown, word)) {
        escape_shell(line, word);
        return;
    }
    buffer_append_text(line, "$'");
    for (; *word; word++) {
        if (*word >= ' ' && *word <= '~' && *word != '\'' && *word != '\\')
            buffer_append_char(line, *word);
        else
            buffer_printf(line, "\\%03o", (unsigned char)*word);
    }
    buffer_append_char(line, '\'');
}

void failure_put_repeat(struct page *page, const struct strlist *command)
{
    AUTO(buffer) line = {0};
    ARRAY_EACH (word, command)
        append_word(&line, *word);

    /* It is neither cut nor wrapped, so that it can be copied. */
    page_label(page, "Repeat");
    page_put(page, TONE_PLAIN, "%s", line.data);
    page_end_line(page);
}

static void put_command(struct page *page, const struct strlist *command, const char *name)
{
    AUTO(strlist) words = {0};
    size_t i = 0;
    for (; i < command->count && !text_equal(command->items[i], "--"); i++)
        strlist_add(&words, command->items[i]);
    strlist_add(&words, "--case");
    strlist_add_take(&words, glob_for(name));
    for (; i < command->count; i++)
        strlist_add(&words, command->items[i]);
    failure_put_repeat(page, &words);
}

static void put_heading(struct page *page, const struct case_result *failure, size_t most_rows)
{
    page_label(page, "Case");
    page_put(page, TONE_STRONG, "%s", failure->name);
    page_put(page, TONE_PLAIN, "  ");
    page_flow(page, verdict_tone(failure->verdict), 2, "%s", verdict_title(failure->verdict));
    if (failure->message) {
        page_label(page, "");
        page_flow(page, TONE_PLAIN, most_rows, "%s", failure->message);
    }
}

/* Puts TEXT, which may be null or have several lines, as one paragraph. */
static void put_paragraph(struct page *page, const char *label, const char *text, size_t most_rows)
{
    AUTO(strlist) words = {0};
    strlist_split(&words, text ? text : "", TEXT_BLANKS);
    if (words.count == 0)
        return;
    AUTO_FREE char *paragraph = strlist_join(&words, " ");
    page_label(page, label);
    page_flow(page, TONE_PLAIN, most_rows, "%s", paragraph);
}

static void put_diagnosis(struct page *page, const struct diagnosis *diagnosis, size_t most_rows)
{
    if (diagnosis->text) {
        page_label(page, "Why");
        page_flow(page, TONE_STRONG, most_rows, "%s", diagnosis->text);
    }
    if (diagnosis->trace.count > 1) {
        const struct strlist callers = {diagnosis->trace.items + 1, diagnosis->trace.count - 1, 0};
        AUTO_FREE char *places = strlist_join(&callers, ", from ");
        page_label(page, "");
        page_flow(page, TONE_FAINT, 1, "called from %s", places);
    }
    put_paragraph(page, "Also", diagnosis->mistake, most_rows);
    ARRAY_EACH (warning, &diagnosis->warnings) {
        if (!text_equal(*warning, diagnosis->text))
            put_paragraph(page, "Warning", *warning, 2);
    }
}

static void put_suggestion(struct page *page, const struct suggestion *suggestion, size_t most_rows)
{
    if (!suggestion->text)
        return;
    page_label(page, "Fix");
    page_flow(page, suggestion->edits.count > 0 ? TONE_STRONG : TONE_PLAIN, most_rows, "%s",
              suggestion->text);
    AUTO(strlist) lines = {0};
    strlist_split(&lines, suggestion->preview ? suggestion->preview : "", "\n");
    ARRAY_EACH (line, &lines) {
        page_label(page, "");
        page_put(page, TONE_PLAIN, "%s", *line); /* whole, so that it can be copied */
        page_end_line(page);
    }
}

/* A case's message is often made from its validator's, which then need not be said again. */
static const char *unless_said(const char *text, const char *message)
{
    if (!text || !message)
        return text;
    AUTO_FREE char *trimmed = text_trimmed(text);
    return strstr(message, trimmed) ? NULL : text;
}

static int number_columns(const struct evidence *evidence)
{
    const struct difference *difference = &evidence->difference;
    int64_t line = MAX(difference->expected.line, difference->actual.line);
    return MAX(2, snprintf(NULL, 0, "%" PRId64, line));
}

/* What the case gave the program. A short call is in the MESSAGE already. */
static void put_given(struct page *page, const struct quote_style *style,
                      const struct evidence *evidence, const char *message)
{
    quote_message(page, style, "Call", unless_said(evidence->call, message));
    AUTO(buffer) args = {0};
    ARRAY_EACH (word, &evidence->args)
        append_word(&args, *word);
    if (args.length > 0)
        page_fact(page, "Arguments", "%s", args.data);
    ARRAY_EACH (file, &evidence->files) {
        page_fact(page, "File", "%s", file->name);
        quote_sample(page, style, "", &file->contents);
    }
    quote_sample(page, style, "Input", &evidence->input);
}

static bool has_several_lines(const struct sample *sample)
{
    const char *end = strchr(buffer_text(&sample->start), '\n');
    return end && end[1];
}

/* A layout is seen only in the whole, and a pattern has no one place where it differs. */
static void put_outputs(struct page *page, const struct quote_style *style,
                        const struct evidence *evidence)
{
    bool shows_layout = has_several_lines(&evidence->answer);
    if (evidence->has_difference)
        difference_put(page, style, &evidence->difference);
    if (evidence->has_difference && !shows_layout)
        return;
    quote_sample(page, style, match_mode_answer_title(evidence->match), &evidence->answer);
    quote_sample(page, style, evidence->output_file ? "Written" : "Output", &evidence->output);
}

void failure_put(struct page *page, const struct case_result *failure, size_t most_lines,
                 const struct strlist *command)
{
    static const struct evidence no_evidence;
    const struct evidence *evidence = failure->evidence ? failure->evidence : &no_evidence;
    struct quote_style style = {most_lines, number_columns(evidence)};
    size_t message_rows = MAX(most_lines, FEWEST_MESSAGE_ROWS);

    put_heading(page, failure, message_rows);
    put_diagnosis(page, &evidence->diagnosis, message_rows);
    put_suggestion(page, &evidence->diagnosis.suggestion, message_rows);
    put_paragraph(page, "Hint", evidence->hint, message_rows);
    put_given(page, &style, evidence, failure->message);
    if (evidence->dialogue.length > 0)
        quote_dialogue(page, &style, "Dialogue", &evidence->dialogue);
    else
        put_outputs(page, &style, evidence);
    quote_message(page, &style, "Validator", unless_said(failure->judge_message, failure->message));
    quote_message(page, &style, "Feedback", unless_said(failure->team_message, failure->message));
    quote_errors(page, &style, "Stderr", &evidence->errors);
    if (command)
        put_command(page, command, failure->name);
}

void failure_put_trial(struct page *page, const struct case_result *trial,
                       const struct limits *limits, size_t most_lines)
{
    const struct evidence *evidence = trial->evidence;
    struct quote_style style = {most_lines, number_columns(evidence)};
    bool has_failed = trial->verdict != VERDICT_NONE;
    if (most_lines > 0) {
        page_label(page, "Case");
        page_put(page, TONE_STRONG, "%s", trial->name);
        page_flow(page, TONE_FAINT, 1, "  has no answer");
        put_given(page, &style, evidence, NULL);
        quote_sample(page, &style, "Output", &evidence->output);
        if (evidence->output.total_bytes == 0)
            page_fact(page, "Output", "none");
        quote_errors(page, &style, "Stderr", &evidence->errors);
    }
    if (has_failed) {
        page_put(page, verdict_tone(trial->verdict), "%s (%s)  ", verdict_title(trial->verdict),
                 verdict_code(trial->verdict));
        page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS, "%s", trial->message);
        put_diagnosis(page, &evidence->diagnosis, PAGE_PROSE_ROWS);
    }
    page_fact(page, has_failed ? "Used" : "Finished", "%s of %s, and %s of %s",
              quantity_time(trial->cpu_ns).text, quantity_time(limits->cpu_ns).text,
              quantity_size(trial->memory_bytes).text, quantity_size(limits->memory_bytes).text);
}
