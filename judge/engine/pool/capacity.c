/* Reads /proc/meminfo and the limits of our control group (version 2). */
#include "engine/pool/capacity.h"

#include <sched.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/strlist.h"
#include "base/text.h"

#define CGROUP_ROOT "/sys/fs/cgroup"

static void read_words(const char *folder, const char *name, struct strlist *words)
{
    AUTO_FREE char *path = path_join(folder, name);
    file_read_words(path, words);
}

static bool read_number(const struct strlist *words, size_t index, int64_t *number)
{
    return index < words->count && text_to_integer(words->items[index], number) && *number > 0;
}

static void apply_group(struct capacity *capacity, const char *folder)
{
    AUTO(strlist) cpu = {0};
    AUTO(strlist) memory = {0};
    read_words(folder, "cpu.max", &cpu);
    read_words(folder, "memory.max", &memory);
    int64_t quota;
    int64_t period;
    int64_t bytes;
    if (read_number(&cpu, 0, &quota) && read_number(&cpu, 1, &period) &&
        quota / period < capacity->cores)
        capacity->cores = quota < period ? 1 : (int)(quota / period);
    if (read_number(&memory, 0, &bytes) && bytes < capacity->memory_bytes)
        capacity->memory_bytes = bytes;
}

static void apply_groups(struct capacity *capacity)
{
    AUTO(strlist) groups = {0};
    read_words("/proc/self", "cgroup", &groups);
    ARRAY_EACH (group, &groups) {
        if (!text_starts_with(*group, "0::/"))
            continue;
        AUTO_FREE char *folder = path_join(CGROUP_ROOT, *group + strlen("0::/"));
        for (; path_within(folder, CGROUP_ROOT); replace_take(&folder, path_parent(folder)))
            apply_group(capacity, folder);
    }
}

struct capacity capacity_measure(void)
{
    cpu_set_t usable;
    struct capacity capacity = {
        .cores = sched_getaffinity(0, sizeof usable, &usable) == 0
                     ? CPU_COUNT(&usable)
                     : (int)sysconf(_SC_NPROCESSORS_ONLN),
        .memory_bytes = INT64_MAX,
    };
    AUTO(strlist) memory = {0};
    read_words("/proc", "meminfo", &memory);
    for (size_t i = 0; i < memory.count; i++) {
        int64_t kib;
        if (text_equal(memory.items[i], "MemAvailable:") && read_number(&memory, i + 1, &kib))
            capacity.memory_bytes = kib * KIB;
    }
    apply_groups(&capacity);
    return capacity;
}

int capacity_workers(struct capacity capacity, int64_t memory_bytes)
{
    int64_t fitting = memory_bytes > 0 ? capacity.memory_bytes / memory_bytes : capacity.cores;
    return fitting < 1 ? 1 : fitting < capacity.cores ? (int)fitting : capacity.cores;
}
