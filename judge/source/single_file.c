/* No condition is worked out, since the site's compiler may define other macros than ours. So a
 * guarded header is left out only where it is sure to have been seen: after it has been put in, and
 * until the conditional that it was put in ends. */
#include "source/single_file.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "codec/encoding.h"
#include "source/preprocessor.h"

enum {
    MOST_BUNDLE_BYTES = 16 * MIB,
    MOST_INCLUDE_DEPTH = 200,
    MOST_INCLUDES = 20000,
};

struct bundler {
    struct single_file *result;
    const struct dialect *dialect;
    const struct strlist *folders;
    struct map numbers; /* of the headers so far, by their real paths */
    ARRAY(struct seen_header {
        size_t number;
        size_t level; /* how many conditionals were open then */
    }) seen;
    size_t includes;
};

/* One file, on its way into the result. */
struct included_file {
    const char *path;
    struct buffer text;
    const char *copied; /* up to here */
    size_t level;       /* of the place where it is included */
    int depth;
    bool has_guard;
    bool is_once;
};

static void included_file_release(struct included_file *file)
{
    buffer_release(&file->text);
}

static bool lexemes_equal(const struct lexeme *a, const struct lexeme *b)
{
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

/* AHEAD stands after TOKEN. */
static bool is_pragma_once(const struct lexeme *token, struct lexer ahead)
{
    struct lexeme word = lexer_next(&ahead);
    return token->kind == LEXEME_DIRECTIVE && lexeme_is(token, "pragma") &&
           lexeme_is(&word, "once") && !word.begins_line;
}

static bool begins_with_guard(struct lexer lexer)
{
    struct lexeme words[4];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = lexer_next(&lexer);
    return words[0].kind == LEXEME_DIRECTIVE && lexeme_is(&words[0], "ifndef") &&
           words[2].kind == LEXEME_DIRECTIVE && lexeme_is(&words[2], "define") &&
           lexemes_equal(&words[1], &words[3]);
}

static void find_guards(struct included_file *file, struct lexer lexer)
{
    AUTO(preprocessor) preprocessor = {0};
    bool guard_has_ended = false;
    file->has_guard = begins_with_guard(lexer);
    for (struct lexeme token;
         (token = preprocessor_next(&preprocessor, &lexer)).kind != LEXEME_END;) {
        bool is_directive = token.kind == LEXEME_DIRECTIVE;
        size_t open = preprocessor.open.count;
        file->is_once |= is_pragma_once(&token, lexer);
        if (guard_has_ended || (is_directive && open == 1 && lexeme_among(&token, " else elif ")))
            file->has_guard = false;
        guard_has_ended |= is_directive && open == 0;
    }
}

/* The path of HEADER, which has its quotes or brackets; or null. */
static char *find_header(const struct bundler *bundler, const char *includer,
                         const struct lexeme *header)
{
    AUTO_FREE char *name = xstrndup(header->text + 1, header->length - 2);
    AUTO(strlist) folders = {0};
    if (*header->text == '"')
        strlist_add_take(&folders, path_parent(includer));
    strlist_add_all(&folders, bundler->folders);
    ARRAY_EACH (folder, &folders) {
        AUTO_FREE char *path = *name == '/' ? xstrdup(name) : path_join(*folder, name);
        if (path_is_file(path))
            return TAKE(path);
    }
    return NULL;
}

/* Leaves out DIRECTIVE from its # up to the end of its token LAST. */
static void drop_directive(struct bundler *bundler, struct included_file *file,
                           const struct lexeme *directive, const struct lexeme *last)
{
    const char *hash = memrchr(file->copied, '#', (size_t)(directive->text - file->copied));
    buffer_append(&bundler->result->text, file->copied, (size_t)(hash - file->copied));
    file->copied = last->text + last->length;
    file->copied += *file->copied == '\n';
}

static void end_line(struct buffer *text)
{
    if (text->length > 0 && text->data[text->length - 1] != '\n')
        buffer_append_char(text, '\n');
}

static int put_file(struct bundler *bundler, const char *path, size_t level, int depth,
                    struct error *error);

/* AHEAD stands after DIRECTIVE. */
static int put_include(struct bundler *bundler, struct included_file *file,
                       const struct lexeme *directive, struct lexer ahead, size_t level,
                       bool is_off, struct error *error)
{
    struct lexeme header = lexer_next(&ahead);
    if (header.kind != LEXEME_HEADER || header.unclosed)
        return 0;
    AUTO_FREE char *path = find_header(bundler, file->path, &header);
    if (path) {
        drop_directive(bundler, file, directive, &header);
        return put_file(bundler, path, level, file->depth + 1, error);
    }
    AUTO_FREE char *name = xstrndup(header.text, header.length);
    if (*name == '"' && !is_off)
        strlist_add_unique(&bundler->result->missing, name);
    return 0;
}

static int put_contents(struct bundler *bundler, struct included_file *file, struct lexer lexer,
                        struct error *error)
{
    AUTO(preprocessor) preprocessor = {0};
    file->copied = buffer_text(&file->text);
    for (struct lexeme token;
         (token = preprocessor_next(&preprocessor, &lexer)).kind != LEXEME_END;) {
        if (token.kind != LEXEME_DIRECTIVE)
            continue;
        size_t open = preprocessor.open.count;
        size_t level = file->level + open - (file->has_guard && open > 0);
        size_t ended = lexeme_among(&token, " else elif elifdef elifndef ") ? level : level + 1;
        while (bundler->seen.count > 0 && ARRAY_LAST(&bundler->seen)->level >= ended)
            bundler->seen.count--;
        if (is_pragma_once(&token, lexer)) {
            struct lexeme once = lexer_next(&lexer);
            drop_directive(bundler, file, &token, &once);
        }
        bool is_off = branch_is_off(preprocessor_branch(&preprocessor));
        if (lexeme_is(&token, "include") &&
            put_include(bundler, file, &token, lexer, level, is_off, error) < 0)
            return -1;
    }
    buffer_append(&bundler->result->text, file->copied, (size_t)(lexer.end - file->copied));
    end_line(&bundler->result->text);
    return 0;
}

static bool was_seen(const struct bundler *bundler, size_t number)
{
    ARRAY_EACH (header, &bundler->seen) {
        if (header->number == number)
            return true;
    }
    return false;
}

static int put_file(struct bundler *bundler, const char *path, size_t level, int depth,
                    struct error *error)
{
    struct buffer *text = &bundler->result->text;
    if (depth > MOST_INCLUDE_DEPTH)
        return error_input(error, "%s includes itself without end", path);
    if (text->length > MOST_BUNDLE_BYTES || ++bundler->includes > MOST_INCLUDES)
        return error_input(error, "%s: the headers come to more than %lld MiB or %d includes", path,
                           MOST_BUNDLE_BYTES / MIB, MOST_INCLUDES);
    AUTO_FREE char *real = path_resolve(path, error);
    if (!real)
        return error_blame(error, ERROR_INPUT);
    size_t number = bundler->numbers.count;
    bool is_new = !map_get(&bundler->numbers, real, &number);
    map_put(&bundler->numbers, real, number);
    if (is_new)
        strlist_add(&bundler->result->parts, real);
    if (was_seen(bundler, number))
        return 0;

    AUTO(included_file) file = {.path = path, .level = level, .depth = depth};
    if (encoding_read_file(path, MOST_BUNDLE_BYTES, &file.text, error) < 0)
        return -1;
    const struct lexer lexer =
        lexer_start(bundler->dialect, buffer_text(&file.text), file.text.length);
    find_guards(&file, lexer);
    if (file.has_guard || file.is_once)
        ARRAY_PUSH(&bundler->seen, {number, level});

    /* The pragma has no meaning in one file, so a header that may come twice gets a guard. */
    bool needs_guard = file.is_once && !file.has_guard && (level > 0 || !is_new);
    if (needs_guard)
        buffer_printf(text, "#ifndef BUNDLED_%zu\n#define BUNDLED_%zu\n", number, number);
    if (put_contents(bundler, &file, lexer, error) < 0)
        return -1;
    if (needs_guard)
        buffer_append_text(text, "#endif\n");
    return 0;
}

int single_file_make(struct single_file *file, const char *path, const struct dialect *dialect,
                     const struct strlist *include_folders, struct error *error)
{
    struct bundler bundler = {.result = file, .dialect = dialect, .folders = include_folders};
    int status = put_file(&bundler, path, 0, 0, error);
    map_release(&bundler.numbers);
    ARRAY_RELEASE(&bundler.seen);
    return status;
}

void single_file_release(struct single_file *file)
{
    buffer_release(&file->text);
    strlist_release(&file->parts);
    strlist_release(&file->missing);
}
