/* Linked into sanitized builds, to find leaks when the program ends.
 *
 * LeakSanitizer stops the program with ptrace, which the sandbox allows to nobody. This needs no
 * system call that a plain program lacks. AddressSanitizer tells it of each allocation, and at the
 * end it marks the blocks that the variables lead to. Any other block is lost.
 *
 * The local variables count only if the program calls exit. Once main has returned, what is left
 * on the stack is stale, and would hide a leak by chance. */
#include "language/runtime/leaks.h"

#include <fcntl.h>
#include <link.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    FIRST_CAPACITY = 1 << 10,
    MOST_FRAMES = 16,
    MOST_REPORTS = 4,
    SPARE_DESCRIPTOR = 200,
};

/* The sanitizers' interface, whose headers not every compiler installs. */
int install_hooks(
    void (*on_malloc)(const volatile void *, size_t),
    void (*on_free)(const volatile void *)) __asm__("__sanitizer_install_malloc_and_free_hooks");
void set_report_fd(void *fd) __asm__("__sanitizer_set_report_fd");
void symbolize(void *address, const char *format, char *text,
               size_t size) __asm__("__sanitizer_symbolize_pc");
size_t allocation_stack(void *block, void **frames, size_t most,
                        int *thread) __asm__("__asan_get_alloc_stack");
void *current_fake_stack(void) __asm__("__asan_get_current_fake_stack");
void *find_fake_frame(void *stack, void *address, void **start,
                      void **end) __asm__("__asan_addr_is_in_fake_stack");

extern void *stack_top __asm__("__libc_stack_end");
_Noreturn void library_exit(int status) __asm__("__real_exit");
_Noreturn void watched_exit(int status) __asm__("__wrap_exit");

struct block {
    uintptr_t start; /* 0 in a free slot */
    size_t size;
    bool reached;
};

/* The live blocks, in memory of their own that nothing searches. They are a hash table with linear
 * probing until the end, and then a sorted array. */
static struct block *blocks;
static size_t capacity;
static size_t count;
static atomic_flag busy = ATOMIC_FLAG_INIT;
static atomic_bool watching;
static int report_fd;
static void *exit_frame;

static void *map_zeros(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        abort();
    return memory;
}

static size_t home_of(uintptr_t start)
{
    return (size_t)(start * UINT64_C(0x9e3779b97f4a7c15) >> 32) & (capacity - 1);
}

static size_t slot_of(uintptr_t start)
{
    size_t slot = home_of(start);
    while (blocks[slot].start && blocks[slot].start != start)
        slot = (slot + 1) & (capacity - 1);
    return slot;
}

static void grow(void)
{
    struct block *old = blocks;
    size_t old_capacity = capacity;
    capacity = old ? 2 * capacity : FIRST_CAPACITY;
    blocks = map_zeros(capacity * sizeof *blocks);
    for (size_t i = 0; old && i < old_capacity; i++) {
        if (old[i].start)
            blocks[slot_of(old[i].start)] = old[i];
    }
    if (old)
        munmap(old, old_capacity * sizeof *old);
}

static void lock(void)
{
    while (atomic_flag_test_and_set(&busy))
        continue;
}

static void on_malloc(const volatile void *start, size_t size)
{
    lock();
    if (watching && start) {
        if (2 * ++count > capacity)
            grow();
        blocks[slot_of((uintptr_t)start)] = (struct block){(uintptr_t)start, size, false};
    }
    atomic_flag_clear(&busy);
}

/* The blocks after it are put in again, so that none is cut off from its home. */
static void on_free(const volatile void *start)
{
    lock();
    size_t slot = watching ? slot_of((uintptr_t)start) : 0;
    if (watching && blocks[slot].start) {
        count--;
        blocks[slot].start = 0;
        while (blocks[slot = (slot + 1) & (capacity - 1)].start) {
            struct block moved = blocks[slot];
            blocks[slot].start = 0;
            blocks[slot_of(moved.start)] = moved;
        }
    }
    atomic_flag_clear(&busy);
}

/* The program may close its stderr. */
__attribute__((constructor(101))) static void begin_watching(void)
{
    if (!getenv(LEAKS_VARIABLE))
        return;
    report_fd = (int)syscall(SYS_fcntl, STDERR_FILENO, F_DUPFD_CLOEXEC, SPARE_DESCRIPTOR);
    report_fd = report_fd < 0 ? STDERR_FILENO : report_fd;
    set_report_fd((void *)(intptr_t)report_fd); /* NOLINT(performance-no-int-to-ptr) */
    grow();
    watching = true;
    if (install_hooks(on_malloc, on_free))
        dprintf(report_fd, LEAKS_STARTED "\n");
}

void watched_exit(int status)
{
    exit_frame = __builtin_frame_address(0);
    library_exit(status);
}

