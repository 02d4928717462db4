/* Preloaded into the judge, to add up the CPU time of all that it runs in sandboxes: compilers,
 * programs and validators. Runs that it cancelled were not needed, and are left out. At exit,
 * writes the sum, in seconds, to the file RUN_CPU_FILE. */
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "base/clock.h"
#include "sandbox/protocol.h"

static _Atomic int64_t total_ns;

ssize_t counting_recvmsg(int socket, struct msghdr *message, int flags) __asm__("recvmsg");
ssize_t counting_recvmsg(int socket, struct msghdr *message, int flags)
{
    __typeof__(recvmsg) *original = dlsym(RTLD_NEXT, "recvmsg");
    ssize_t size = original(socket, message, flags);
    const struct reply *reply = message->msg_iov[0].iov_base;
    if (size > 0 && message->msg_iov[0].iov_len == sizeof *reply &&
        reply->usage.ending != ENDED_ON_REQUEST)
        total_ns += reply->usage.cpu_ns;
    return size;
}

__attribute__((destructor)) static void report_total(void)
{
    const char *path = getenv("RUN_CPU_FILE");
    FILE *report = path && total_ns > 0 ? fopen(path, "we") : NULL;
    if (!report)
        return;
    fprintf(report, "%f\n", (double)total_ns / (double)NS_PER_SECOND);
    fclose(report);
}
