/* A generator is read when a call first names it, since its folder may hold data and libraries
 * too. */
#include "package/generators.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "codec/encoding.h"
#include "model/args_template.h"
#include "package/programs.h"
#include "package/sources.h"
#include "package/testlib.h"

/* One of several is often for a single shape, as `path 5000` is, and would choke on a seed. */
static bool may_be_random(const struct program *program)
{
    static const char *const signs[] = {"rand", "seed", "shuffle", "mt19937"};
    ARRAY_EACH (file, &program->files) {
        AUTO(buffer) text = {0};
        AUTO(error) unreadable = {0};
        if (encoding_read_file(file->path, MIB, &text, &unreadable) < 0)
            return true;
        for (size_t i = 0; i < COUNT_OF(signs); i++) {
            if (strcasestr(buffer_text(&text), signs[i]))
                return true;
        }
    }
    return false;
}

int generators_add_take(struct package *package, struct program *program, const char *word,
                        size_t *index, struct error *error)
{
    struct generation *generation = &package->materials.generation;
    enum testlib_role role;
    if (testlib_adopt(program, package->problem, &role, error) < 0)
        return -1;
    *index = generation->generators.count;
    enum seeding seeding = role == TESTLIB_GENERATOR         ? SEEDING_ANY_WORD
                           : word && !may_be_random(program) ? SEEDING_NONE
                                                             : SEEDING_UNKNOWN;
    ARRAY_PUSH(&generation->generators, {*program, xstrdup(word), .seeding = seeding});
    *program = (struct program){0};
    return 0;
}

int generators_read(struct package *package, const char *name, const char *word, size_t *index,
                    struct error *error)
{
    AUTO(program) program = {0};
    AUTO_FREE char *path = path_join(package->problem->path, name);
    if (sources_gather_packaged(&program, path, name, error) < 0)
        return -1;

    /* Generators often share a module or a header, and some take their seed from their own path. */
    if (path_is_file(path))
        program.home = path_parent(path);
    else if (*path_name(path) != '.')
        program.folder_name = xstrdup(path_name(path));
    return generators_add_take(package, &program, word, index, error);
}

/* Adds the names of the programs in FOLDER that are WORD with an extension. */
static void match_stems(const struct package *package, const char *folder, const char *word,
                        struct strlist *names, struct strlist *all)
{
    AUTO_FREE char *path = path_join(package->problem->path, folder);
    AUTO(listing) listing = {0};
    AUTO(error) absent = {0};
    if (listing_read(&listing, path, &absent) < 0)
        return;
    ARRAY_EACH (entry, &listing.entries) {
        AUTO_FREE char *stem = path_stem(entry->name);
        if (!programs_includes(path, entry))
            continue;
        strlist_add(all, strchr(word, '.') ? entry->name : stem);
        if (text_equal(stem, word) || text_equal(entry->name, word))
            strlist_add_take(names, path_join(folder, entry->name));
    }
}

static char *find_name(const struct package *package, const char *word, struct error *error)
{
    static const char *const folders[] = {GENERATORS_FOLDER, ""};
    AUTO(strlist) all = {0};
    for (size_t i = 0; *word && i < COUNT_OF(folders); i++) {
        AUTO(strlist) names = {0};
        AUTO_FREE char *name = path_join(folders[i], word);
        AUTO_FREE char *path = path_join(package->problem->path, name);
        match_stems(package, folders[i], word, &names, &all);
        if (strlist_contains(&names, name) || (names.count == 0 && path_exists(path)))
            return TAKE(name);
        if (names.count == 1)
            return xstrdup(names.items[0]);
        if (names.count > 1) {
            error_set(error, ERROR_INPUT, "the generator \"%s\" could be %s or %s", word,
                      names.items[0], names.items[1]);
            return NULL;
        }
    }
    const char *nearest = strlist_nearest(&all, word);
    if (nearest)
        error_set(error, ERROR_INPUT, "there is no generator \"%s\"; did you mean \"%s\"?", word,
                  nearest);
    else
        error_set(error, ERROR_INPUT,
                  "there is no generator \"%s\"; unless judge.yaml has the key generator, a call "
                  "begins with the name of a program in " GENERATORS_FOLDER "/",
                  word);
    return NULL;
}

int generators_find(struct package *package, const char *word, size_t *index, struct error *error)
{
    *index = generation_find_generator(&package->materials.generation, word);
    if (*index != NO_INDEX)
        return 0;
    AUTO_FREE char *name = find_name(package, word, error);
    return name ? generators_read(package, name, word, index, error) : -1;
}

int generators_begin_call(struct package *package, struct strlist *words, size_t *index,
                          struct error *error)
{
    *index = generation_find_generator(&package->materials.generation, NULL);
    if (*index != NO_INDEX)
        return 0;
    AUTO_FREE char *word = strlist_take_first(words);
    return generators_find(package, word ? word : "", index, error);
}

int package_add_stress_call(struct package *package, const char *text, struct error *error)
{
    AUTO(args_template) args_template = {0};
    AUTO(strlist) words = {0};
    size_t generator;
    strlist_split(&words, text, TEXT_BLANKS);
    if (args_template_read(&args_template, text, error) < 0 ||
        generators_begin_call(package, &words, &generator, error) < 0)
        return -1;
    ARRAY_PUSH(&package->materials.generation.stress_calls, {generator, strlist_join(&words, " ")});
    return 0;
}
