/* Each rule looks at one word in its passage, and proposes the edits that begin there. */
#include "source/edits.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "source/passage.h"

enum {
    LONGEST_REACH = 256,      /* in words; it bounds every look ahead or back */
    LEAST_ROUND_NUMBER = 100, /* from here on a constant may also lose its last digit */
};

/* The word under consideration. */
struct edit_site {
    struct edits *edits;
    const char *source;
    const struct passage *passage;
    int index;
};

enum operator_position {
    ANYWHERE,
    AFTER_OPERAND,
    BEFORE_ARGUMENTS,
    BEFORE_NAME, /* before a literal, `== 0` and `<= 0` are too often the same */
};

static const struct swap {
    const char *from;
    const char *to[2];
    enum edit_kind kind;
    enum operator_position setting;
} swaps[] = {
    {"<", {"<=", ">"}, EDIT_COMPARISON, ANYWHERE},
    {"<=", {"<", ">="}, EDIT_COMPARISON, ANYWHERE},
    {">", {">=", "<"}, EDIT_COMPARISON, ANYWHERE},
    {">=", {">", "<="}, EDIT_COMPARISON, ANYWHERE},
    {"==", {"!="}, EDIT_COMPARISON, ANYWHERE},
    {"!=", {"=="}, EDIT_COMPARISON, ANYWHERE},
    {"==", {"<=", ">="}, EDIT_COMPARISON, BEFORE_NAME},
    {"!=", {"<", ">"}, EDIT_COMPARISON, BEFORE_NAME},
    {"+", {"-"}, EDIT_OPERATOR, AFTER_OPERAND},
    {"-", {"+"}, EDIT_OPERATOR, AFTER_OPERAND},
    {"*", {"+"}, EDIT_OPERATOR, AFTER_OPERAND},
    {"/", {"*"}, EDIT_OPERATOR, ANYWHERE},
    {"%", {"/"}, EDIT_OPERATOR, ANYWHERE},
    {"&", {"|"}, EDIT_OPERATOR, AFTER_OPERAND},
    {"|", {"&"}, EDIT_OPERATOR, ANYWHERE},
    {"^", {"|"}, EDIT_OPERATOR, ANYWHERE},
    {"<<", {">>"}, EDIT_OPERATOR, ANYWHERE},
    {">>", {"<<"}, EDIT_OPERATOR, ANYWHERE},
    {"&&", {"||"}, EDIT_OPERATOR, AFTER_OPERAND},
    {"||", {"&&"}, EDIT_OPERATOR, ANYWHERE},
    {"and", {"or"}, EDIT_OPERATOR, AFTER_OPERAND},
    {"or", {"and"}, EDIT_OPERATOR, AFTER_OPERAND},
    {"++", {"--"}, EDIT_OPERATOR, ANYWHERE},
    {"--", {"++"}, EDIT_OPERATOR, ANYWHERE},
    {"+=", {"-=", "="}, EDIT_OPERATOR, ANYWHERE},
    {"-=", {"+="}, EDIT_OPERATOR, ANYWHERE},
    {"*=", {"+="}, EDIT_OPERATOR, ANYWHERE},
    {"/=", {"*="}, EDIT_OPERATOR, ANYWHERE},
    {"|=", {"&=", "="}, EDIT_OPERATOR, ANYWHERE},
    {"&=", {"|=", "="}, EDIT_OPERATOR, ANYWHERE},
    {"^=", {"|="}, EDIT_OPERATOR, ANYWHERE},
    {"<<=", {">>="}, EDIT_OPERATOR, ANYWHERE},
    {">>=", {"<<="}, EDIT_OPERATOR, ANYWHERE},
    {"true", {"false"}, EDIT_CONSTANT, ANYWHERE},
    {"false", {"true"}, EDIT_CONSTANT, ANYWHERE},
    {"break", {"continue"}, EDIT_STATEMENT, ANYWHERE},
    {"continue", {"break"}, EDIT_STATEMENT, ANYWHERE},
    {"min", {"max"}, EDIT_OPERATOR, BEFORE_ARGUMENTS},
    {"max", {"min"}, EDIT_OPERATOR, BEFORE_ARGUMENTS},
    {"abs", {""}, EDIT_OPERATOR, BEFORE_ARGUMENTS},
    {"lower_bound", {"upper_bound"}, EDIT_BOUND, BEFORE_ARGUMENTS},
    {"upper_bound", {"lower_bound"}, EDIT_BOUND, BEFORE_ARGUMENTS},
};

