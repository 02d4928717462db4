/* Lays out a problem, or a booklet of them, as a page of HTML. */
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/text.h"
#include "codec/escape.h"
#include "codec/html.h"
#include "model/quantity.h"
#include "report/booklet.h"
#include "report/html/frame.h"
#include "report/statement.h"
#include "report/text/overview.h"
#include "statement/prose_html.h"

enum {
    MOST_IMAGE_BYTES = 32 * MIB, /* of all the images together */
    HALF_PAGE_COLUMNS = 40,
};

/* In an `img` element an SVG runs no script and loads nothing. */
static const struct {
    const char *extension;
    const char *media_type;
} image_kinds[] = {
    {".png", "image/png"}, {".jpg", "image/jpeg"},  {".jpeg", "image/jpeg"},
    {".gif", "image/gif"}, {".webp", "image/webp"}, {".svg", "image/svg+xml"},
    {".pdf", "image/png"},
};

struct package_gallery {
    struct gallery gallery;
    struct booklet *booklet;
    const struct booklet_entry *entry;
    size_t room;
};

/* A browser shows no PDF as an image, but Poppler, if it is installed, can make one of it. */
static bool render_pdf(const char *path, size_t limit, struct buffer *png)
{
    AUTO(error) ignored = {0};
    AUTO(strlist) argv = {0};
    strlist_split(&argv, "timeout 20 pdftocairo -q -png -singlefile -cropbox -scale-to 1400", " ");
    strlist_add(&argv, path);
    strlist_add(&argv, "-");
    bool succeeded = false;
    return process_capture(&(struct process_request){.argv = &argv}, limit, png, &succeeded,
                           &ignored) == 0 &&
           succeeded && png->length < limit;
}

static bool read_image(struct package_gallery *images, const char *name, struct buffer *bytes)
{
    AUTO(error) ignored = {0};
    AUTO_FREE char *path =
        statement_find_file(images->entry->problem, images->entry->materials->statement_path, name);
    if (!path || file_size(path) > (int64_t)images->room ||
        (path_matches(name, "*.pdf") ? !render_pdf(path, images->room, bytes)
                                     : file_read(path, images->room, bytes, &ignored) < 0))
        return false;
    images->room -= bytes->length;
    return true;
}

/* LaTeX lets a name leave out its extension. */
static bool find_image(struct gallery *gallery, const char *name, struct buffer *address)
{
    struct package_gallery *images = (struct package_gallery *)gallery;
    for (size_t i = 0; i < COUNT_OF(image_kinds); i++) {
        const char *extension = image_kinds[i].extension;
        bool named = strcasecmp(path_extension(name), extension) == 0;
        AUTO_FREE char *file = xasprintf("%s%s", name, named ? "" : extension);
        AUTO(buffer) bytes = {0};
        if (read_image(images, file, &bytes)) {
            html_data_address(address, image_kinds[i].media_type, &bytes);
            return true;
        }
    }
    booklet_warn(images->booklet, images->entry, "the image %s cannot be shown", name);
    return false;
}

static void put_fact(struct buffer *body, const char *label, const char *value)
{
    buffer_printf(body, "<div><dt>%s</dt>", label);
    html_element(body, "dd", value);
    buffer_append_text(body, "</div>");
}

static void put_header(struct buffer *body, const struct problem *problem)
{
    AUTO_FREE char *type = overview_type(problem);
    AUTO_FREE char *time = overview_time_limit(problem);
    AUTO_FREE char *cases = xasprintf("%zu", problem->cases.count);
    html_element(body, "h1", problem->title);
    buffer_append_text(body, "<dl class=\"facts\">");
    put_fact(body, "Time limit", time);
    put_fact(body, "Memory limit", quantity_size(problem->limits.memory_bytes).text);
    put_fact(body, "Type", type);
    put_fact(body, "Cases", cases);
    if (signature_present(&problem->signature)) {
        AUTO_FREE char *function = signature_describe(&problem->signature);
        AUTO_FREE char *method = xasprintf("%s.%s", problem->signature.classes.items[0], function);
        put_fact(body, "A program, or", method);
    }
    buffer_append_text(body, "</dl>\n");
}

static int put_text(struct buffer *body, struct booklet *booklet, const struct booklet_entry *entry,
                    struct error *error)
{
    const struct problem *problem = entry->problem;
    const char *path = entry->materials->statement_path;
    AUTO_FREE char *excuse = statement_excuse(problem, path);
    if (excuse) {
        html_element(body, "p", excuse);
        booklet_warn(booklet, entry, "%s",
                     path ? "its statement is a PDF, which only LaTeX can take in"
                          : "there is no statement");
        return 0;
    }
    AUTO(buffer) text = {0};
    if (statement_read_text(problem, path, &text, error) < 0)
        return -1;
    struct package_gallery images = {{find_image}, booklet, entry, MOST_IMAGE_BYTES};
    if (text_ends_with(path, ".md"))
        prose_html_from_markdown(body, buffer_text(&text), &images.gallery);
    else
        prose_html_from_latex(body, buffer_text(&text), &images.gallery);
    return 0;
}

static bool has_long_line(const char *text)
{
    for (; *text; text += *text == '\n') {
        size_t length = strcspn(text, "\n");
        if (length > HALF_PAGE_COLUMNS)
            return true;
        text += length;
    }
    return false;
}

