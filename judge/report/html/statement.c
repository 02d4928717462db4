/* Lays out a problem as a page of HTML. */
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/escape.h"
#include "codec/html.h"
#include "model/quantity.h"
#include "report/html/frame.h"
#include "report/statement.h"
#include "report/text/overview.h"
#include "statement/prose_html.h"

enum {
    MOST_IMAGE_BYTES = 32 * MIB /* of all the images together */
};

/* In an `img` element an SVG runs no script and loads nothing. */
static const struct {
    const char *extension;
    const char *media_type;
} image_kinds[] = {
    {".png", "image/png"}, {".jpg", "image/jpeg"},  {".jpeg", "image/jpeg"},
    {".gif", "image/gif"}, {".webp", "image/webp"}, {".svg", "image/svg+xml"},
};

struct package_gallery {
    struct gallery gallery;
    char *package; /* resolved, or null */
    char *folder;  /* of the statement */
    size_t room;
};

static void package_gallery_release(struct package_gallery *images)
{
    free(images->package);
    free(images->folder);
}

/* A page gets passed on, so a statement must not be able to bring a file from outside into it. */
static bool read_image(struct package_gallery *images, const char *name, struct buffer *bytes)
{
    AUTO(error) ignored = {0};
    AUTO_FREE char *path = path_join(images->folder, name);
    AUTO_FREE char *resolved = path_resolve(path, &ignored);
    if (!resolved || !images->package || !path_within(resolved, images->package) ||
        file_size(resolved) > (int64_t)images->room ||
        file_read(resolved, images->room, bytes, &ignored) < 0)
        return false;
    images->room -= bytes->length;
    return true;
}

/* LaTeX lets a name leave out its extension. */
static bool find_image(struct gallery *gallery, const char *name, struct buffer *address)
{
    for (size_t i = 0; i < COUNT_OF(image_kinds); i++) {
        const char *extension = image_kinds[i].extension;
        bool named = strcasecmp(path_extension(name), extension) == 0;
        AUTO_FREE char *file = xasprintf("%s%s", name, named ? "" : extension);
        AUTO(buffer) bytes = {0};
        if (read_image((struct package_gallery *)gallery, file, &bytes)) {
            html_data_address(address, image_kinds[i].media_type, &bytes);
            return true;
        }
    }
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

static int put_text(struct buffer *body, const struct problem *problem, const char *path,
                    struct error *error)
{
    AUTO_FREE char *excuse = statement_excuse(problem, path);
    if (excuse) {
        html_element(body, "p", excuse);
        return 0;
    }
    AUTO(buffer) text = {0};
    if (statement_read_text(problem, path, &text, error) < 0)
        return -1;
    AUTO(error) ignored = {0};
    AUTO(package_gallery) images = {.gallery.find = find_image,
                                    .package = path_resolve(problem->path, &ignored),
                                    .folder = path_parent(path),
                                    .room = MOST_IMAGE_BYTES};
    if (text_ends_with(path, ".md"))
        prose_html_from_markdown(body, buffer_text(&text), &images.gallery);
    else
        prose_html_from_latex(body, buffer_text(&text), &images.gallery);
    return 0;
}

static int put_stream(struct buffer *body, const char *label, const char *path, struct error *error)
{
    AUTO(buffer) text = {0};
    AUTO(buffer) shown = {0};
    int64_t unshown_bytes;
    if (!path)
        return 0;
    if (statement_read_sample(path, &text, &unshown_bytes, error) < 0)
        return -1;
    escape_text(&shown, buffer_text(&text), text.length);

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

int statement_write_html(FILE *stream, const struct problem *problem,
                         const struct materials *materials, struct error *error)
{
    AUTO(buffer) body = {0};
    buffer_append_text(&body, "<main>\n");
    put_header(&body, problem);
    if (put_text(&body, problem, materials->statement_path, error) < 0)
        return -1;
    ARRAY_EACH (sample, &materials->samples) {
        buffer_printf(&body, "<h2>Sample %td</h2>\n<div class=\"streams\">\n",
                      sample - materials->samples.items + 1);
        if (put_stream(&body, "Interaction", sample->interaction_path, error) < 0 ||
            put_stream(&body, "Input", sample->input_path, error) < 0 ||
            put_stream(&body, "Output", sample->output_path, error) < 0)
            return -1;
        buffer_append_text(&body, "</div>\n");
    }
    buffer_append_text(&body, "</main>");
    html_frame_write_still(stream, problem->title, body.data);
    return 0;
}
