/* Prints the mask of the cores that it may use, after it has done what its input says. */
#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

static void *print_mask(void *unused)
{
    char line[4096];
    char mask[sizeof line];
    FILE *status = fopen("/proc/thread-self/status", "r");
    while (status && fgets(line, sizeof line, status)) {
        if (sscanf(line, "Cpus_allowed: %s", mask) == 1)
            puts(mask);
    }
    return unused;
}

int main(void)
{
    cpu_set_t cores;
    pthread_t thread;
    int choice = getchar();
    if (choice == 't')
        return pthread_create(&thread, NULL, print_mask, NULL) || pthread_join(thread, NULL);
    if (choice == 'a' && sched_getaffinity(0, sizeof cores, &cores) < 0)
        return 1;
    if (choice == 'w')
        usleep(500000);
    print_mask(NULL);
}
