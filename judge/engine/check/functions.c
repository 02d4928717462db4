/* The checks that some functions are defined, and that others are not used. */
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "base/map.h"
#include "base/text.h"
#include "engine/check/own_symbols.h"
#include "engine/run/sanitized_run.h"
#include "source/token_list.h"

static const char *last_part(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

static bool is_macro(const struct user_code *code, const char *name)
{
    ARRAY_EACH (file, &code->files) {
        struct lexer lexer =
            lexer_start(code->dialect, buffer_text(&file->text), file->text.length);
        struct lexeme before = {.text = ""};
        for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END; before = token) {
            if (before.kind == LEXEME_DIRECTIVE && lexeme_is(&before, "define") &&
                lexeme_is(&token, name))
                return true;
        }
    }
    return false;
}

static bool has_body(const struct token_list *tokens, const char *name)
{
    for (const struct lexeme *token = tokens->all.items; token->kind != LEXEME_END;) {
        bool is_named = lexeme_is(token, name) && lexeme_is(token + 1, "(");
        const struct lexeme *after = is_named ? token_step(token + 1, NULL) : token;
        while (is_named && lexeme_among(after, " const noexcept override final "))
            after++;
        if (is_named && lexeme_among(after, " { -> "))
            return true;
        token = lexeme_is(token, "(") ? token_step(token, NULL) : token + 1;
    }
    return false;
}

/* An inline function or a template that nothing calls leaves no trace in a program. */
static bool is_defined_unused(const struct check_run *run, const struct user_code *code,
                              const char *name)
{
    const struct recipe *recipe = &run->submission->build->recipe;
    if (!language_is_c_like(recipe->toolchain->language) || is_macro(code, name))
        return false;
    ARRAY_EACH (file, &code->files) {
        const struct source source = {.text = buffer_text(&file->text),
                                      .length = file->text.length};
        AUTO(token_list) tokens;
        token_list_init(&tokens, code->dialect, &source, recipe_flags(recipe));
        bool may_vanish = code->dialect->templates || strstr(source.text, "inline");
        if (may_vanish && !tokens.doubtful &&
            language_takes(recipe->toolchain->language, file->name) && has_body(&tokens, name))
            return true;
    }
    return false;
}

static char *describe_missing(const struct symbols *symbols, const char *written, const char *name)
{
    ARRAY_EACH (symbol, &symbols->all) {
        if (symbol->role == SYMBOL_DEFINED && strcasecmp(last_part(symbol->name), name) == 0)
            return xasprintf("`%s` is not defined, but `%s` is", written, last_part(symbol->name));
    }
    return xasprintf("`%s` is not defined", written);
}

static void conclude(struct check_run *run, const struct strlist *complaints)
{
    check_run_conclude_take(run, complaints->count == 0,
                            complaints->count > 0 ? strlist_join(complaints, "; ") : NULL);
}

int check_defines(struct check_run *run, struct error *error)
{
    AUTO(symbols) symbols = {0};
    AUTO(strlist) complaints = {0};
    AUTO(user_code) code = user_code_of(run->submission);
    if (own_symbols_find(run, &symbols, error) < 0)
        return -1;
    ARRAY_EACH (written, &run->check->names) {
        AUTO_FREE char *name = symbol_name_from(*written);
        bool found = false;
        ARRAY_EACH (symbol, &symbols.all)
            found = found || (symbol->role == SYMBOL_DEFINED && symbol_is(symbol, name));
        if (!found && !is_defined_unused(run, &code, last_part(name)))
            strlist_add_take(&complaints, describe_missing(&symbols, *written, name));
    }
    conclude(run, &complaints);
    return 0;
}

/* The first place in FILE, or in any if that is null, where the code has the word NAME. */
static struct source_location find_word(const struct user_code *code, const char *in_file,
                                        const char *name)
{
    ARRAY_EACH (file, &code->files) {
        if (in_file && !text_equal(file->name, in_file))
            continue;
        struct lexer lexer =
            lexer_start(code->dialect, buffer_text(&file->text), file->text.length);
        for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END;) {
            if (lexeme_is(&token, name))
                return (struct source_location){file, token.line};
        }
    }
    return (struct source_location){0};
}

/* A program may use what it has defined itself, whatever that is called. In Java, that includes the
 * methods which one of its classes inherits from another. */
static bool is_own(const struct symbol *use, const struct map *defined, const struct map *members)
{
    const char *member = last_part(use->name);
    AUTO_FREE char *owner =
        xstrndup(use->name, (size_t)(member - use->name - (member > use->name)));
    return map_get(defined, use->name, NULL) ||
           (map_get(defined, owner, NULL) && map_get(members, member, NULL));
}

static char *describe_use(const struct symbol *use, const struct user_code *code,
                          const char *written, const char *name)
{
    struct source_location word = {0};
    if (use->role == SYMBOL_IMPLIED && !(word = find_word(code, use->file, last_part(name))).file)
        return NULL;
    if (use->line > 0)
        return xasprintf("%s:%" PRId64 ": uses `%s`", use->file, use->line, written);
    return xasprintf("%s: uses `%s`", word.file ? word.file->name : use->file, written);
}

int check_forbids(struct check_run *run, struct error *error)
{
    AUTO(symbols) symbols = {0};
    AUTO(map) defined = {0};
    AUTO(map) members = {0};
    AUTO(strlist) complaints = {0};
    AUTO(user_code) code = user_code_of(run->submission);
    if (own_symbols_find(run, &symbols, error) < 0)
        return -1;
    ARRAY_EACH (symbol, &symbols.all) {
        if (symbol->role == SYMBOL_DEFINED) {
            map_put(&defined, symbol->name, 0);
            map_put(&members, last_part(symbol->name), 0);
        }
    }
    ARRAY_EACH (written, &run->check->names) {
        AUTO_FREE char *name = symbol_name_from(*written);
        char *complaint = NULL;
        ARRAY_EACH (use, &symbols.all) {
            /* Python's lister has left out what is the program's own. */
            bool is_foreign =
                use->role != SYMBOL_DEFINED &&
                (code.dialect->syntax == SYNTAX_PYTHON || !is_own(use, &defined, &members));
            if (!complaint && is_foreign && symbol_is(use, name))
                complaint = describe_use(use, &code, *written, name);
        }
        if (complaint)
            strlist_add_take(&complaints, complaint);
    }
    conclude(run, &complaints);
    return 0;
}
