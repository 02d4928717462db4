/* Lays out a student's page. */
#include "report/html/feedback_page.h"

#include <string.h>

#include "base/text.h"
#include "codec/escape.h"
#include "codec/html.h"
#include "report/html/frame.h"

static void put_text(struct buffer *html, const char *tag, const char *text)
{
    AUTO_FREE char *shown = escaped_text(text);
    html_element(html, tag, shown);
}

static void put_facts(struct buffer *html, const struct facts *facts)
{
    buffer_append_text(html, "<dl>");
    ARRAY_EACH (fact, &facts->all) {
        if (*fact->subject)
            put_text(html, "dt", fact->subject);
        put_text(html, "dd", fact->value);
    }
    buffer_append_text(html, "</dl>\n");
}

/* The comments on one problem, and which of them have found their line. */
struct comments {
    const struct line_comment **sorted;
    bool *placed;
};

static void comments_release(struct comments *comments)
{
    free(comments->sorted);
    free(comments->placed);
}

static bool is_on(const struct line_comment *comment, const struct source_file *file)
{
    return text_equal(comment->file, file->name);
}

/* Data and files that were not judged are only of interest if the teacher has spoken of them. */
static bool is_shown(const struct source_file *file, const struct source_files *sources,
                     const struct comments *comments)
{
    for (const struct line_comment **comment = comments->sorted; *comment; comment++) {
        if (is_on(*comment, file))
            return true;
    }
    bool has_program = !sources->all.items[0].passed_over;
    return file->text.length > 0 && !file->is_data && !(file->passed_over && has_program);
}

static void put_listing(struct buffer *html, const struct source_file *file,
                        struct comments *comments)
{
    buffer_append_text(html, "<figure>");
    put_text(html, "figcaption", file->name);
    buffer_append_text(html, "<ol>\n");
    const char *line = buffer_text(&file->text);
    for (int number = 1; *line; number++) {
        size_t length = strcspn(line, "\n");
        AUTO(buffer) shown = {0};
        escape_text(&shown, line, length);
        buffer_append_text(html, "<li>");
        html_element(html, "code", buffer_text(&shown));
        for (size_t i = 0; comments->sorted[i]; i++) {
            const struct line_comment *comment = comments->sorted[i];
            if (comment->line == number && is_on(comment, file) &&
                line_comment_fits(comment, line, length)) {
                put_text(html, "p class=\"comment\"", comment->text);
                comments->placed[i] = true;
            }
        }
        buffer_append_text(html, "</li>\n");
        line += length + (line[length] == '\n');
    }
    buffer_printf(html, "</ol>%s</figure>\n",
                  file->cut ? "<p>The rest of this file is not shown.</p>" : "");
}

static void put_sources(struct buffer *html, const struct source_files *sources,
                        const struct override *override)
{
    AUTO(comments) comments = {feedback_sort_comments(override),
                               xcalloc(override->line_comments.count + 1, sizeof(bool))};
    ARRAY_EACH (file, &sources->all) {
        if (is_shown(file, sources, &comments))
            put_listing(html, file, &comments);
    }
    for (size_t i = 0; comments.sorted[i]; i++) {
        AUTO_FREE char *place = line_comment_place(comments.sorted[i]);
        if (comments.placed[i])
            continue;
        buffer_append_text(html, "<p>On a line that is not in the files above, ");
        put_text(html, "code", place);
        buffer_append_text(html, "</p>");
        put_text(html, "p class=\"comment\"", comments.sorted[i]->text);
    }
}

static void put_problem(struct buffer *html, const struct feedback *feedback, size_t problem)
{
    const struct rendered_result *rendered = &feedback->rendered->all.items[problem];
    AUTO(facts) facts = {0};
    feedback_list_mark(feedback, problem, &facts);
    buffer_append_text(html, "<section>");
    put_text(html, "h2", feedback->marks->problems.items[problem].title);
    put_facts(html, &facts);
    if (*rendered->feedback)
        html_element(html, "pre", rendered->feedback);
    put_sources(html, &rendered->sources, &feedback->sheet->marks.items[problem].override);
    buffer_append_text(html, "</section>\n");
}

void feedback_page(const struct feedback *feedback, struct buffer *out)
{
    AUTO(buffer) body = {0};
    AUTO(facts) facts = {0};
    feedback_list_grade(feedback, &facts);
    buffer_append_text(&body, "<main><header>");
    put_text(&body, "h1", feedback->title);
    put_facts(&body, &facts);
    buffer_append_text(&body, "</header>\n");
    for (size_t i = 0; i < feedback->marks->problems.count; i++)
        put_problem(&body, feedback, i);
    buffer_append_text(&body, "</main>");
    AUTO_FREE char *shown = escaped_line(feedback->title);
    AUTO_FREE char *title = xasprintf("Feedback for %s", shown);
    html_frame_feedback(out, title, body.data);
}
