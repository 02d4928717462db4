/* Runs a tool to learn where it really is, or which version it is. */
#include "language/locate.h"

#include "base/path.h"
#include "base/process.h"
#include "base/text.h"

enum {
    MOST_ANSWER_BYTES = 64 * 1024
};

/* Adds the lines of stdout and stderr to LINES. */
static int ask(const char *program, const struct strlist *arguments, struct strlist *lines,
               struct error *error)
{
    AUTO(strlist) argv = {0};
    strlist_add(&argv, program);
    strlist_add_all(&argv, arguments);

    /* A version manager obeys files in the working folder, which a submission may have brought. */
    const struct process_request request = {.argv = &argv, .folder = "/"};
    AUTO(buffer) text = {0};
    bool succeeded = false;
    if (process_capture(&request, MOST_ANSWER_BYTES, &text, &succeeded, error) < 0)
        return -1;
    strlist_split(lines, buffer_text(&text), "\n");
    if (!succeeded)
        return error_system(error, "%s failed: %s", program, lines->count ? lines->items[0] : "");
    return 0;
}

/* A distribution's own program is where it seems to be, unless it is a link to one like rustup. */
static bool is_plainly_real(const char *program)
{
    AUTO_FREE char *target = realpath(program, NULL);
    return target && path_within(program, "/usr/bin") && path_within(target, "/usr") &&
           text_starts_with(path_name(target), path_name(program));
}

int locate_real_program(char **program, const struct strlist *arguments, struct strlist *prefixes,
                        struct error *error)
{
    if (arguments->count == 0 || is_plainly_real(*program))
        return 0;
    AUTO(strlist) lines = {0};
    if (ask(*program, arguments, &lines, error) < 0)
        return -1;

    bool found = false;
    ARRAY_EACH (line, &lines) {
        if (**line != '/')
            continue;
        bool is_prefix = path_is_folder(*line);
        if (is_prefix)
            strlist_add_unique(prefixes, *line);
        AUTO_FREE char *candidate =
            is_prefix ? xasprintf("%s/bin/%s", *line, path_name(*program)) : xstrdup(*line);
        if (!found && path_is_file(candidate)) {
            replace_take(program, TAKE(candidate));
            found = true;
        }
    }
    return 0;
}

char *locate_version(const char *program, const struct strlist *arguments, struct error *error)
{
    AUTO(strlist) usual = {0};
    strlist_add(&usual, "--version");
    AUTO(strlist) lines = {0};
    if (ask(program, arguments->count ? arguments : &usual, &lines, error) < 0)
        return NULL;
    return text_trimmed(lines.count ? lines.items[0] : "");
}

bool locate_library(const char *compiler, const char *library)
{
    AUTO(strlist) arguments = {0};
    strlist_addf(&arguments, "-print-file-name=%s", library);
    AUTO(strlist) lines = {0};
    AUTO(error) ignored = {0};

    /* The compiler repeats a name that it cannot find. */
    return ask(compiler, &arguments, &lines, &ignored) == 0 && lines.count > 0 &&
           *lines.items[0] == '/';
}

bool locate_linker(const char *compiler, const char *name)
{
    AUTO(strlist) arguments = {0};
    strlist_addf(&arguments, "-fuse-ld=%s", name);
    strlist_add(&arguments, "-Wl,--version");
    AUTO(strlist) lines = {0};
    AUTO(error) ignored = {0};
    return ask(compiler, &arguments, &lines, &ignored) == 0;
}
