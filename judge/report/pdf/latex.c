/* Lays out a booklet in LaTeX. Each problem has a folder for its files, named by its letter. */
#include <fcntl.h>
#include <string.h>
#include <sys/param.h>

#include "base/embed.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/escape.h"
#include "model/quantity.h"
#include "report/booklet.h"
#include "report/statement.h"
#include "statement/latex_writer.h"

EMBED(latex_preamble, "report/pdf/preamble.tex");

/* What fits into the boxes of a sample. */
enum {
    WHOLE_COLUMNS = 96,
    HALF_COLUMNS = 44,
    PAGE_LINES = 45,
};

struct sample_boxes {
    struct strlist arguments; /* for each, its label and its file */
    size_t columns;           /* of the widest */
    size_t lines;             /* of all together */
};

static void sample_boxes_release(struct sample_boxes *boxes)
{
    strlist_release(&boxes->arguments);
}

struct chapter {
    struct gallery gallery;
    struct booklet *booklet;
    const struct booklet_entry *entry;
    struct buffer *out;
    char *letter;
    char *folder;
    int files; /* that have been given a number */
};

static void chapter_release(struct chapter *chapter)
{
    free(chapter->letter);
    free(chapter->folder);
}

static void put_argument(struct buffer *out, const char *text)
{
    buffer_append_char(out, '{');
    latex_escape(out, text, strlen(text));
    buffer_append_char(out, '}');
}

static int copy_in(const struct chapter *chapter, const char *path, const char *name,
                   struct error *error)
{
    AUTO_FREE char *place = path_join(chapter->folder, name);
    return file_copy_at(path, AT_FDCWD, place, 0644, error);
}

static bool find_image(struct gallery *gallery, const char *name, struct buffer *address)
{
    struct chapter *chapter = (struct chapter *)gallery;
    const struct booklet_entry *entry = chapter->entry;
    AUTO_FREE char *path =
        statement_find_file(entry->problem, entry->materials->statement_path, name);
    AUTO(error) error = {0};
    buffer_printf(address, "image-%d%s", ++chapter->files, path_extension(name));
    if (path && path_matches(name, "*.png *.jpg *.jpeg *.pdf") &&
        copy_in(chapter, path, address->data, &error) == 0)
        return true;
    booklet_warn(chapter->booklet, entry, "the image %s cannot be shown", name);
    return false;
}

static int put_statement(struct chapter *chapter, struct error *error)
{
    const struct problem *problem = chapter->entry->problem;
    const char *path = chapter->entry->materials->statement_path;
    AUTO(buffer) text = {0};
    if (!path) {
        booklet_warn(chapter->booklet, chapter->entry, "there is no statement");
        return 0;
    }
    if (statement_read_text(problem, path, &text, error) < 0)
        return -1;
    if (text_ends_with(path, ".md")) {
        latex_from_markdown(chapter->out, buffer_text(&text), &chapter->gallery);
        return 0;
    }
    AUTO(program) files = {0};
    AUTO(strlist) missing = {0}; /* LaTeX knows better, and will say so */
    if (statement_list_files(problem, path, buffer_text(&text), &files, &missing, error) < 0)
        return -1;
    ARRAY_EACH (file, &files.files) {
        if (copy_in(chapter, file->path, file->name, error) < 0)
            return -1;
    }
    latex_from_polygon(chapter->out, buffer_text(&text), problem->title);
    return 0;
}

/* Breaks the lines that are too long for a page. Adds the size of TEXT to BOXES. */
static void fold_lines(struct buffer *out, const char *text, struct sample_boxes *boxes)
{
    size_t column = 0;
    for (; *text; text++) {
        bool begins_character = (*text & 0xc0) != 0x80;
        if (*text != '\n' && begins_character && column++ == WHOLE_COLUMNS) {
            buffer_append_text(out, "\n\xe2\x86\x92"); /* an arrow */
            column = 2;
            boxes->lines++;
        }
        boxes->columns = MAX(boxes->columns, column);
        boxes->lines += *text == '\n';
        column = *text == '\n' ? 0 : column;
        buffer_append_char(out, *text);
    }
}

/* A null PATH adds none. */
static int add_box(struct chapter *chapter, const char *label, const char *path,
                   struct sample_boxes *boxes, struct error *error)
{
    AUTO(buffer) text = {0};
    AUTO(buffer) shown = {0};
    AUTO(buffer) folded = {0};
    int64_t unshown_bytes;
    if (!path)
        return 0;
    if (statement_read_sample(path, &text, &unshown_bytes, error) < 0)
        return -1;
    escape_text(&shown, buffer_text(&text), text.length);
    if (unshown_bytes > 0)
        buffer_printf(&shown, "\n[and %s more]\n", quantity_size(unshown_bytes).text);
    fold_lines(&folded, shown.length > 0 ? shown.data : "\n", boxes);
    AUTO_FREE char *place = xasprintf("%s/sample-%d.txt", chapter->folder, ++chapter->files);
    strlist_addf(&boxes->arguments, "{%s}{%s/%s}", label, chapter->letter, path_name(place));
    return file_write_at(AT_FDCWD, place, folded.data, folded.length, 0644, error);
}