/* A row has to match the whole of the name, apart from its sign. */
static const struct {
    const char *from;
    const char *to;
} narrowings[] = {
    {"long long int", "int"},
    {"long long", "int"},
    {"long int", "int"},
    {"long double", "double"},
    {"long", "int"},
    {"int", "short"},
    {"short int", "char"},
    {"short", "char"},
    {"double", "float"},
    {"unsigned", "unsigned short"},
    {"__int128", "long long"},
    {"__int128_t", "long long"},
    {"int64_t", "int32_t"},
    {"uint64_t", "uint32_t"},
    {"int32_t", "int16_t"},
    {"uint32_t", "uint16_t"},
    {"size_t", "unsigned short"},
};

static const struct lexeme *lexeme_at(const struct edit_site *site, int index)
{
    return &passage_at(site->passage, index)->lexeme;
}

static bool has(const struct edit_site *site, int index, const char *words)
{
    return passage_has(site->passage, index, words);
}

static size_t offset_of(const struct edit_site *site, int index)
{
    return (size_t)(lexeme_at(site, index)->text - site->source);
}

/* Of the text from the site's word to the end of the word LAST. */
static size_t length_to(const struct edit_site *site, int last)
{
    return offset_of(site, last) + lexeme_at(site, last)->length - offset_of(site, site->index);
}

PRINTF_LIKE(4)
static void propose(const struct edit_site *site, enum edit_kind kind, int last, const char *format,
                    ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *replacement = xvasprintf(format, arguments);
    va_end(arguments);
    ARRAY_PUSH(&site->edits->all, {kind, offset_of(site, site->index), length_to(site, last),
                                   lexeme_at(site, site->index)->line, replacement});
}

/* The first of the STOPS from START on, outside brackets; or -1 if none is in reach. */
static int find(const struct edit_site *site, int start, const char *stops)
{
    for (int i = start; i < start + LONGEST_REACH; i = passage_skip(site->passage, i)) {
        if (lexeme_at(site, i)->kind == LEXEME_END)
            return site->passage->is_macro ? i : -1;
        if (has(site, i, stops) && !passage_at(site->passage, i)->in_template)
            return i;
    }
    return -1;
}

static bool is_streaming(const struct edit_site *site)
{
    for (int i = site->index; i > site->index - LONGEST_REACH && !has(site, i, " ; { } ( "); i--) {
        if (has(site, i, " cin cout cerr clog "))
            return true;
        if (has(site, i, " ) ") && passage_at(site->passage, i)->partner >= 0)
            i = passage_at(site->passage, i)->partner;
    }
    return false;
}

static bool is_in_setting(const struct edit_site *site, enum operator_position setting)
{
    if (setting == AFTER_OPERAND)
        return passage_is_binary(site->passage, site->index);
    if (setting == BEFORE_NAME)
        return lexeme_at(site, site->index + 1)->kind == LEXEME_IDENTIFIER &&
               !has(site, site->index + 1, " NULL EOF ");
    return setting == ANYWHERE || has(site, site->index + 1, " ( ");
}

static void swap_word(const struct edit_site *site)
{
    if (has(site, site->index, " << >> ") && is_streaming(site))
        return;
    for (const struct swap *swap = swaps; swap < swaps + COUNT_OF(swaps); swap++) {
        if (!lexeme_is(lexeme_at(site, site->index), swap->from) ||
            !is_in_setting(site, swap->setting))
            continue;
        for (size_t i = 0; i < COUNT_OF(swap->to) && swap->to[i]; i++)
            propose(site, swap->kind, site->index, "%s", swap->to[i]);
    }
}

