/* judge review: serves the report of a class, in which the teacher marks by hand. */
#include <errno.h>
#include <poll.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/process.h"
#include "classroom/review/review.h"
#include "classroom/review/routes.h"
#include "cli/common/interrupt.h"
#include "cli/common/invocation.h"
#include "cli/common/message.h"
#include "cli/common/output.h"
#include "cli/common/port_flag.h"

enum {
    TICK_MS = 500
};

static const struct flag flag_no_open = {
    .name = "no-open",
    .help = "Only print the address, and open no browser",
};

static struct http_server *start_server(const struct invocation *invocation, struct review *review,
                                        struct error *error)
{
    int port = (int)flag_number(invocation, &flag_port, review_last_port(review));
    struct http_server *server =
        http_server_new(port, HTTP_OWN_PAGES, review_answer, review, error);
    if (!server && !flag_given(invocation, &flag_port)) {
        error_release(error);
        server = http_server_new(0, HTTP_OWN_PAGES, review_answer, review, error);
    }
    if (server)
        review_remember_port(review, http_server_port(server));
    return server;
}

/* Without a desktop, xdg-open would start a browser for the terminal, which runs no scripts. */
static void open_browser(const struct http_server *server)
{
    const char *chosen = getenv("BROWSER");
    AUTO(strlist) argv = {0};
    if (chosen && *chosen)
        strlist_add(&argv, chosen);
    else if (getenv("DISPLAY") || getenv("WAYLAND_DISPLAY"))
        strlist_add(&argv, "xdg-open");
    else
        return;
    strlist_add_take(&argv, http_server_ticket_address(server));
    AUTO(error) error = {0};
    if (process_start(&(struct process_request){.argv = &argv, .own_session = true}, &error) < 0)
        message_note("%s; open the address yourself", error.message);
}

static int announce(const struct invocation *invocation, const struct http_server *server,
                    struct error *error)
{
    AUTO_FREE char *address = http_server_address(server);
    printf("Mark the class at %s\nKeep that address to yourself. Ctrl-C stops the server.\n",
           address);
    if (fflush(stdout) != 0 || ferror(stdout))
        return error_errno(error, "cannot print the address");
    if (!flag_given(invocation, &flag_no_open))
        open_browser(server);
    return 0;
}

static int serve(struct review *review, struct http_server *server, int interrupt,
                 struct error *error)
{
    for (int64_t next_tick_ns = 0;;) {
        struct pollfd events[] = {{interrupt, POLLIN, 0},
                                  {http_server_fd(server), POLLIN, 0},
                                  {review_task_fd(review), POLLIN, 0}};
        if (poll(events, COUNT_OF(events), http_server_patience_ms(server, TICK_MS)) < 0 &&
            errno != EINTR)
            return error_errno(error, "cannot wait for the browser");
        if (events[0].revents)
            return 0;
        http_server_run(server);
        if (events[2].revents || clock_now_ns() >= next_tick_ns) {
            review_catch_up(review);
            next_tick_ns = clock_now_ns() + TICK_MS * NS_PER_MS;
        }
    }
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(review) review = {0};
    if (output_init(&output, invocation, REPORT_TEXT, error) < 0 ||
        review_init(&review, invocation->operands.items[0], error) < 0)
        return -1;
    AUTO_CLOSE int interrupt = interrupt_open(error);
    struct http_server *server = interrupt < 0 ? NULL : start_server(invocation, &review, error);
    if (!server)
        return -1;
    review_catch_up(&review);
    int status =
        announce(invocation, server, error) < 0 ? -1 : serve(&review, server, interrupt, error);
    http_server_free(server);
    if (status < 0)
        return -1;
    if (review_finish(&review, error) < 0)
        return error_wrap(error, "your marks are saved, but not every file has them yet");
    putchar('\n');
    class_summary_write_marking(output.stream, &review.reviewed->graded_class.summary,
                                &output.terminal);
    return output_finish(&output, error) < 0 ? -1 : EXIT_CLEAN;
}

const struct command command_review = {
    .name = "review",
    .operands = "DIR",
    .summary = "Mark a graded class by hand, in the browser",
    .description =
        "Opens the report of the folder that `judge grade` wrote. There you give rubric\n"
        "marks, bonuses, comments and extensions, and choose which file counts. They are\n"
        "saved in DIR/overrides.csv as you type, and the grades and the feedback follow.\n"
        "Only you can reach the server, and only from this machine.\n",
    .example = "judge review out",
    .flags = (const struct flag *const[]){&flag_port, &flag_no_open, NULL},
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
