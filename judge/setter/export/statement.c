/* Writes the statement and the attachments: as sources for problemtools, and otherwise finished. */
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "codec/charset.h"
#include "package/sources.h"
#include "package/statement.h"
#include "report/booklet.h"
#include "report/statement.h"
#include "setter/export/exporter.h"
#include "statement/latex_writer.h"

static int attach(struct exporter *exporter, const char *name, const char *path,
                  struct error *error)
{
    AUTO_FREE char *place = exporter_free_place(exporter, "attachments", name);
    if (!text_equal(path_name(place), name))
        strlist_addf(&exporter->notes, "the attachment %s is called %s", name, path_name(place));
    return exporter_copy(exporter, place, path, error);
}

static int write_attachments(struct exporter *exporter, const char *package, struct error *error)
{
    AUTO_FREE char *folder = package ? path_join(package, "attachments") : NULL;
    AUTO(program) files = {0};
    if (folder && path_is_folder(folder) &&
        sources_gather_data(&files, folder, "attachments", error) < 0)
        return -1;
    ARRAY_EACH (file, &files.files) {
        if (attach(exporter, file->name, file->path, error) < 0)
            return -1;
    }
    return 0;
}

/* A PDF that the package brings is what its authors want to be seen. Null if there is none. */
static char *find_pdf(const struct package *package)
{
    const char *path = package->materials.statement_path;
    if (!path || text_ends_with(path, ".pdf"))
        return xstrdup(path);
    AUTO_FREE char *stem = path_stem(path);
    AUTO_FREE char *name = xasprintf("%s.pdf", stem);
    char *beside = statement_find_file(package->problem, path, name);
    AUTO_FREE char *at_top = path_join(package->problem->path, "problem.pdf");
    return beside ? beside : path_is_file(at_top) ? TAKE(at_top) : NULL;
}

static int write_finished(struct exporter *exporter, struct error *error)
{
    const struct package *package = &exporter->package;
    AUTO_FREE char *pdf = find_pdf(package);
    if (pdf && !text_equal(pdf, package->materials.statement_path))
        strlist_addf(&exporter->notes, "the statement is its own %s; see that it is up to date",
                     path_name(pdf));
    if (pdf)
        return exporter_copy(exporter, "problem.pdf", pdf, error);

    AUTO(booklet) booklet = {.takes_only_programs = true};
    ARRAY_PUSH(&booklet.entries, {package->problem, &package->materials, exporter->limits.cpu_ns});
    AUTO_FREE char *page = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&page, &size);
    if (!stream)
        abort();
    int status = booklet_write_html(stream, &booklet, error);
    if (fclose(stream) != 0)
        abort();
    strlist_add_all(&exporter->notes, &booklet.warnings);
    return status < 0 ? -1 : exporter_write(exporter, "problem.html", page, size, 0644, error);
}

/* The code in "problem.sv.tex", or of the folder in Polygon's "russian/problem.tex". */
static char *language_of(const char *path)
{
    static const char *const folders[][2] = {
        {"arabic", "ar"},    {"chinese", "zh"},    {"french", "fr"},  {"german", "de"},
        {"italian", "it"},   {"japanese", "ja"},   {"korean", "ko"},  {"persian", "fa"},
        {"polish", "pl"},    {"portuguese", "pt"}, {"russian", "ru"}, {"spanish", "es"},
        {"ukrainian", "uk"}, {"vietnamese", "vi"}};
    AUTO_FREE char *stem = path_stem(path);
    if (text_starts_with(stem, "problem.") && stem[strlen("problem.")])
        return xstrdup(stem + strlen("problem."));
    AUTO_FREE char *folder = path_parent(path);
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (text_equal(path_name(folder), folders[i][0]))
            return xstrdup(folders[i][1]);
    }
    return xstrdup("en");
}

static char *title_in(const struct exporter *exporter, const char *language, const char *text)
{
    const struct node *name = node_get(node_get(&exporter->metadata.root, "name"), language);
    if (name && name->text)
        return xstrdup(name->text);
    char *own = exporter->titles.children.count > 0 ? statement_latex_title(text) : NULL;
    return own ? own : xstrdup(exporter->package.problem->title);
}