/* A sign, a negation, or the taking of a remainder is forgotten. */
static void drop_operator(const struct edit_site *site)
{
    int index = site->index;
    if (has(site, index, " ! ~ not ") ||
        (has(site, index, " - ") && !passage_is_binary(site->passage, index)))
        propose(site, EDIT_OPERATOR, index, "%s", "");
    if (has(site, index, " % ")) {
        int end = find(site, index + 1, " ; , ) ] } ? : + - * / % < > <= >= == != << >> && || ");
        if (end > index + 1)
            propose(site, EDIT_OPERATOR, end - 1, "%s", "");
    }
}

/* Swapping `<` and `<=` moves the end of a loop by one; this moves it the other way. */
static void move_bound(const struct edit_site *site)
{
    int index = site->index;
    int enclosure = passage_at(site->passage, index)->enclosure;
    if (!has(site, index, " < <= > >= ") || !has(site, enclosure - 1, " for while "))
        return;
    int end = find(site, index + 1, " ; , ) ? && || and or ");
    if (end <= index + 1 || (end == index + 2 && lexeme_at(site, index + 1)->kind == LEXEME_NUMBER))
        return;
    propose(site, EDIT_BOUND, end - 1, "%.*s %c 1", (int)length_to(site, end - 1),
            lexeme_at(site, index)->text, has(site, index, " < >= ") ? '-' : '+');
}

static void change_integer(const struct edit_site *site, const char *text)
{
    bool is_hex = tolower((unsigned char)text[1]) == 'x';
    bool is_binary = tolower((unsigned char)text[1]) == 'b';
    char *suffix;
    errno = 0;
    uint64_t value = is_binary ? strtoull(text + 2, &suffix, 2) : strtoull(text, &suffix, 0);
    if (errno != 0 || suffix[strspn(suffix, "uUlL")] != '\0')
        return;
    const uint64_t values[] = {value + 1, value - 1, value / 10};
    const bool wanted[] = {value<INT64_MAX, value> 0, value >= LEAST_ROUND_NUMBER && !is_hex};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (wanted[i])
            propose(site, EDIT_CONSTANT, site->index, is_hex ? "0x%" PRIx64 "%s" : "%" PRIu64 "%s",
                    values[i], suffix);
    }
    if (strpbrk(suffix, "lL") && value <= INT32_MAX)
        propose(site, EDIT_TYPE, site->index, "%.*s", (int)(suffix - text), text);
}

static void change_real(const struct edit_site *site, const char *text)
{
    const char *suffix = text + strspn(text, "0123456789.eE+-");
    AUTO_FREE char *digits = xstrndup(text, (size_t)(suffix - text));
    double value;
    if (!text_to_double(digits, &value))
        return;
    const double values[] = {value == 0 ? 1 : value * 10, value / 10};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        AUTO_FREE char *number = xasprintf("%.15g", values[i]);
        if (isnormal(values[i]))
            propose(site, EDIT_CONSTANT, site->index, "%s%s%s", number,
                    strpbrk(number, ".e") ? "" : ".0", suffix);
    }
}

static void change_number(const struct edit_site *site)
{
    const struct lexeme *lexeme = lexeme_at(site, site->index);
    if (lexeme->kind != LEXEME_NUMBER)
        return;
    AUTO_FREE char *written = xstrndup(lexeme->text, lexeme->length);
    AUTO_FREE char *text = text_replaced(written, "'", "");
    if (strpbrk(text, "xX") || !strpbrk(text, ".eE"))
        change_integer(site, text);
    else
        change_real(site, text);
}

