/* The tracer for C and C++; see model/trace_events.h. It is linked into the builds of a diagnosis,
 * where the compiler calls it at each basic block and each comparison.
 *
 * To see who prints a byte, stdout becomes an unbuffered stream of its own. To see whether the
 * program reads at the end of its input, the mark that says so is taken off stdin now and then, and
 * looked for again. The linker's --wrap keeps both from the program. */
#include "model/trace_events.h"

#include <link.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

enum {
    MOST_FRAMES = 48,
    MOST_BLOCKS = 128,
    STEPS_BETWEEN_PROBES = 16,
    SEVERAL_READS = 3,
    ENDLESS_READS = 20000,
    TICK_MICROSECONDS = 10000,
    STRAY_BITS = 0x5b,
    NEAR_THE_FILL = 1 << 16, /* an unset counter may have counted this far */
};

#define CALLER ((uintptr_t)__builtin_return_address(0) - 1)

static struct {
    long long byte;
    long long cpu_ms;
    long long output_bytes;
    long long memory_bytes;
} asked = {.byte = -1};

static uintptr_t program_base;
static uintptr_t program_end;

/* It may be called from a signal handler, and the program may have a `write` of its own. */
static void say(const char *text)
{
    syscall(SYS_write, STDERR_FILENO, text, strlen(text));
}

#define SAY_EVENT(event) say("\n" TRACE_MARK event "\n")

static void say_place(uintptr_t address)
{
    char line[64];
    if (address >= program_base && address < program_end &&
        snprintf(line, sizeof line, TRACE_FRAME TRACE_ADDRESS "0x%zx\n",
                 (size_t)(address - program_base)) > 0)
        say(line);
}

static _Unwind_Reason_Code say_frame(struct _Unwind_Context *context, void *count)
{
    int is_interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &is_interrupted);
    say_place(is_interrupted ? address : address - 1);
    return ++*(int *)count < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void say_stack(void)
{
    int count = 0;
    _Unwind_Backtrace(say_frame, &count);
}

/* Being stuck. */

static volatile sig_atomic_t noting;
static uintptr_t outermost_frame;
static uintptr_t blocks[MOST_BLOCKS];
static size_t block_count;
static bool input_ended;
static bool input_ended_before_noting;
static long long late_reads;
static long long late_reads_before_noting;

static void note_block(uintptr_t address, uintptr_t frame)
{
    if (frame < outermost_frame)
        return;
    size_t count = frame == outermost_frame ? block_count : 0;
    outermost_frame = frame;
    for (size_t i = 0; i < count; i++) {
        if (blocks[i] == address)
            return;
    }
    if (count < MOST_BLOCKS) {
        blocks[count] = address;
        block_count = count + 1;
    }
}

static _Noreturn void stop(void)
{
    if (input_ended_before_noting)
        SAY_EVENT(TRACE_INPUT_ENDED);
    if (late_reads - late_reads_before_noting >= SEVERAL_READS)
        SAY_EVENT(TRACE_STILL_READING);
    SAY_EVENT(TRACE_SPUN);
    for (size_t i = 0; i < block_count; i++)
        say_place(blocks[i]);
    SAY_EVENT(TRACE_STOPPED);
    say_stack();
    _exit(1);
}

static void weigh(long long used, long long bound)
{
    if (bound == 0 || used < bound / 2)
        return;
    if (noting && used >= bound)
        stop();
    if (!noting) {
        input_ended_before_noting = input_ended;
        late_reads_before_noting = late_reads;
        noting = true;
    }
}

/* This build reads far more slowly than the judged one, which a loop that reads is not to be blamed
 * for. So the ticks in which it takes more of its input are left out. */
static long long time_that_counts(long long cpu_ms)
{
    static long long last_ms;
    static long long counted_ms;
    static long last_offset;
    long offset = syscall(SYS_lseek, STDIN_FILENO, 0, SEEK_CUR);
    counted_ms += offset == last_offset ? cpu_ms - last_ms : 0;
    last_ms = cpu_ms;
    last_offset = offset;
    return counted_ms;
}

