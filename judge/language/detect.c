/* Tells which language a program is in. */
#include "language/language.h"

#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

enum {
    SHEBANG_BYTES = 128
};

bool language_owns(const struct language *language, const char *name)
{
    return strlist_contains(&language->extensions, path_extension(name));
}

bool language_owns_weakly(const struct language *language, const char *name)
{
    return language_owns(language, name) &&
           strlist_contains(&language->weak_extensions, path_extension(name));
}

bool languages_own(const struct languages *languages, const char *name)
{
    ARRAY_EACH (language, &languages->all) {
        if (language_owns(language, name))
            return true;
    }
    return false;
}

static bool is_called(const struct language *language, const char *name)
{
    ARRAY_EACH (alias, &language->aliases) {
        if (strcasecmp(*alias, name) == 0)
            return true;
    }
    return strcasecmp(language->name, name) == 0;
}

const struct language *languages_lookup(const struct languages *languages, const char *name)
{
    ARRAY_EACH (language, &languages->all) {
        if (is_called(language, name))
            return language;
    }
    return NULL;
}

const struct language *languages_find(const struct languages *languages, const char *name,
                                      struct error *error)
{
    const struct language *found = languages_lookup(languages, name);
    if (found)
        return found;
    AUTO(strlist) names = {0};
    ARRAY_EACH (language, &languages->all)
        strlist_add(&names, language->name);
    AUTO_FREE char *known = strlist_join(&names, ", ");
    error_set(error, ERROR_INPUT, "unknown language \"%s\"; the languages are %s", name, known);
    return NULL;
}

static bool has_shebang(const struct program_file *file, const char *word)
{
    /* A file that cannot be read is reported when it is built. */
    AUTO(buffer) start = {0};
    AUTO(error) ignored = {0};
    if (file_read_start(file->path, SHEBANG_BYTES, &start, &ignored) < 0)
        return false;
    const char *text = buffer_text(&start);
    const char *found = strstr(text, word);
    return text_starts_with(text, "#!") && found && found < strchrnul(text, '\n');
}

/* The first language that has the file's extension, unless its first line names a later one. */
static const struct language *language_of(const struct languages *languages,
                                          const struct program_file *file)
{
    const struct language *chosen = NULL;
    ARRAY_EACH (language, &languages->all) {
        if (language_owns(language, file->name) &&
            (!chosen || (language->shebang && has_shebang(file, language->shebang))))
            chosen = language;
    }
    return chosen;
}

static void refuse_unknown(const struct languages *languages, const struct program *program,
                           struct error *error)
{
    AUTO(strlist) extensions = {0};
    ARRAY_EACH (language, &languages->all)
        strlist_add_unique(&extensions, language->extensions.items[0]);
    AUTO_FREE char *known = strlist_join(&extensions, " ");
    const char *extension =
        path_extension(program->files.count == 1 ? program->files.items[0].name : "");
    if (*extension)
        error_set(error, ERROR_INPUT, "%s: unknown extension \"%s\"; use one of %s, or --lang",
                  program->name, extension, known);
    else
        error_set(error, ERROR_INPUT, "%s: no file has a known extension; use one of %s, or --lang",
                  program->name, known);
}

static size_t count_owned(const struct language *language, const struct program *program)
{
    size_t count = 0;
    ARRAY_EACH (file, &program->files)
        count += language_owns(language->narrowed ? language->narrowed : language, file->name);
    return count;
}

static bool has_strong_source(const struct languages *languages, const struct program *program)
{
    ARRAY_EACH (file, &program->files) {
        const struct language *language = language_of(languages, file);
        if (language && !file->uncompiled && !language_owns_weakly(language, file->name))
            return true;
    }
    return false;
}

static const struct language *choose(const struct languages *languages,
                                     const struct program *program, struct error *error)
{
    bool ignores_weak = has_strong_source(languages, program);
    const struct language *chosen = NULL;
    const char *witness = NULL;
    ARRAY_EACH (file, &program->files) {
        const struct language *language = language_of(languages, file);
        if (!language || language == chosen || file->uncompiled ||
            (ignores_weak && language_owns_weakly(language, file->name)))
            continue;
        bool dialects = chosen && language_owns(chosen, file->name);
        if (chosen && !dialects && !program->from_package) {
            error_set(error, ERROR_INPUT, "%s: %s is %s but %s is %s; choose one with --lang",
                      program->name, witness, chosen->title, file->name, language->title);
            return NULL;
        }
        /* A package may keep a script beside a program, and then most files decide. */
        if (!chosen || (dialects ? language->shebang != NULL
                                 : count_owned(language, program) > count_owned(chosen, program))) {
            chosen = language;
            witness = file->name;
        }
    }
    if (!chosen)
        refuse_unknown(languages, program, error);
    return chosen;
}

/* Whether PROGRAM has files in LANGUAGE, and all are weak; or it is told to start at such a one. */
static bool needs_weak(const struct language *language, const struct program *program)
{
    if (program->entry_point && language_owns_weakly(language, program->entry_point))
        return true;
    bool has_weak = false;
    ARRAY_EACH (file, &program->files) {
        if (file->uncompiled || !language_owns(language, file->name))
            continue;
        if (!language_owns_weakly(language, file->name))
            return false;
        has_weak = true;
    }
    return has_weak;
}

const struct language *languages_detect(const struct languages *languages,
                                        const struct program *program, struct error *error)
{
    const struct language *language = program->language
                                          ? languages_find(languages, program->language, error)
                                          : choose(languages, program, error);
    return language && language->narrowed && !needs_weak(language, program) ? language->narrowed
                                                                            : language;
}
