/* Reads the traits of a work from its lexemes, and its comments from the gaps between them. */
#include "classroom/similarity/traits.h"

#include <ctype.h>
#include <string.h>

#include "source/lexer.h"

/* From its lowest bits up, a hash has zeros where a gram has its syntax, then these. */
enum {
    SYNTAX_SHIFT = GRAM_SYNTAX_BITS,
    KIND_SHIFT = SYNTAX_SHIFT + GRAM_SYNTAX_BITS,
    KIND_BITS = 3,
    TEXT_SHIFT = KIND_SHIFT + KIND_BITS,
};

/* Anything shorter is shared by chance too often. */
enum {
    LEAST_NAME_BYTES = 2,
    LEAST_NUMBER_BYTES = 2,
    LEAST_STRING_BYTES = 7, /* with its quotes */
    LEAST_COMMENT_WORDS = 2,
};

#define EMPTY_HASH 0xcbf29ce484222325U

struct trait_reader {
    struct traits *traits;
    const struct hashes *base;
    const struct work *work;
    size_t file;
};

/* FNV-1a. */
static uint64_t hash_byte(uint64_t hash, int byte)
{
    return (hash ^ (unsigned char)byte) * 0x100000001b3U;
}

static uint64_t hash_text(uint64_t hash, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = hash_byte(hash, text[i]);
    return hash_byte(hash, '\0');
}

static void add(const struct trait_reader *reader, enum trait_kind kind, uint64_t text_hash,
                struct trait_place place)
{
    uint64_t syntax = reader->work->files.items[reader->file].dialect->syntax;
    uint64_t mixed = text_hash * 0x9e3779b97f4a7c15U >> (64 - GRAM_BITS + TEXT_SHIFT);
    uint64_t hash = mixed << TEXT_SHIFT | (uint64_t)kind << KIND_SHIFT | syntax << SYNTAX_SHIFT;
    if (!hashes_contain(reader->base, hash))
        ARRAY_PUSH(&reader->traits->all, {hash, place});
}

static struct trait_place place_of(const struct trait_reader *reader, const char *start,
                                   size_t length)
{
    const char *text = reader->work->files.items[reader->file].text;
    return (struct trait_place){reader->file, (size_t)(start - text), length};
}

static bool is_in_word(char byte)
{
    return (unsigned char)byte >= 0x80 || isalnum((unsigned char)byte);
}

/* A line counts by its words, whatever their case and the marks around them. */
static void read_comment_line(const struct trait_reader *reader, const char *start, const char *end)
{
    while (start < end && !is_in_word(*start))
        start++;
    while (start < end && !is_in_word(end[-1]))
        end--;
    uint64_t hash = EMPTY_HASH;
    size_t words = 0;
    for (const char *at = start; at < end; at++) {
        if (!is_in_word(*at))
            continue;
        hash = hash_byte(hash, tolower((unsigned char)*at));
        /* Some scripts put no blanks between words, and have characters of three bytes. */
        words += at == start || !is_in_word(at[-1]) || (unsigned char)*at >= 0xe0;
    }
    if (words >= LEAST_COMMENT_WORDS)
        add(reader, TRAIT_COMMENT, hash, place_of(reader, start, (size_t)(end - start)));
}

static void read_gap(const struct trait_reader *reader, const char *start, const char *end)
{
    while (start < end) {
        const char *newline = memchr(start, '\n', (size_t)(end - start));
        read_comment_line(reader, start, newline ? newline : end);
        start = newline ? newline + 1 : end;
    }
}