/* The blocks that have been reached, and not yet searched. */
static size_t *pending;
static size_t pending_count;

static void reach(uintptr_t address)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (blocks[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    /* A pointer may stand just past the end. */
    struct block *block = low > 0 ? &blocks[low - 1] : NULL;
    if (block && !block->reached && address - block->start <= block->size) {
        block->reached = true;
        pending[pending_count++] = low - 1;
    }
}

static void search(uintptr_t start, size_t size, void *fake_stack)
{
    const size_t word = sizeof(void *);
    for (uintptr_t at = (start + word - 1) / word * word; at + word <= start + size; at += word) {
        void *value = *(void *const *)at; /* NOLINT(performance-no-int-to-ptr) */
        void *first;
        void *end;
        reach((uintptr_t)value);
        if (fake_stack && find_fake_frame(fake_stack, value, &first, &end))
            search((uintptr_t)first, (uintptr_t)end - (uintptr_t)first, NULL);
    }
}

static uintptr_t loader_start;
static uintptr_t loader_end;

static int search_object(struct dl_phdr_info *object, size_t size, void *nothing)
{
    (void)size;
    (void)nothing;
    bool is_sanitizer = strstr(object->dlpi_name, "libasan") != NULL;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &object->dlpi_phdr[i];
        uintptr_t start = object->dlpi_addr + part->p_vaddr;
        if (part->p_type == PT_LOAD && (part->p_flags & PF_W) && !is_sanitizer)
            search(start, part->p_memsz, NULL);
        if (part->p_type == PT_TLS && object->dlpi_tls_data && !is_sanitizer)
            search((uintptr_t)object->dlpi_tls_data, part->p_memsz, NULL);
        if (part->p_type == PT_LOAD && (part->p_flags & PF_X) &&
            object->dlpi_addr == getauxval(AT_BASE)) {
            loader_start = start;
            loader_end = start + part->p_memsz;
        }
    }
    return 0;
}

static int by_start(const void *a, const void *b)
{
    uintptr_t first = ((const struct block *)a)->start;
    uintptr_t second = ((const struct block *)b)->start;
    return (first > second) - (first < second);
}

static void mark_reachable(void)
{
    size_t kept = 0;
    for (size_t i = 0; i < capacity; i++) {
        if (blocks[i].start)
            blocks[kept++] = blocks[i];
    }
    count = kept;
    qsort(blocks, count, sizeof *blocks, by_start);
    pending = map_zeros((count + 1) * sizeof *pending);
    dl_iterate_phdr(search_object, NULL);
    if (exit_frame)
        search((uintptr_t)exit_frame, (uintptr_t)stack_top - (uintptr_t)exit_frame,
               current_fake_stack());
    while (pending_count > 0) {
        const struct block *block = &blocks[pending[--pending_count]];
        search(block->start, block->size, NULL);
    }
}

/* The loader keeps what it allocates for a thread where it cannot be seen. */
static size_t stack_of_leak(const struct block *block, void **frames)
{
    int thread;
    void *start = (void *)block->start; /* NOLINT(performance-no-int-to-ptr) */
    size_t depth = block->reached ? 0 : allocation_stack(start, frames, MOST_FRAMES, &thread);
    bool is_loaders =
        depth > 1 && (uintptr_t)frames[1] >= loader_start && (uintptr_t)frames[1] < loader_end;
    return is_loaders ? 0 : depth;
}

static void report_leaks(void)
{
    void *frames[MOST_FRAMES];
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += stack_of_leak(&blocks[i], frames) > 0 ? blocks[i].size : 0;
    void *last_caller = NULL;
    for (size_t i = 0, reports = 0; i < count && reports < MOST_REPORTS; i++) {
        size_t depth = stack_of_leak(&blocks[i], frames);
        if (depth < 2 || frames[1] == last_caller)
            continue;
        last_caller = frames[1];
        reports++;
        dprintf(report_fd, "\nERROR: AddressSanitizer: leaked %zu\n", bytes);
        for (size_t k = 0; k < depth; k++) {
            char place[BUFSIZ];
            symbolize(frames[k], "%s:%l", place, sizeof place);
            dprintf(report_fd, "frame %s\n", place);
        }
    }
}

/* Another thread's variables cannot be searched. The folder has two links more than threads. */
static bool is_alone(void)
{
    struct stat tasks;
    return fstatat(AT_FDCWD, "/proc/self/task", &tasks, 0) == 0 && tasks.st_nlink <= 3;
}

/* It runs after the program's own destructors and exit handlers. */
__attribute__((destructor(101))) static void find_leaks(void)
{
    if (!watching)
        return;
    lock();
    watching = false;
    atomic_flag_clear(&busy);
    if (is_alone()) {
        mark_reachable();
        report_leaks();
    }
    dprintf(report_fd, "\n" LEAKS_FINISHED "\n");
}
