/* Takes what is due, starts what there is room for, and otherwise waits for a job. */
#include "engine/job_window.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

static void await_job(const struct job_window *window)
{
    struct pollfd sources[] = {{.fd = window->stop, .events = POLLIN},
                               {.fd = engine_poll_fd(window->engine), .events = POLLIN}};
    if (TEMP_FAILURE_RETRY(poll(sources, COUNT_OF(sources), -1)) > 0 && sources[0].revents)
        engine_cancel_all(window->engine);
    engine_step(window->engine);
}

int job_window_run(const struct job_window *window, struct error *error)
{
    size_t started = 0;
    size_t taken = 0;
    enum job_window_answer starting = WINDOW_GO_ON;
    enum job_window_answer taking = WINDOW_GO_ON;
    while (starting != WINDOW_ERROR && taking == WINDOW_GO_ON) {
        if (taken < started && window->is_ready(window->context, taken)) {
            taking = window->take(window->context, taken++, error);
        } else if (starting == WINDOW_GO_ON && started - taken < window->width) {
            starting = window->start(window->context, started, error);
            started += starting == WINDOW_GO_ON;
        } else if (taken < started) {
            await_job(window);
        } else {
            break;
        }
    }
    engine_abandon(window->engine);
    return starting == WINDOW_ERROR || taking == WINDOW_ERROR ? -1 : 0;
}
