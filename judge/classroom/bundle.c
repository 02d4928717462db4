/* Unpacks the archives in an attempt, and reads and outlines its source files. */
#include "classroom/bundle.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/filename.h"
#include "classroom/inventory.h"
#include "codec/charset.h"
#include "codec/encoding.h"
#include "lexer/lexer.h"

#define HEADERS "*.h *.hh *.hpp *.hxx *.inc *.inl *.ipp *.tpp"

enum {
    MOST_NESTING = 4,

    /* In all of an attempt's archives. */
    MOST_ITEMS = 10000,
    MOST_LISTED_BYTES = 256 * MIB,
};

struct gathering {
    struct bundle *bundle;
    const struct languages *languages;
    const struct workspace *scratch;
    struct ration ration;
    struct listing_room room;
    size_t code_files;
    size_t code_bytes;
};

static void piece_release(struct piece *piece)
{
    free(piece->name);
    free(piece->path);
    free(piece->fault);
    free(piece->proper_name);
    free(piece->original_name);
    buffer_release(&piece->text);
    buffer_release(&piece->legacy_text);
    outline_release(&piece->outline);
}

void bundle_release(struct bundle *bundle)
{
    ARRAY_EACH (piece, &bundle->pieces)
        piece_release(piece);
    ARRAY_RELEASE(&bundle->pieces);
    ARRAY_EACH (piece, &bundle->leftovers)
        piece_release(piece);
    ARRAY_RELEASE(&bundle->leftovers);
    strlist_release(&bundle->archives);
    replace_take(&bundle->ignored, NULL);
}

/* Fills CONTENTS from the archive, or fails with an input error that suits a piece's fault. */
static int unpack(struct gathering *gathering, const char *path, struct attempt *contents,
                  struct error *error)
{
    AUTO(inventory) inventory;
    int status = inventory_read(&inventory, path, &gathering->room, error);
    if (gathering->room.items < 0 || gathering->room.bytes < 0)
        return error_input(error, "is past the limit of %d files or %lld MiB in archives",
                           MOST_ITEMS, MOST_LISTED_BYTES / MIB);
    ARRAY_EACH (item, &inventory.items) {
        if (status == 0)
            item_want(item, item->name, &gathering->ration);
    }
    if (status < 0 || inventory_fetch(&inventory, gathering->scratch, error) < 0)
        return error->kind == ERROR_INPUT ? error_input(error, "is not a whole zip or tar archive")
                                          : -1;
    ARRAY_EACH (item, &inventory.items)
        item_hand_over(item, item->name, contents);
    return 0;
}

