/* Reads a formula by recursive descent. Each take_ function appends exactly one element, which is
 * what lets it be the argument of a fraction or a script. */
#include "statement/mathml.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "codec/columns.h"
#include "codec/html.h"

enum {
    MOST_DEPTH = 32
};

/* Lists of " NAME=SIGN ". */
static const char letters[] =
    " alpha=α beta=β gamma=γ delta=δ epsilon=ϵ varepsilon=ε zeta=ζ eta=η theta=θ iota=ι kappa=κ "
    "lambda=λ mu=μ nu=ν xi=ξ pi=π rho=ρ sigma=σ tau=τ phi=ϕ varphi=φ chi=χ psi=ψ omega=ω Gamma=Γ "
    "Delta=Δ Theta=Θ Lambda=Λ Pi=Π Sigma=Σ Phi=Φ Psi=Ψ Omega=Ω ell=ℓ infty=∞ emptyset=∅ "
    "varnothing=∅ dots=… ldots=… cdots=⋯ vdots=⋮ ddots=⋱ triangle=△ angle=∠ prime=′ ";
static const char operators[] =
    " le=≤ leq=≤ leqslant=≤ ge=≥ geq=≥ geqslant=≥ ne=≠ neq=≠ lt=< gt=> ll=≪ gg=≫ approx=≈ sim=∼ "
    "equiv=≡ cdot=⋅ times=× div=÷ pm=± mp=∓ ast=∗ circ=∘ oplus=⊕ otimes=⊗ land=∧ wedge=∧ lor=∨ "
    "vee=∨ neg=¬ lnot=¬ in=∈ notin=∉ subset=⊂ subseteq=⊆ supset=⊃ supseteq=⊇ cup=∪ cap=∩ "
    "setminus=∖ mid=∣ nmid=∤ perp=⊥ parallel=∥ forall=∀ exists=∃ to=→ rightarrow=→ leftarrow=← "
    "gets=← leftrightarrow=↔ Rightarrow=⇒ Leftarrow=⇐ Leftrightarrow=⇔ implies=⟹ iff=⟺ mapsto=↦ "
    "lfloor=⌊ rfloor=⌋ lceil=⌈ rceil=⌉ langle=⟨ rangle=⟩ lvert=| rvert=| vert=| lbrace={ rbrace=} "
    "sum=∑ prod=∏ int=∫ bigcup=⋃ bigcap=⋂ bigoplus=⨁ bmod=mod mod=mod colon=: ";
static const char number_sets[] = " N=ℕ Z=ℤ Q=ℚ R=ℝ C=ℂ ";
static const char fences[] = " pmatrix=() bmatrix=[] vmatrix=|| cases={ ";

/* In a template, #1 and #2 stand for arguments that are formulas, and #T for one that is text. */
static const struct construct {
    const char *names;
    const char *template;
} constructs[] = {
    {" frac dfrac tfrac ", "<mfrac>#1#2</mfrac>"},
    {" binom ", "<mrow><mo>(</mo><mfrac linethickness=\"0\">#1#2</mfrac><mo>)</mo></mrow>"},
    {" sqrt ", "<msqrt>#1</msqrt>"},
    {" overline bar ", "<mrow class=\"overline\">#1</mrow>"},
    {" hat widehat ", "<mover accent=\"true\">#1<mo>^</mo></mover>"},
    {" tilde ", "<mover accent=\"true\">#1<mo>~</mo></mover>"},
    {" vec ", "<mover accent=\"true\">#1<mo>→</mo></mover>"},
    {" pmod ", "<mrow><mtext>&nbsp;(mod&nbsp;</mtext>#1<mtext>)</mtext></mrow>"},
    {" mathbf boldsymbol ", "<mrow class=\"bold\">#1</mrow>"},
    {" mathit mathcal mathsf ", "#1"},
    {" text textrm textit textbf mbox mathrm operatorname ", "<mtext>#T</mtext>"},
    {" texttt mathtt ", "<mtext class=\"code\">#T</mtext>"},
    {" , : ; ", "<mspace width=\"0.17em\"></mspace>"},
    {" quad qquad ", "<mspace width=\"1em\"></mspace>"},
    {" ! \\ displaystyle textstyle limits nolimits big Big bigl bigr Bigl Bigr nonumber hline ",
     "<mrow></mrow>"},
};
static const char functions[] = " max min log ln lg exp gcd lcm sin cos tan arctan det deg lim ";

struct parser {
    const char *next;
    const char *end;
    int depth;
};

static void take_row(struct parser *parser, struct buffer *out, bool in_table);
static void take_atom(struct parser *parser, struct buffer *out, bool is_argument);

static bool comes_next(struct parser *parser, const char *text)
{
    while (parser->next < parser->end && isspace((unsigned char)*parser->next))
        parser->next++;
    size_t length = strlen(text);
    return (size_t)(parser->end - parser->next) >= length &&
           memcmp(parser->next, text, length) == 0;
}

static bool skip(struct parser *parser, const char *text)
{
    bool found = comes_next(parser, text);
    parser->next += found ? strlen(text) : 0;
    return found;
}

