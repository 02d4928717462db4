/* Reads /proc, as proc(5) describes it. A process may go at any moment, so a file that cannot be
 * read counts as empty. */
#include "sandbox/init/census.h"

#include <linux/kcmp.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"

enum {
    MOST_FILE_BYTES = 64 * 1024
};

/* In /proc/PID/stat. The four times are the user and system times of itself and its children. */
enum {
    FIELD_STATE = 3,
    FIELD_PARENT = 4,
    FIELD_TIMES = 14,
    FIELD_THREADS = 20,
    FIELD_RESIDENT_PAGES = 24,
    FIELD_CAUGHT_SIGNALS = 34
};

static PRINTF_LIKE(1) char *read_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *path = xvasprintf(format, arguments);
    va_end(arguments);

    AUTO(buffer) text = {0};
    AUTO(error) ignored = {0};
    if (file_read_start(path, MOST_FILE_BYTES, &text, &ignored) < 0)
        buffer_release(&text);
    return buffer_take(&text);
}

/* The number that follows LABEL in TEXT, or 0. */
static int64_t labelled_number(const char *text, const char *label)
{
    const char *found = strstr(text, label);
    return found ? strtoll(found + strlen(label), NULL, 10) : 0;
}

/* The number that is word INDEX, from 0, of TEXT; or 0. */
static int64_t word_number(const char *text, int index)
{
    for (; text && index > 0; index--)
        text = strchr(text + 1, ' ');
    return text ? strtoll(text, NULL, 0) : 0;
}

static int64_t stat_field(const char *stat, int field)
{
    /* The second field is a name in parentheses, which may hold anything. */
    const char *name_end = strrchr(stat, ')');
    return name_end ? word_number(name_end + 1, field - FIELD_STATE) : 0;
}

static bool is_runnable(const char *stat)
{
    const char *name_end = strrchr(stat, ')');
    return name_end && text_starts_with(name_end, ") R");
}

static bool catches_timers(const char *stat)
{
    const int64_t timers = 1 << (SIGALRM - 1) | 1 << (SIGVTALRM - 1) | 1 << (SIGPROF - 1);
    return stat_field(stat, FIELD_CAUGHT_SIGNALS) & timers;
}

static void list_folder(const char *path, struct strlist *names)
{
    AUTO(error) ignored = {0};
    if (tree_list(path, names, &ignored) < 0)
        strlist_release(names);
}

/* Adds the text of the file NAME of each thread of PID. */
static void read_threads(pid_t pid, const char *name, struct strlist *texts)
{
    AUTO_FREE char *folder = xasprintf("/proc/%d/task", pid);
    AUTO(strlist) threads = {0};
    list_folder(folder, &threads);
    ARRAY_EACH (thread, &threads)
        strlist_add_take(texts, read_text("%s/%s/%s", folder, *thread, name));
}

static int64_t resident_pages(pid_t pid, const char *stat)
{
    int64_t pages = stat_field(stat, FIELD_RESIDENT_PAGES);
    if (pages > 0 || stat_field(stat, FIELD_THREADS) < 2)
        return pages;

    /* The first thread has exited, and only the others show the memory. */
    AUTO(strlist) stats = {0};
    read_threads(pid, "stat", &stats);
    for (size_t i = 0; i < stats.count && pages == 0; i++)
        pages = stat_field(stats.items[i], FIELD_RESIDENT_PAGES);
    return pages;
}

static void count_member(struct census *census, pid_t pid)
{
    AUTO_FREE char *stat = read_text("/proc/%d/stat", pid);
    ARRAY_PUSH(&census->members, pid);
    census->threads += (int)stat_field(stat, FIELD_THREADS);
    census->leads_runnable |= is_runnable(stat);
    census->catches_timers |= catches_timers(stat);
    census->resident_bytes += resident_pages(pid, stat) * sysconf(_SC_PAGESIZE);
    for (int field = FIELD_TIMES; field < FIELD_TIMES + 4; field++)
        census->cpu_ns += stat_field(stat, field) * (NS_PER_SECOND / sysconf(_SC_CLK_TCK));
}

void census_take(struct census *census, pid_t leader, bool forked)
{
    *census = (struct census){0};
    count_member(census, leader);
    if (!forked)
        return;

    /* In rising order a parent comes before its children, bar wrapping ids. A child that is waited
     * for meanwhile is then missed once, and not counted twice. */
    AUTO(strlist) names = {0};
    list_folder("/proc", &names);
    strlist_sort_natural(&names);
    ARRAY_EACH (name, &names) {
        int64_t pid;
        if (text_to_integer(*name, &pid) && pid != leader && getpgid((pid_t)pid) == leader)
            count_member(census, (pid_t)pid);
    }
}

