#include "statement/latex_writer.h"

#include "base/text.h"
#include "tests/harness.h"

static bool find_png(struct gallery *gallery, const char *name, struct buffer *address)
{
    (void)gallery;
    buffer_append_text(address, "1.png");
    return text_ends_with(name, ".png");
}

static const char *const markdown[][2] = {
    {"", ""},
    {"## In\n*a* **b** $x_1$", "\\section*{In}\n\\emph{a} \\textbf{b} \\(x_1\\)\n\n"},
    {"\\input{x} 5% & #_^", "\\textbackslash{}input\\{x\\} 5\\% \\& \\#\\_\\textasciicircum{}\n\n"},
    {"`a  --'`", "\\texttt{a\\ \\ {}-{}-\\textquotesingle{}}\n\n"},
    {"- [a]", "\\begin{itemize}\n\\item {}[a{}]\n\\end{itemize}\n\n"},
    {"![no](a.png) ![](b.svg) &le;", "\\fittedimage{1.png} {}[image: b.svg{}] \\(\\le\\)\n\n"},
    {"|a|b|\n|---|---|\n|1|2|\n",
     "\\begin{center}\\begin{tabular}{|*{2}{l|}}\\hline\n\\textbf{a} & \\textbf{b} \\\\ \\hline\n"
     "1 & 2 \\\\ \\hline\n\\end{tabular}\\end{center}\n\n"},
};

START_TEST(writes_markdown_as_latex)
{
    AUTO(buffer) latex = {0};
    latex_from_markdown(&latex, markdown[_i][0], &(struct gallery){find_png});
    ck_assert_str_eq(buffer_text(&latex), markdown[_i][1]);
}
END_TEST

#define HEAD "\\begin{problem}{A {b\\}}}{in}{out} {1 s}{1 MB}"
#define TITLE "\\problemname{A \\& B}\n"

static const char *const polygon[][2] = {
    {"\\problemname{X} \\t{a} \\Note", "\\problemname{X} \\t{a} \\Note"},
    {HEAD "\\t{a} \\times \\\\Note\\end{problem}b", TITLE "\\texttt{a} \\times \\\\Note"},
    {HEAD "\\InputFile a\\Examples\\begin{example}\\exmp{1}{2}\\end{example}\\Note b",
     TITLE "\\section*{Input} a\\section*{Note} b"},
    {"\\begin{problem}{a", TITLE},
    {HEAD "\\begin{example}", TITLE},
    {HEAD "\\", TITLE "\\"},
};

START_TEST(replaces_the_markup_of_polygon)
{
    AUTO(buffer) latex = {0};
    latex_from_polygon(&latex, polygon[_i][0], "A & B");
    ck_assert_str_eq(buffer_text(&latex), polygon[_i][1]);
}
END_TEST

SUITE("statement/latex_writer")
{
    ADD_TABLE_TEST(writes_markdown_as_latex, markdown);
    ADD_TABLE_TEST(replaces_the_markup_of_polygon, polygon);
}
