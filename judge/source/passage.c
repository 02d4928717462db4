/* Tells the parts that the tokens of C and C++ play, by their neighbours. */
#include "source/passage.h"

#include "base/map.h"
#include "base/text.h"

#define OPENERS " ( [ { "
#define CLOSERS " ) ] } "
#define TYPE_WORDS                                                                              \
    " auto bool char const double float int long short signed unsigned void volatile __int128 " \
    "FILE string "

enum {
    LONGEST_TYPE = 128, /* in words; it bounds every look ahead or back */
};

const struct word *passage_at(const struct passage *passage, int index)
{
    static const struct word nothing = {.lexeme.text = "", .partner = -1, .enclosure = -1};
    bool inside = index >= 0 && (size_t)index < passage->words.count;
    return inside ? &passage->words.items[index] : &nothing;
}

bool passage_has(const struct passage *passage, int index, const char *words)
{
    return lexeme_among(&passage_at(passage, index)->lexeme, words);
}

static enum lexeme_kind kind_at(const struct passage *passage, int index)
{
    return passage_at(passage, index)->lexeme.kind;
}

int passage_skip(const struct passage *passage, int index)
{
    int partner = passage_at(passage, index)->partner;
    return (partner > index ? partner : index) + 1;
}

static void pair_brackets(struct passage *passage)
{
    int open = -1;
    for (int i = 0; kind_at(passage, i) != LEXEME_END; i++) {
        struct word *word = &passage->words.items[i];
        if (open >= 0 && passage_has(passage, i, CLOSERS)) {
            word->partner = open;
            passage->words.items[open].partner = i;
            open = passage->words.items[open].enclosure;
        }
        word->enclosure = open;
        word->in_assertion =
            passage_at(passage, open)->in_assertion ||
            passage_has(passage, open - 1, " assert static_assert _Static_assert ");
        if (passage_has(passage, i, OPENERS))
            open = i;
    }
}

static bool fits_in_template(const struct passage *passage, int index, bool has_defaults)
{
    if (kind_at(passage, index) != LEXEME_OPERATOR)
        return kind_at(passage, index) != LEXEME_END && !passage_has(passage, index, " and or ");
    if (passage_has(passage, index, " && "))
        return passage_has(passage, index + 1, " > >> , ... ");
    return passage_has(passage, index, " < > >> :: , * & ( [ + - / << ... ") ||
           (has_defaults && passage_has(passage, index, " = "));
}

/* The index of the bracket that closes the template which opens at START, or -1 if that is a
 * comparison. In doubt, as in `f(a < b, c > d)`, it is a template. */
static int find_template_end(const struct passage *passage, int start)
{
    bool declares = passage_has(passage, start - 1, " template ");
    if (!declares && kind_at(passage, start - 1) != LEXEME_IDENTIFIER &&
        !passage_has(passage, start - 1, " static_cast const_cast dynamic_cast reinterpret_cast "))
        return -1;
    int depth = 0;
    for (int i = start; i < start + LONGEST_TYPE && fits_in_template(passage, i, declares);
         i = passage_skip(passage, i)) {
        depth += passage_has(passage, i, " < ") - passage_has(passage, i, " > ") -
                 2 * passage_has(passage, i, " >> ");
        if (depth <= 0)
            return depth == 0 && kind_at(passage, i + 1) != LEXEME_NUMBER ? i : -1;
    }
    return -1;
}

static void mark_templates(struct passage *passage)
{
    for (int i = 0; kind_at(passage, i) != LEXEME_END; i++) {
        if (passage_at(passage, i)->in_template || !passage_has(passage, i, " < "))
            continue;
        for (int last = find_template_end(passage, i); last >= i; last--)
            passage->words.items[last].in_template = true;
    }
}

static char *text_of(const struct lexeme *lexeme)
{
    return xstrndup(lexeme->text, lexeme->length);
}

static void note_type(struct map *types, const struct lexeme *name, enum type_name_kind type)
{
    AUTO_FREE char *key = text_of(name);
    if (name->kind == LEXEME_IDENTIFIER)
        map_put(types, key, type);
}

/* What the words from FIRST up to END make of a name that stands for them. */
static enum type_name_kind alias_type(const struct passage *passage, int first, int end)
{
    for (int i = first; i < end; i++) {
        if (!passage_has(passage, i, " long int unsigned signed int64_t uint64_t std :: "))
            return TYPE_OTHER;
    }
    for (int i = first; i < end; i++) {
        if (passage_has(passage, i, " long int64_t uint64_t "))
            return TYPE_LONG_ALIAS;
    }
    return TYPE_OTHER;
}

static int find_semicolon(const struct passage *passage, int start)
{
    int index = start;
    for (int steps = 0; steps < LONGEST_TYPE && !passage_has(passage, index, " ; "); steps++)
        index = passage_skip(passage, index);
    return index;
}

static void find_types(const struct passage *passage, struct map *types)
{
    for (int i = 0; kind_at(passage, i) != LEXEME_END; i++) {
        const struct lexeme *next = &passage_at(passage, i + 1)->lexeme;
        if (passage_has(passage, i, " struct class union enum typename ")) {
            note_type(types, next, TYPE_OTHER);
        } else if (passage_has(passage, i, " using ") && passage_has(passage, i + 2, " = ")) {
            note_type(types, next, alias_type(passage, i + 3, find_semicolon(passage, i)));
        } else if (passage_has(passage, i, " typedef ")) {
            int name = find_semicolon(passage, i) - 1;
            note_type(types, &passage_at(passage, name)->lexeme, alias_type(passage, i + 1, name));
        }
    }
}

