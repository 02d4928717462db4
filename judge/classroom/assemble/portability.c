/* Curly quotes, unusual blanks, conio.h and scanf_s. */
#include "classroom/assemble/portability.h"

#include <string.h>

#include "base/embed.h"
#include "source/lexer.h"

#define SECURE_FUNCTIONS " scanf_s fscanf_s sscanf_s printf_s fprintf_s "

EMBED(conio_text, "classroom/assemble/stand_ins/conio.h");
EMBED(secure_text, "classroom/assemble/stand_ins/secure.h");

static const struct stand_in conio = {"judge_conio.h", conio_text};
static const struct stand_in secure = {"judge_secure.h", secure_text};

/* The first token of each kind. One that was not seen has no text. */
struct unportable_code {
    struct lexeme curly_quote;
    struct lexeme blank;
    struct lexeme conio;
    struct lexeme secure;
    bool defines_secure;
};

void rewriting_release(struct rewriting *rewriting)
{
    buffer_release(&rewriting->text);
    ARRAY_RELEASE(&rewriting->stand_ins);
}

/* Inside a string they do no harm, unless one was meant to close it. */
static bool has_curly_quote(const struct lexeme *token)
{
    static const char *const quotes[] = {"\u2018", "\u2019", "\u201c", "\u201d", "\u201e"};
    for (size_t i = 0; i < COUNT_OF(quotes) && (token->kind == LEXEME_STRAY || token->unclosed);
         i++) {
        if (memmem(token->text, token->length, quotes[i], strlen(quotes[i])))
            return true;
    }
    return false;
}

/* A no-break space, or one of those from the en quad to the zero-width space. */
static bool is_unusual_blank(const struct lexeme *token)
{
    return token->kind == LEXEME_STRAY && (lexeme_among(token, " \u00a0 \u202f ") ||
                                           (token->length == strlen("\u2000") &&
                                            memcmp(token->text, "\u2000", token->length) >= 0 &&
                                            memcmp(token->text, "\u200b", token->length) <= 0));
}

static char *header_name(const struct lexeme *token)
{
    bool is_header = token->kind == LEXEME_HEADER && !token->unclosed;
    return is_header ? xstrndup(token->text + 1, token->length - 2) : NULL;
}

static void remember(struct lexeme *first, const struct lexeme *token)
{
    if (!first->text)
        *first = *token;
}

/* Finds the constructs in TEXT. Unless OUT is null, copies it there with conio.h replaced. */
static struct unportable_code scan(const struct student_file *file, const struct buffer *text,
                                   struct buffer *out)
{
    const char *copied = buffer_text(text);
    struct lexer lexer = lexer_start(file->dialect, copied, text->length);
    struct unportable_code constructs = {0};
    struct lexeme previous = {.text = ""};
    for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END; previous = token) {
        if (has_curly_quote(&token))
            remember(&constructs.curly_quote, &token);
        if (is_unusual_blank(&token))
            remember(&constructs.blank, &token);
        if (student_file_has_syntax(file, SYNTAX_C) && lexeme_among(&token, SECURE_FUNCTIONS)) {
            remember(&constructs.secure, &token);
            constructs.defines_secure |= lexeme_among(&previous, " define int ");
        }
        AUTO_FREE char *header = header_name(&token);
        if (!header || strcasecmp(header, "conio.h") != 0)
            continue;
        remember(&constructs.conio, &token);
        if (out) {
            buffer_append(out, copied, (size_t)(token.text - copied));
            buffer_printf(out, "\"%s\"", conio.name);
            copied = token.text + token.length;
        }
    }
    if (out)
        buffer_append(out, copied, (size_t)(lexer.end - copied));
    if (constructs.defines_secure)
        constructs.secure.text = NULL;
    return constructs;
}

static void explain(const struct unportable_code *constructs, const char *file, bool stand_ins,
                    struct strlist *explanations)
{
    if (constructs->curly_quote.text)
        strlist_addf(explanations,
                     "%s:%d: has curly quotes, as a word processor writes them; code needs "
                     "straight ones, \" and '",
                     file, constructs->curly_quote.line);
    if (constructs->blank.text)
        strlist_addf(explanations,
                     "%s:%d: has a no-break or other unusual space, as in code copied from a web "
                     "page; code needs plain ones",
                     file, constructs->blank.line);
    if (constructs->conio.text && !stand_ins)
        strlist_addf(explanations,
                     "%s:%d: conio.h comes only with Windows compilers; leave it out, and use "
                     "getchar in place of getch",
                     file, constructs->conio.line);
    int length = (int)constructs->secure.length;
    if (constructs->secure.text && !stand_ins)
        strlist_addf(explanations, "%s:%d: %.*s comes only with Microsoft's compiler; use %.*s",
                     file, constructs->secure.line, length, constructs->secure.text, length - 2,
                     constructs->secure.text);
}

/* Spares most files a second pass over their tokens. */
static bool may_have_constructs(const struct student_file *file)
{
    const char *text = buffer_text(&file->text);
    return file->dialect && (strstr(text, "\xe2\x80") || strstr(text, "\u00a0") ||
                             strcasestr(text, "conio") || strstr(text, "f_s"));
}

void portability_explain(const struct student_file *file, bool stand_ins,
                         struct strlist *explanations)
{
    if (!may_have_constructs(file))
        return;
    struct unportable_code constructs = scan(file, &file->text, NULL);
    explain(&constructs, file->name, stand_ins, explanations);
}

void rewriting_init(struct rewriting *rewriting, const struct student_file *file,
                    const struct buffer *text, struct strlist *notes)
{
    *rewriting = (struct rewriting){0};
    if (!may_have_constructs(file))
        return;
    AUTO(buffer) body = {0};
    struct unportable_code constructs = scan(file, text, &body);
    if (constructs.conio.text) {
        ARRAY_PUSH(&rewriting->stand_ins, &conio);
        strlist_addf(notes, "supplied a stand-in for conio.h to %s", file->name);
    }
    if (constructs.secure.text) {
        ARRAY_PUSH(&rewriting->stand_ins, &secure);
        strlist_addf(notes, "supplied a stand-in for %.*s to %s", (int)constructs.secure.length,
                     constructs.secure.text, file->name);
        buffer_printf(&rewriting->text, "#include \"%s\"\n#line 1\n", secure.name);
    }
    if (rewriting->stand_ins.count > 0)
        buffer_append(&rewriting->text, buffer_text(&body), body.length);
}
