/* A signalfd that nobody reads, so that every worker can poll it. */
#include "cli/common/interrupt.h"

#include <signal.h>
#include <sys/signalfd.h>

static sigset_t ending_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    return signals;
}

int interrupt_open(struct error *error)
{
    sigset_t signals = ending_signals();
    interrupt_hold(true);
    int fd = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
    return fd < 0 ? error_errno(error, "cannot wait for signals") : fd;
}

void interrupt_hold(bool held)
{
    sigset_t signals = ending_signals();
    pthread_sigmask(held ? SIG_BLOCK : SIG_UNBLOCK, &signals, NULL);
}