static void narrow_type(const struct edit_site *site)
{
    static const char size_words[] = " long short int double char __int128 ";
    int last = site->index;
    if (has(site, last - 1, size_words) ||
        (has(site, last, " unsigned ") && has(site, last + 1, size_words)))
        return;
    while (has(site, last, size_words) && has(site, last + 1, size_words))
        last++;
    if (has(site, last + 1, " main argc "))
        return;
    if (passage_at(site->passage, last)->type == TYPE_LONG_ALIAS) {
        if (!has(site, last + 1, " = ; "))
            propose(site, EDIT_TYPE, last, "int");
        return;
    }
    AUTO(buffer) name = {0};
    for (int i = site->index; i <= last; i++)
        buffer_printf(&name, "%s%.*s", name.length > 0 ? " " : "", (int)lexeme_at(site, i)->length,
                      lexeme_at(site, i)->text);
    for (size_t i = 0; i < COUNT_OF(narrowings); i++) {
        if (text_equal(name.data, narrowings[i].from))
            propose(site, EDIT_TYPE, last, "%s", narrowings[i].to);
    }
}

/* Without its last `return` a function has no meaning. */
static bool ends_function(const struct edit_site *site, int semicolon)
{
    int before_block = passage_at(site->passage, semicolon)->enclosure - 1;
    return has(site, semicolon + 1, " } ") && !has(site, before_block, " else do ") &&
           !passage_ends_condition(site->passage, before_block);
}

static void drop_statement(const struct edit_site *site)
{
    int index = site->index;
    bool is_simple = lexeme_at(site, index)->kind == LEXEME_IDENTIFIER ||
                     has(site, index, " ( * ++ -- break continue goto return this ");
    if (!is_simple || has(site, index, " assert _Static_assert ") || has(site, index + 1, " : ") ||
        !passage_starts_statement(site->passage, index) ||
        passage_starts_declaration(site->passage, index))
        return;
    /* A brace before any assignment is the body of a loop that a macro makes. */
    int end = find(site, index, " ; { } = return ");
    if (has(site, end, " = return "))
        end = find(site, end, " ; } ");
    if (!has(site, end, " ; ") || (has(site, index, " return ") && ends_function(site, end)))
        return;
    bool ends_definition = end == index + 1 && has(site, index - 1, " } ") &&
                           lexeme_at(site, index)->kind == LEXEME_IDENTIFIER;
    if (!ends_definition)
        propose(site, EDIT_STATEMENT, end, ";");
}

static int compare_places(const void *left, const void *right)
{
    const struct edit *a = left;
    const struct edit *b = right;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind
                              : strcmp(a->replacement, b->replacement);
}

void edits_init(struct edits *edits, const struct dialect *dialect, const char *text, size_t length)
{
    static void (*const rules[])(const struct edit_site *site) = {
        swap_word, drop_operator, move_bound, change_number, narrow_type, drop_statement,
    };
    *edits = (struct edits){0};
    AUTO(passages) passages;
    passages_init(&passages, dialect, text, length);
    ARRAY_EACH (passage, &passages.all) {
        ARRAY_EACH (word, &passage->words) {
            const struct edit_site site = {edits, text, passage,
                                           (int)(word - passage->words.items)};
            if (word->in_template || word->in_assertion || has(&site, site.index - 1, " operator "))
                continue;
            for (size_t i = 0; i < COUNT_OF(rules); i++)
                rules[i](&site);
        }
    }
    ARRAY_SORT(&edits->all, compare_places);
}

void edits_release(struct edits *edits)
{
    ARRAY_EACH (edit, &edits->all)
        free(edit->replacement);
    ARRAY_RELEASE(&edits->all);
}

const char *edit_kind_name(enum edit_kind kind)
{
    static const char *const names[] = {
        [EDIT_COMPARISON] = "comparison", [EDIT_BOUND] = "bound",
        [EDIT_CONSTANT] = "constant",     [EDIT_OPERATOR] = "operator",
        [EDIT_STATEMENT] = "statement",   [EDIT_TYPE] = "type",
    };
    return names[kind];
}
