#include "codec/html.h"

#include <string.h>

#include "base/text.h"
#include "statement/mathml.h"
#include "statement/prose_html.h"
#include "tests/harness.h"

START_TEST(escapes_text_and_json)
{
    AUTO(buffer) out = {0};
    html_escape(&out, "<a b='\"'>&\0é", 13);
    ck_assert_str_eq(out.data, "&lt;a b=&#39;&quot;&#39;&gt;&amp;é");
    buffer_release(&out);
    html_escape_json(&out, "\"</script><\"", 12);
    ck_assert_str_eq(out.data, "\"\\u003c/script>\\u003c\"");
}

/* As `printf abc | openssl sha256 -binary | base64` has it. */
START_TEST(names_a_script_by_its_digest)
{
    AUTO_FREE char *source = html_policy_source("abc");
    ck_assert_str_eq(source, "'sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0='");
}

/* Without the `mrow` elements. */
static const char *const formulas[][2] = {
    {"", ""},
    {"1.5<x", "<mn>1.5</mn><mo>&lt;</mo><mi>x</mi>"},
    {"2^10", "<msup><mn>2</mn><mn>1</mn></msup><mn>0</mn>"},
    {"a^{2}_i \\le \\pi", "<msubsup><mi>a</mi><mi>i</mi><mn>2</mn></msubsup><mo>≤</mo><mi>π</mi>"},
    {"\\sum_i", "<munder><mo>∑</mo><mi>i</mi></munder>"},
    {"\\frac12-", "<mfrac><mn>1</mn><mn>2</mn></mfrac><mo>−</mo>"},
    {"\\sqrt[3]x", "<mroot><mi>x</mi><mn>3</mn></mroot>"},
    {"\\left\\lfloor(\\right.", "<mo>⌊</mo><mo stretchy=\"false\">(</mo><mo></mo>"},
    {"\\text{<b>\\%}\\odd", "<mtext>&lt;b&gt;%</mtext><mtext>\\odd</mtext>"},
    {"\\begin{bmatrix}1&2\\\\3\\end{bmatrix}",
     "<mo>[</mo><mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd></mtr>"
     "<mtr><mtd><mn>3</mn></mtd></mtr></mtable><mo>]</mo>"},
    {"}x\\frac{", "<mi>x</mi><mfrac></mfrac>"},
};

START_TEST(sets_formulas)
{
    AUTO(buffer) out = {0};
    mathml_from_latex(&out, formulas[_i][0], strlen(formulas[_i][0]), false);
    AUTO_FREE char *opened = text_replaced(out.data, "<mrow>", "");
    AUTO_FREE char *actual = text_replaced(opened, "</mrow>", "");
    AUTO_FREE char *expected = xasprintf("<math>%s</math>", formulas[_i][1]);
    ck_assert_str_eq(actual, expected);
}

static bool find_picture(struct gallery *gallery, const char *name, struct buffer *address)
{
    (void)gallery;
    const struct buffer bytes = {.data = (char[]){"hi"}, .length = 2};
    html_data_address(address, "image/png", &bytes);
    return text_equal(name, "a.png");
}

#define MARKDOWN prose_html_from_markdown
#define LATEX prose_html_from_latex
#define PICTURE "<img src=\"data:image/png;base64,aGk=\" "
#define X "<mrow><mi>x</mi></mrow></math>"