static int write_images(struct exporter *exporter, const char *path, const char *text,
                        struct error *error)
{
    AUTO(program) files = {0};
    AUTO(strlist) missing = {0};
    if (statement_list_files(exporter->package.problem, path, text, &files, &missing, error) < 0)
        return -1;
    ARRAY_EACH (name, &missing)
        strlist_addf(&exporter->notes,
                     "verifyproblem will miss the image %s, which is not beside the statement",
                     *name);
    ARRAY_EACH (file, &files.files) {
        if (text_ends_with(path, ".md") && !path_matches(file->name, "*.png *.jpg *.jpeg"))
            strlist_addf(&exporter->notes,
                         "verifyproblem will refuse the image %s; make it a PNG or a JPEG",
                         file->name);
        AUTO_FREE char *place = path_join("statement", file->name);
        if (exporter_copy(exporter, place, file->path, error) < 0)
            return -1;
    }
    return 0;
}

/* Does nothing if its language has a statement already. */
static int write_source(struct exporter *exporter, const char *path, struct error *error)
{
    AUTO_FREE char *language = language_of(path);
    if (node_get(&exporter->titles, language))
        return 0;
    AUTO(buffer) text = {0};
    AUTO(buffer) written = {0};
    if (statement_read_source(exporter->package.problem, path, &text, error) < 0)
        return -1;
    charset_mend(&text);
    AUTO_FREE char *title = title_in(exporter, language, buffer_text(&text));
    node_add_quoted(&exporter->titles, language, title);
    bool is_markdown = text_ends_with(path, ".md");
    if (is_markdown)
        buffer_assign(&written, &text);
    else
        latex_from_polygon(&written, buffer_text(&text), title);
    if (is_markdown && strpbrk(title, "\\{}$&#^_%"))
        strlist_add(&exporter->notes,
                    "problemtools reads the title as LaTeX, and may fail on its special signs");
    AUTO_FREE char *name = xasprintf("statement/problem.%s%s", language, path_extension(path));
    if (exporter_write_text(exporter, name, buffer_text(&written), error) < 0)
        return -1;
    return write_images(exporter, path, buffer_text(&text), error);
}

static int write_translations(struct exporter *exporter, const char *path, struct error *error)
{
    AUTO_FREE char *folder = path_parent(path);
    AUTO(strlist) names = {0};
    if (tree_list(folder, &names, error) < 0)
        return -1;
    ARRAY_EACH (name, &names) {
        AUTO_FREE char *other = path_join(folder, *name);
        AUTO_FREE char *stem = path_stem(*name);
        if (path_matches(*name, "*.md *.tex") &&
            path_matches(stem, "problem.?? problem.??? problem.?\?-??") &&
            write_source(exporter, other, error) < 0)
            return -1;
    }
    return 0;
}

/* problemtools demands a statement, and takes no PDF as one. */
static int write_stand_in(struct exporter *exporter, const char *pdf, struct error *error)
{
    const char *title = exporter->package.problem->title;
    AUTO(buffer) text = {0};
    latex_put_title(&text, title);
    buffer_append_text(&text,
                       pdf ? "\nThe statement is attached.\n" : "\nThere is no statement.\n");
    node_add_quoted(&exporter->titles, "en", title);
    strlist_add(&exporter->notes,
                pdf ? "a statement cannot be a PDF, so that has become an attachment"
                    : "there is no statement, so the package shows only the title and the samples");
    if (pdf && attach(exporter, path_name(pdf), pdf, error) < 0)
        return -1;
    return exporter_write_text(exporter, "statement/problem.en.tex", text.data, error);
}

int export_write_statement(struct exporter *exporter, struct error *error)
{
    const struct problem *problem = exporter->package.problem;
    const char *path = exporter->package.materials.statement_path;
    if (write_attachments(exporter, problem->path, error) < 0 ||
        write_attachments(exporter, problem->base_path, error) < 0)
        return -1;
    if (!exporter->target->uses_problemtools)
        return write_finished(exporter, error);
    if (!path || text_ends_with(path, ".pdf"))
        return write_stand_in(exporter, path, error);
    return write_source(exporter, path, error) < 0 ? -1 : write_translations(exporter, path, error);
}