static int put_sample(struct chapter *chapter, const struct shown_sample *sample,
                      struct error *error)
{
    const char *const parts[][2] = {{"interaction", sample->interaction_path},
                                    {"input", sample->input_path},
                                    {"output", sample->output_path}};
    AUTO(sample_boxes) boxes = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        AUTO_FREE char *label = xasprintf("Sample %s %td", parts[i][0],
                                          sample - chapter->entry->materials->samples.items + 1);
        if (add_box(chapter, label, parts[i][1], &boxes, error) < 0)
            return -1;
    }
    bool fits_page = boxes.lines <= PAGE_LINES;
    if (boxes.arguments.count == 2 && fits_page && boxes.columns <= HALF_COLUMNS) {
        buffer_printf(chapter->out, "\\samplepair%s%s\n", boxes.arguments.items[0],
                      boxes.arguments.items[1]);
        return 0;
    }
    buffer_append_text(chapter->out, fits_page ? "\\begin{together}\n" : "");
    ARRAY_EACH (box, &boxes.arguments)
        buffer_printf(chapter->out, "\\sampletext%s\n", *box);
    buffer_append_text(chapter->out, fits_page ? "\\end{together}\n" : "");
    return 0;
}

static void put_head(const struct chapter *chapter)
{
    const struct problem *problem = chapter->entry->problem;
    AUTO_FREE char *time = booklet_time_limit(chapter->entry);
    AUTO_FREE char *function = booklet_function(chapter->booklet, chapter->entry);
    struct buffer *out = chapter->out;
    buffer_append_text(out, "\\problemhead{");
    if (chapter->booklet->title)
        buffer_printf(out, "Problem %s", chapter->letter);
    buffer_append_char(out, '}');
    put_argument(out, problem->title);
    buffer_append_char(out, '{');
    if (time)
        buffer_printf(out, "Time limit: %s\\qquad ", time);
    buffer_printf(out, "Memory limit: %s", quantity_size(problem->limits.memory_bytes).text);
    if (function) {
        buffer_append_text(out, "\\par A program, or \\texttt");
        put_argument(out, function);
    }
    buffer_append_text(out, "}\n\n");
}

static int put_chapter(struct chapter *chapter, struct error *error)
{
    const struct materials *materials = chapter->entry->materials;
    buffer_printf(chapter->out, "\\clearpage\\problemfolder{%s}\\phantomsection\\label{start%s}\n",
                  chapter->letter, chapter->letter);

    /* A finished statement has its own head and samples. */
    if (materials->statement_path && text_ends_with(materials->statement_path, ".pdf")) {
        buffer_printf(chapter->out, "\\includepdf[pages=-]{%s/statement.pdf}\n", chapter->letter);
        return copy_in(chapter, materials->statement_path, "statement.pdf", error);
    }
    put_head(chapter);
    buffer_append_text(chapter->out, "\\begingroup\n"); /* its macros are its own */
    if (put_statement(chapter, error) < 0)
        return -1;
    buffer_append_text(chapter->out, "\n\\par\\endgroup\n");
    ARRAY_EACH (sample, &materials->samples) {
        if (put_sample(chapter, sample, error) < 0)
            return -1;
    }
    return 0;
}

static void put_cover(struct buffer *out, const struct booklet *booklet)
{
    buffer_append_text(out, "\\thispagestyle{empty}\\vspace*{35mm}\n"
                            "{\\sffamily\\Huge\\bfseries\\centering");
    put_argument(out, booklet->title);
    buffer_append_text(out, "\\par}\\vspace{15mm}\n{\\sffamily\\renewcommand{\\arraystretch}{1.4}"
                            "\\begin{longtable}{lp{75mm}rrr}\n"
                            " & Problem & Time & Memory & Page \\\\ \\hline\n");
    ARRAY_EACH (entry, &booklet->entries) {
        AUTO_FREE char *letter = booklet_letter(booklet, entry);
        AUTO_FREE char *time = booklet_time_limit(entry);
        buffer_printf(out, "\\textbf{%s} & ", letter);
        put_argument(out, entry->problem->title);
        buffer_printf(out, " & %s & %s & \\pageref{start%s} \\\\\n", time ? time : "",
                      quantity_size(entry->problem->limits.memory_bytes).text, letter);
    }
    buffer_append_text(out, "\\end{longtable}}\n");
}

int booklet_write_latex(const char *folder, struct booklet *booklet, struct error *error)
{
    AUTO(buffer) out = {0};
    strlist_release(&booklet->warnings);
    buffer_printf(&out, "%s\n\\begin{document}\n", latex_preamble);
    if (booklet->title)
        put_cover(&out, booklet);
    ARRAY_EACH (entry, &booklet->entries) {
        AUTO(chapter) chapter = {.gallery.find = find_image,
                                 .booklet = booklet,
                                 .entry = entry,
                                 .out = &out,
                                 .letter = booklet_letter(booklet, entry)};
        chapter.folder = path_join(folder, chapter.letter);
        if (put_chapter(&chapter, error) < 0)
            return error_wrap(error, "%s", entry->problem->name);
    }
    buffer_append_text(&out, "\\end{document}\n");
    AUTO_FREE char *path = path_join(folder, "booklet.tex");
    return file_write_at(AT_FDCWD, path, out.data, out.length, 0644, error);
}
