/* Tokens cover the source in order and know their lines; outlines and surveys name what is
 * there. */
#include "source/lexer.h"

#include "function/binding.h"
#include "package/function.h"
#include "source/outline.h"
#include "tests/fuzz/fuzz.h"

static int line_ends_in(const char *start, const char *end)
{
    int count = 0;
    for (const char *at = start; at < end; at++)
        count += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return count;
}

/* Returns the number of lines. */
static int check_tokens(const struct dialect *dialect, const struct buffer *source)
{
    struct lexer lexer = lexer_start(dialect, source->data, source->length);
    struct lexeme previous = {.text = source->data, .line = 1};
    const char *end = source->data + source->length;
    do {
        const char *before = lexer.next;
        struct lexeme token = lexer_next(&lexer);
        REQUIRE(token.text >= previous.text + previous.length && token.text + token.length <= end);
        REQUIRE(token.line == previous.line + line_ends_in(previous.text, token.text));
        REQUIRE(token.kind == LEXEME_END ? token.text == end : lexer.next > before);
        REQUIRE(token.length > 0 || token.kind == LEXEME_END || token.kind == LEXEME_DIRECTIVE);
        REQUIRE(!token.unclosed || token.kind == LEXEME_STRING || token.kind == LEXEME_HEADER);
        if (token.kind == LEXEME_KEYWORD || token.kind == LEXEME_IDENTIFIER) {
            AUTO_FREE char *word = xasprintf(" %.*s ", (int)token.length, token.text);
            REQUIRE((token.kind == LEXEME_KEYWORD) == (strstr(dialect->keywords, word) != NULL));
        }
        previous = token;
    } while (previous.kind != LEXEME_END);
    REQUIRE(lexer_next(&lexer).kind == LEXEME_END);
    return previous.line;
}

static bool holds(const struct buffer *source, const char *name)
{
    return !name || memmem(source->data, source->length, name, strlen(name));
}

static void check_outline(const struct dialect *dialect, const struct buffer *source)
{
    AUTO(outline) outline;
    outline_init(&outline, dialect, source->data, source->length);
    REQUIRE(outline.has_code || (!outline.has_main && outline.definitions.count == 0));
    REQUIRE(outline.definitions.count <= OUTLINE_MOST_NAMES);
    REQUIRE(outline.imports.count <= OUTLINE_MOST_NAMES);
    ARRAY_EACH (name, &outline.definitions)
        REQUIRE(**name && holds(source, *name));
    ARRAY_EACH (name, &outline.imports)
        REQUIRE(holds(source, *name));
    REQUIRE(holds(source, outline.public_type) && holds(source, outline.main_type));
    REQUIRE(!outline.main_type || outline.has_main);
}

static const struct signature *sample_signature(void)
{
    static const char yaml[] = "{class: Solution, name: describe sort, returns: 'string[]',"
                               " parameters: {cards: 'string[]', n: int}}";
    static struct signature signature;
    if (!signature_present(&signature)) {
        AUTO(document) document = {0};
        REQUIRE_OK(document_parse(&document, "judge.yaml", yaml, strlen(yaml), &error));
        REQUIRE_OK(function_read(&signature, &document.root, &error));
    }
    return &signature;
}

static void check_survey(const struct binding *binding, const struct buffer *text, int lines)
{
    const struct source source = {"a", "a", text->data, text->length, true};
    AUTO(survey) survey;
    survey_init(&survey, binding, sample_signature(), &(struct strlist){0}, &source, 1);
    const struct found_function *function = &survey.function;
    REQUIRE(holds(text, function->name) && holds(text, function->owner));
    REQUIRE(!function->name || (function->line >= 1 && function->line <= lines));
    REQUIRE(!survey.start.source || (survey.start.line >= 1 && survey.start.line <= lines));
    REQUIRE(!survey.only_tests || function->name);
}

static void fuzz(struct buffer *input)
{
    for (const struct binding *const *binding = bindings; *binding; binding++) {
        const struct dialect *dialect = binding_dialect(*binding);
        int lines = check_tokens(dialect, input);
        check_outline(dialect, input);
        check_survey(*binding, input, lines);
    }
}
