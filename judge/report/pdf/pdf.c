/* Has a browser or LaTeX make the PDF of a booklet, in a workspace. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/text.h"
#include "base/workspace.h"
#include "language/toolchain.h"
#include "report/booklet.h"

/* A statement is a program to LaTeX, and need not end. */
enum {
    MOST_TYPESETTING_SECONDS = 120,
    MOST_PDF_BYTES = 256 * MIB,
    KEPT_LOG_BYTES = 16 * MIB,
};

/* Runs PROGRAM, with the words of BEFORE and AFTER around it, and appends what it says to LOG. */
static int run_in(const char *folder, const char *before, const char *program, const char *after,
                  struct buffer *log, bool *succeeded, struct error *error)
{
    AUTO(strlist) argv = {0};
    strlist_split(&argv, "timeout --foreground --kill-after=5", " ");
    strlist_addf(&argv, "%d", MOST_TYPESETTING_SECONDS);
    strlist_split(&argv, before, " ");
    strlist_add(&argv, program);
    strlist_split(&argv, after, " ");
    const struct process_request request = {.argv = &argv, .folder = folder};
    return process_capture(&request, KEPT_LOG_BYTES, log, succeeded, error);
}

static int write_page(const char *path, struct booklet *booklet, struct error *error)
{
    FILE *page = fopen(path, "we");
    if (!page)
        return error_errno(error, "cannot write %s", path);
    int status = booklet_write_html(page, booklet, error);
    bool failed = ferror(page);
    return (fclose(page) != 0 || failed) && status == 0
               ? error_errno(error, "cannot write %s", path)
               : status;
}

/* The page has no script, and its policy lets it load nothing. The browser is kept from the network
 * too. Its own sandbox refuses to work for root. */
static int print_with_browser(const char *program, const char *folder, struct booklet *booklet,
                              struct error *error)
{
    AUTO_FREE char *path = path_join(folder, "booklet.html");
    AUTO_FREE char *arguments =
        xasprintf("--headless --disable-gpu --no-first-run --user-data-dir=profile "
                  "--disable-background-networking --disable-component-update "
                  "--disable-extensions --disable-dev-shm-usage --no-pdf-header-footer "
                  "--print-to-pdf-no-header --print-to-pdf=booklet.pdf %s booklet.html",
                  geteuid() == 0 ? "--no-sandbox" : "");
    AUTO(buffer) log = {0};
    bool succeeded = false;
    if (write_page(path, booklet, error) < 0 ||
        run_in(folder, "", program, arguments, &log, &succeeded, error) < 0)
        return -1;
    AUTO_FREE char *made = path_join(folder, "booklet.pdf");
    if (succeeded && path_is_file(made))
        return 0;
    AUTO(strlist) lines = {0};
    strlist_split(&lines, buffer_text(&log), "\n");
    return error_system(error, "%s made no PDF: %.200s", path_name(program),
                        lines.count > 0 ? *ARRAY_LAST(&lines) : "it gave no reason");
}

/* TeX begins an error with "! ", and then quotes the text up to it after "l.NUMBER". */
static int explain_latex_failure(const char *log, struct error *error)
{
    const char *cause = strstr(log, "\n! ");
    if (!cause)
        return error_system(error, "pdflatex failed, or ran for over %d s",
                            MOST_TYPESETTING_SECONDS);
    cause += strlen("\n! ");
    const char *line = strstr(cause, "\nl.");
    const char *quoted = line ? line + strcspn(line, " ") : "";
    return error_input(error, "pdflatex: %.*s%s%.*s", (int)strcspn(cause, "\n"), cause,
                       line ? " At:" : "", (int)strcspn(quoted, "\n"), quoted);
}

/* It may run no command, and open no file outside FOLDER but its own. The second pass fills in the
 * numbers of pages and figures. */
static int set_with_latex(const char *program, const char *folder, struct booklet *booklet,
                          struct error *error)
{
    if (booklet_write_latex(folder, booklet, error) < 0)
        return -1;
    for (int pass = 1; pass <= 2; pass++) {
        AUTO(buffer) log = {0};
        bool succeeded = false;
        if (run_in(folder, "env openin_any=p openout_any=p max_print_line=1000", program,
                   "-no-shell-escape -interaction=nonstopmode -halt-on-error booklet.tex", &log,
                   &succeeded, error) < 0)
            return -1;
        if (!succeeded)
            return explain_latex_failure(buffer_text(&log), error);
    }
    return 0;
}

static const struct {
    const char *programs;
    int (*make)(const char *program, const char *folder, struct booklet *booklet,
                struct error *error);
} typesetters[] = {
    [TYPESETTER_BROWSER] = {"chromium chromium-browser google-chrome google-chrome-stable "
                            "microsoft-edge",
                            print_with_browser},
    [TYPESETTER_LATEX] = {"pdflatex", set_with_latex},
};

static char *find_program(enum typesetter typesetter)
{
    AUTO(strlist) names = {0};
    strlist_split(&names, typesetters[typesetter].programs, " ");
    char *path = NULL;
    for (size_t i = 0; !path && i < names.count; i++)
        path = toolchain_search(names.items[i]);
    return path;
}

static int write_with(FILE *stream, struct booklet *booklet, enum typesetter typesetter,
                      struct error *error)
{
    AUTO_FREE char *program = find_program(typesetter);
    if (!program)
        return error_system(error, "%s is not on PATH",
                            typesetter == TYPESETTER_LATEX ? "pdflatex" : "Chromium or Chrome");
    AUTO(workspace) workspace = {0};
    if (workspace_init(&workspace, NULL, error) < 0 ||
        typesetters[typesetter].make(program, workspace.path, booklet, error) < 0)
        return -1;
    AUTO_FREE char *path = path_join(workspace.path, "booklet.pdf");
    AUTO(buffer) pdf = {0};
    if (file_read(path, MOST_PDF_BYTES, &pdf, error) < 0)
        return -1;
    fwrite(buffer_text(&pdf), 1, pdf.length, stream);
    return 0;
}

/* Only LaTeX knows a statement's macros, and can take in one that is a PDF. */
static bool suits_latex(const struct booklet *booklet)
{
    ARRAY_EACH (entry, &booklet->entries) {
        const char *path = entry->materials->statement_path;
        if (path && !text_ends_with(path, ".md"))
            return true;
    }
    return false;
}

int booklet_write_pdf(FILE *stream, struct booklet *booklet, enum typesetter typesetter,
                      struct error *error)
{
    if (typesetter != TYPESETTER_ANY)
        return write_with(stream, booklet, typesetter, error);
    AUTO_FREE char *browser = find_program(TYPESETTER_BROWSER);
    AUTO_FREE char *latex = find_program(TYPESETTER_LATEX);
    if (!browser && !latex)
        return error_system(error, "a PDF needs Chromium, Chrome or pdflatex on PATH; or give "
                                   "--format html, and print that page from any browser");
    bool latex_first = latex && (!browser || suits_latex(booklet));
    if (write_with(stream, booklet, latex_first ? TYPESETTER_LATEX : TYPESETTER_BROWSER, error) ==
        0)
        return 0;
    AUTO(error) second = {0};
    if (!browser || !latex ||
        write_with(stream, booklet, latex_first ? TYPESETTER_BROWSER : TYPESETTER_LATEX, &second) <
            0)
        return -1;
    strlist_addf(&booklet->warnings, "%s made the PDF, after this: %s",
                 path_name(latex_first ? browser : latex), error->message);
    error_release(error);
    return 0;
}
