/* The flags for reports, the terminal, and the stream that a report is written to. */
#include "cli/common/output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/common/invocation.h"
#include "cli/common/message.h"

enum {
    USUAL_WIDTH = 80
};

const struct flag flag_format = {
    .name = "format",
    .kind = FLAG_TEXT,
    .value_name = "NAME",
    .help = "The form of the report, such as text or json",
};
const struct flag flag_json = {.name = "json", .help = "Print records of JSON, one on each line"};
const struct flag flag_output = {
    .name = "output",
    .letter = 'o',
    .kind = FLAG_TEXT,
    .value_name = "PATH",
    .help = "Write the report to this file",
};
const struct flag flag_verbose = {.name = "verbose", .letter = 'v', .help = "Say more"};
const struct flag flag_quiet = {.name = "quiet", .letter = 'q', .help = "Print only the outcome"};

static const struct {
    const char *name;
    enum report_format format;
} formats[] = {
    {"text", REPORT_TEXT}, {"json", REPORT_JSON}, {"junit", REPORT_JUNIT},
    {"html", REPORT_HTML}, {"pdf", REPORT_PDF},   {"gradescope", REPORT_GRADESCOPE},
};

static int choose_format(struct output *output, const struct invocation *invocation,
                         unsigned offered, struct error *error)
{
    const char *name = flag_text(invocation, &flag_format);
    bool json = flag_given(invocation, &flag_json);
    if (json && name && !text_equal(name, "json"))
        return error_input(error, "--json contradicts --format %s", name);
    if (!name)
        name = json ? "json" : "text";

    AUTO(strlist) names = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!(offered & formats[i].format))
            continue;
        if (text_equal(formats[i].name, name)) {
            output->format = formats[i].format;
            return 0;
        }
        strlist_add(&names, formats[i].name);
    }
    AUTO_FREE char *choices = strlist_join(&names, ", ");
    return error_input(error, "`judge %s` has no format \"%s\"; it has %s",
                       invocation->command->name, name, choices);
}

/* The later of -v and -q counts, so that one can override the other in an alias. */
static enum verbosity choose_verbosity(const struct invocation *invocation)
{
    enum verbosity verbosity = VERBOSITY_NORMAL;
    ARRAY_EACH (use, &invocation->flags) {
        if (use->flag == &flag_verbose)
            verbosity = VERBOSITY_VERBOSE;
        else if (use->flag == &flag_quiet)
            verbosity = VERBOSITY_QUIET;
    }
    return verbosity;
}

/* An empty variable counts as unset. */
static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool locale_is_utf8(void)
{
    static const char *const names[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *locale = variable(names[i]);
        if (locale)
            return strcasestr(locale, "UTF-8") || strcasestr(locale, "utf8");
    }
    return false;
}

static bool terminal_is_dumb(void)
{
    return text_equal(variable("TERM"), "dumb");
}

struct terminal output_terminal_of(int fd)
{
    if (!isatty(fd))
        return (struct terminal){0};
    struct winsize size;
    bool sized = ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return (struct terminal){
        .colour = !terminal_is_dumb() && !variable("NO_COLOR"),
        .unicode = !terminal_is_dumb() && locale_is_utf8(),
        .width = sized ? size.ws_col : USUAL_WIDTH,
    };
}

/* Such a name may lead to a regular file, but one that a shell has opened and is writing too. */
static bool names_a_descriptor(const char *path)
{
    return text_equal(path, "/dev/stderr") || path_within(path, "/dev/fd") ||
           path_within(path, "/proc/self/fd");
}

static int open_directly(struct output *output, const char *path, struct error *error)
{
    output->path = xstrdup(path);
    AUTO_CLOSE int fd = open(path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
    if (fd < 0 || !(output->stream = fdopen(fd, "a")))
        return error_input_errno(error, "cannot write %s", path);
    fd_take(&fd);
    return 0;
}

/* Only trying tells: access() says yes to root in /proc, and knows nothing of quotas. */
static bool can_create_beside(const char *path)
{
    AUTO_FREE char *parent = path_parent(path);
    AUTO_FREE char *probe = path_join(parent, ".judge-XXXXXX");
    AUTO_CLOSE int fd = mkostemp(probe, O_CLOEXEC);
    return fd >= 0 && unlink(probe) == 0;
}

static int open_for_publishing(struct output *output, const char *path, bool exists,
                               struct error *error)
{
    /* A link stays, and the file that it leads to is replaced. */
    output->path = exists ? path_resolve(path, error) : xstrdup(path);
    if (!output->path)
        return error_blame(error, ERROR_INPUT);
    if ((exists && access(output->path, W_OK) < 0) || !can_create_beside(output->path))
        return error_input_errno(error, "cannot write %s", path);
    output->publish = true;
    output->stream = open_memstream(&output->contents, &output->length);
    return output->stream ? 0 : error_errno(error, "cannot hold the report");
}

static int open_stream(struct output *output, const char *path, struct error *error)
{
    if (!path || text_equal(path, "-") || text_equal(path, "/dev/stdout")) {
        output->stream = stdout;
        return 0;
    }
    if (!*path_name(path))
        return error_input(error, "--output needs the name of a file, not \"%s\"", path);
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists && errno != ENOENT)
        return error_input_errno(error, "cannot write %s", path);
    if (names_a_descriptor(path) || (exists && !S_ISREG(status.st_mode)))
        return open_directly(output, path, error);
    return open_for_publishing(output, path, exists, error);
}

int output_init(struct output *output, const struct invocation *invocation, unsigned offered,
                struct error *error)
{
    *output = (struct output){.verbosity = choose_verbosity(invocation)};
    if (choose_format(output, invocation, offered, error) < 0)
        return -1;
    return output_redirect(output, flag_text(invocation, &flag_output), error);
}

int output_redirect(struct output *output, const char *path, struct error *error)
{
    if (open_stream(output, path, error) < 0)
        return -1;
    output->terminal =
        output->publish ? (struct terminal){0} : output_terminal_of(fileno(output->stream));
    return 0;
}

int output_finish(struct output *output, struct error *error)
{
    output->finished = true;

    /* A reader that has gone, like `head`, has all that it wanted. */
    if ((fflush(output->stream) != 0 || ferror(output->stream)) && errno != EPIPE)
        return error_errno(error, "cannot write to %s",
                           output->path ? output->path : "standard output");
    clearerr(output->stream);
    if (output->publish)
        return file_publish(output->path, output->contents, output->length, error);
    return 0;
}

void output_release(struct output *output)
{
    if (output->stream && output->stream != stdout)
        fclose(output->stream);
    free(output->contents);
    free(output->path);
    *output = (struct output){0};
}

/* A job in the background would draw over the shell's prompt. */
static bool runs_in_background(void)
{
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

bool output_shows_progress(const struct output *output)
{
    return output->verbosity != VERBOSITY_QUIET && isatty(STDERR_FILENO) && !terminal_is_dumb() &&
           !runs_in_background();
}

struct progress *output_progress_new(const struct output *output)
{
    if (!output_shows_progress(output))
        return NULL;
    message_expect_progress();
    struct terminal terminal = output_terminal_of(STDERR_FILENO);
    return progress_new(stderr, &terminal);
}