/* NAME without the ".txt" that an editor added, and with its extension in lower case. */
static char *proper_name_of(const char *name)
{
    char *proper = xstrdup(name);
    while (path_matches(proper, "?*.txt"))
        *strrchr(proper, '.') = '\0';
    char *extension = proper + strlen(proper) - strlen(path_extension(proper));
    for (char *letter = extension; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    /* The mark of a copy goes before the last extension: "main.c (1).txt". */
    extension[strcspn(extension, " (-")] = '\0';
    return proper;
}

static bool names_a_source(const struct gathering *gathering, size_t first_piece)
{
    const struct bundle *bundle = gathering->bundle;
    for (size_t i = first_piece; i < bundle->pieces.count; i++) {
        AUTO_FREE char *proper = proper_name_of(bundle->pieces.items[i].name);
        if (languages_own(gathering->languages, proper))
            return true;
    }
    return false;
}

static int gather(struct gathering *gathering, const struct attempt *attempt, const char *prefix,
                  int nesting, struct error *error)
{
    struct bundle *bundle = gathering->bundle;
    if (!bundle->ignored && attempt->ignored)
        bundle->ignored = path_join(prefix, attempt->ignored);
    ARRAY_EACH (file, &attempt->files) {
        AUTO(piece) piece = {.name = path_join(prefix, file->name),
                             .path = xstrdup(file->path),
                             .fault = xstrdup(file->fault)};
        AUTO(attempt) contents = {0};
        bool is_leftover = file->path && filename_is_leftover(file->name);
        bool is_archive = file->path && !is_leftover && filename_kind(file->name) == FILE_ARCHIVE;
        if (is_archive && nesting == MOST_NESTING) {
            piece.fault = xasprintf("is an archive inside %d others", MOST_NESTING);
        } else if (is_archive && unpack(gathering, file->path, &contents, error) < 0) {
            if (error->kind != ERROR_INPUT)
                return -1;
            piece.fault = xstrdup(error->message);
            error_release(error);
        } else if (is_archive) {
            size_t first_piece = bundle->pieces.count;
            strlist_add(&bundle->archives, piece.name);
            if (gather(gathering, &contents, piece.name, nesting + 1, error) < 0)
                return -1;
            if (names_a_source(gathering, first_piece))
                continue;
            is_leftover = true;
        }
        if (is_leftover)
            ARRAY_PUSH(&bundle->leftovers, piece);
        else
            ARRAY_PUSH(&bundle->pieces, piece);
        piece = (struct piece){0};
    }
    return 0;
}

static const struct language *language_of(const struct languages *languages, const char *name)
{
    ARRAY_EACH (language, &languages->all) {
        if (language_owns(language, name))
            return language;
    }
    return NULL;
}

static bool is_only_a_link(const char *text)
{
    AUTO_FREE char *word = text_trimmed(text);
    return (text_starts_with(word, "http://") || text_starts_with(word, "https://")) &&
           !strpbrk(word, TEXT_BLANKS);
}

/* Python reads a file in the encoding that a comment on its first two lines names. */
static bool declares_encoding(const struct piece *piece)
{
    const char *line = buffer_text(&piece->text);
    for (int i = 0; i < 2 && piece_has_syntax(piece, SYNTAX_PYTHON); i++) {
        const char *end = strchrnul(line, '\n');
        AUTO_FREE char *text = xstrndup(line, (size_t)(end - line));
        if (*text == '#' && (strstr(text, "coding:") || strstr(text, "coding=")))
            return !strcasestr(text, "utf");
        line = *end ? end + 1 : end;
    }
    return false;
}

/* Returns whether the piece is text, and sets its defect if not. */
static bool decode(struct piece *piece)
{
    struct buffer *text = &piece->text;
    AUTO(error) broken = {0};
    if (encoding_is_binary(text) || text_starts_with(buffer_text(text), "{\\rtf") ||
        text_starts_with(buffer_text(text), "%PDF") ||
        encoding_normalize(text, &piece->quirks, &broken) < 0)
        piece->defect = "is not plain text";
    else if (is_only_a_link(buffer_text(text)))
        piece->defect = "holds only a link";
    if (piece->defect)
        return false;
    if (!charset_is_utf8(buffer_text(text), text->length) && !declares_encoding(piece)) {
        buffer_append(&piece->legacy_text, text->data, text->length);
        charset_mend(text);
    }
    return true;
}

/* Sets the piece's text or its fault. */
static void load(struct gathering *gathering, struct piece *piece)
{
    if (++gathering->code_files > BUNDLE_MOST_CODE_FILES) {
        piece->fault = xasprintf("is past the limit of %d source files", BUNDLE_MOST_CODE_FILES);
        return;
    }
    AUTO(error) error = {0};
    size_t room = BUNDLE_MOST_CODE_BYTES - gathering->code_bytes;
    AUTO_CLOSE int fd = file_open_at(AT_FDCWD, piece->path, O_NOFOLLOW, &error);
    if (fd < 0 || fd_read_up_to(fd, room + 1, &piece->text, &error) < 0)
        piece->fault = xasprintf("cannot be read: %s", strerror(error.code ? error.code : EINVAL));
    else if (piece->text.length > room)
        piece->fault =
            xasprintf("is past the limit of %lld MiB of source code", BUNDLE_MOST_CODE_BYTES / MIB);
    if (piece->fault)
        buffer_release(&piece->text);
    gathering->code_bytes += piece->text.length;
}

static void outline(struct piece *piece)
{
    const char *text = buffer_text(&piece->text);
    if (piece->dialect) {
        outline_init(&piece->outline, piece->dialect, text, piece->text.length);
        strlist_sort(&piece->outline.definitions);
    } else {
        piece->outline.has_code = text[strspn(text, TEXT_BLANKS)] != '\0';
        piece->outline.has_main =
            piece->outline.has_code && path_matches(piece->original_name, BUNDLE_USUAL_STARTS);
    }
    if (!piece->outline.has_code)
        piece->defect = text[strspn(text, TEXT_BLANKS)] ? "holds only comments" : "is empty";
}

static void read_piece(struct gathering *gathering, struct piece *piece)
{
    AUTO_FREE char *proper = proper_name_of(piece->name);
    const struct language *language = language_of(gathering->languages, proper);
    if (!piece->path || (!language && !path_matches(proper, HEADERS)))
        return;
    load(gathering, piece);
    piece->dialect = dialect_find(language ? language->counts_as : "cpp");
    if (piece->fault || !decode(piece))
        return;
    piece->language = language;
    piece->original_name = filename_original(path_name(proper), NULL);
    free(filename_original(piece->name, &piece->copy));
    piece->proper_name = TAKE(proper);
    outline(piece);
}

/* A Java file uses the types of its package without importing them. */
static void find_java_imports(struct piece *piece, const struct map *types)
{
    struct outline *outline = &piece->outline;
    struct lexer lexer = lexer_start(piece->dialect, buffer_text(&piece->text), piece->text.length);
    for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END;) {
        if (token.kind != LEXEME_IDENTIFIER || outline->imports.count == OUTLINE_MOST_NAMES)
            continue;
        AUTO_FREE char *name = xstrndup(token.text, token.length);
        if (map_get(types, name, NULL) && !piece_defines(piece, name))
            strlist_add_unique(&outline->imports, name);
    }
}

