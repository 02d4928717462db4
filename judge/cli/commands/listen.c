/* judge listen: receives problems from the browser. */
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "cli/common/interrupt.h"
#include "cli/common/invocation.h"
#include "cli/common/message.h"
#include "cli/common/port_flag.h"
#include "cli/common/solver_settings.h"
#include "codec/escape.h"
#include "http/server.h"
#include "model/quantity.h"
#include "package/companion_folder.h"

enum {
    PATIENCE_MS = 60000
};

static const struct flag flag_template = {
    .name = "template",
    .kind = FLAG_TEXT,
    .value_name = "FILE",
    .help = "Start each problem with a copy of this source",
};

static void announce_problem(const struct sent_problem *problem,
                             const struct companion_folder *folder)
{
    size_t samples = problem->inputs.count;
    AUTO(buffer) line = {0};
    buffer_printf(&line, "%s  %s: %zu sample%s", folder->source ? folder->source : folder->path,
                  problem->name, samples, text_plural(samples));
    if (problem->limits.cpu_ns > 0)
        buffer_printf(&line, ", %s", quantity_time(problem->limits.cpu_ns).text);
    if (problem->limits.memory_bytes > 0)
        buffer_printf(&line, ", %s", quantity_size(problem->limits.memory_bytes).text);
    if (problem->named_files.input)
        buffer_printf(&line, ", reads %s", problem->named_files.input);
    if (problem->named_files.output)
        buffer_printf(&line, ", writes %s", problem->named_files.output);
    if (problem->interactive)
        buffer_append_text(&line, ", interactive");
    if (folder->existed)
        buffer_append_text(&line, "; it was there already, and your files were kept");
    AUTO_FREE char *shown = escaped_line(line.data);
    puts(shown);
    fflush(stdout);
}

/* The extension shows no answer, so the user hears of a fault from us. */
static void receive(void *context, const struct http_request *request,
                    struct http_response *response)
{
    const struct solver_settings *settings = context;
    AUTO(sent_problem) problem = {0};
    AUTO(companion_folder) folder = {0};
    AUTO(error) error = {0};
    if (sent_problem_read(&problem, request->body, &error) == 0 &&
        companion_folder_make(&folder, &problem, settings->template_path, &error) == 0) {
        announce_problem(&problem, &folder);
        return;
    }
    message_error("%s was not saved: %s", problem.name ? problem.name : "a problem", error.message);
    response->status = error.kind == ERROR_INPUT ? HTTP_BAD_REQUEST : HTTP_UNAVAILABLE;
}

/* The extension sends to each of these ports, and other tools may hold some. */
static struct http_server *start_server(const struct invocation *invocation,
                                        struct solver_settings *settings, struct error *error)
{
    static const int ports[] = {10043, 10045, 10042, 6174, 4244, 1327, 27121};
    struct http_server *server = NULL;
    for (size_t i = 0; !server && i < (flag_given(invocation, &flag_port) ? 1 : COUNT_OF(ports));
         i++) {
        error_release(error);
        server = http_server_new((int)flag_number(invocation, &flag_port, ports[i]),
                                 HTTP_EXTENSIONS, receive, settings, error);
    }
    return server;
}

static int read_settings(struct solver_settings *settings, const struct invocation *invocation,
                         struct error *error)
{
    if (solver_settings_read(settings, invocation, ".", error) < 0)
        return -1;
    if (flag_given(invocation, &flag_template))
        replace_take(&settings->template_path, xstrdup(flag_text(invocation, &flag_template)));
    AUTO_CLOSE int file = settings->template_path ? file_open(settings->template_path, error) : -1;
    if (settings->template_path && file < 0)
        return error_blame(error, ERROR_INPUT);
    return access(".", W_OK) < 0 ? error_input_errno(error, "cannot write in this folder") : 0;
}

static int serve(struct http_server *server, int interrupt, struct error *error)
{
    for (;;) {
        struct pollfd events[] = {{interrupt, POLLIN, 0}, {http_server_fd(server), POLLIN, 0}};
        if (poll(events, COUNT_OF(events), http_server_patience_ms(server, PATIENCE_MS)) < 0 &&
            errno != EINTR)
            return error_errno(error, "cannot wait for the browser");
        if (events[0].revents)
            return EXIT_CLEAN;
        http_server_run(server);
    }
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(solver_settings) settings = {0};
    if (read_settings(&settings, invocation, error) < 0)
        return -1;
    AUTO_CLOSE int interrupt = interrupt_open(error);
    struct http_server *server = interrupt < 0 ? NULL : start_server(invocation, &settings, error);
    if (!server)
        return -1;
    printf("Listening on port %d. Open a problem or a contest, and click Competitive Companion's\n"
           "green plus. Ctrl-C ends this.\n",
           http_server_port(server));
    fflush(stdout);
    if (!settings.template_path)
        message_note("to get a source file too, give --template FILE, or name one in solver.yaml");
    int status = serve(server, interrupt, error);
    http_server_free(server);
    return status;
}

const struct command command_listen = {
    .name = "listen",
    .operands = "",
    .summary = "Receive problems and contests from the browser",
    .description =
        "Waits for the browser extension Competitive Companion. Each problem that it sends\n"
        "gets a folder in this one, with its samples, its limits and a copy of your\n"
        "template. No file is ever replaced, and web pages cannot send anything.\n",
    .example = "judge listen --template template.cpp",
    .flags = (const struct flag *const[]){&flag_template, &flag_port, NULL},
    .run = run,
};