/* The sign that LIST has for NAME, or null. */
static char *find_sign(const char *list, const char *name)
{
    AUTO_FREE char *key = xasprintf(" %s=", name);
    const char *found = strstr(list, key);
    return found ? xstrndup(found + strlen(key), strcspn(found + strlen(key), " ")) : NULL;
}

static char *read_character(struct parser *parser)
{
    return character_take(&parser->next, parser->end);
}

/* After a backslash. */
static char *read_name(struct parser *parser)
{
    const char *start = parser->next;
    while (parser->next < parser->end && isalpha((unsigned char)*parser->next))
        parser->next++;
    return parser->next > start ? xstrndup(start, (size_t)(parser->next - start))
                                : read_character(parser);
}

/* An argument that is not a formula. Its spaces do not break, since MathML would trim them. */
static char *read_text(struct parser *parser)
{
    if (!skip(parser, "{"))
        return read_character(parser);
    struct buffer text = {0};
    for (int depth = 1; parser->next < parser->end;) {
        char character = *parser->next++;
        depth += (character == '{') - (character == '}');
        if (depth == 0)
            break;
        if (character == '\\' && parser->next < parser->end &&
            ispunct((unsigned char)*parser->next))
            buffer_append_char(&text, *parser->next++);
        else if (isspace((unsigned char)character))
            buffer_append_text(&text, "\u00a0");
        else if (!strchr("{}$", character))
            buffer_append_char(&text, character);
    }
    return buffer_take(&text);
}

static void take_construct(struct parser *parser, struct buffer *out, const char *template)
{
    for (const char *piece = template; *piece; piece++) {
        if (*piece != '#') {
            buffer_append_char(out, *piece);
        } else if (*++piece == 'T') {
            AUTO_FREE char *text = read_text(parser);
            html_escape_text(out, text);
        } else {
            take_atom(parser, out, true);
        }
    }
}

/* After "\sqrt[". */
static void take_root(struct parser *parser, struct buffer *out)
{
    const char *stop = memchr(parser->next, ']', (size_t)(parser->end - parser->next));
    struct parser index = {parser->next, stop ? stop : parser->end, parser->depth};
    parser->next = stop ? stop + 1 : parser->end;
    take_construct(parser, out, "<mroot>#1");
    take_row(&index, out, false);
    buffer_append_text(out, "</mroot>");
}

/* After "\begin". Every environment of a formula is some kind of table. */
static void take_table(struct parser *parser, struct buffer *out)
{
    AUTO_FREE char *name = read_text(parser);
    AUTO_FREE char *fence = find_sign(fences, name);
    if (text_equal(name, "array"))
        free(read_text(parser));
    bool aligned = text_equal(name, "cases") || text_starts_with(name, "align");
    buffer_printf(out, "<mrow><mo>%.1s</mo><mtable%s>", fence ? fence : "",
                  !aligned ? ""
                  : fence  ? " class=\"cases\""
                           : " class=\"aligned\"");
    do {
        buffer_append_text(out, "<mtr>");
        do {
            buffer_append_text(out, "<mtd>");
            take_row(parser, out, true);
            buffer_append_text(out, "</mtd>");
        } while (skip(parser, "&"));
        buffer_append_text(out, "</mtr>");
    } while (skip(parser, "\\\\") && !comes_next(parser, "\\end"));
    if (skip(parser, "\\end"))
        free(read_text(parser));
    buffer_printf(out, "</mtable><mo>%s</mo></mrow>", fence ? fence + 1 : "");
}

/* After "\left" or "\right". */
static void take_fence(struct parser *parser, struct buffer *out)
{
    AUTO_FREE char *name = skip(parser, "\\") ? read_name(parser) : read_character(parser);
    AUTO_FREE char *sign = find_sign(operators, name);
    html_element(out, "mo", sign ? sign : text_equal(name, ".") ? "" : name);
}

/* A bracket grows only after \left or \right. A bar would get the space of a relation. */
static void put_operator(struct buffer *out, const char *sign)
{
    bool is_bracket = strstr("()[]{}|⌊⌋⌈⌉⟨⟩", sign);
    html_element(out,
                 text_equal(sign, "|") ? "mi"
                 : is_bracket          ? "mo stretchy=\"false\""
                                       : "mo",
                 sign);
}

static void put_named_sign(struct buffer *out, const char *name)
{
    AUTO_FREE char *word = xasprintf(" %s ", name);
    AUTO_FREE char *letter = find_sign(letters, name);
    AUTO_FREE char *sign = find_sign(operators, name);
    if (letter) {
        html_element(out, "mi", letter);
    } else if (sign) {
        put_operator(out, sign);
    } else if (strstr(functions, word)) {
        html_element(out, "mo lspace=\"0.1em\" rspace=\"0.1em\"", name);
    } else if (isalpha((unsigned char)*name)) {
        AUTO_FREE char *written = xasprintf("\\%s", name);
        html_element(out, "mtext", written);
    } else if (isspace((unsigned char)*name)) {
        buffer_append_text(out, "<mtext>&nbsp;</mtext>");
    } else {
        put_operator(out, text_equal(name, "|") ? "‖" : name);
    }
}