static void on_tick(int number)
{
    (void)number;
    struct rusage usage;
    if (getrusage(RUSAGE_SELF, &usage) < 0)
        return;
    long long seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
    long long microseconds = usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    weigh(time_that_counts(seconds * 1000 + microseconds / 1000), asked.cpu_ms);
    weigh(usage.ru_maxrss * 1024LL, asked.memory_bytes);
}

static void probe_input(void)
{
    if (!feof_unlocked(stdin))
        return;
    clearerr_unlocked(stdin);
    late_reads += input_ended;
    input_ended = true;
    if (late_reads == SEVERAL_READS)
        SAY_EVENT(TRACE_READ_AGAIN);
    weigh(late_reads, asked.cpu_ms > 0 ? ENDLESS_READS : 0);
}

void on_block(void) __asm__("__sanitizer_cov_trace_pc");
void on_block(void)
{
    static unsigned steps;
    if (++steps % STEPS_BETWEEN_PROBES == 0)
        probe_input();
    if (noting) /* a frame begins with the address of its caller's */
        note_block(CALLER, *(uintptr_t *)__builtin_frame_address(0));
}

int library_feof(FILE *stream) __asm__("__real_feof");
int traced_feof(FILE *stream) __asm__("__wrap_feof");
int traced_feof(FILE *stream)
{
    return library_feof(stream) || (stream == stdin && input_ended);
}

/* Values that were never set. GCC fills a variable with bytes of 0xFE, and Clang with 0xAA. */

static bool is_near(uint64_t value, uint64_t fill, size_t size)
{
    uint64_t mask = UINT64_MAX >> (64 - 8 * size);
    uint64_t reach = size >= sizeof(int32_t) ? NEAR_THE_FILL : 0;
    return ((value - fill + reach) & mask) <= 2 * reach;
}

static bool looks_unset(uint64_t value, size_t size)
{
    static const uint64_t fills[] = {0xfefefefefefefefe, 0xfffffffffefefefe, 0xaaaaaaaaaaaaaaaa,
                                     0xffffffffaaaaaaaa};
    for (size_t i = 0; i < sizeof fills / sizeof *fills; i++) {
        if (is_near(value, fills[i], size))
            return true;
    }
    return false;
}

static inline void on_comparison(uint64_t a, uint64_t b, size_t size, bool a_is_constant,
                                 uintptr_t address)
{
    static bool said;
    if (said || !(looks_unset(a, size) || looks_unset(b, size)))
        return;
    said = true;
    if (size == 1 && a_is_constant && a == 0)
        SAY_EVENT(TRACE_SCANNED_FILL);
    else
        SAY_EVENT(TRACE_COMPARED_FILL);
    say_place(address);
}

#define ON_COMPARISON(name, type, a_is_constant)                            \
    void on_##name(type a, type b) __asm__("__sanitizer_cov_trace_" #name); \
    void on_##name(type a, type b)                                          \
    {                                                                       \
        uint64_t bits[2] = {0, 0};                                          \
        memcpy(&bits[0], &a, sizeof a);                                     \
        memcpy(&bits[1], &b, sizeof b);                                     \
        on_comparison(bits[0], bits[1], sizeof a, a_is_constant, CALLER);   \
    }

ON_COMPARISON(cmp1, uint8_t, false)
ON_COMPARISON(cmp2, uint16_t, false)
ON_COMPARISON(cmp4, uint32_t, false)
ON_COMPARISON(cmp8, uint64_t, false)
ON_COMPARISON(const_cmp1, uint8_t, true)
ON_COMPARISON(const_cmp2, uint16_t, true)
ON_COMPARISON(const_cmp4, uint32_t, true)
ON_COMPARISON(const_cmp8, uint64_t, true)
ON_COMPARISON(cmpf, float, false)
ON_COMPARISON(cmpd, double, false)

/* The second of CASES is the number of bits in VALUE. */
void on_switch(uint64_t value, const uint64_t *cases) __asm__("__sanitizer_cov_trace_switch");
void on_switch(uint64_t value, const uint64_t *cases)
{
    if (cases[1] >= 8 && cases[1] <= 64)
        on_comparison(value, 1, cases[1] / 8, false, CALLER);
}

/* Stray reads. What lies beside an array is often zero in any build. So where the program goes on
 * after a finding, it is given something else to read, and its output shows whether that matters.
 */

void set_report_callback(void (*callback)(const char *)) __asm__(
    "__asan_set_error_report_callback");
