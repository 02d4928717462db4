/* Knows a testlib program by the call with which it starts the library.
 *
 * Its protocol has to be known before it first runs, so this is read from the source. A mistake
 * cannot cost a mark: either protocol takes the other's exit codes for a failure of the checker. */
#include "package/testlib.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "codec/encoding.h"
#include "compare/regex.h"
#include "package/programs.h"

#define HEADER "testlib.h"

/* Of a line that is no comment. */
#define CODE "^(?:(?!//).)*"

/* A changed testlib.h, or a program that sets or gives the exit code of a right answer itself. */
#define SPEAKS_KATTIS CODE "(OK_EXIT_CODE[\\s(=]+42\\b|\\b(return|_?exit|halt)[\\s(]+42[\\s)]*;)"

enum {
    MOST_SOURCE_BYTES = 16 * MIB,
    MOST_FOLDERS_UP = 8,
};

static const struct {
    const char *name;
    const char *start;
} roles[] = {
    [TESTLIB_CHECKER] = {"checker", CODE "\\bregisterTestlibCmd\\s*\\("},
    [TESTLIB_INTERACTOR] = {"interactor", CODE "\\bregisterInteraction\\s*\\("},
    [TESTLIB_VALIDATOR] = {"validator", CODE "\\bregisterValidation\\s*\\("},
    [TESTLIB_GENERATOR] = {"generator", CODE "\\bregisterGen\\s*\\("},
};

/* What one file says. A zeroed one has nothing to do with testlib. */
struct testlib_use {
    enum testlib_role role;
    bool speaks_kattis;
    char *header; /* as it is included; may be null */
};

static void testlib_use_release(struct testlib_use *use)
{
    free(TAKE(use->header));
}

static bool is_header(const struct program_file *file)
{
    return text_equal(path_name(file->name), HEADER);
}

/* Only a line that has WORD can match PATTERN, which keeps the search of a long file short. */
static int find_line(const struct buffer *text, const char *word, const char *pattern, bool *found,
                     struct error *error)
{
    AUTO(buffer) regex = {0};
    AUTO(buffer) lines = {0};
    buffer_append_text(&regex, pattern);
    for (const char *at = buffer_text(text); (at = strstr(at, word));) {
        const char *start = memrchr(text->data, '\n', (size_t)(at - text->data));
        start = start ? start : text->data;
        at = strchrnul(at, '\n');
        buffer_append(&lines, start, (size_t)(at - start));
    }
    return regex_search(&regex, false, &lines, found, error);
}

static char *find_include(const char *text)
{
    for (const char *at = text; (at = strstr(at, HEADER)); at += strlen(HEADER)) {
        const char *start = at;
        while (start > text && !strchr("\"<" TEXT_BLANKS, start[-1]))
            start--;
        if (start > text && strchr("\"<", start[-1]) && (start == at || at[-1] == '/'))
            return xstrndup(start, (size_t)(at - start) + strlen(HEADER));
    }
    return NULL;
}

static int read_use(const struct program_file *file, struct testlib_use *use, struct error *error)
{
    AUTO(buffer) text = {0};
    bool found = false;
    if (!programs_is_c_file(file->name))
        return 0;
    if (encoding_read_file(file->path, MOST_SOURCE_BYTES, &text, error) < 0 ||
        find_line(&text, "42", SPEAKS_KATTIS, &found, error) < 0)
        return -1;
    use->speaks_kattis |= found;
    if (is_header(file))
        return 0;
    if (!use->header)
        use->header = find_include(buffer_text(&text));
    for (size_t role = TESTLIB_CHECKER; role < COUNT_OF(roles); role++) {
        if (find_line(&text, "register", roles[role].start, &found, error) < 0)
            return -1;
        if (found && use->role == TESTLIB_NONE)
            use->role = (enum testlib_role)role;
    }
    return 0;
}

static char *find_in(const char *folder)
{
    static const char *const places[] = {HEADER, "files/" HEADER};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        AUTO_FREE char *path = path_join(folder, places[i]);
        if (path_is_file(path))
            return TAKE(path);
    }
    return NULL;
}