/* After a backslash. */
static void take_command(struct parser *parser, struct buffer *out)
{
    AUTO_FREE char *name = read_name(parser);
    AUTO_FREE char *word = xasprintf(" %s ", name);
    const struct construct *construct = constructs;
    while (construct < constructs + COUNT_OF(constructs) && !strstr(construct->names, word))
        construct++;
    if (text_equal(name, "sqrt") && skip(parser, "[")) {
        take_root(parser, out);
    } else if (construct < constructs + COUNT_OF(constructs)) {
        take_construct(parser, out, construct->template);
    } else if (text_equal(name, "begin")) {
        take_table(parser, out);
    } else if (text_equal(name, "left") || text_equal(name, "right")) {
        take_fence(parser, out);
    } else if (text_equal(name, "mathbb")) {
        AUTO_FREE char *letter = read_text(parser);
        AUTO_FREE char *sign = find_sign(number_sets, letter);
        html_element(out, "mi", sign ? sign : letter);
    } else {
        put_named_sign(out, name);
    }
}

static bool is_digit_at(const struct parser *parser, size_t offset)
{
    return (size_t)(parser->end - parser->next) > offset &&
           isdigit((unsigned char)parser->next[offset]);
}

/* As in TeX, an argument without braces is one digit: 2^10 is not 1024. */
static void take_number(struct parser *parser, struct buffer *out, bool is_argument)
{
    const char *start = parser->next++;
    while (!is_argument &&
           (is_digit_at(parser, 0) || (is_digit_at(parser, 1) && *parser->next == '.')))
        parser->next++;
    buffer_printf(out, "<mn>%.*s</mn>", (int)(parser->next - start), start);
}

static void take_character(struct parser *parser, struct buffer *out)
{
    AUTO_FREE char *character = read_character(parser);
    if (*character == '~')
        buffer_append_text(out, "<mtext>&nbsp;</mtext>");
    else if (*character == '\'')
        html_element(out, "mi", "′");
    else if (isalpha((unsigned char)*character))
        html_element(out, "mi", character);
    else
        put_operator(out, *character == '-' ? "−" : character);
}

static void take_atom(struct parser *parser, struct buffer *out, bool is_argument)
{
    if (comes_next(parser, "}") || parser->next == parser->end) {
        buffer_append_text(out, "<mrow></mrow>");
        return;
    }
    bool may_nest = ++parser->depth <= MOST_DEPTH;
    if (skip(parser, "{,}")) { /* of 100{,}000 */
        html_element(out, "mtext", ",");
    } else if (may_nest && skip(parser, "{")) {
        take_row(parser, out, false);
        skip(parser, "}");
    } else if (may_nest && skip(parser, "\\")) {
        take_command(parser, out);
    } else if (is_digit_at(parser, 0)) {
        take_number(parser, out, is_argument);
    } else {
        take_character(parser, out);
    }
    parser->depth--;
}

/* An atom with its subscript and its superscript. */
static void take_term(struct parser *parser, struct buffer *out)
{
    static const char *const tags[2][4] = {{"", "msub", "msup", "msubsup"},
                                           {"", "munder", "mover", "munderover"}};
    AUTO(buffer) base = {0};
    AUTO(buffer) below = {0};
    AUTO(buffer) above = {0};
    bool has_limits = comes_next(parser, "\\sum") || comes_next(parser, "\\prod");
    if (comes_next(parser, "^") || comes_next(parser, "_"))
        buffer_append_text(&base, "<mrow></mrow>");
    else
        take_atom(parser, &base, false);
    skip(parser, "\\limits");
    for (int i = 0; i < 2; i++) {
        if (below.length == 0 && skip(parser, "_"))
            take_atom(parser, &below, true);
        else if (above.length == 0 && skip(parser, "^"))
            take_atom(parser, &above, true);
    }
    const char *tag = tags[has_limits][(below.length > 0) + 2 * (above.length > 0)];
    if (*tag)
        buffer_printf(out, "<%s>%s%s%s</%s>", tag, base.data, buffer_text(&below),
                      buffer_text(&above), tag);
    else
        buffer_append_text(out, base.data);
}

static void take_row(struct parser *parser, struct buffer *out, bool in_table)
{
    buffer_append_text(out, "<mrow>");
    while (!comes_next(parser, "}") && parser->next < parser->end &&
           !(in_table && (comes_next(parser, "&") || comes_next(parser, "\\\\") ||
                          comes_next(parser, "\\end"))))
        take_term(parser, out);
    buffer_append_text(out, "</mrow>");
}

void mathml_from_latex(struct buffer *out, const char *formula, size_t length, bool displayed)
{
    struct parser parser = {.next = formula, .end = formula + length};
    buffer_append_text(out, displayed ? "<math display=\"block\">" : "<math>");
    do
        take_row(&parser, out, false);
    while (skip(&parser, "}")); /* one too many */
    buffer_append_text(out, "</math>");
}