const char *report_kind(void) __asm__("__asan_get_report_description");
volatile char *report_address(void) __asm__("__asan_get_report_address");
size_t report_size(void) __asm__("__asan_get_report_access_size");
int report_is_of_write(void) __asm__("__asan_get_report_access_type");

static void on_finding(const char *report)
{
    (void)report;
    const char *kind = report_kind();
    if (!kind || !strstr(kind, "-buffer-") || report_is_of_write() ||
        report_size() > sizeof(double))
        return;
    for (size_t i = 0; i < report_size(); i++)
        report_address()[i] ^= STRAY_BITS;
}

/* Who prints. */

static FILE *true_stdout;
static FILE *traced_stdout;

static ssize_t on_output(void *cookie, const char *bytes, size_t length)
{
    (void)cookie;
    static long long printed;
    bool has_byte = asked.byte >= printed && asked.byte - printed < (long long)length;

    /* Once the program has given the stream a buffer, whoever happens to fill that gets here. */
    if (has_byte && __fbufsize(traced_stdout) <= 1) {
        SAY_EVENT(TRACE_PRINTED);
        say_stack();
    }
    printed += (long long)length;
    weigh(printed, asked.output_bytes);
    return (ssize_t)fwrite_unlocked(bytes, 1, length, true_stdout);
}

static void trace_output(void)
{
    traced_stdout = fopencookie(NULL, "w", (cookie_io_functions_t){.write = on_output});
    if (!traced_stdout || setvbuf(traced_stdout, NULL, _IONBF, 0) != 0)
        return;
    true_stdout = stdout;
    stdout = traced_stdout;
}

FILE *library_freopen(const char *path, const char *mode, FILE *stream) __asm__("__real_freopen");
FILE *traced_freopen(const char *path, const char *mode, FILE *stream) __asm__("__wrap_freopen");
FILE *traced_freopen(const char *path, const char *mode, FILE *stream)
{
    input_ended &= stream != stdin;
    return library_freopen(path, mode, true_stdout && stream == stdout ? true_stdout : stream);
}

/* std::ios::sync_with_stdio(false) would take cin and cout past the streams that are traced. */
bool stay_in_step(bool wanted) __asm__("__wrap__ZNSt8ios_base15sync_with_stdioEb");
bool stay_in_step(bool wanted)
{
    (void)wanted;
    return true;
}

/* Starting. */

static int find_program(struct dl_phdr_info *object, size_t size, void *nothing)
{
    (void)size;
    (void)nothing;
    program_base = object->dlpi_addr;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &object->dlpi_phdr[i];
        if (part->p_type == PT_LOAD && (part->p_flags & PF_X))
            program_end = program_base + part->p_vaddr + part->p_memsz;
    }
    return 1; /* it is the first object */
}

static void start_ticking(void)
{
    const struct sigaction action = {.sa_handler = on_tick, .sa_flags = SA_RESTART};
    const struct itimerval ticks = {{0, TICK_MICROSECONDS}, {0, TICK_MICROSECONDS}};
    if (sigaction(SIGPROF, &action, NULL) == 0)
        setitimer(ITIMER_PROF, &ticks, NULL);
}

static void begin_tracing(int count, char **arguments, char **environment)
{
    (void)count;
    (void)arguments;
    const size_t length = strlen(TRACE_VARIABLE "=");
    while (*environment && strncmp(*environment, TRACE_VARIABLE "=", length) != 0)
        environment++;
    if (!*environment)
        return;
    long long numbers[5];
    char *next = *environment + length;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        numbers[i] = strtoll(next, &next, 10);
    asked.byte = numbers[0];
    asked.cpu_ms = numbers[2];
    asked.output_bytes = numbers[3];
    asked.memory_bytes = numbers[4];

    dl_iterate_phdr(find_program, NULL);
    set_report_callback(on_finding);
    if (asked.byte >= 0 || asked.output_bytes > 0)
        trace_output();
    if (asked.cpu_ms > 0)
        start_ticking();
}

/* A constructor would be too late: by then the C++ library may have bound cout to stdout. */
__attribute__((section(".preinit_array"), used)) static __typeof__(&begin_tracing) beginning =
    begin_tracing;