static int put_stream(struct buffer *body, const char *label, const char *path, bool *is_wide,
                      struct error *error)
{
    AUTO(buffer) text = {0};
    AUTO(buffer) shown = {0};
    int64_t unshown_bytes;
    if (!path)
        return 0;
    if (statement_read_sample(path, &text, &unshown_bytes, error) < 0)
        return -1;
    escape_text(&shown, buffer_text(&text), text.length);
    *is_wide |= has_long_line(buffer_text(&shown));

    /* HTML drops a line end that comes right after <pre>, so this one saves the sample's own. */
    buffer_printf(body, "<figure class=\"quotation\"><figcaption>%s</figcaption><pre>\n", label);
    html_escape_text(body, buffer_text(&shown));
    buffer_append_text(body, "</pre>");
    if (unshown_bytes > 0)
        buffer_printf(body, "<p class=\"faint small\">and %s more</p>",
                      quantity_size(unshown_bytes).text);
    buffer_append_text(body, "</figure>\n");
    return 0;
}

static int put_text_and_samples(struct buffer *body, struct booklet *booklet,
                                const struct booklet_entry *entry, struct error *error)
{
    const struct materials *materials = entry->materials;
    if (put_text(body, booklet, entry, error) < 0)
        return -1;
    ARRAY_EACH (sample, &materials->samples) {
        AUTO(buffer) streams = {0};
        bool is_wide = false;
        if (put_stream(&streams, "Interaction", sample->interaction_path, &is_wide, error) < 0 ||
            put_stream(&streams, "Input", sample->input_path, &is_wide, error) < 0 ||
            put_stream(&streams, "Output", sample->output_path, &is_wide, error) < 0)
            return -1;
        buffer_printf(body,
                      "<div class=\"sample%s\"><h2>Sample %td</h2>\n"
                      "<div class=\"streams\">\n%s</div></div>\n",
                      is_wide ? " wide" : "", sample - materials->samples.items + 1,
                      buffer_text(&streams));
    }
    return 0;
}

int statement_write_html(FILE *stream, const struct problem *problem,
                         const struct materials *materials, struct error *error)
{
    AUTO(buffer) body = {0};
    AUTO(booklet) booklet = {0}; /* its warnings say no more than the page does */
    ARRAY_PUSH(&booklet.entries, {.problem = problem, .materials = materials});
    buffer_append_text(&body, "<main>\n");
    put_header(&body, problem);
    if (put_text_and_samples(&body, &booklet, booklet.entries.items, error) < 0)
        return -1;
    buffer_append_text(&body, "</main>");
    html_frame_write_still(stream, problem->title, body.data);
    return 0;
}

static void put_cover(struct buffer *body, const struct booklet *booklet)
{
    buffer_append_text(body, "<section class=\"cover\">");
    html_element(body, "h1", booklet->title);
    buffer_append_text(body, "<table><tr><th></th><th>Problem</th><th class=\"right\">Time</th>"
                             "<th class=\"right\">Memory</th></tr>\n");
    ARRAY_EACH (entry, &booklet->entries) {
        AUTO_FREE char *letter = booklet_letter(booklet, entry);
        AUTO_FREE char *time = booklet_time_limit(entry);
        buffer_printf(body, "<tr><th>%s</th><td><a href=\"#%s\">", letter, letter);
        html_escape_text(body, entry->problem->title);
        buffer_printf(body,
                      "</a></td><td class=\"right\">%s</td><td class=\"right\">%s</td></tr>\n",
                      time ? time : "", quantity_size(entry->problem->limits.memory_bytes).text);
    }
    buffer_append_text(body, "</table></section>\n");
}

/* Contestants are not told the number of cases. */
static void put_booklet_header(struct buffer *body, const struct booklet *booklet,
                               const struct booklet_entry *entry)
{
    AUTO_FREE char *letter = booklet_letter(booklet, entry);
    AUTO_FREE char *time = booklet_time_limit(entry);
    AUTO_FREE char *function = booklet_function(booklet, entry);
    buffer_printf(body, "<article id=\"%s\">\n", letter);
    if (booklet->title)
        buffer_printf(body, "<p class=\"letter\">Problem %s</p>", letter);
    html_element(body, "h1", entry->problem->title);
    buffer_append_text(body, "<dl class=\"facts\">");
    if (time)
        put_fact(body, "Time limit", time);
    put_fact(body, "Memory limit", quantity_size(entry->problem->limits.memory_bytes).text);
    if (function)
        put_fact(body, "A program, or", function);
    buffer_append_text(body, "</dl>\n");
}

int booklet_write_html(FILE *stream, struct booklet *booklet, struct error *error)
{
    AUTO(buffer) body = {0};
    strlist_release(&booklet->warnings);
    buffer_append_text(&body, "<main>\n");
    if (booklet->title)
        put_cover(&body, booklet);
    ARRAY_EACH (entry, &booklet->entries) {
        put_booklet_header(&body, booklet, entry);
        if (put_text_and_samples(&body, booklet, entry, error) < 0)
            return -1;
        buffer_append_text(&body, "</article>\n");
    }
    buffer_append_text(&body, "</main>");
    const char *title = booklet->title ? booklet->title : booklet->entries.items->problem->title;
    html_frame_write_still(stream, title, body.data);
    return 0;
}
