/* Does a fixed amount of work in ten threads, each of which ends before the next begins. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    THREADS = 10
};

static void *work(void *all_steps)
{
    volatile unsigned long long state = 1;
    for (long long steps = *(long long *)all_steps / THREADS; steps > 0; steps--)
        state = state * state % 1000000007 + 2;
    return NULL;
}

int main(void)
{
    char line[64];
    if (!fgets(line, sizeof line, stdin))
        return 1;
    long long steps = strtoll(line, NULL, 10);
    for (int i = 0; i < THREADS; i++) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, work, &steps) != 0 || pthread_join(thread, NULL) != 0)
            return 1;
    }
    puts("done");
}
