#include "statement/prose.h"

#include "base/text.h"
#include "statement/markdown_source.h"
#include "tests/harness.h"

/* Each block is the initial of its kind, its depth, any marker, and its text in brackets. */
static const struct {
    void (*convert)(struct prose *prose, const char *text);
    const char *text;
    const char *blocks;
} texts[] = {
    {prose_from_markdown, "", ""},
    {prose_from_markdown, "# A\n*b* `c`\nd &lt; <e>\n\n    f  g\n", "H0[A]P0[b c d < <e>]V0[f  g]"},
    {prose_from_markdown, "3. a\n   - b\n4. c\n", "P13.[a]P2-[b]P14.[c]"},
    {prose_from_markdown, "|a|b|\n|---|---|\n|1|2|\n", "R0[a\tb]R0[1\t2]"},
    {prose_from_markdown, "[a](b) ![c](d.png)", "P0[a <b> [image: c]]"},
    {prose_from_markdown, "$1 \\le n_{i} \\cdot \\pi \\leq 2^{k-1}$",
     "P0[1 <= n_i * pi <= 2^(k-1)]"},
    {prose_from_markdown, "$\\vert{}a\\vert{}$", "P0[|a|]"},
    {prose_from_latex, "", ""},
    {prose_from_latex, "\\problemname{N}\na % no\nb~5\\%\n\n\\section*{In}``\\emph{c}''",
     "P0[a b 5%]H0[In]P0[\"c\"]"},
    {prose_from_latex, "\\begin{itemize}\n\\item $\\frac{a}{2}$\n\\end{itemize}\\odd",
     "P1-[(a)/(2)]P0[\\odd]"},
    {prose_from_latex, "\\begin{tabular}{|l|l|}\\hline a&b\\\\\n1&2\\end{tabular}",
     "R0[a\tb]R0[1\t2]"},
    {prose_from_latex, "\\begin{Input}\\begin{verbatim}\n%  x\n\\end{verbatim}",
     "H0[Input]V0[%  x]"},
    {prose_from_latex, "\\textbf{a\\frac{\\", "P0[a()/()]"},
    {prose_from_latex, "\\frac éπ", "P0[(é)/(π)]"},
};

START_TEST(reduces_markup_to_blocks)
{
    AUTO(prose) prose = {0};
    AUTO(buffer) blocks = {0};
    texts[_i].convert(&prose, texts[_i].text);
    ARRAY_EACH (block, &prose.blocks) {
        AUTO_FREE char *text = text_trimmed(buffer_text(&block->text));
        buffer_printf(&blocks, "%c%d%s[%s]", "PHVR"[block->kind], block -> depth,
                      block -> marker ? block -> marker : "", text);
    }
    ck_assert_str_eq(buffer_text(&blocks), texts[_i].blocks);
}

START_TEST(stops_at_links_that_swell_a_statement)
{
    AUTO_FREE char *text = harness_pumped("[a]: «bbbb»\n\n«[a] »", 20000);
    AUTO(prose) prose = {0};
    prose_from_markdown(&prose, text);
    ck_assert_uint_eq(prose.blocks.count, 2);
    ck_assert_uint_le(prose.blocks.items[0].text.length, 5 * MIB);
    harness_assert_contains(prose.blocks.items[1].text.data, "the rest is left out");
}

static const char *const preparations[][2] = {
    {"a <!-- hint\n\nmore --> b\n<!-- open", "a  b\n<!-- open"},
    {"`<!-- a -->`\n```\n<!-- b -->\n```\n    <!-- c -->\n", NULL},
    {"| $|a_i| \\le 9$ | `$|$` |", "| $\\vert{}a_i\\vert{} \\le 9$ | `$|$` |"},
    {"|$5|$6| $7 | $x\\|y$ |\n$|a|$", NULL},
};

START_TEST(drops_comments_and_keeps_the_bars_of_a_formula)
{
    AUTO(buffer) text = {0};
    const char *const *row = preparations[_i];
    markdown_prepare(&text, row[0]);
    ck_assert_str_eq(text.data, row[1] ? row[1] : row[0]);
}

SUITE("statement/prose")
{
    ADD_TABLE_TEST(reduces_markup_to_blocks, texts);
    ADD_TABLE_TEST(drops_comments_and_keeps_the_bars_of_a_formula, preparations);
    ADD_TEST(stops_at_links_that_swell_a_statement);
}
