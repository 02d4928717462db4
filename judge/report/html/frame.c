/* Joins the files of report/web/ into a page, under a policy that allows them and nothing else. */
#include "report/html/frame.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/embed.h"
#include "codec/html.h"

EMBED(web_page, "report/web/page.html");
EMBED(web_report, "report/web/report.html");
EMBED(web_report_style, "embedded/report.css");
EMBED(web_report_script, "embedded/report.js");
EMBED(web_feedback_style, "report/web/feedback.css");
EMBED(web_statement_style, "embedded/statement.css");

/* Writes what comes before {{NAME}} in a template, and returns what comes after it. */
static const char *write_up_to(FILE *stream, const char *template, const char *name)
{
    AUTO_FREE char *slot = xasprintf("{{%s}}", name);
    const char *found = strstr(template, slot);
    assert(found);
    if (stream)
        fwrite(template, 1, (size_t)(found - template), stream);
    return found + strlen(slot);
}

static const char *fill(FILE *stream, const char *template, const char *name, const char *value)
{
    const char *rest = write_up_to(stream, template, name);
    fputs(value, stream);
    return rest;
}

/* SCRIPT may be null. */
static void begin_page(FILE *stream, const char *title, const char *style, const char *script,
                       bool is_served)
{
    AUTO_FREE char *script_source = script ? html_policy_source(script) : xstrdup("'none'");
    AUTO_FREE char *style_source = html_policy_source(style);
    AUTO(buffer) escaped_title = {0};
    html_escape_text(&escaped_title, title);
    const char *rest = fill(stream, web_page, "script_source", script_source);
    rest = fill(stream, rest, "style_source", style_source);
    rest = fill(stream, rest, "connections", is_served ? " connect-src 'self';" : "");
    rest = fill(stream, rest, "title", buffer_text(&escaped_title));
    rest = fill(stream, rest, "style", style);
    write_up_to(stream, rest, "body");
}

static void end_page(FILE *stream)
{
    fputs(write_up_to(NULL, web_page, "body"), stream);
}

void html_frame_begin_report(FILE *stream, const char *title, bool is_served)
{
    begin_page(stream, title, web_report_style, web_report_script, is_served);
    write_up_to(stream, web_report, "records");
}

void html_frame_end_report(FILE *stream)
{
    const char *rest = write_up_to(NULL, web_report, "records");
    fputs(fill(stream, rest, "script", web_report_script), stream);
    end_page(stream);
}

void html_frame_write_still(FILE *stream, const char *title, const char *body)
{
    begin_page(stream, title, web_statement_style, NULL, false);
    fputs(body, stream);
    end_page(stream);
}

void html_frame_feedback(struct buffer *out, const char *title, const char *body)
{
    AUTO_FREE char *page = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&page, &size);
    if (!stream)
        abort();
    begin_page(stream, title, web_feedback_style, NULL, false);
    fputs(body, stream);
    end_page(stream);
    if (fclose(stream) != 0)
        abort();
    buffer_append(out, page, size);
}
