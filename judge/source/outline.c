/* Outlines of source files: one reader for each syntax, each a single pass over the tokens. */
#include "source/outline.h"

#include "base/buffer.h"
#include "source/preprocessor.h"

static char *text_of(const struct lexeme *lexeme)
{
    return xstrndup(lexeme->text, lexeme->length);
}

static void add_name(struct strlist *names, const char *text, size_t length)
{
    if (names->count == OUTLINE_MOST_NAMES)
        return;
    AUTO_FREE char *name = xstrndup(text, length);
    strlist_add_unique(names, name);
}

static struct lexeme following(const struct lexer *lexer)
{
    struct lexer ahead = *lexer;
    return lexer_next(&ahead);
}

static bool is_followed_by(const struct lexer *lexer, const char *text)
{
    struct lexeme next = following(lexer);
    return lexeme_is(&next, text);
}

/* Follows brackets of every kind. One too many that closes is passed over. */
static void track_depth(const struct lexeme *lexeme, size_t *depth)
{
    if (lexeme->kind != LEXEME_OPERATOR)
        return;
    if (lexeme_among(lexeme, " ( [ { "))
        ++*depth;
    else if (*depth > 0 && lexeme_among(lexeme, " ) ] } "))
        --*depth;
}

/* A function is a name and a parenthesis at the top level, and then a brace before any `;`.
 * The flags and the headers are not known here, so only #if 0 hides one. */
static void outline_c(struct outline *outline, struct lexer *lexer)
{
    AUTO(preprocessor) preprocessor = {0};
    struct lexeme function = {0};
    size_t depth = 0;
    for (struct lexeme token;
         (token = preprocessor_next(&preprocessor, lexer)).kind != LEXEME_END;) {
        struct branch branch = preprocessor_branch(&preprocessor);
        if (branch.disabled)
            continue;
        if (token.kind == LEXEME_HEADER && *token.text == '"' && !token.unclosed)
            add_name(&outline->imports, token.text + 1, token.length - 2);
        if (token.in_directive)
            continue;
        if (depth == 0 && token.kind == LEXEME_IDENTIFIER && is_followed_by(lexer, "(")) {
            function = token;
        } else if (depth == 0 && function.text && lexeme_is(&token, "{")) {
            add_name(&outline->definitions, function.text, function.length);
            outline->has_main |= lexeme_is(&function, "main") && !branch.on_request;
        }
        outline->void_main |=
            depth == 0 && lexeme_is(&token, "void") && is_followed_by(lexer, "main");
        if (lexeme_among(&token, " ; { "))
            function.text = NULL;
        track_depth(&token, &depth);
    }
}

static char *read_dotted_name(struct lexer *lexer)
{
    struct buffer name = {0};
    for (struct lexeme part; (part = lexer_next(lexer)).kind == LEXEME_IDENTIFIER;) {
        buffer_append(&name, part.text, part.length);
        if (!is_followed_by(lexer, "."))
            return buffer_take(&name);
        buffer_append_char(&name, *lexer_next(lexer).text);
    }
    buffer_release(&name);
    return NULL;
}

static void read_package(struct outline *outline, struct lexer *lexer)
{
    outline->package = read_dotted_name(lexer);
    struct lexeme end = following(lexer);
    outline->package_end = (size_t)(end.text - lexer->start) + lexeme_is(&end, ";");
}

static void outline_java(struct outline *outline, struct lexer *lexer)
{
    struct lexeme type = {0};
    struct lexeme main_type = {0};
    bool is_public = false;
    size_t depth = 0;
    for (struct lexeme token; (token = lexer_next(lexer)).kind != LEXEME_END;) {
        track_depth(&token, &depth);
        if (lexeme_is(&token, "void") && is_followed_by(lexer, "main")) {
            outline->has_main = true;
            outline->is_compact |= depth == 0;
            if (depth == 1 && type.text && (!main_type.text || is_public))
                main_type = type;
        }
        if (depth > 0)
            continue;
        if (lexeme_among(&token, " public } ; "))
            is_public = lexeme_is(&token, "public");
        if (lexeme_is(&token, "package") && !outline->package)
            read_package(outline, lexer);
        if (!lexeme_among(&token, " class interface enum record ") ||
            following(lexer).kind != LEXEME_IDENTIFIER)
            continue;
        type = lexer_next(lexer);
        add_name(&outline->definitions, type.text, type.length);
        if (is_public && !outline->public_type)
            outline->public_type = text_of(&type);
    }
    outline->main_type = main_type.text ? text_of(&main_type) : NULL;
}

static void outline_python(struct outline *outline, struct lexer *lexer)
{
    bool declares = false; /* the statement at the top level only defines something */
    bool imports = false;
    struct lexeme previous = {.text = ""};
    size_t depth = 0;
    for (struct lexeme token; (token = lexer_next(lexer)).kind != LEXEME_END; previous = token) {
        if (depth == 0 && token.begins_line && !token.indented)
            declares = lexeme_among(&token, " def class async @ ");
        if (depth == 0 && (token.begins_line || lexeme_among(&previous, " ; : ")))
            imports = lexeme_among(&token, " import from ");
        if (imports && token.kind == LEXEME_IDENTIFIER && !lexeme_is(&previous, "as"))
            add_name(&outline->imports, token.text, token.length);
        if (!imports && !declares)
            outline->has_main |= previous.kind == LEXEME_IDENTIFIER && lexeme_is(&token, "(");
        track_depth(&token, &depth);
    }
}

void outline_init(struct outline *outline, const struct dialect *dialect, const char *text,
                  size_t length)
{
    static void (*const readers[])(struct outline *, struct lexer *) = {
        [SYNTAX_C] = outline_c,
        [SYNTAX_JAVA] = outline_java,
        [SYNTAX_PYTHON] = outline_python,
    };
    struct lexer lexer = lexer_start(dialect, text, length);
    *outline = (struct outline){.has_code = following(&lexer).kind != LEXEME_END};
    readers[dialect->syntax](outline, &lexer);
}

void outline_release(struct outline *outline)
{
    strlist_release(&outline->definitions);
    strlist_release(&outline->imports);
    free(outline->package);
    free(outline->public_type);
    free(outline->main_type);
    *outline = (struct outline){0};
}