static char *find_header(const char *own_folder, const char *problem_folder)
{
    static const char *const others[] = {
        "output_validator", "output_validators", "input_validators", "generators", ".", ".."};
    static const char *const installed[] = {"/usr/local/include", "/usr/include"};
    AUTO_FREE char *folder = xstrdup(own_folder);
    char *found = find_in(folder);
    for (int up = 0;
         !found && up < MOST_FOLDERS_UP && *problem_folder && path_within(folder, problem_folder);
         up++) {
        replace_take(&folder, path_parent(folder));
        found = find_in(folder);
    }
    for (size_t i = 0; !found && *problem_folder && i < COUNT_OF(others); i++) {
        AUTO_FREE char *other = path_join(problem_folder, others[i]);
        found = find_in(other);
    }
    for (size_t i = 0; !found && i < COUNT_OF(installed); i++)
        found = find_in(installed[i]);
    return found;
}

/* The folder that the names of its files start from. */
static char *folder_of(const struct program *program)
{
    const struct program_file *file = program->files.items;
    return xstrndup(file->path, strlen(file->path) - strlen(file->name) - 1);
}

static int add_header(struct program *program, const char *problem_folder, struct testlib_use *use,
                      struct error *error)
{
    AUTO_FREE char *folder = folder_of(program);
    bool is_elsewhere = use->header && strchr(use->header, '/');
    AUTO_FREE char *path =
        is_elsewhere ? path_join(folder, use->header) : find_header(folder, problem_folder);
    if (is_elsewhere && !program->home)
        program->home = xstrdup(folder); /* the compiler then finds it, or says that it cannot */
    else if (!is_elsewhere && path)
        program_add_file(program, HEADER, path);
    else if (!is_elsewhere)
        return error_input(error, "%s: a testlib %s needs " HEADER " beside it", program->name,
                           roles[use->role].name);
    const struct program_file header = {.name = (char *)HEADER, .path = path};
    return path_is_file(path) ? read_use(&header, use, error) : 0;
}

int testlib_adopt(struct program *program, const char *problem_folder, enum testlib_role *role,
                  struct error *error)
{
    AUTO(testlib_use) use = {0};
    bool has_header = false;
    *role = TESTLIB_NONE;
    if (program_find_file(program, "build") || program_find_file(program, "run"))
        return 0;
    ARRAY_EACH (file, &program->files) {
        has_header |= is_header(file);
        if (read_use(file, &use, error) < 0)
            return -1;
    }
    if (use.role != TESTLIB_NONE && !has_header &&
        add_header(program, problem_folder, &use, error) < 0)
        return -1;
    bool judges = use.role == TESTLIB_CHECKER || use.role == TESTLIB_INTERACTOR;
    *role = judges && use.speaks_kattis ? TESTLIB_NONE : use.role;
    return 0;
}

static void copy_without(struct program *copy, const struct program *original,
                         const struct program_file *unwanted)
{
    *copy = (struct program){.name = xstrdup(original->name), .from_package = true};
    ARRAY_EACH (file, &original->files) {
        if (file != unwanted)
            program_add_file(copy, file->name, file->path);
    }
}

int testlib_split_off_checker(struct program *program, struct program *checker, struct error *error)
{
    const struct program_file *files[COUNT_OF(roles)] = {0};
    if (program_find_file(program, "build") || program_find_file(program, "run"))
        return 0;
    ARRAY_EACH (file, &program->files) {
        AUTO(testlib_use) use = {0};
        if (read_use(file, &use, error) < 0)
            return -1;
        files[use.role] = file;
    }
    if (!files[TESTLIB_CHECKER] || !files[TESTLIB_INTERACTOR])
        return 0;
    AUTO(program) interactor = {0};
    copy_without(checker, program, files[TESTLIB_INTERACTOR]);
    copy_without(&interactor, program, files[TESTLIB_CHECKER]);
    SWAP(*program, interactor);
    return 0;
}
