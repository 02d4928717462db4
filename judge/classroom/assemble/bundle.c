/* Unpacks the archives in an attempt, and reads and outlines its source files. */
#include "classroom/assemble/bundle.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/import/filename.h"
#include "classroom/import/inventory.h"
#include "codec/charset.h"
#include "codec/encoding.h"
#include "source/lexer.h"

#define HEADERS "*.h *.hh *.hpp *.hxx *.inc *.inl *.ipp *.tpp"

enum {
    MOST_NESTING = 4,

    /* In all of an attempt's archives. */
    MOST_ITEMS = 10000,
    MOST_LISTED_BYTES = 256 * MIB,
};

struct bundle_builder {
    struct bundle *bundle;
    const struct languages *languages;
    const struct workspace *scratch;
    struct unpack_quota quota;
    struct listing_room room;
};

static void student_file_release(struct student_file *file)
{
    free(file->name);
    free(file->path);
    free(file->fault);
    free(file->proper_name);
    free(file->original_name);
    buffer_release(&file->text);
    buffer_release(&file->legacy_text);
    outline_release(&file->outline);
}

void bundle_release(struct bundle *bundle)
{
    ARRAY_EACH (file, &bundle->files)
        student_file_release(file);
    ARRAY_RELEASE(&bundle->files);
    ARRAY_EACH (file, &bundle->leftovers)
        student_file_release(file);
    ARRAY_RELEASE(&bundle->leftovers);
    strlist_release(&bundle->archives);
    replace_take(&bundle->ignored, NULL);
}

/* Fills CONTENTS from the archive, or fails with an input error that suits a file's fault. */
static int unpack(struct bundle_builder *builder, const char *path, struct attempt *contents,
                  struct error *error)
{
    AUTO(inventory) inventory;
    int status = inventory_read(&inventory, path, &builder->room, error);
    if (builder->room.items < 0 || builder->room.bytes < 0)
        return error_input(error, "is past the limit of %d files or %lld MiB in archives",
                           MOST_ITEMS, MOST_LISTED_BYTES / MIB);
    ARRAY_EACH (item, &inventory.items) {
        if (status == 0)
            inventory_item_want(item, item->name, &builder->quota);
    }
    if (status < 0 || inventory_fetch(&inventory, builder->scratch, error) < 0)
        return error->kind == ERROR_INPUT ? error_input(error, "is not a whole zip or tar archive")
                                          : -1;
    ARRAY_EACH (item, &inventory.items)
        inventory_item_hand_over(item, item->name, contents);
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
    /* The suffix of a copy goes before the last extension: "main.c (1).txt". */
    extension[strcspn(extension, " (-")] = '\0';
    return proper;
}

static bool names_a_source(const struct bundle_builder *builder, size_t first_file)
{
    const struct bundle *bundle = builder->bundle;
    for (size_t i = first_file; i < bundle->files.count; i++) {
        AUTO_FREE char *proper = proper_name_of(bundle->files.items[i].name);
        if (languages_own(builder->languages, proper))
            return true;
    }
    return false;
}