static void mark_types(struct passage *passage, const struct map *types)
{
    ARRAY_EACH (word, &passage->words) {
        AUTO_FREE char *text = text_of(&word->lexeme);
        size_t type = TYPE_NONE;
        if (!map_get(types, text, &type) &&
            (lexeme_among(&word->lexeme, TYPE_WORDS) || text_ends_with(text, "_t")))
            type = TYPE_OTHER;
        word->type = (enum type_name_kind)type;
    }
}

static bool continues_directive(const struct lexeme *lexeme)
{
    return lexeme->in_directive && lexeme->kind != LEXEME_DIRECTIVE;
}

static void add_word(struct passage *passage, struct lexeme lexeme)
{
    ARRAY_PUSH(&passage->words, {.lexeme = lexeme, .partner = -1});
}

/* Reads what follows "#define", and returns the token after it. */
static struct lexeme read_macro(struct passages *passages, struct lexer *lexer, struct map *types)
{
    const struct lexeme name = lexer_next(lexer);
    if (!continues_directive(&name))
        return name;
    struct passage body = {.is_macro = true};
    struct lexeme lexeme = lexer_next(lexer);
    bool in_parameters = lexeme_is(&lexeme, "(") && lexeme.text == name.text + name.length;
    for (; continues_directive(&lexeme); lexeme = lexer_next(lexer)) {
        if (!in_parameters)
            add_word(&body, lexeme);
        in_parameters &= !lexeme_is(&lexeme, ")");
    }
    if (alias_type(&body, 0, (int)body.words.count) == TYPE_LONG_ALIAS)
        note_type(types, &name, TYPE_LONG_ALIAS);
    ARRAY_PUSH(&passages->all, body);
    return lexeme;
}

void passages_init(struct passages *passages, const struct dialect *dialect, const char *text,
                   size_t length)
{
    *passages = (struct passages){0};
    ARRAY_PUSH(&passages->all, {0});
    AUTO(map) types = {0};
    struct lexer lexer = lexer_start(dialect, text, length);
    for (struct lexeme lexeme = lexer_next(&lexer); lexeme.kind != LEXEME_END;) {
        if (!lexeme.in_directive)
            add_word(passages->all.items, lexeme);
        bool defines = lexeme.kind == LEXEME_DIRECTIVE && lexeme_is(&lexeme, "define");
        lexeme = defines ? read_macro(passages, &lexer, &types) : lexer_next(&lexer);
    }
    ARRAY_EACH (passage, &passages->all) {
        pair_brackets(passage);
        if (dialect->templates || dialect->syntax == SYNTAX_JAVA)
            mark_templates(passage);
        find_types(passage, &types);
    }
    ARRAY_EACH (passage, &passages->all)
        mark_types(passage, &types);
}

void passages_release(struct passages *passages)
{
    ARRAY_EACH (passage, &passages->all)
        ARRAY_RELEASE(&passage->words);
    ARRAY_RELEASE(&passages->all);
}

bool passage_ends_condition(const struct passage *passage, int index)
{
    return passage_has(passage, index, " ) ") &&
           passage_has(passage, passage_at(passage, index)->partner - 1, " if for while switch ");
}

static bool ends_cast(const struct passage *passage, int index)
{
    int open = passage_at(passage, index)->partner;
    bool is_call = kind_at(passage, open - 1) == LEXEME_IDENTIFIER ||
                   passage_has(passage, open - 1, " sizeof alignof _Alignof ");
    return !is_call && (passage_at(passage, index - 1)->type != TYPE_NONE ||
                        passage_has(passage, index - 1, " * & "));
}

bool passage_is_binary(const struct passage *passage, int index)
{
    const struct word *left = passage_at(passage, index - 1);
    if (passage_has(passage, index - 1, " ) "))
        return !passage_ends_condition(passage, index - 1) && !ends_cast(passage, index - 1);
    if (left->lexeme.kind == LEXEME_IDENTIFIER)
        return left->type == TYPE_NONE;
    return left->lexeme.kind == LEXEME_NUMBER || left->lexeme.kind == LEXEME_STRING ||
           passage_has(passage, index - 1, " ] ++ -- true false this nullptr ");
}

/* Whether the colon at INDEX ends a label, as opposed to standing in `a ? b : c`. */
static bool ends_label(const struct passage *passage, int index)
{
    return passage_has(passage, index - 1, " default ") ||
           passage_has(passage, index - 2, " case ; { } ");
}

bool passage_starts_statement(const struct passage *passage, int index)
{
    if (!passage_has(passage, passage_at(passage, index)->enclosure, " { "))
        return false;
    if (passage_has(passage, index - 1, " : "))
        return ends_label(passage, index - 1);
    return passage_has(passage, index - 1, " ; { } else do ") ||
           passage_ends_condition(passage, index - 1);
}

bool passage_starts_declaration(const struct passage *passage, int index)
{
    if (kind_at(passage, index) != LEXEME_IDENTIFIER)
        return passage_at(passage, index)->type != TYPE_NONE;
    int next = index + 1;
    while (passage_at(passage, next)->in_template || passage_has(passage, next, " :: ") ||
           passage_has(passage, next - 1, " :: "))
        next++;
    return kind_at(passage, next) == LEXEME_IDENTIFIER ||
           passage_has(passage, next, " * & && const ");
}
