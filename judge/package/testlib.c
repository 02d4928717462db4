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

/* Signs of the Kattis protocol: testlib's own code for a right answer is changed, or the program
 * ends with that code by itself. */
#define CHANGED_CODE CODE "OK_EXIT_CODE[\\s(=]+42\\b"
#define OWN_EXIT CODE "\\b(return|_?exit|halt)\\b[^;]*\\b42\\b"

enum {
    MOST_SOURCE_BYTES = 16 * MIB,
    MOST_FOLDERS_UP = 8,
    CONTEXT_BYTES = 200,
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

/* What some files say. A zeroed one has nothing to do with testlib. */
struct testlib_use {
    enum testlib_role role;
    char *header; /* as it is included, from the opening quote or bracket on; may be null */
};

static void testlib_use_release(struct testlib_use *use)
{
    free(TAKE(use->header));
}

static bool is_header(const struct program_file *file)
{
    return text_equal(path_name(file->name), HEADER);
}

/* PATTERN is looked for only around WORD, which keeps the search of a long file short. */
static int find_code(const struct buffer *text, const char *word, const char *pattern, bool *found,
                     struct error *error)
{
    AUTO(buffer) regex = {0};
    buffer_append_text(&regex, pattern);
    for (const char *at = buffer_text(text); !*found && (at = strstr(at, word));) {
        const char *start = at;
        while (start > text->data && start[-1] != '\n' && at - start < CONTEXT_BYTES)
            start--;
        at += strnlen(at, CONTEXT_BYTES);
        AUTO(buffer) context = {0};
        buffer_append(&context, start, (size_t)(at - start));
        if (regex_search(&regex, false, &context, found, error) < 0)
            return -1;
        at -= *at ? CONTEXT_BYTES / 2 : 0;
    }
    return 0;
}

static char *find_include(const char *text)
{
    for (const char *at = text; (at = strstr(at, HEADER)); at += strlen(HEADER)) {
        const char *start = at;
        while (start > text && !strchr("\"<" TEXT_BLANKS, start[-1]))
            start--;
        if (start > text && strchr("\"<", start[-1]) && (start == at || at[-1] == '/'))
            return xstrndup(start - 1, (size_t)(at - start) + 1 + strlen(HEADER));
    }
    return NULL;
}

/* A file in another language is left empty. */
static int read_source(const struct program_file *file, struct buffer *text, struct error *error)
{
    return programs_is_c_file(file->name)
               ? encoding_read_file(file->path, MOST_SOURCE_BYTES, text, error)
               : 0;
}

static int read_use(const struct program_file *file, struct testlib_use *use, struct error *error)
{
    AUTO(buffer) text = {0};
    if (!is_header(file) && read_source(file, &text, error) < 0)
        return -1;
    if (!use->header)
        use->header = find_include(buffer_text(&text));
    for (size_t role = TESTLIB_CHECKER; role < COUNT_OF(roles) && use->role == TESTLIB_NONE;
         role++) {
        bool found = false;
        if (find_code(&text, "register", roles[role].start, &found, error) < 0)
            return -1;
        use->role = found ? (enum testlib_role)role : TESTLIB_NONE;
    }
    return 0;
}

/* A file that has both of Kattis's codes may give them names. */
static int check_for_kattis(const struct program_file *file, bool is_likely, bool *speaks_kattis,
                            struct error *error)
{
    AUTO(buffer) text = {0};
    bool has_codes[2] = {false, false};
    if (read_source(file, &text, error) < 0 ||
        find_code(&text, "42", CHANGED_CODE, speaks_kattis, error) < 0)
        return -1;
    if (!is_likely)
        return 0;
    if (find_code(&text, "42", OWN_EXIT, speaks_kattis, error) < 0 ||
        find_code(&text, "42", CODE "\\b42\\b", &has_codes[0], error) < 0 ||
        find_code(&text, "43", CODE "\\b43\\b", &has_codes[1], error) < 0)
        return -1;
    *speaks_kattis |= has_codes[0] && has_codes[1] && !is_header(file);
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

/* Returns its path, at which there need be no file; or null with ERROR set. */
static char *add_header(struct program *program, const char *problem_folder,
                        const struct testlib_use *use, struct error *error)
{
    AUTO_FREE char *folder = folder_of(program);
    if (use->header && strchr(use->header, '/')) {
        if (!program->home) /* the compiler then finds it, or says that it cannot */
            program->home = xstrdup(folder);
        return path_join(folder, use->header + 1);
    }
    char *path = find_header(folder, problem_folder);
    if (path)
        program_add_file(program, HEADER, path);
    else
        error_set(error, ERROR_INPUT, "%s: a testlib %s needs " HEADER " beside it", program->name,
                  roles[use->role].name);
    return path;
}

static bool has_script(const struct program *program)
{
    return program_find_file(program, "build") || program_find_file(program, "run");
}

int testlib_adopt(struct program *program, const struct problem *problem, enum testlib_role *role,
                  struct error *error)
{
    AUTO(testlib_use) use = {0};
    bool has_header = false;
    *role = TESTLIB_NONE;
    ARRAY_EACH (file, &program->files) {
        has_header |= is_header(file);
        if (!has_script(program) && read_use(file, &use, error) < 0)
            return -1;
    }
    if (use.role == TESTLIB_NONE || (!use.header && !has_header))
        return 0;
    if (text_equal(use.header, "<" HEADER))
        strlist_add_unique(&program->flags, "-idirafter.");
    AUTO_FREE char *header = has_header ? NULL : add_header(program, problem->path, &use, error);
    if (!has_header && !header)
        return -1;

    bool judges = use.role == TESTLIB_CHECKER || use.role == TESTLIB_INTERACTOR;
    bool is_likely = problem->format == FORMAT_LEGACY || problem->format == FORMAT_2023_07_DRAFT ||
                     problem->format == FORMAT_2025_09;
    bool speaks_kattis = false;
    ARRAY_EACH (file, &program->files) {
        if (judges && check_for_kattis(file, is_likely, &speaks_kattis, error) < 0)
            return -1;
    }
    if (judges && header && path_is_file(header) &&
        check_for_kattis(&(struct program_file){.name = header, .path = header}, is_likely,
                         &speaks_kattis, error) < 0)
        return -1;
    *role = speaks_kattis ? TESTLIB_NONE : use.role;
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
    if (has_script(program))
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
