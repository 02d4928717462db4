/* The table of the commands that problem statements use. */
#include "statement/latex_commands.h"

#include <string.h>

#include "base/memory.h"

static const struct latex_command commands[] = {
    {" textsc textrm text mathrm mathbf mathit mathtt mathcal mathbb operatorname mbox ", 1, "#1",
     NULL},
    {" textbf ", 1, "#1", "<strong>#1</strong>"},
    {" textit emph ", 1, "#1", "<em>#1</em>"},
    {" texttt t ", 1, "#1", "<code>#1</code>"},
    {" underline ", 1, "#1", "<u>#1</u>"},
    {" caption ", 1, "#1", "<br><span class=\"faint small\">#1</span>"},
    {" url ", 1, "#1", "@1#1</a>"},
    {" href ", 2, "#2 <#1>", "@1#2</a>"},
    {" includegraphics ", 1, "[image: #1]", "!1"},
    {" illustration ", 3, "[image: #3]", "<span class=\"illustration\">!2#3</span>"},
    {" bf it tt em small large Large footnotesize noindent left right centering displaystyle hline "
     "newpage medskip bigskip smallskip nextsample remainingsamples limits Example Examples ",
     0, "", NULL},
    {" problemname label vspace hspace cline ", 1, "", NULL},
    {" exmp exmpfile ", 2, "", NULL}, /* Polygon's samples, which are shown from its tests */
    {" frac dfrac tfrac ", 2, "(#1)/(#2)", NULL},
    {" sqrt ", 1, "sqrt(#1)", NULL},
    {" footnote ", 1, " (#1)", NULL},
    {" le leq leqslant ", 0, "<=", "≤"},
    {" ge geq geqslant ", 0, ">=", "≥"},
    {" ne neq ", 0, "!=", "≠"},
    {" lt ", 0, "<", "&lt;"},
    {" gt ", 0, ">", "&gt;"},
    {" vert lvert rvert ", 0, "|", NULL},
    {" cdot times ", 0, "*", NULL},
    {" dots ldots cdots textellipsis ", 0, "...", "…"},
    {" to rightarrow ", 0, "->", "→"},
    {" pm ", 0, "+-", "±"},
    {" quad qquad ", 0, " ", NULL},
};

const struct latex_command *latex_command_find(const char *name)
{
    AUTO_FREE char *word = xasprintf(" %s ", name);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strstr(commands[i].names, word))
            return &commands[i];
    }
    return NULL;
}

const char *latex_polygon_heading(const char *name)
{
    static const char *const headings[][2] = {
        {"InputFile", "Input"}, {"OutputFile", "Output"},       {"Note", "Note"},
        {"Notes", "Notes"},     {"Interaction", "Interaction"}, {"Scoring", "Scoring"}};
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        if (strcmp(name, headings[i][0]) == 0)
            return headings[i][1];
    }
    return NULL;
}