static const char *included_name(const char *import)
{
    const char *name = path_name(import);
    const char *backslash = strrchr(name, '\\');
    return backslash ? backslash + 1 : name;
}

static void relate(struct bundle *bundle)
{
    AUTO(map) types = {0};
    AUTO(map) included = {0};
    ARRAY_EACH (piece, &bundle->pieces) {
        ARRAY_EACH (name, &piece->outline.imports)
            map_put(&included, included_name(*name), 0);
        if (!piece_has_syntax(piece, SYNTAX_JAVA))
            continue;
        ARRAY_EACH (name, &piece->outline.definitions)
            map_put(&types, *name, 0);
    }
    ARRAY_EACH (piece, &bundle->pieces) {
        piece->named_exactly = map_get(&included, path_name(piece->name), NULL);
        if (piece_is_code(piece) && piece_has_syntax(piece, SYNTAX_JAVA))
            find_java_imports(piece, &types);
    }
}

int bundle_read(struct bundle *bundle, const struct attempt *attempt,
                const struct languages *languages, const struct workspace *scratch,
                struct error *error)
{
    *bundle = (struct bundle){0};
    struct gathering gathering = {
        .bundle = bundle,
        .languages = languages,
        .scratch = scratch,
        .ration = ration_full(),
        .room = {MOST_ITEMS, MOST_LISTED_BYTES},
    };
    if (gather(&gathering, attempt, "", 0, error) < 0)
        return -1;
    ARRAY_EACH (piece, &bundle->pieces)
        read_piece(&gathering, piece);
    relate(bundle);
    return 0;
}

const char *bundle_archive_of(const struct bundle *bundle, const struct piece *piece)
{
    ARRAY_EACH (archive, &bundle->archives) {
        if (path_within(piece->name, *archive) && !text_equal(piece->name, *archive))
            return *archive;
    }
    return NULL;
}

static int compare_to_item(const void *name, const void *item)
{
    return strcmp(name, *(char *const *)item);
}

bool piece_defines(const struct piece *piece, const char *name)
{
    const struct strlist *names = &piece->outline.definitions;
    return names->count > 0 &&
           bsearch(name, names->items, names->count, sizeof *names->items, compare_to_item);
}

static bool is_module(const struct piece *piece, const char *module)
{
    size_t length = strlen(module);
    if (!text_equal(piece->original_name, "__init__.py"))
        return strncmp(piece->original_name, module, length) == 0 &&
               piece->original_name + length == path_extension(piece->original_name);
    AUTO_FREE char *folder = path_parent(piece->name);
    return text_equal(path_name(folder), module);
}

bool piece_provides(const struct piece *piece, const struct piece *user, const char *import)
{
    if (piece == user || !piece_is_code(piece) || !piece_has_syntax(piece, user->dialect->syntax))
        return false;
    if (piece_has_syntax(piece, SYNTAX_JAVA))
        return piece_defines(piece, import);
    if (piece_has_syntax(piece, SYNTAX_PYTHON))
        return is_module(piece, import);
    const char *name = included_name(import);
    return strcasecmp(path_name(piece->name), name) == 0 ||
           (!piece->named_exactly && strcasecmp(piece->original_name, name) == 0);
}

bool piece_uses(const struct piece *user, const struct piece *piece)
{
    ARRAY_EACH (import, &user->outline.imports) {
        if (piece_provides(piece, user, *import))
            return true;
    }
    return false;
}

bool pieces_equal(const struct piece *a, const struct piece *b)
{
    return a->text.length == b->text.length &&
           memcmp(buffer_text(&a->text), buffer_text(&b->text), a->text.length) == 0;
}