static int gather(struct bundle_builder *builder, const struct attempt *attempt, const char *prefix,
                  int nesting, struct error *error)
{
    struct bundle *bundle = builder->bundle;
    if (!bundle->ignored && attempt->ignored)
        bundle->ignored = path_join(prefix, attempt->ignored);
    ARRAY_EACH (handed, &attempt->files) {
        AUTO(student_file) file = {.name = path_join(prefix, handed->name),
                                   .path = xstrdup(handed->path),
                                   .fault = xstrdup(handed->fault)};
        AUTO(attempt) contents = {0};
        bool is_leftover = handed->path && filename_is_leftover(handed->name);
        bool is_archive =
            handed->path && !is_leftover && filename_kind(handed->name) == FILE_ARCHIVE;
        if (is_archive && nesting == MOST_NESTING) {
            file.fault = xasprintf("is an archive inside %d others", MOST_NESTING);
        } else if (is_archive && unpack(builder, handed->path, &contents, error) < 0) {
            if (error->kind != ERROR_INPUT)
                return -1;
            file.fault = xstrdup(error->message);
            error_release(error);
        } else if (is_archive) {
            size_t first_file = bundle->files.count;
            strlist_add(&bundle->archives, file.name);
            if (gather(builder, &contents, file.name, nesting + 1, error) < 0)
                return -1;
            if (names_a_source(builder, first_file))
                continue;
            is_leftover = true;
        }
        if (is_leftover)
            ARRAY_PUSH(&bundle->leftovers, file);
        else
            ARRAY_PUSH(&bundle->files, file);
        file = (struct student_file){0};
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
static bool declares_encoding(const struct student_file *file)
{
    const char *line = buffer_text(&file->text);
    for (int i = 0; i < 2 && student_file_has_syntax(file, SYNTAX_PYTHON); i++) {
        const char *end = strchrnul(line, '\n');
        AUTO_FREE char *text = xstrndup(line, (size_t)(end - line));
        if (*text == '#' && (strstr(text, "coding:") || strstr(text, "coding=")))
            return !strcasestr(text, "utf");
        line = *end ? end + 1 : end;
    }
    return false;
}

/* Returns whether the file is text, and sets its defect if not. */
static bool decode(struct student_file *file)
{
    struct buffer *text = &file->text;
    AUTO(error) broken = {0};
    if (encoding_is_binary(text) || text_starts_with(buffer_text(text), "{\\rtf") ||
        text_starts_with(buffer_text(text), "%PDF") ||
        encoding_normalize(text, &file->quirks, &broken) < 0)
        file->defect = "is not plain text";
    else if (is_only_a_link(buffer_text(text)))
        file->defect = "holds only a link";
    if (file->defect)
        return false;
    if (!charset_is_utf8(buffer_text(text), text->length) && !declares_encoding(file)) {
        buffer_append(&file->legacy_text, text->data, text->length);
        file->code_page = charset_mend(text);
    }
    return true;
}

/* Sets the file's text or its fault. */
static void load(struct bundle *bundle, struct student_file *file)
{
    if (++bundle->code_files > BUNDLE_MOST_CODE_FILES) {
        file->fault = xasprintf("is past the limit of %d source files", BUNDLE_MOST_CODE_FILES);
        return;
    }
    AUTO(error) error = {0};
    size_t room = BUNDLE_MOST_CODE_BYTES - bundle->code_bytes;
    AUTO_CLOSE int fd = file_open_at(AT_FDCWD, file->path, O_NOFOLLOW, &error);
    if (fd < 0 || fd_read_up_to(fd, room + 1, &file->text, &error) < 0)
        file->fault = xasprintf("cannot be read: %s", strerror(error.code ? error.code : EINVAL));
    else if (file->text.length > room)
        file->fault =
            xasprintf("is past the limit of %lld MiB of source code", BUNDLE_MOST_CODE_BYTES / MIB);
    if (file->fault)
        buffer_release(&file->text);
    bundle->code_bytes += file->text.length;
}

static void outline(struct student_file *file)
{
    const char *text = buffer_text(&file->text);
    if (file->dialect) {
        outline_init(&file->outline, file->dialect, text, file->text.length);
        strlist_sort(&file->outline.definitions);
    } else {
        file->outline.has_code = text[strspn(text, TEXT_BLANKS)] != '\0';
        file->outline.has_main =
            file->outline.has_code && path_matches(file->original_name, BUNDLE_USUAL_STARTS);
    }
    if (!file->outline.has_code)
        file->defect = text[strspn(text, TEXT_BLANKS)] ? "holds only comments" : "is empty";
}

/* The language in which FILE has a weak extension, or null. */
static const struct language *weak_language_of(const struct languages *languages,
                                               const struct student_file *file)
{
    AUTO_FREE char *proper = proper_name_of(file->name);
    const struct language *language = language_of(languages, proper);
    return language && language_owns_weakly(language, proper) ? language : NULL;
}

static void read_student_file(struct bundle *bundle, const struct languages *languages,
                              struct student_file *file)
{
    AUTO_FREE char *proper = proper_name_of(file->name);
    const struct language *language = language_of(languages, proper);
    if (!file->path || (!language && !path_matches(proper, HEADERS)))
        return;
    load(bundle, file);
    file->dialect = dialect_find(language ? language->counts_as : "cpp");
    if (file->fault || !decode(file))
        return;
    file->language = language;
    file->original_name = filename_original(path_name(proper), NULL);
    free(filename_original(file->name, &file->copy));
    file->proper_name = TAKE(proper);
    outline(file);
}

/* A Java file uses the types of its package without importing them. */
static void find_java_imports(struct student_file *file, const struct map *types)
{
    struct outline *outline = &file->outline;
    struct lexer lexer = lexer_start(file->dialect, buffer_text(&file->text), file->text.length);
    for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END;) {
        if (token.kind != LEXEME_IDENTIFIER || outline->imports.count == OUTLINE_MOST_NAMES)
            continue;
        AUTO_FREE char *name = xstrndup(token.text, token.length);
        if (map_get(types, name, NULL) && !student_file_defines(file, name))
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
    ARRAY_EACH (file, &bundle->files) {
        ARRAY_EACH (name, &file->outline.imports)
            map_put(&included, included_name(*name), 0);
        if (!student_file_has_syntax(file, SYNTAX_JAVA))
            continue;
        ARRAY_EACH (name, &file->outline.definitions)
            map_put(&types, *name, 0);
    }
    ARRAY_EACH (file, &bundle->files) {
        file->named_exactly = map_get(&included, path_name(file->name), NULL);
        if (student_file_is_code(file) && student_file_has_syntax(file, SYNTAX_JAVA))
            find_java_imports(file, &types);
    }
}

int bundle_read(struct bundle *bundle, const struct attempt *attempt,
                const struct languages *languages, const struct workspace *scratch,
                struct error *error)
{
    *bundle = (struct bundle){0};
    struct bundle_builder builder = {
        .bundle = bundle,
        .languages = languages,
        .scratch = scratch,
        .quota = unpack_quota_full(),
        .room = {MOST_ITEMS, MOST_LISTED_BYTES},
    };
    if (gather(&builder, attempt, "", 0, error) < 0)
        return -1;
    ARRAY_EACH (file, &bundle->files) {
        if (!weak_language_of(languages, file))
            read_student_file(bundle, languages, file);
    }
    relate(bundle);
    return 0;
}

/* Whether FILE, which is in LANGUAGE, yields to one of the SOURCES. If it names no problem, it may
 * serve any program in its language. */
static bool is_stray(const struct student_file *file, const struct language *language,
                     const struct student_file *const *sources, size_t count)
{
    bool yields = false;
    for (size_t i = 0; i < count; i++) {
        const struct student_file *source = sources[i];
        if (!language_owns_weakly(source->language, source->proper_name))
            yields |= file->problem == NO_PROBLEM || file->problem == source->problem;
        else if (file->problem == NO_PROBLEM && source->language == language)
            return false;
    }
    return yields;
}

static bool is_among(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; names && i < count; i++) {
        if (text_equal(names[i], name))
            return true;
    }
    return false;
}

void bundle_read_weak(struct bundle *bundle, const struct languages *languages,
                      const char *const *given, size_t count)
{
    for (int takes_common = 0; takes_common <= 1; takes_common++) {
        const struct student_file *sources[BUNDLE_MOST_CODE_FILES];
        size_t source_count = 0;
        ARRAY_EACH (file, &bundle->files) {
            if (file->language && !file->defect)
                sources[source_count++] = file;
        }
        ARRAY_EACH (file, &bundle->files) {
            const struct language *language = weak_language_of(languages, file);
            if (language && (file->problem == NO_PROBLEM) == takes_common &&
                (is_among(file->name, given, count) ||
                 !is_stray(file, language, sources, source_count)))
                read_student_file(bundle, languages, file);
        }
    }
    relate(bundle);
}

bool student_file_is_source(const struct student_file *file, const struct languages *languages)
{
    return languages_own(languages, file->name) &&
           (student_file_is_code(file) || !weak_language_of(languages, file));
}

const char *bundle_archive_of(const struct bundle *bundle, const struct student_file *file)
{
    ARRAY_EACH (archive, &bundle->archives) {
        if (path_within(file->name, *archive) && !text_equal(file->name, *archive))
            return *archive;
    }
    return NULL;
}

static int compare_to_item(const void *name, const void *item)
{
    return strcmp(name, *(char *const *)item);
}

bool student_file_defines(const struct student_file *file, const char *name)
{
    const struct strlist *names = &file->outline.definitions;
    return names->count > 0 &&
           bsearch(name, names->items, names->count, sizeof *names->items, compare_to_item);
}

static bool is_module(const struct student_file *file, const char *module)
{
    size_t length = strlen(module);
    if (!text_equal(file->original_name, "__init__.py"))
        return strncmp(file->original_name, module, length) == 0 &&
               file->original_name + length == path_extension(file->original_name);
    AUTO_FREE char *folder = path_parent(file->name);
    return text_equal(path_name(folder), module);
}

bool student_file_provides(const struct student_file *file, const struct student_file *user,
                           const char *import)
{
    if (file == user || !student_file_is_code(file) ||
        !student_file_has_syntax(file, user->dialect->syntax))
        return false;
    if (student_file_has_syntax(file, SYNTAX_JAVA))
        return student_file_defines(file, import);
    if (student_file_has_syntax(file, SYNTAX_PYTHON))
        return is_module(file, import);
    const char *name = included_name(import);
    return strcasecmp(path_name(file->name), name) == 0 ||
           (!file->named_exactly && strcasecmp(file->original_name, name) == 0);
}

bool student_file_uses(const struct student_file *user, const struct student_file *file)
{
    ARRAY_EACH (import, &user->outline.imports) {
        if (student_file_provides(file, user, *import))
            return true;
    }
    return false;
}

bool student_files_equal(const struct student_file *a, const struct student_file *b)
{
    return a->text.length == b->text.length &&
           memcmp(buffer_text(&a->text), buffer_text(&b->text), a->text.length) == 0;
}
