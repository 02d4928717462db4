/* Gives a thread, and the sandboxes that it starts, a core of their own. */
#include "sandbox/host_internal.h"

void sandbox_host_settle(const struct sandbox_host *host, size_t number)
{
    int count = CPU_COUNT(&host->cores);
    if (!host->policy.supervised || count == 0)
        return;
    size_t core = host->first_core;
    for (size_t left = number % (size_t)count; !CPU_ISSET(core, &host->cores) || left-- > 0;)
        core = (core + 1) % CPU_SETSIZE;

    cpu_set_t home;
    CPU_ZERO(&home);
    CPU_SET(core, &home);
    sched_setaffinity(0, sizeof home, &home); /* without it, runs only take longer */
}