static void read_lexeme(const struct trait_reader *reader, const struct lexeme *lexeme)
{
    enum trait_kind kind;
    if (lexeme->kind == LEXEME_IDENTIFIER && lexeme->length >= LEAST_NAME_BYTES)
        kind = TRAIT_NAME;
    else if (lexeme->kind == LEXEME_NUMBER && lexeme->length >= LEAST_NUMBER_BYTES)
        kind = TRAIT_NUMBER;
    else if (lexeme->kind == LEXEME_STRING && lexeme->length >= LEAST_STRING_BYTES)
        kind = TRAIT_STRING;
    else
        return;
    add(reader, kind, hash_text(EMPTY_HASH, lexeme->text, lexeme->length),
        place_of(reader, lexeme->text, lexeme->length));
}

static uint64_t hash_blanks_before(uint64_t hash, const struct lexeme *lexeme, const char *gap)
{
    const char *start = lexeme->text;
    while (start > gap && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    return hash_text(hash_byte(hash, lexeme->begins_line), start, (size_t)(lexeme->text - start));
}

/* The files' hashes are added up, so that their order does not matter. */
static void read_file(const struct trait_reader *reader)
{
    const struct work_file *file = &reader->work->files.items[reader->file];
    struct lexer lexer = lexer_start(file->dialect, file->text, strlen(file->text));
    uint64_t spelling = EMPTY_HASH;
    uint64_t blanks = EMPTY_HASH;
    const char *gap = lexer.start;
    for (struct lexeme lexeme; (lexeme = lexer_next(&lexer)).kind != LEXEME_END; gap = lexer.next) {
        read_gap(reader, gap, lexeme.text);
        read_lexeme(reader, &lexeme);
        spelling = hash_text(spelling, lexeme.text, lexeme.length);
        blanks = hash_blanks_before(blanks, &lexeme, gap);
    }
    read_gap(reader, gap, lexer.end);
    reader->traits->wording.spelling += spelling;
    reader->traits->wording.layout += spelling ^ blanks;
}

static int compare_traits(const void *a, const void *b)
{
    const struct trait *first = a;
    const struct trait *second = b;
    if (first->hash != second->hash)
        return first->hash < second->hash ? -1 : 1;
    if (first->place.file != second->place.file)
        return first->place.file < second->place.file ? -1 : 1;
    return (first->place.offset > second->place.offset) -
           (first->place.offset < second->place.offset);
}

static void keep_first_places(struct traits *traits)
{
    ARRAY_SORT(&traits->all, compare_traits);
    size_t kept = 0;
    ARRAY_EACH (trait, &traits->all) {
        if (kept == 0 || trait->hash != traits->all.items[kept - 1].hash)
            traits->all.items[kept++] = *trait;
    }
    traits->all.count = kept;
}

void traits_init(struct traits *traits, const struct work *work, const struct hashes *base)
{
    *traits = (struct traits){0};
    struct trait_reader reader = {traits, base, work, 0};
    if (work->wrong_case) {
        uint64_t hash = hash_text(EMPTY_HASH, work->wrong_case, strlen(work->wrong_case));
        hash = hash_text(hash, work->wrong_output, strlen(work->wrong_output));
        add(&reader, TRAIT_WRONG_OUTPUT, hash, (struct trait_place){0});
    }
    for (; reader.file < work->files.count; reader.file++)
        read_file(&reader);
    keep_first_places(traits);
    ARRAY_EACH (trait, &traits->all) {
        enum trait_kind kind = trait_kind_of(trait->hash);
        if (kind == TRAIT_STRING || kind == TRAIT_NUMBER)
            traits->wording.literals += trait->hash;
    }
}

void traits_release(struct traits *traits)
{
    ARRAY_RELEASE(&traits->all);
}

bool hash_is_trait(uint64_t hash)
{
    return hash % (1 << SYNTAX_SHIFT) == 0;
}

enum trait_kind trait_kind_of(uint64_t hash)
{
    return (enum trait_kind)((hash >> KIND_SHIFT) % (1 << KIND_BITS));
}

enum syntax trait_syntax(uint64_t hash)
{
    return (enum syntax)((hash >> SYNTAX_SHIFT) % (1 << GRAM_SYNTAX_BITS));
}