void census_release(struct census *census)
{
    ARRAY_RELEASE(&census->members);
}

/* A child of vfork, until it calls exec, shows all of its parent's memory as its own. */
static bool borrows_memory(pid_t pid)
{
    AUTO_FREE char *stat = read_text("/proc/%d/stat", pid);
    pid_t parent = (pid_t)stat_field(stat, FIELD_PARENT);
    long order = syscall(SYS_kcmp, pid, parent, KCMP_VM, 0, 0);
    if (order >= 0)
        return order == 0;

    /* Containers may refuse that call. A forked child seldom has just as many pages. */
    AUTO_FREE char *parent_stat = read_text("/proc/%d/stat", parent);
    return stat_field(stat, FIELD_RESIDENT_PAGES) == stat_field(parent_stat, FIELD_RESIDENT_PAGES);
}

/* Its resident memory, with each page divided among the processes that map it. */
static int64_t share_bytes(pid_t pid)
{
    if (borrows_memory(pid))
        return 0;
    AUTO_FREE char *summary = read_text("/proc/%d/smaps_rollup", pid);
    if (*summary)
        return labelled_number(summary, "\nPss:") * KIB;
    AUTO_FREE char *stat = read_text("/proc/%d/stat", pid);
    return resident_pages(pid, stat) * sysconf(_SC_PAGESIZE);
}

/* When a member that has been read exits, its share passes to the others and would be counted
 * again. So all are read twice, and the smaller figure of each is taken. */
int64_t census_unshared_bytes(const struct census *census)
{
    AUTO_FREE int64_t *first = xcalloc(census->members.count, sizeof *first);
    for (size_t i = 0; i < census->members.count; i++)
        first[i] = share_bytes(census->members.items[i]);
    int64_t total = 0;
    for (size_t i = 0; i < census->members.count; i++) {
        int64_t second = share_bytes(census->members.items[i]);
        total += second < first[i] ? second : first[i];
    }
    return total;
}

int64_t census_stack_bytes(const struct census *census)
{
    int64_t largest = 0;
    ARRAY_EACH (pid, &census->members) {
        AUTO_FREE char *status = read_text("/proc/%d/status", *pid);
        int64_t bytes = labelled_number(status, "\nVmStk:") * KIB;
        largest = bytes > largest ? bytes : largest;
    }
    return largest;
}

bool census_is_runnable(const struct census *census)
{
    if (census->leads_runnable || (size_t)census->threads == census->members.count)
        return census->leads_runnable;
    AUTO(strlist) stats = {0};
    ARRAY_EACH (pid, &census->members)
        read_threads(*pid, "stat", &stats);
    ARRAY_EACH (stat, &stats) {
        if (is_runnable(*stat))
            return true;
    }
    return false;
}

/* Several descriptors, in several processes, may lead to one file. */
struct unnamed_files {
    dev_t device;
    ARRAY(ino_t) inodes;
    int64_t bytes;
};

static void count_unnamed(struct unnamed_files *files, const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0 || status.st_nlink > 0 || status.st_dev != files->device)
        return;
    ARRAY_EACH (inode, &files->inodes) {
        if (*inode == status.st_ino)
            return;
    }
    ARRAY_PUSH(&files->inodes, status.st_ino);
    files->bytes += status.st_size;
}

int64_t census_unnamed_bytes(const struct census *census, dev_t device)
{
    struct unnamed_files files = {.device = device};
    ARRAY_EACH (pid, &census->members) {
        AUTO_FREE char *folder = xasprintf("/proc/%d/fd", *pid);
        AUTO(strlist) numbers = {0};
        list_folder(folder, &numbers);
        ARRAY_EACH (number, &numbers) {
            AUTO_FREE char *path = xasprintf("%s/%s", folder, *number);
            count_unnamed(&files, path);
        }
    }
    ARRAY_RELEASE(&files.inodes);
    return files.bytes;
}

bool census_waits_on_stream(const struct census *census)
{
    AUTO(strlist) calls = {0};
    ARRAY_EACH (pid, &census->members)
        read_threads(*pid, "syscall", &calls);
    ARRAY_EACH (call, &calls) {
        if (!**call || text_starts_with(*call, "running"))
            continue;
        int64_t number = word_number(*call, 0);
        int64_t fd = word_number(*call, 1);
        if ((fd == STDIN_FILENO && (number == SYS_read || number == SYS_readv)) ||
            (fd == STDOUT_FILENO && (number == SYS_write || number == SYS_writev)))
            return true;
    }
    return false;
}

int64_t census_oom_kills(void)
{
    AUTO_FREE char *statistics = read_text("/proc/vmstat");
    return labelled_number(statistics, "\noom_kill ");
}