/* Without the line ends. */
static const struct {
    void (*convert)(struct buffer *out, const char *text, struct gallery *gallery);
    const char *text;
    const char *html;
} texts[] = {
    {MARKDOWN, "# A\n*b* `<c>` &le;", "<h2>A</h2><p><em>b</em> <code>&lt;c&gt;</code> &le;</p>"},
    {MARKDOWN, "<script>a</script>", "<p>&lt;script&gt;a&lt;/script&gt;</p>"},
    {MARKDOWN, "[a](javascript:b) [c](java&#115;cript:d) <data:e>",
     "<p><a>a</a> <a>c</a> <a>data:e</a></p>"},
    {MARKDOWN, "[a](HTTPS://b/?c&amp;\"d)", "<p><a href=\"HTTPS://b/?c&amp;&quot;d\">a</a></p>"},
    {MARKDOWN, "![*b\"c*](a.png)![](https://c/d.png)",
     "<p>" PICTURE "alt=\"b&quot;c\"><span class=\"faint\">[image: https://c/d.png]</span></p>"},
    {MARKDOWN, "3. $x$", "<ol start=\"3\"><li><math>" X "</li></ol>"},
    {MARKDOWN, "|a|\n|--:|", "<table><thead><tr><th class=\"right\">a</th></tr></thead></table>"},
    {LATEX, "", ""},
    {LATEX, "$", "<p><math><mrow></mrow></math></p>"},
    {LATEX, "\\section{<A>}``b''--{\\tt --}\\\\\\verb|<|\\&",
     "<h2>&lt;A&gt;</h2><p>“b”–<code>--</code><br><code>&lt;</code>&amp;</p>"},
    {LATEX, "\\href{javascript:a}{<b}\\includegraphics[c]{a.png}",
     "<p><a>&lt;b</a>" PICTURE "alt=\"a.png\"></p>"},
    {LATEX, "$x$\\[x\\]", "<p><math>" X "<math display=\"block\">" X "</p>"},
    {LATEX,
     "\\begin{enumerate}\\item a\\begin{itemize}\\item b\\end{itemize}\\item c\\end{enumerate}d",
     "<ol><li><p>a</p><ul><li><p>b</p></li></ul></li><li><p>c</p></li></ol><p>d</p>"},
    {LATEX, "\\begin{tabular}{ll}a&b\\\\c\\end{tabular}\\begin{verbatim}<d>\\end{verbatim}",
     "<table><tr><td>a</td><td>b</td></tr><tr><td>c</td></tr></table><pre>&lt;d&gt;</pre>"},
    {LATEX, "\\textbf<\\<\\item", "<p><strong>&lt;</strong>&lt;</p>"},
};

START_TEST(marks_up_prose)
{
    AUTO(buffer) out = {0};
    texts[_i].convert(&out, texts[_i].text, &(struct gallery){find_picture});
    AUTO_FREE char *html = text_replaced(buffer_text(&out), "\n", "");
    ck_assert_str_eq(html, texts[_i].html);
}

static const char *const openings[] = {"{",       "\\frac",         "x^{",
                                       "\\sqrt[", "\\begin{cases}", "\\textbf{"};

START_TEST(survives_deep_nesting)
{
    for (int in_formula = 0; in_formula < 2; in_formula++) {
        AUTO(buffer) text = {0};
        AUTO(buffer) out = {0};
        buffer_append_text(&text, in_formula ? "$" : "");
        for (int i = 0; i < 2000; i++)
            buffer_append_text(&text, openings[_i]);
        buffer_append_text(&text, " {}<b>");
        prose_html_from_latex(&out, text.data, &(struct gallery){find_picture});
        ck_assert_ptr_null(strstr(buffer_text(&out), "<b>"));
        ck_assert_uint_lt(out.length, 32 * text.length);
    }
}

START_TEST(stops_at_links_that_swell_a_statement)
{
    AUTO_FREE char *text = harness_pumped("[a]: http://«bbbb»\n\n«[a] »", 20000);
    AUTO(buffer) out = {0};
    prose_html_from_markdown(&out, text, &(struct gallery){find_picture});
    ck_assert_uint_le(out.length, 5 * MIB);
    ck_assert(text_ends_with(out.data, "its links hold over 4 MiB]</p>"));
}

SUITE("codec/html")
{
    ADD_TEST(escapes_text_and_json);
    ADD_TEST(names_a_script_by_its_digest);
    ADD_TEST(stops_at_links_that_swell_a_statement);
    ADD_TABLE_TEST(sets_formulas, formulas);
    ADD_TABLE_TEST(marks_up_prose, texts);
    ADD_TABLE_TEST(survives_deep_nesting, openings);
}
